"""The part of the records that is left to nbgrader: its tables, its cells and its late plugin."""

import tempfile
from pathlib import Path
from typing import Any

import nbformat
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader.api import Gradebook
from nbgrader.dbutil import ALEMBIC_DIR
from nbgrader.preprocessors import AssignLatePenalties, SaveCells
from sqlalchemy import NullPool, create_engine

from .. import files
from ..course.configuration import CONFIG
from ..course.folders import Course
from ..course.nbgrader_calls import resources_of, running
from ..course.nbgrader_settings import has_step
from ..notebook.template import Template


def create_gradebook(course: Course) -> None:
    """The gradebook appears whole, or not at all."""
    with (
        running(course, "The gradebook cannot be created", "mend that, then try again"),
        tempfile.TemporaryDirectory() as folder,
    ):
        url = f"sqlite:///{folder}/new.db"
        # Left to itself, nbgrader learns its schema's version from a subprocess, which takes two seconds.
        with create_engine(url, poolclass=NullPool).begin() as connection:
            MigrationContext.configure(connection).stamp(ScriptDirectory(ALEMBIC_DIR), "head")
        Gradebook(url, course.course_id).close()
        if not (course.gradebook.exists() and course.gradebook.stat().st_size):
            files.write(course.gradebook, Path(folder, "new.db").read_bytes())


def register(course: Course, assignment: str, templates: list[Template]) -> None:
    with (
        running(course, f"{assignment} cannot be registered", "undo that change in source/"),
        Gradebook(f"sqlite:///{course.gradebook}", course.course_id) as gradebook,
    ):
        entry = gradebook.update_or_create_assignment(assignment)
        registered, names = {notebook.name for notebook in entry.notebooks}, {t.name for t in templates}
        if registered != names and entry.submissions:
            odd = ", ".join(f"{name}.ipynb" for name in sorted(registered ^ names))
            raise ValueError(f"notebooks cannot be added, renamed or removed once work is graded: {odd}")
        for name in registered - names:
            gradebook.remove_notebook(name, assignment)
        for template in templates:
            cells = [
                {"cell_type": s.type, "source": s.source, "metadata": s.metadata} for s in template.slots
            ]
            notebook = nbformat.from_dict({"cells": cells, "metadata": template.metadata})
            SaveCells().preprocess(notebook, resources_of(course, assignment, template.name))


def late_plugin(course: Course) -> Any:
    if not has_step(course.config, "AssignLatePenalties"):
        return None
    with running(course, "AssignLatePenalties cannot be set up", f"mend {CONFIG}"):
        step = AssignLatePenalties(config=course.config)
        step.init_plugin()
    return step.plugin_inst
