"""Through a term's edits, appeals and mishaps, a mark stays right and nothing is lost."""

import contextlib
import csv
import json
import os
import shutil
import sqlite3
import zipfile

import openpyxl
import pytest

from tests.support import MEDIAN, REPOSITORY, RIGHT, SmallCourse, cell, scores

LATE = "2027-02-01 08:00:00 UTC"
LATE_NOTE = "  Needs your attention:\n    luc.roy: 1 day(s) late, penalty 2\n"


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def edit_source(course, change):
    path = course.root / "source/stats/stats.ipynb"
    change(notebook := json.loads(path.read_text()))
    path.write_text(json.dumps(notebook))


def exported(course):
    with open(course.root / "export/notes.csv", encoding="utf-8-sig") as stream:
        return {row["student"]: (row["stats"], row["stats:state"]) for row in csv.DictReader(stream)}


def outputs(course):
    folders = ("export", "feedback", "report")
    return {
        p: p.read_bytes()
        for f in folders
        for p in (course.root / f).rglob("*")
        if p.suffix in (".csv", ".html")
    }


@pytest.fixture(scope="module")
def returned(released_course, tmp_path_factory):
    """Zoé is marked, Luc is marked and late, and Awa left her written answer blank."""
    course = released_course.copy(tmp_path_factory.mktemp("term") / "course")
    course.configure("c.Bareme.deadline = '2027-01-31 23:59'", "c.Bareme.late_penalty_per_day = 2")
    course.submit("zoe", timestamp="2027-01-30 08:00:00 UTC")
    course.submit("luc.roy", course.notebook(moyenne=MEDIAN), timestamp=LATE)
    course.submit("awa", course.notebook(question=None, etendue=None), timestamp="2027-01-30 08:00:00 UTC")
    course.run("grade")
    course.mark_by_hand("zoe", 2, "=Très clair.")
    course.mark_by_hand("luc.roy", 1)
    course.run("export")
    course.run("report")
    assert exported(course) == {"awa": ("12", "final"), "luc.roy": ("15", "final"), "zoe": ("20", "final")}
    return course


@pytest.fixture
def term(returned, tmp_path):
    return returned.copy(tmp_path / "course")


def reword(notebook):
    notebook["metadata"] |= {"language_info": {"name": "python", "version": "3.13.1"}}
    cell(notebook, "enonce")["source"] = "Quel est le principal défaut de la moyenne arithmétique ?"
    cell(notebook, "imports")["source"] = (
        "import numpy as np  # calcul\nmesures = np.array( [1.0, 2.0, 6.0] )"
    )
    stub = "def etendue(x):\n    'Le plus grand écart.'\n    ### BEGIN SOLUTION\n    ### END SOLUTION"
    cell(notebook, "etendue")["source"] = stub


def test_wording_moves_nothing_and_is_never_taken_for_a_students(term):
    before = exported(term)
    edit(term.root / "graders/stats/test_etendue.py", "def test_values", "# As in autre.\ndef test_values")
    edit_source(term, reword)
    term.run("new", "autre")
    assert "stats: 3 unchanged" in term.run("grade").stdout
    term.run("release", "stats")
    summary = term.run("grade", "--force").stdout
    term.run("export")
    assert (exported(term), summary) == (before, "stats: 3 graded\n" + LATE_NOTE)


@pytest.mark.parametrize("change", ["resubmission", "reference", "broken grader"])
def test_marks_that_are_out_of_date_are_told_and_nothing_is_destroyed(term, change):
    before = outputs(term)
    if change == "resubmission":
        term.submit("zoe", term.notebook(moyenne=MEDIAN))
    else:
        edit(
            term.root / "reference/stats.py",
            "np.max(x)",
            "np.amax(x)" if change == "reference" else "np.no(x)",
        )
    if change == "broken grader":
        term.run("grade", status=1)
    for command in ("export", "report", "feedback"):
        done = term.run(command, status=None)
        assert "`make grade`" in done.stdout + done.stderr
        assert done.returncode or command == "feedback"
    assert outputs(term) == before


@pytest.mark.parametrize("lost", ["gradebook.db", ".bareme/seed"])
def test_a_lost_record_stops_every_command(term, lost):
    before = outputs(term)
    (term.root / lost).unlink()
    for command in ("grade", "export", "feedback"):
        assert f"{lost} is missing" in term.run(command, status=1).stderr
    assert (outputs(term), (term.root / lost).exists()) == (before, False)


def test_the_empty_gradebook_that_nbgrader_makes_is_no_replacement(term):
    (term.root / "gradebook.db").write_bytes(b"")
    assert "is missing or empty" in term.run("export", status=1).stderr


@pytest.mark.parametrize(
    ("decision", "marks"), [(["rescale"], [0, 0.5, 1]), (["accept", "--cause", "out of 2"], [0, 1, 1])]
)
def test_new_points_are_the_teachers_decision_in_one_step(term, decision, marks):
    edit_source(term, lambda notebook: cell(notebook, "question")["metadata"]["nbgrader"].update(points=1))
    assert "question was marked out of 2, and is now out of 1" in term.run("grade").stdout
    assert [standing.state for standing in term.standings().values()] == ["final", "review", "review"]
    term.run(*decision)
    assert [(scores(s)["question"], s.state) for s in term.standings().values()] == [
        (m, "final") for m in marks
    ]
    assert "from 2/2" in term.run("history", "zoe").stdout


def test_a_changed_answer_is_not_final_until_it_is_seen(term):
    term.submit("zoe", term.notebook(question="Tout autre chose."))
    term.run("grade")
    term.run("export")
    assert exported(term)["zoe"] == ("", "review")
    term.run("accept", "--student", "zoe")
    term.run("grade", "--force")
    assert (term.standings()["zoe"].state, term.standings()["zoe"].score) == ("final", 20)


def test_the_history_answers_an_appeal_and_a_regrade_says_who_moved(term):
    term.submit("luc.roy", term.notebook(moyenne=RIGHT["moyenne"]), timestamp="2027-02-02 08:00:00 UTC")
    assert "moved" not in term.run("grade").stdout
    term.configure("c.Bareme.extensions = {'Luc.Roy': 1}")
    edit(term.root / "reference/stats.py", "np.max(x) - np.min(x)", "np.max(x) + np.min(x)")
    edit_source(term, lambda notebook: cell(notebook, "test_etendue").update(source="etendue(mesures)"))
    summary = term.run("grade").stdout
    assert "Marks that moved:\n    luc.roy: 15 → 11 (-4)\n    zoe: 20 → 14 (-6)\n" in summary
    _, title, *events, _ = term.run("history", "LUC.ROY").stdout.splitlines()
    assert title == "stats: 11 / 20, final"
    assert [event.split()[2] for event in events] == ["14*", "15", "15", "11"]
    words = ["attempt of 2027-02-01 09:00", "marked 1 by hand", "new attempt", "the assignment changed"]
    assert all(word in event for word, event in zip(words, events, strict=True))
    assert "did you mean luc.roy?" in term.run("history", "luc.roi", status=1).stderr


def test_a_renamed_folder_keeps_one_row_with_its_marks(term):
    (term.root / "submitted/zoe").rename(term.root / "submitted/zoe.martin")
    assert "the work of zoe is now zoe.martin's" in term.run("grade").stdout
    term.run("export")
    assert exported(term).keys() == {"awa", "luc.roy", "zoe.martin"}
    assert exported(term)["zoe.martin"] == ("20", "final")


def test_an_exercise_cannot_be_added_to_graded_work(term):
    assert "has graded work" in term.run("new", "stats", status=1).stderr
    assert "3 unchanged" in term.run("grade").stdout


@pytest.mark.parametrize(
    ("setting", "meant"),
    [
        ("c.Bareme.extensions = {'luc.roi': 2}", "luc.roy"),
        ("c.Bareme.assignments = {'Stat_s': {'cell_seconds': 5}}", "stats"),
        ("c.Bareme.assignments = {'hw_2': {'deadline': '2027-03-01'}}", "stats"),
        ("c.Barème.deadline = '2027-03-01'", "c.Bareme"),
        ("c.Bareme.dedline = '2027-03-01'", "deadline"),
    ],
)
def test_a_setting_that_applies_to_nothing_is_an_error(term, setting, meant):
    term.configure(setting)
    for command in ("grade", "export"):
        assert f"did you mean {meant}?" in term.run(command, status=1).stderr


def test_an_extension_may_come_before_the_work(term):
    term.configure("c.Bareme.extensions = {'Nour': 3}")
    assert "'nour' applies to no one yet" in term.run("grade").stdout
    term.submit("nour", timestamp=LATE)
    assert "no one yet" not in term.run("grade").stdout
    assert term.standings()["nour"].penalty == 0


@pytest.mark.parametrize(
    ("deadline", "stamp", "days"),
    [
        ("2027-10-30 23:59", "2027-10-31 22:30", 1),
        ("2027-10-30 23:59", "2027-10-31 23:30", 2),
        ("2027-03-27 23:59", "2027-03-28 22:30", 2),
        ("2027-10-31 02:30", "2027-10-31 01:10", 1),
    ],
)
def test_late_days_are_those_of_the_clock(term, deadline, stamp, days):
    term.configure(f"c.Bareme.deadline = '{deadline}'", "c.LateSubmissionPlugin.penalty_method = 'none'")
    (term.root / "submitted/zoe/stats/timestamp.txt").write_text(f"{stamp}:00 UTC")
    assert term.standings()["zoe"].penalty == 2 * days


def test_comments_are_in_the_workbook_as_text(returned):
    *_, (*_, comment) = openpyxl.load_workbook(returned.root / "export/notes.xlsx")["stats"].rows
    assert (comment.value, comment.data_type) == ("question: =Très clair.", "s")


@pytest.fixture
def first_release(tmp_path):
    """A course that Barème 0.1.0 collected, graded and exported."""
    with zipfile.ZipFile(REPOSITORY / "tests/course_of_0.1.0.zip") as archive:
        archive.extractall(tmp_path)
    return SmallCourse(tmp_path)


def test_the_first_releases_data_opens_whole_with_the_same_marks(first_release):
    course, notes = first_release, first_release.root / "export/notes.csv"
    before = notes.read_bytes()
    shutil.rmtree(course.root / "export")
    for command in ("export", "feedback", "report"):
        course.run(command)
    # The total has since been added, in three last columns.
    assert [line.rsplit(b",", 3)[0] for line in notes.read_bytes().splitlines()] == before.splitlines()
    assert "Bien vu." in (course.root / "feedback/ada/stats/stats.html").read_text()
    assert "question was already marked 1.5 by hand" in course.run("history", "ada").stdout
    course.submit("new")
    summary = course.run("grade").stdout
    assert "1 graded, 5 unchanged" in summary
    assert "several versions of Barème, 5 by 0.1.0 and 1 by" in summary
    assert "moved" not in course.run("grade", "--force").stdout


def test_what_had_changed_before_the_upgrade_is_still_out_of_date(first_release):
    first_release.submit("ada", first_release.notebook(moyenne=MEDIAN))
    assert "out of date for ada:" in first_release.run("export", status=1).stderr
    assert "1 graded, 4 unchanged" in first_release.run("grade").stdout


@pytest.mark.parametrize("edited", ["test", "grader"])
def test_an_edit_since_the_first_releases_grading_is_not_missed(first_release, edited):
    if edited == "test":
        edit_source(first_release, lambda notebook: cell(notebook, "test_etendue").update(source="pass"))
    else:
        os.utime(first_release.root / "gradebook.db", (1e9, 1e9))
    assert "out of date for ada, bob" in first_release.run("export", status=1).stderr


def test_a_renamed_assignment_does_not_leave_the_export(term):
    (term.root / "source/stats").rename(term.root / "source/tp1")
    assert "stats has marks, but is no longer in source/" in term.run("export", status=1).stderr


def test_an_answer_that_changed_under_a_mark_given_with_nbgrader_is_held(term):
    with contextlib.closing(sqlite3.connect(term.root / "gradebook.db")) as db, db:
        db.execute("DELETE FROM bareme_result")
    term.submit("zoe", term.notebook(question="Tout autre chose."))
    term.run("grade")
    assert [standing.state for standing in term.standings().values()] == ["final", "final", "review"]
