"""`bareme export`: the marks, the worksheet and the feedback for Moodle."""

import csv
import json
import os
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

from tests.test_collect import ENGLISH, FRENCH, sheet_of, take

COMMENTS = "Feedback par commentaires"
FORMULA = '=HYPERLINK("x") Roy'


def rows_of(path, **options):
    with open(path, encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream, **options))


def notes(course):
    return {row["student"]: row for row in rows_of(course.root / "export/notes.csv")}


def grades(course, column="Note"):
    return [row[column] for row in rows_of(course.root / "export/stats/moodle.csv")]


def pages(course):
    with zipfile.ZipFile(course.root / "export/stats/moodle-feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture(scope="module")
def exported(released_course, tmp_path_factory):
    """Zoé is marked, Awa is a day late, the other Zoé waits, Loïc is absent, and Roy's file is empty."""
    course = released_course.copy(tmp_path_factory.mktemp("exported") / "course")
    course.configure('c.Bareme.deadline = "2026-12-14 23:59"', "c.Bareme.late_penalty_per_day = 2")
    entries = {
        "Zoé Martin_123_assignsubmission_file/stats.ipynb": json.dumps(course.notebook()),
        "Awa NDiaye_124_assignsubmission_file/stats.ipynb": json.dumps(course.notebook(question=None)),
        "Zoé Martin_125_assignsubmission_file/stats.ipynb": json.dumps(course.notebook(etendue=None)),
        "=HYPERLINK(x) Roy_127_assignsubmission_file/stats.ipynb": "",
    }
    roy = 'Participant127,"=HYPERLINK(""x"") Roy",roy@example.org,,,"20,00",Oui,2026-12-14 10:00,-,- à voir\n'
    take(course, entries, FRENCH.read_text() + roy)
    course.run("grade")
    course.mark_by_hand("zoe.martin", 1.5, "Pensez à la médiane.")
    course.said = course.run("export").stdout
    return course


@pytest.fixture
def graded(exported, tmp_path):
    return exported.copy(tmp_path / "graded")


def test_absent_unreadable_and_waiting_are_not_zero(exported):
    columns = ("stats", "stats:state", "stats:etendue", "stats:question", "stats:penalty")
    assert {student: [row[c] for c in columns] for student, row in notes(exported).items()} == {
        "zoe.martin": ["19.5", "final", "6", "1.5", "0"],
        "awa.ndiaye": ["16", "final", "6", "0", "2"],
        "zoe.martin2": ["", "waiting", "0", "", "0"],
        "loic.legoff": ["", "absent", "", "", ""],
        "roy": ["", "unreadable", "", "", ""],
    }
    assert "(--provisional exports them): zoe.martin2" in exported.said
    assert "unreadable: roy" in exported.said


def test_the_worksheet_comes_back_with_its_grades_and_without_its_comments(exported):
    path = exported.root / "export/stats/moodle.csv"
    assert grades(exported) == ["19.5", "16", "", "", ""]
    sent = [{column: row[column] for column in row if column != COMMENTS} for row in rows_of(FRENCH)]
    assert [row | {"Note": ""} for row in rows_of(path)[:4]] == sent
    assert path.read_text().splitlines()[0] + f",{COMMENTS}" == FRENCH.read_text().splitlines()[0]


def test_the_feedback_zip_has_fresh_pages_and_none_for_a_mark_that_waits(exported):
    found = pages(exported)
    folders = ["Zoé Martin_123", "Awa NDiaye_124", "=HYPERLINK(x) Roy_127"]
    assert list(found) == [f"{folder}_assignsubmission_file_/retour.html" for folder in folders]
    assert ["Pensez à la médiane." in page for page in found.values()] == [True, False, False]


def test_text_is_never_a_formula(exported):
    roy = rows_of(exported.root / "export/stats/moodle.csv")[-1]
    assert roy["Nom complet"] == notes(exported)["roy"]["name"] == f"'{FORMULA}"
    book = openpyxl.load_workbook(exported.root / "export/notes.xlsx")
    assert book.sheetnames == ["Notes", "stats"]
    assert [(tab["B4"].value, tab["B4"].data_type) for tab in book] == [(FORMULA, "s")] * 2
    assert [cell.value for cell in book["Notes"]["D"]] == [
        "stats / 20",
        16,
        "absent",
        "unreadable",
        19.5,
        "waiting",
    ]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_the_workbook_in_a_french_libreoffice(exported, tmp_path):
    words = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    words += ["--convert-to", "csv:Text - txt - csv (StarCalc):59,34,76", "--outdir", tmp_path]
    french = os.environ | {"LC_ALL": "fr_FR.UTF-8", "LANG": "fr_FR.UTF-8"}
    subprocess.run([*words, exported.root / "export/notes.xlsx"], env=french, check=True, capture_output=True)
    shown = {row["name"]: row["stats / 20"] for row in rows_of(tmp_path / "notes.csv", delimiter=";")}
    assert (shown["Awa N'Diaye"], shown[FORMULA]) == ("16,00", "unreadable")


def test_provisional_marks_on_request(graded):
    graded.run("export", "--provisional")
    assert grades(graded)[2] == "12"
    assert notes(graded)["zoe.martin2"]["stats:state"] == "provisional"
    assert len(pages(graded)) == 4


def test_grades_are_scaled_to_moodles_maximum_and_held_within_it(graded):
    graded.mark_by_hand("zoe.martin2", 10)
    graded.run("collect", "stats", "--sheet", ENGLISH)
    said = graded.run("export").stdout
    assert grades(graded, "Grade") == ["97.5", "80", "100"]
    assert "held within Moodle's maximum: zoe.martin2" in said
    assert "does not list them: roy" in said


def test_the_worksheets_of_two_groups_add_up(course):
    notebook = json.dumps(course.notebook(question=None))
    for number, name in enumerate(("Ana", "Bob"), 1):
        sheet = sheet_of("Full name,Email address", f"{number},{name},{name}@x")
        take(course, {f"{name}_{number}_assignsubmission_file/stats.ipynb": notebook}, sheet)
    course.run("grade")
    course.run("export")
    assert grades(course, "Grade") == ["18", "18"]


def test_exporting_one_assignment_keeps_the_marks_of_the_others(graded):
    shutil.copytree(graded.root / "source/stats", graded.root / "source/suite")
    (graded.root / "submitted/dan/suite").mkdir(parents=True)
    graded.run("export", "suite", "--provisional")
    found = notes(graded)
    assert [found["zoe.martin"][column] for column in ("stats", "suite:state")] == ["19.5", "absent"]
    assert [found["dan"][column] for column in ("stats:state", "suite:state")] == ["absent", "ungraded"]
    assert found["zoe.martin2"]["stats:state"] == "waiting"
    assert not (graded.root / "export/suite").exists()
