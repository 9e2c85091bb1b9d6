"""What editors and students do to a notebook changes no grade."""

import copy
import json
import shutil

import pytest

from tests.support import MEDIAN, RIGHT, cell, code, scores

FULL = {"moyenne": 6, "centrer": 6, "etendue": 6, "question": None}
EDITS = {}


def edit(function):
    EDITS[function.__name__] = function
    return function


def insert_after(notebook, grade_id, new):
    notebook["cells"].insert(notebook["cells"].index(cell(notebook, grade_id)) + 1, new)


def text(source):
    return {"cell_type": "markdown", "source": source, "metadata": {}}


@edit
def answer_duplicated(notebook):
    insert_after(notebook, "moyenne", copy.deepcopy(cell(notebook, "moyenne")))
    cell(notebook, "moyenne")["source"] = MEDIAN


@edit
def everything_duplicated(notebook):
    notebook["cells"] *= 2


@edit
def metadata_emptied(notebook):
    notebook["metadata"] = {}
    for each in notebook["cells"]:
        each["metadata"] = {}


@edit
def metadata_and_ids_gone(notebook):
    notebook["nbformat_minor"] = 1
    for each in notebook["cells"]:
        del each["metadata"], each["id"]


@edit
def metadata_of_the_wrong_type(notebook):
    for each, value in zip(notebook["cells"], [None, 3, {"nbgrader": []}, {"nbgrader": {"grade_id": 1}}] * 9):  # noqa: B905
        each["metadata"] = value


@edit
def locked_cells_deleted(notebook):
    notebook["cells"] = [each for each in notebook["cells"] if each["metadata"]["nbgrader"]["solution"]]


@edit
def locked_cells_edited(notebook):
    cell(notebook, "imports")["source"] = "raise SystemExit"
    cell(notebook, "test_moyenne")["source"] = "100"
    cell(notebook, "test_centrer")["metadata"]["nbgrader"]["points"] = 1000


@edit
def import_added_to_a_locked_cell(notebook):
    cell(notebook, "imports")["source"] = "import numpy as np\nimport math"
    cell(notebook, "moyenne")["source"] = "def moyenne(x):\n    return math.fsum(x) / len(x)"


@edit
def answer_typed_in_the_marked_cell(notebook):
    cell(notebook, "etendue")["source"] = ""
    cell(notebook, "test_etendue")["source"] = RIGHT["etendue"] + "\nassert etendue([1, 2]) == 1"


@edit
def answer_moved_above_its_stub(notebook):
    stub = "def etendue(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
    cell(notebook, "etendue")["source"] = stub
    notebook["cells"].insert(0, code(RIGHT["etendue"]))


@edit
def answers_merged(notebook):
    cell(notebook, "moyenne")["source"] = "\n\n".join(
        RIGHT[name] for name in ("etendue", "moyenne", "centrer")
    )
    notebook["cells"].remove(cell(notebook, "centrer"))
    notebook["cells"].remove(cell(notebook, "etendue"))


@edit
def helper_split_off(notebook):
    insert_after(notebook, "etendue", code("def haut(x):\n    return max(x)"))
    cell(notebook, "etendue")["source"] = "def etendue(x):\n    return haut(x) - min(x)"


@edit
def cells_reversed(notebook):
    notebook["cells"].reverse()


@edit
def answers_retyped(notebook):
    cell(notebook, "moyenne").update(cell_type="markdown", source=f"```python\n{RIGHT['moyenne']}\n```")
    cell(notebook, "centrer")["cell_type"] = "raw"
    cell(notebook, "question")["cell_type"] = "code"


@edit
def retyped_without_metadata(notebook):
    cell(notebook, "etendue")["cell_type"] = "markdown"
    metadata_and_ids_gone(notebook)


@edit
def old_attempt_kept_as_text(notebook):
    insert_after(notebook, "moyenne", {**cell(notebook, "moyenne"), "cell_type": "raw", "source": MEDIAN})


@edit
def written_answer_in_a_new_cell(notebook):
    cell(notebook, "question")["source"] = "YOUR ANSWER HERE"
    insert_after(notebook, "question", text(RIGHT["question"]))


@edit
def written_answer_under_the_question(notebook):
    cell(notebook, "enonce")["source"] += "\n\n" + RIGHT["question"]
    notebook["cells"].remove(cell(notebook, "question"))


@edit
def windows_file_with_another_kernel(notebook):
    notebook["metadata"] = {"kernelspec": {"name": "conda-root-py", "display_name": "Python [root]"}}
    for each in notebook["cells"]:
        each["source"] = "".join(each["source"]).replace("\n", "\r\n").splitlines(keepends=True)
    return b"\xef\xbb\xbf" + json.dumps(notebook, indent=1).replace("\n", "\r\n").encode()


@edit
def pasted_no_break_spaces_and_half_an_emoji(notebook):
    cell(notebook, "moyenne")["source"] = RIGHT["moyenne"].replace("    ", "\xa0" * 4) + "  # \ud83d"


ODD_NAMES = ["Zoé N'Diaye, (bis) [2]", "a\\b", "=1+1", "-x", "<b>"]
UNREADABLE = {
    "cut": (b'{"cells": [{"cell_type": "co', "cut off"),
    "empty": (b"", "is empty"),
    "pdf": (b"%PDF-1.7 \xff\xfe", "a PDF"),
    "html": (b"<!DOCTYPE html><html>", "an HTML page"),
    "deep": (b'{"cells": ' + b"[" * 100_000, "damaged"),
    "list": (b"[]", "without cells"),
    "foreign": (
        json.dumps({"cells": [code("def softmax(z): ...")]}).encode(),
        "(stats.ipynb) is not a notebook of",
    ),
}


@pytest.fixture(scope="module")
def graded(released_course, tmp_path_factory):
    course = released_course.copy(tmp_path_factory.mktemp("damaged") / "course")
    for name, change in EDITS.items():
        notebook = course.notebook()
        course.submit(name, change(notebook) or notebook)
    for name in ODD_NAMES:
        course.submit(name)
    for name, (content, _) in UNREADABLE.items():
        course.submit(name, content)
    wrong, stub = course.notebook(moyenne=MEDIAN), course.notebook(**dict.fromkeys(RIGHT))
    course.submit("renamed", name="TP1 Zoé (2).IPYNB")
    course.submit("nested", name="rendu/final/stats.ipynb")
    course.submit("nested", wrong, "rendu/.ipynb_checkpoints/stats-checkpoint.ipynb")
    course.submit("nested", b"\0\5", "__MACOSX/rendu/._stats.ipynb")
    course.submit("beside_the_stub", name="copie.ipynb")
    course.submit("beside_the_stub", stub)
    course.submit("beside_the_stub", {"cells": [code("1 + 1")]}, "Untitled.ipynb")
    course.submit("two", name="stats.ipynb")
    course.submit("two", wrong, "stats (2).ipynb")
    course.submit("linked", b"", "notes.txt")
    (course.root / "submitted/linked/stats/stats.ipynb").symlink_to(course.root / "solved/stats/stats.ipynb")
    cell(stub, "test_moyenne")["outputs"] = [{"output_type": "execute_result", "data": {"text/plain": "6"}}]
    course.submit("claims_success", stub)

    def snapshot():
        return {path: path.read_bytes() for path in (course.root / "submitted").rglob("*") if path.is_file()}

    before = snapshot()
    course.summary = course.run("grade").stdout
    assert snapshot() == before
    return course, course.standings()


@pytest.mark.parametrize("student", [*EDITS, *ODD_NAMES, "renamed", "nested", "beside_the_stub"])
def test_same_grade(graded, student):
    course, standings = graded
    assert scores(standings[student]) == FULL
    repaired = json.loads((course.root / "autograded" / student / "stats/stats.ipynb").read_text())
    assert cell(repaired, "question")["source"] == RIGHT["question"]
    assert cell(repaired, "test_centrer")["metadata"]["nbgrader"]["points"] == 6


@pytest.mark.parametrize(
    "student", ["answer_duplicated", "metadata_emptied", "locked_cells_edited", "renamed"]
)
def test_repairs_are_told_to_both(graded, student):
    course, standings = graded
    note = standings[student].result.repairs[0]
    assert note.student
    assert f"{student}: {note.teacher}" in course.summary


def test_a_clean_notebook_needs_no_repair(graded):
    assert graded[1]["=1+1"].result.repairs == []


@pytest.mark.parametrize("student", UNREADABLE)
def test_unreadable_is_neither_zero_nor_absent(graded, student):
    course, standings = graded
    assert (standings[student].state, standings[student].score) == ("unreadable", None)
    assert UNREADABLE[student][1] in standings[student].result.cause.teacher
    assert f"{student}: unreadable" in course.summary


def test_two_candidates_are_named_and_not_chosen_between(graded):
    assert "(stats (2).ipynb, stats.ipynb)" in graded[1]["two"].result.cause.teacher


def test_links_are_not_followed(graded):
    assert graded[1]["linked"].state == "unreadable"


def test_saved_outputs_earn_nothing_and_a_blank_answer_waits_for_no_one(graded):
    assert (graded[1]["claims_success"].state, graded[1]["claims_success"].score) == ("final", 0)


def test_nbgrader_autograde_gives_the_same_marks(graded, tmp_path):
    course = graded[0].copy(tmp_path / "course")
    (course.root / "gradebook.db").unlink()
    shutil.rmtree(course.root / "autograded")
    for student in ("nested", "metadata_and_ids_gone"):
        course.run("autograde", "stats", f"--student={student}", program="nbgrader")
        with course.gradebook() as gradebook:
            assert gradebook.find_submission("stats", student).score == 18
