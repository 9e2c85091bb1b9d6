"""A broken notebook in `source/` costs no other assignment anything."""

import json
import shutil

import pytest

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.errors import Problem
from tests.support import cell, source_notebook


def draft(course, content):
    (course.root / "source/brouillon").mkdir()
    (course.root / "source/brouillon/brouillon.ipynb").write_text(content)


def metadata(notebook):
    return cell(notebook, "test_centrer")["metadata"]["nbgrader"]


@pytest.mark.parametrize(
    ("slip", "cure"),
    [
        (lambda nb: metadata(nb).update(grade_id="test_moyenne"), "test_moyenne; give each cell an id"),
        (lambda nb: metadata(nb).update(schema_version=1), "run `nbgrader update`"),
        (lambda nb: metadata(nb).update(schema_version=9), "upgrade nbgrader"),
        (lambda nb: metadata(nb).pop("points"), "test_centrer.*mend it"),
        (lambda nb: cell(nb, "imports").pop("source"), "not well formed.*restore an earlier copy"),
        (lambda nb: cell(nb, "centrer").update(source="### BEGIN SOLUTION"), "add the missing END"),
        (lambda nb: cell(nb, "test_centrer").update(source="### BEGIN HIDDEN TESTS"), "add the missing END"),
        (lambda nb: nb.metadata.kernelspec.update(language="R"), "choose a Python kernel"),
        (lambda nb: nb.metadata.kernelspec.update(language="julia"), "choose a Python kernel"),
    ],
)
def test_each_slip_is_told_with_its_cure(course, slip, cure):
    slip(notebook := source_notebook())
    draft(course, json.dumps(notebook))
    with pytest.raises(Problem, match=f"^source/brouillon/brouillon.ipynb .*{cure}"):
        _ = Assignment(Course(course.root), "brouillon").templates


def test_a_draft_is_named_only_once_it_is_handed_in(course):
    draft(course, '{"cells": [')
    course.submit("zoe")
    for command in ("grade", "feedback", "export", "report"):
        done = course.run(command)
        assert "brouillon" not in (done.stdout + done.stderr).replace("not yet due: brouillon", "")

    shutil.copytree(course.root / "submitted/zoe/stats", course.root / "submitted/zoe/brouillon")
    (course.root / "source/lien").mkdir()
    (course.root / "source/lien/lien.ipynb").symlink_to("nowhere")
    (course.root / "submitted/zoe/lien").mkdir()
    course.submit("noe")
    done = course.run("grade", "--jobs=1", status=1)
    assert done.stdout.startswith("stats: 1 graded, 1 unchanged")
    assert "brouillon" not in done.stdout
    *_, cut, link = done.stderr.splitlines()
    assert "brouillon.ipynb cannot be released: it is not valid JSON" in cut
    assert "lien.ipynb: No such file or directory; mend or remove it" in link
