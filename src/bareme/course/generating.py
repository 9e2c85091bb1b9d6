"""Takes the teacher's notebooks through the steps of `nbgrader generate_assignment`."""

import copy
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters import GenerateAssignment
from nbgrader.preprocessors import ClearHiddenTests, SaveCells
from traitlets.utils.importstring import import_item

from ..notebook.template import Slot, Template
from .folders import Course
from .markers import Markers
from .nbgrader_calls import directory, resources_of, running


def _steps(converter: Any) -> list[Any]:
    return [import_item(step) if isinstance(step, str) else step for step in converter.preprocessors]


def build_template(course: Course, path: Path) -> Template:
    """Take a notebook through the steps of `nbgrader generate_assignment`, and keep it at two stages."""
    assignment = path.parent.name
    with running(course, f"{path.relative_to(course.root)} cannot be released") as log:
        converter = GenerateAssignment(directory(course, assignment), config=course.config, log=log)
        notebook, master = nbformat.read(path, as_version=4), None
        resources = resources_of(course, assignment, path.stem)
        for kind in _steps(converter):
            if master is None and issubclass(kind, (SaveCells, ClearHiddenTests)):
                master = copy.deepcopy(notebook)
            if not issubclass(kind, SaveCells):
                notebook, resources = kind(parent=converter, log=log).preprocess(notebook, resources)
        if (language := resources.get("language", "python")) != "python":
            raise ValueError(f"its language is {language}, and Barème grades Python")
        slots = [
            Slot(
                cell.get("id", ""),
                cell.cell_type,
                cell.source,
                out.source,
                cell.metadata,
                cell.get("attachments", {}),
            )
            for cell, out in zip((master or notebook).cells, notebook.cells, strict=True)
        ]
    return Template(path.stem, notebook.metadata, slots)


def generate(course: Course, assignment: str) -> None:
    with running(course, f"{assignment} cannot be released") as log:
        converter = GenerateAssignment(directory(course, assignment), config=course.config, log=log)
        # `register` has already written the same cells to the gradebook.
        converter.force = converter.no_database = True
        converter.preprocessors = [kind for kind in _steps(converter) if not issubclass(kind, SaveCells)]
        converter.start()
    Markers(course.config).strip_solutions(course.release / assignment)
