"""The site of a small course: in this process through Flask's client, or as `bareme serve`."""

import contextlib
import re
import subprocess

from bareme.course.folders import Course
from bareme.records.access.links import TEACHER, Links, Person
from bareme.records.gradebook import Gradebook
from bareme.records.rows import Student
from bareme.web.app import create_app
from tests.support import SCRIPTS

CLASS = [Student("zoe", "Zoé", "Martin", "zoe@example.org"), Student("luc", "Luc", "Roy")]


def enrol(course, students=CLASS):
    with Gradebook(Course(course.root)) as gradebook:
        for student in students:
            gradebook.enrol(student)


def secret_of(course, person):
    with Links(Course(course.root)) as links:
        return links.issue([person])[person]


class Visitor:
    """One browser. `post` adds the token against forgery, as the site's forms do."""

    def __init__(self, app, secret=None):
        self.client, self.csrf = app.test_client(), ""
        if secret:
            home = self.client.post("/sign-in", data={"link": secret}, follow_redirects=True)
            self.csrf = re.search(r'name="csrf" value="(\w+)"', home.text)[1]

    def get(self, address, **options):
        return self.client.get(address, **options)

    def post(self, address, **fields):
        return self.client.post(address, data={"csrf": self.csrf, **fields})


class SmallSite:
    def __init__(self, course):
        enrol(course)
        self.course, self.app = course, create_app(course.root)

    def stranger(self):
        return Visitor(self.app)

    def enter(self, person):
        return Visitor(self.app, secret_of(self.course, person))

    def student(self, name="zoe"):
        return self.enter(Person("student", name))

    def assistant(self, name="Ada"):
        return self.enter(Person("assistant", name))

    def teacher(self):
        return self.enter(TEACHER)


@contextlib.contextmanager
def serving(course, *words):
    """`bareme serve` and its address. A browser signs in at `{address}/sign-in#{secret_of(…)}`."""
    command = [SCRIPTS / "bareme", "serve", "--port=0", "--jobs=1", *words]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=course.root, **options) as process:
        try:
            line = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", line)
            assert address, line + process.stdout.read()
            yield process, address[0]
        finally:
            process.terminate()
