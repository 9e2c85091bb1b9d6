"""Personal links as the teacher hands them out."""

from collections.abc import Iterable

from ..course.folders import Course
from ..records.access.links import Links, Person
from ..records.rows import Student
from .exporting.sheets import Value, as_csv

DEFAULT_PORT = 8000


def site_address(course: Course, port: int = DEFAULT_PORT) -> str:
    return course.site_url or f"http://127.0.0.1:{port}"


def new_links(course: Course, address: str, people: Iterable[Person]) -> dict[Person, str]:
    """The secret follows a `#`, which a browser never sends, so no server or proxy can log it."""
    with Links(course) as links:
        return {person: f"{address}/sign-in#{secret}" for person, secret in links.issue(people).items()}


def links_csv(course: Course, address: str, students: list[Student]) -> bytes:
    found = new_links(course, address, (Person("student", student.id) for student in students))
    rows: list[list[Value]] = [[s.id, s.name, s.email, found[Person("student", s.id)]] for s in students]
    return as_csv([["student", "name", "email", "link"], *rows])
