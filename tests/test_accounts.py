"""The exchange between three Unix accounts, as on a hub. The system's own idle accounts play the parts."""

import glob
import json
import multiprocessing
import os
import pwd
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeFactory
from traitlets.config import Config

from bareme.course import configuration
from bareme.course.folders import Course
from bareme.intake import exchange
from tests.support import MEDIAN
from tests.test_exchange import Student, collect, page, stored

pytestmark = pytest.mark.skipif(os.getuid() != 0, reason="only root can act as other accounts")


def become(user):
    os.setgroups([])
    os.setgid(user.pw_gid)
    os.setuid(user.pw_uid)
    os.umask(0o077)
    os.environ.pop("JUPYTERHUB_USER", None)


class Account:
    def __init__(self, user, hub):
        self.user, self.name, self.hub, self.home = user, user.pw_name, hub, hub / user.pw_name
        self.home.mkdir(mode=0o700)
        self.take_home()

    def take_home(self):
        for path in (self.home, *self.home.rglob("*")):
            os.lchown(path, self.user.pw_uid, self.user.pw_gid)

    def run(self, function, *words):
        """In a fork, since this account may be unable to read the Python that root runs."""
        with ProcessPoolExecutor(1, multiprocessing.get_context("fork"), become, (self.user,)) as pool:
            return pool.submit(function, *words).result()

    def press(self, action, student="*"):
        self.run(press, self.hub, self.home, action, student)

    def submit(self, notebook, student="*"):
        """Gives the folder that this made on the exchange."""
        inbound = self.hub / "exchange/essai/inbound"
        before = set(inbound.iterdir())
        self.run(Path.write_text, self.home / "stats/stats.ipynb", json.dumps(notebook))
        self.press("Submit", student)
        (folder,) = set(inbound.iterdir()) - before
        return folder


def press(hub, home, action, student):
    places = {"root": hub / "exchange", "cache": home / "cache", "assignment_dir": home}
    config = Config(Exchange={name: str(path) for name, path in places.items()})
    directory = CourseDirectory(root=str(home), course_id="essai", assignment_id="stats", student_id=student)
    getattr(ExchangeFactory(), action)(
        coursedir=directory, authenticator=Authenticator(), config=config
    ).start()


def publish(course):
    exchange.publish(Course(course.root), "stats")


def give_back(course, students):
    return exchange.return_feedback(Course(course.root), "stats", students)


@pytest.fixture
def hub(course, monkeypatch):
    """The teacher's course, the teacher, and two students who have fetched the assignment."""
    users = {user.pw_uid: user for user in pwd.getpwall() if 0 < user.pw_uid < 100}
    if len(users) < 3:
        pytest.skip("there are not three system accounts")
    # A round as root imports all that the accounts will need.
    rehearsal = Student(course, "root")
    rehearsal.submit()
    collect(course)
    shutil.rmtree(course.root / "submitted")
    monkeypatch.setattr(configuration, "jupyter_config_path", list)
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        (folder := Path(name)).chmod(0o755)
        monkeypatch.chdir(folder)
        (folder / "exchange").mkdir()
        (folder / "exchange").chmod(0o1777)
        teacher, *students = (Account(user, folder) for user in list(users.values())[:3])
        shared = course.copy(teacher.home / "course")
        shared.configure(f"c.Exchange.root = {str(folder / 'exchange')!r}")
        teacher.take_home()
        teacher.run(publish, shared)
        for student in students:
            student.press("FetchAssignment")
        yield shared, teacher, *students
        monkeypatch.undo()


def test_each_student_gets_their_own_feedback_and_finds_nothing_of_anothers(hub):
    course, teacher, zoe, noe = hub
    place = teacher.hub / "exchange/essai"
    work = zoe.submit(course.notebook())
    noe.submit(course.notebook(moyenne=MEDIAN))
    new, told = teacher.run(collect, course)
    assert (sorted(new), told) == (sorted([zoe.name, noe.name]), "")
    course.run("grade")
    course.run("feedback", "--no-return")
    teacher.take_home()
    assert teacher.run(give_back, course, new) == 2
    for student in (zoe, noe):
        student.press("FetchFeedback")
        fetched = [path.read_bytes() for path in student.home.glob("stats/feedback/*/*")]
        assert fetched == [page(course, student.name)]
    assert page(course, zoe.name) != page(course, noe.name)

    found = noe.run(glob.glob, f"{place}/*/*")
    assert found == [str(place / "outbound/stats")]
    # Assignment List shows a date, but the folder's name also has a random part.
    with pytest.raises(FileNotFoundError):
        noe.run(os.listdir, work.with_name(work.name.rpartition("+")[0]))
    for folder in (place / "inbound", place / "feedback", zoe.home, course.root):
        with pytest.raises(PermissionError):
            noe.run(os.listdir, folder)
    for path in (place / "outbound/stats/stats.ipynb", next(place.glob("feedback/*.html"))):
        with pytest.raises(PermissionError):
            noe.run(Path.write_text, path, "")
    with pytest.raises(PermissionError):
        noe.run(os.rename, work, work.with_name("moved"))


def test_work_under_anothers_name_is_refused_and_theirs_stands(hub):
    course, teacher, zoe, noe = hub
    zoe.submit(course.notebook())
    noe.submit(course.notebook(moyenne=MEDIAN), student=zoe.name)
    new, told = teacher.run(collect, course)
    assert new == [zoe.name] and f"handed in by {noe.name}, under another name" in told
    assert json.loads(stored(course, zoe.name)) == course.notebook()
