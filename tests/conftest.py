"""Tests run the real command, on a small course of their own."""

import os

import pytest

from bareme import language
from tests.support import SmallCourse

# What `make test` was given is not for the commands that the tests run with make.
for variable in ("A", "ARGS", "MAKEFLAGS"):
    os.environ.pop(variable, None)


@pytest.fixture(scope="session")
def released_course(tmp_path_factory):
    course = SmallCourse.create(tmp_path_factory.mktemp("released") / "course")
    course.run("release")
    return course


@pytest.fixture
def course(released_course, tmp_path):
    """A fresh copy of the small course, released, with nothing handed in."""
    return released_course.copy(tmp_path / "course")


@pytest.fixture(autouse=True)
def default_language():
    """Opening a course sets the language of the whole process."""
    language.use(language.DEFAULT)
    yield
    language.use(language.DEFAULT)
