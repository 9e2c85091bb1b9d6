"""The course in English that the author's page teaches from."""

import re

from bareme.scaffold.demo import model_course
from bareme.scaffold.layout import lay_out
from tests.support import REPOSITORY, SmallCourse


def test_every_grader_is_sound(tmp_path):
    lay_out(tmp_path, model_course("weather"))
    assert "6/6 known mistakes get their hint" in SmallCourse(tmp_path).run("verify", "--jobs=1").stdout


def test_the_demonstration_grades_its_class_and_holds_no_one(tmp_path):
    said = SmallCourse(tmp_path).run("demo", "--course=weather", "--jobs=1").stdout
    assert "station: 30 graded" in said and "review" not in said
    assert re.search(r"Adèle Example +20.00", said) and re.search(r"Bilal Example +0.00", said)
    assert len(re.findall(r"/sign-in#\S+", said)) == 2
    assert (tmp_path / re.search(r"class report: (.*)", said)[1]).is_file()


def test_the_authors_page_quotes_it():
    course = "".join(path.read_text() for path in model_course("weather").glob("*/**/*.py"))
    page = (REPOSITORY / "docs/author.md").read_text()
    for name in ("to_celsius", "test_units", "test_readings", "gaps_as_zero"):
        assert re.search(rf"^def {name}\(.*?(?=\n\n|\n```)", page, re.MULTILINE | re.DOTALL)[0] in course
