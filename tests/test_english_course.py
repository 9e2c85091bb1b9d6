"""A course that `bareme init --language en` made, and one that changes its language."""

import json
import os
import re
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from bareme.bridge import lab, student_config
from bareme.cli import authoring, pages
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.records.work.attempts import place
from bareme.reports.class_report import write_report
from tests.support import SmallCourse, cell

WORDS = "le|la|les|une?|des|du|est|pas|votre|vous|valeurs|ligne"
FRENCH = re.compile(rf"(?i)[àçéèêôù«»]|\w :(?: |$)|\d,\d+ /|\b(?:{WORDS})\b")
ANSWERS = {
    "right": "import statistics\ndef median(values):\n    return statistics.median(values)",
    "upper": "def median(values):\n    values.sort()\n    return values[len(values) // 2]",
    "raises": "def median(values):\n    return values[100]",
    "prints": "def median(values):\n    print(values)",
    "broken": "def median(values)\n    return 1",
    "exits": "import os\ndef median(values):\n    os._exit(1)",
    "held": "import not_installed_here\ndef median(values):\n    return not_installed_here.median(values)",
    "stub": None,
}
READERS = [*ANSWERS, "pdf"]


def invoke(command, *words):
    return CliRunner().invoke(command, list(map(str, words)), catch_exceptions=False).output


def text_of(page):
    return re.sub(r"(?s)<style>.*?</style>", "", page.read_text()).replace("Barème", "")


def french_in(path):
    return [piece.strip() for piece in re.split(r'[<>"\n]|\\n', text_of(path)) if FRENCH.search(piece)]


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("english") / "course")
    invoke(authoring.init, course.root, "--language", "en")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(course.root)
        invoke(authoring.new, "lab")
    course.run("release")
    opened, when = Course(course.root), datetime(2027, 1, 31, 9, 5, tzinfo=UTC)
    for student, answer in ANSWERS.items():
        notebook = json.loads((course.root / "release/lab/lab.ipynb").read_text())
        if answer:
            cell(notebook, "median")["source"] = answer
            cell(notebook, "question")["source"] = "With outliers."
            del notebook["cells"][0]
        place(opened, "lab", student, {"mine.ipynb": json.dumps(notebook).encode()}, when)
    place(opened, "lab", "pdf", {"lab.ipynb": b"%PDF"}, when)
    place(opened, "lab", "upper", {"lab.ipynb": b""}, when.replace(hour=10))
    course.run("grade")
    write_report(opened, "lab")
    return course


def test_the_scaffold_presumes_no_time_zone_and_no_penalty(english):
    settings = Course(english.root).settings("lab")
    assert (settings.timezone, settings.late_penalty_per_day) == ("UTC", 0)


def test_no_french_reaches_the_scaffold_a_student_or_the_report(english):
    kinds = ["*.py", "graders/*/*.py", "reference/*.py", "release/*/*", "report/*"]
    kinds += [f"{step}/{student}/lab/lab.*" for step in ("autograded", "feedback") for student in READERS]
    paths = [path for kind in kinds for path in english.root.glob(kind)]
    # An unreadable file leaves no notebook.
    assert len(paths) == len(kinds) - 1
    assert {french for path in paths for french in french_in(path)} == set()
    page = text_of(english.root / "feedback/upper/lab/lab.html")
    assert '<html lang="en">' in page and "An even number of values is overlooked." in page
    assert "of 31 January 2027 at 10:05, could not be marked" in page


def test_a_change_of_language_rewords_the_pages_and_keeps_the_marks(english, tmp_path, monkeypatch):
    course = english.copy(tmp_path / "course")
    monkeypatch.chdir(course.root)
    course.run("accept", "lab", "--student=held")
    key = Assignment(Course(course.root), "lab").key

    def marks():
        invoke(pages.report)
        report = (course.root / "report/lab.html").read_text().replace(",", ".")
        return re.findall(r"</a></th>\s*<td><b>([\d.]+)", report), 'id="held"' in report

    before = marks()
    assert len(before[0]) == len(ANSWERS) and not before[1]
    course.configure('c.Bareme.language = "fr"')
    assert (Assignment(Course(course.root), "lab").key, marks()) == (key, before)
    assert "9 page(s) are partly in the former language" in invoke(pages.feedback, "--no-return")
    course.run("grade")
    assert marks() == before
    assert "former language" not in invoke(pages.feedback, "--no-return")
    page = text_of(course.root / "feedback/upper/lab/lab.html")
    assert "Le fichier lab.ipynb est vide." in page and "Le fichier mine.ipynb est corrigé comme lab." in page
    assert "copie illisible : Le fichier lab.ipynb est un PDF" in text_of(course.root / "report/lab.html")


def test_the_students_lab_follows_the_course_and_keeps_their_work(english, tmp_path, monkeypatch):
    course = english.copy(tmp_path / "course")
    monkeypatch.chdir(course.root)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    for code, locale, error in (("en", "en", "Syntax error on line 1"), ("fr", "fr_FR", "Erreur de syntaxe")):
        course.configure(f"c.Bareme.language = {code!r}")
        opened = Course(course.root)
        side = lab.students_side(opened, "zoe")
        assert side.root.name == "work"
        assert json.loads((side.home / lab.LOCALE_SETTING).read_text()) == {"locale": locale}
        assert f"c.Bareme.language = {code!r}" in (side.home / "config/nbgrader_config.py").read_text()
        assert error in student_config._syntax_error("def f(", student_config._translator(opened.config))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("c.Bareme.language = 'english'", "write one of en, fr"),
        ("c.Bareme.assignments = {'lab': {'language': 'fr'}}", "is for the whole course"),
    ],
)
def test_a_wrong_language_is_refused(english, tmp_path, line, said):
    course = english.copy(tmp_path / "course")
    course.configure(line)
    with pytest.raises(Problem, match=said):
        Course(course.root).settings("lab")
