"""Marks that are held for review: what the teacher and the student are told, and `bareme accept`."""

import contextlib
import importlib.util
import json
import os
import shlex
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pytest

from bareme.course.folders import Course
from bareme.pipeline.tally import Tally
from bareme.records.gradebook import Gradebook
from bareme.records.marking.accepting import holds
from bareme.records.storing import store_result
from bareme.reports import terminal
from tests.support import REPOSITORY, SCRIPTS
from tests.test_collect import FRENCH, take
from tests.test_export import grades, notes, pages
from tests.test_pages import page_of, section, visit  # noqa: F401

TQDM, NETWORK = "the package tqdm is not installed", "the network is closed"
ODD = "the path <img src=x>'; $(touch pris) \x1b[2J\nb is closed"
NBGRADER = Path(importlib.util.find_spec("nbgrader").origin).parent


def regrade(course, student, name, status="graded", **changes):
    """Saves the student's result again, with these changes to one mark, and as yet no acceptance."""
    with Gradebook(Course(course.root)) as gradebook, gradebook.transaction():
        row = gradebook.submission("stats", student)
        row.result.status = status
        for mark in row.result.marks:
            mark.accepted = []
            for field, value in changes.items() if mark.name == name else ():
                setattr(mark, field, value)
        if "answer_digest" in changes:
            gradebook.set_fingerprint(row.id, "an earlier attempt:")
        store_result(gradebook, "stats", student, row.fingerprint, row.result)


def states(course):
    return {student: standing.state for student, standing in course.standings().items()}


def held(course):
    return {hold.student for hold in holds(Course(course.root), ["stats"])}


def is_flagged(course, student):
    with course.gradebook() as gradebook:
        return gradebook.find_grade("test_moyenne", "stats", "stats", student).needs_manual_grade


@pytest.fixture(scope="module")
def with_causes(released_course, tmp_path_factory):
    """Ada is held by one cause, Bob by two, and Eve by none. Bob's written answer is not yet marked."""
    course = released_course.copy(tmp_path_factory.mktemp("review") / "course")
    for student in ("ada", "bob", "eve"):
        course.submit(student)
    course.run("grade")
    course.mark_by_hand("ada", 2)
    course.mark_by_hand("eve", 2)
    assert held(course) == set()
    regrade(course, "ada", "moyenne", score=1.0, review=[TQDM])
    regrade(course, "bob", "moyenne", score=0.0, review=[TQDM, NETWORK])
    regrade(course, "bob", "centrer", score=0.0, review=[TQDM])
    return course


@pytest.fixture
def graded(with_causes, tmp_path):
    return with_causes.copy(tmp_path / "course")


def test_a_held_mark_is_provisional_and_flagged_for_formgrader(graded):
    assert states(graded) == {"ada": "review", "bob": "review", "eve": "final"}
    assert graded.standings()["ada"].score == 15
    assert held(graded) == {"ada", "bob"}
    assert [is_flagged(graded, student) for student in ("ada", "eve")] == [True, False]


def test_a_fault_comes_before_a_cause(graded):
    regrade(graded, "ada", "etendue", status="error", score=None, fault="broken")
    assert states(graded)["ada"] == "open"


def test_a_manual_mark_settles_a_held_cell(graded):
    graded.mark_by_hand("ada", 5, grade_id="test_moyenne")
    regrade(graded, "ada", "moyenne")
    assert (states(graded)["ada"], held(graded), is_flagged(graded, "ada")) == ("final", {"bob"}, False)


def test_the_summary_names_each_cause_and_the_cure_once(graded):
    tally = Tally("stats", ["ada", "bob", "eve"])
    for standing in graded.standings().values():
        tally.count(standing, is_new=False)
    said = terminal.run_summary([tally])
    assert "2 held for review" in said
    for cause, students in ((TQDM, "ada, bob"), (NETWORK, "bob")):
        assert f"stats: {cause} ({students})\n    bareme accept stats --cause '{cause}'\n" in said
    assert (said.count(TQDM), said.count("make grade")) == (2, 1)


def test_export_leaves_held_marks_out_unless_asked(graded):
    assert "held for review (`bareme accept`" in graded.run("export").stdout
    assert (notes(graded)["ada"]["stats"], notes(graded)["ada"]["stats:state"]) == ("", "review")
    graded.run("export", "--provisional")
    assert (notes(graded)["ada"]["stats"], notes(graded)["ada"]["stats:state"]) == ("15", "provisional")


def test_moodle_gets_a_held_mark_only_once_accepted_or_asked_for(course):
    work = json.dumps(course.notebook(question=None))
    take(course, {"Zoé Martin_123_assignsubmission_file/stats.ipynb": work}, FRENCH.read_text())
    course.run("grade")
    regrade(course, "zoe.martin", "moyenne", score=1.0, review=[TQDM])

    def exported(*words):
        course.run("export", *words)
        return grades(course)[0], ["Note provisoire" in page for page in pages(course).values()]

    assert exported() == ("", [])
    assert exported("--provisional") == ("13", [True])
    course.run("accept", "--cause", "tqdm")
    assert exported() == ("13", [False])


def test_accept_changes_nothing_without_a_match(graded):
    assert f"{TQDM} (ada, bob)" in graded.run("accept").stdout
    for words, said in {
        "--student eve": "No mark of 'eve' is held,",
        "--cause pandas": "No mark is held by a cause that contains 'pandas',",
        "--student ada --cause network": "No mark of 'ada' is held by a cause that contains 'network',",
    }.items():
        error = graded.run("accept", *words.split(), status=1).stderr
        assert error.startswith(said) and f"{NETWORK} (bob)" in error
    assert "needs some words" in graded.run("accept", "--cause", " ", status=1).stderr
    assert held(graded) == {"ada", "bob"}


def test_accept_makes_no_gradebook(course):
    (course.root / "gradebook.db").unlink(missing_ok=True)
    assert course.run("accept").stdout == "Nothing is held for review.\n"
    assert not (course.root / "gradebook.db").exists()


def test_accepting_a_cause_then_a_student(graded):
    accepted, _, rest = graded.run("accept", "--cause", "TQDM").stdout.partition("Still held")
    assert f"{TQDM} (ada, bob)" in accepted and f"{NETWORK} (bob)" in rest
    assert states(graded) == {"ada": "final", "bob": "review", "eve": "final"}
    assert [is_flagged(graded, student) for student in ("ada", "bob")] == [False, True]
    graded.run("accept", "stats", "--student", "bob")
    assert (states(graded)["bob"], held(graded), is_flagged(graded, "bob")) == ("waiting", set(), False)


def test_work_that_has_changed_cannot_be_accepted(graded):
    graded.submit("ada", graded.notebook(etendue=None))
    assert "needs `make grade` first" in graded.run("accept", "--student", "ada", status=1).stderr
    assert graded.standings()["ada"].state == "ungraded"


def test_a_whole_cause_accepts_no_longer_one(graded):
    regrade(graded, "eve", "moyenne", score=0.0, review=[f"{TQDM} in this version"])
    graded.run("accept", "--cause", TQDM)
    assert held(graded) == {"bob", "eve"}


def test_make_passes_a_cause_on(graded):
    words = ["make", "-f", REPOSITORY / "src/bareme/scaffold/files/Makefile.in", f"BAREME={SCRIPTS}/bareme"]
    subprocess.run([*words, "accept", "A=stats", f"ARGS=--cause '{TQDM}'"], cwd=graded.root, check=True)
    assert held(graded) == {"bob"}


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({}, "final"),
        ({"score": 0.0}, "review"),
        ({"answer_digest": "other"}, "review"),
        ({"review": [TQDM, NETWORK]}, "review"),
    ],
)
def test_acceptance_survives_only_the_same_answer_score_and_cause(graded, change, state):
    graded.run("accept", "--student", "ada")
    regrade(graded, "ada", "moyenne", **change)
    assert (states(graded)["ada"], is_flagged(graded, "ada")) == (state, state == "review")


def test_check_gives_the_causes(graded):
    bob, eve = (graded.standings()[student].result for student in ("bob", "eve"))
    record = terminal.as_record("bob.ipynb", bob)
    assert record["review"] == [TQDM, NETWORK]
    assert [entry["review"] for entry in record["functions"].values()] == [[TQDM, NETWORK], [TQDM], []]
    assert terminal.as_record("eve.ipynb", eve)["review"] == []
    assert "6 / 18, provisional" in terminal.as_text("bob.ipynb", bob)
    assert f"held for review: {NETWORK}" in terminal.as_text("bob.ipynb", bob)


def test_the_student_is_told_but_not_the_cause(graded, visit):  # noqa: F811
    graded.run("feedback", "--no-return")
    tab = visit(page_of(graded, "ada"))
    assert "NOTE PROVISOIRE" in tab.inner_text(".mark")
    assert "va examiner votre copie" in tab.inner_text("main")
    assert "Ces points sont provisoires" in section(tab, "moyenne").inner_text()
    assert "provisoire" not in section(tab, "centrer").inner_text()
    assert "tqdm" not in tab.content() and "encore noter" not in tab.content()
    assert "encore noter 2 points" in visit(page_of(graded, "bob")).inner_text("nav")


def test_a_cell_that_marks_no_one_is_no_zero(graded, visit):  # noqa: F811
    regrade(graded, "eve", "etendue", score=None, checks=[], fault="the solution fails SECRET")
    assert graded.standings()["eve"].attention() == ["the solution fails SECRET"]
    assert "etendue: not marked: the solution" in terminal.as_text("", graded.standings()["eve"].result)
    graded.run("feedback", "--no-return")
    tab = visit(page_of(graded, "eve"))
    assert "Ce n’est pas un zéro" in section(tab, "etendue").inner_text()
    assert "SECRET" not in tab.content()


def test_the_report_gives_a_command_that_works_for_any_cause(graded, visit):  # noqa: F811
    regrade(graded, "eve", "etendue", score=0.0, review=[ODD])
    assert "\x1b" not in graded.run("accept").stdout
    graded.run("report")
    tab = visit(graded.root / "report/stats.html")
    assert tab.locator("#held .item", has_text="le paquet tqdm").locator("a").all_inner_texts() == [
        "ada",
        "bob",
    ]
    assert "bob" in tab.locator("#attention .reason", has_text="une note manuelle").inner_text()
    assert "Moins de 10" not in tab.inner_text("#attention")
    command = tab.locator("#held .command", has_text="<img src=x>").inner_text()
    subprocess.run(f"{shlex.quote(str(SCRIPTS))}/{command}", shell=True, cwd=graded.root, check=True)
    assert held(graded) == {"ada", "bob"}
    assert not (graded.root / "pris").exists()


def test_a_result_stored_before_there_were_causes_holds_no_one(graded):
    stored = b"""{"status":"graded","marks":[{"name":"moyenne","cell":"test_moyenne","notebook":"stats",
        "kind":"checks","max_score":6.0,"score":6.0,"answer_digest":"177fe8c980340ed010d25e4f7e57155f"}],
        "cause":null,"repairs":[],"students_seconds":0.03,"format":1}"""
    with contextlib.closing(sqlite3.connect(graded.root / "gradebook.db")) as db, db:
        db.execute("UPDATE bareme_result SET result = ?", [stored])
    assert (set(states(graded).values()), held(graded)) == ({"final"}, set())


def test_an_old_gradebook_is_told_its_cure(course):
    shutil.copy(NBGRADER / "tests/apps/files/gradebook.db", course.root)
    course.submit("ada")
    for command in ("grade", "export"):
        assert "`nbgrader db upgrade`" in course.run(command, status=1).stderr
    activated = os.environ | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    course.run("db", "upgrade", program="nbgrader", env=activated)
    assert "1 graded" in course.run("grade").stdout
