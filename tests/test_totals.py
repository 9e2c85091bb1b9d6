"""The term's mark: weights, dropping, excuses and the scale."""

import csv
import io
import random
from datetime import UTC, datetime

import nbformat
import openpyxl
import pytest
from nbformat.v4 import new_code_cell

from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.records.gradebook import Gradebook
from bareme.records.rows import Student
from bareme.records.term import term_of
from bareme.records.totals import Entry, TermRow
from bareme.reports.class_report import write_report
from bareme.reports.exporting.exports import export
from tests.support import SmallCourse, source_notebook, teachers_cell

# The points out of 10 that each student earns, in a, b and c.
EARNED = {"ada": (10, 5, 8), "bob": (4, None, 2), "eve": (None, 10, 10)}
DEADLINE = "2020-01-10 12:00"


def write_notebook(path, answer, points=10):
    notebook = source_notebook()
    notebook.cells = [
        teachers_cell(new_code_cell, "x", answer, "solution"),
        teachers_cell(new_code_cell, "points", "x", "grade", "locked", points=points),
    ]
    path.parent.mkdir(parents=True)
    nbformat.write(notebook, path)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("term"))
    course.configure("c = get_config()", "c.Bareme.language = 'en'")
    for rank, name in enumerate("abc"):
        solution = "### BEGIN SOLUTION\nx = 10\n### END SOLUTION"
        write_notebook(course.root / f"source/{name}/{name}.ipynb", solution)
        for student, earned in EARNED.items():
            if earned[rank] is not None:
                folder = course.root / "submitted" / student / name
                write_notebook(folder / f"{name}.ipynb", f"x = {earned[rank]}")
                (folder / "timestamp.txt").write_text("2020-01-10 18:00:00 UTC")
    course.run("grade")
    return course


@pytest.fixture
def course(graded, tmp_path):
    return graded.copy(tmp_path / "course")


def exported(course, provisional=False, **settings):
    course.configure(*(f"c.Bareme.{name} = {value!r}" for name, value in settings.items()))
    opened = Course(course.root)
    lines = export(opened, opened.assignments(), provisional)
    text = (course.root / "export/notes.csv").read_text(encoding="utf-8-sig")
    return {row["student"]: row for row in csv.DictReader(io.StringIO(text))}, "\n".join(lines)


def totals(rows):
    return {student: (row["total"], row["total:state"]) for student, row in rows.items()}


def test_the_total_follows_the_other_columns_and_counts_absent_work_as_zero(course):
    rows, said = exported(course)
    assert list(rows["ada"])[:5] == ["student", "name", "email", "a", "a:state"]
    assert list(rows["ada"])[-4:] == ["c:penalty", "total", "total:state", "total:remarks"]
    assert totals(rows) == {"ada": ("15.33", "final"), "bob": ("4", "final"), "eve": ("13.33", "final")}
    assert (rows["bob"]["b"], rows["bob"]["total:remarks"]) == ("", "b: absent, counted as 0")
    assert "absent work counts 0 in a, b" in said


def test_weights_dropping_and_excuses(course):
    assignments = {"a": {"excused": ["EVE"]}, "c": {"weight": 3, "droppable": False}}
    rows, _ = exported(course, drop_lowest=1, assignments=assignments)
    assert [rows[student]["total"] for student in EARNED] == ["17", "5", "20"]
    assert (rows["eve"]["a:state"], rows["eve"]["total:remarks"]) == ("excused", "a: excused; b: dropped")


def test_the_scale_reaches_the_penalty_the_exports_and_the_pages(course):
    rows, _ = exported(course, scale=100, late_penalty_per_day=10, assignments={"a": {"deadline": DEADLINE}})
    assert [rows["ada"][column] for column in ("a", "a:penalty", "b", "total")] == ["90", "10", "50", "73.33"]
    header = next(openpyxl.load_workbook(course.root / "export/notes.xlsx")["Notes"].values)
    assert header[3:7] == ("a / 100", "b / 100", "c / 100", "total / 100")
    report = write_report(Course(course.root), "a").read_text()
    assert "Below 50 / 100" in report
    assert "1 student at 90" in report
    assert "/ 100" in (course.root / "feedback/ada/a/a.html").read_text()


def test_work_is_only_missing_after_the_students_own_deadline(course):
    assignments = {"a": {"deadline": DEADLINE, "extensions": {"eve": 5}}}
    course.configure(f"c.Bareme.assignments = {assignments}")
    found = []
    with Gradebook(opened := Course(course.root)) as gradebook:
        for day in (12, 16):
            *_, eve = term_of(opened, gradebook, datetime(2020, 1, day, tzinfo=UTC)).rows
            found.append((eve.entries["a"].state, eve.total, eve.state, eve.behind))
    assert found == [("not due", 20, "so far", []), ("absent", 13.33, "final", ["nothing handed in for a"])]


def test_an_assignment_that_no_one_handed_in_is_never_a_zero(course):
    (course.root / "source/draft").mkdir()
    (course.root / "source/draft/draft.ipynb").write_text("{")
    assert totals(exported(course)[0])["ada"] == ("15.33", "so far")
    rows, said = exported(course, assignments={"draft": {"deadline": DEADLINE}})
    assert totals(rows)["ada"] == ("", "incomplete")
    assert "nothing was collected: draft" in said


def test_a_mark_that_is_missing_or_provisional_withholds_the_total(course):
    write_notebook(course.root / "submitted/bob/b/b.ipynb", "x = 1")
    with course.gradebook() as gradebook:
        gradebook.find_grade("points", "c", "c", "ada").auto_score = None
        gradebook.db.commit()
    assert totals(exported(course)[0])["ada"] == ("", "incomplete")
    rows, _ = exported(course, provisional=True)
    assert totals(rows) == {
        "ada": ("10", "provisional"),
        "bob": ("", "incomplete"),
        "eve": ("13.33", "final"),
    }


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"assignments": {"a": {"excused": ["adda"]}}}, "did you mean ada"),
        ({"assignments": {"a": {"excused": "ada"}}}, "excused"),
        ({"assignments": {"exam": {"weight": 2}}}, "not in source"),
        ({"assignments": {"a": {"scale": 100}}}, "for the whole course"),
        ({"assignments": {"a": {"weight": -1}}}, "weight"),
        ({"scale": 0}, "scale"),
    ],
)
def test_a_wrong_setting_stops_the_export(course, settings, said):
    with pytest.raises(Problem, match=said):
        exported(course, **settings)
    assert not (course.root / "export").exists()


def row_of(entries, drop_lowest=0):
    return TermRow(Student("zoe"), dict(zip("abcdef", entries, strict=False)), 20, drop_lowest)


def test_dropping_never_lowers_a_total_which_stays_among_the_marks():
    chance = random.Random(0)
    for _ in range(300):
        marks = [chance.randint(0, 20) for _ in range(chance.randint(1, 6))]
        entries = [Entry("final", chance.choice([0.5, 1, 4]), m, m, chance.random() < 0.8) for m in marks]
        found = [row_of(entries, dropped).total for dropped in range(8)]
        assert found == sorted(found)
        assert min(marks) <= found[0] <= found[-1] <= max(marks)


def test_waiting_for_the_teacher_is_not_falling_behind():
    assert row_of([Entry("waiting", 1, 4, 14), Entry("ungraded", 1)]).behind == []
    assert row_of([Entry("waiting", 1, 4, 8)]).behind == ["below 10 / 20 on the work due so far"]
    assert row_of([Entry("excused", 1)]).total is None
