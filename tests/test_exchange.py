"""The exchange and `bareme watch`, against nbgrader's own student side."""

import json
import os
import pwd
import shutil
import signal
import subprocess
import threading
from datetime import UTC, datetime, timedelta

import pytest
from nbgrader.auth import Authenticator
from nbgrader.coursedir import CourseDirectory
from nbgrader.exchange import ExchangeFactory
from traitlets.config import Config

from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.intake import exchange
from bareme.watch import _is_owed
from tests.support import MEDIAN, SCRIPTS, scores

LONG_AGO = "2020-01-01 10:00:00.000000 UTC"


class Student:
    def __init__(self, course, name):
        self.course, self.name = course, name
        self.place, self.home = exchange.place_of(Course(course.root)), course.root.parent / f"home-{name}"
        self.home.mkdir()
        self.work = self.home / "stats"
        self.do("FetchAssignment")

    def do(self, action, **options):
        places = {"root": self.place.parent, "cache": self.home / "cache", "assignment_dir": self.home}
        config = Config(Exchange={name: str(path) for name, path in places.items()})
        directory = CourseDirectory(course_id=self.place.name, assignment_id="stats", student_id=self.name)
        make = getattr(ExchangeFactory(), action)
        return make(coursedir=directory, authenticator=Authenticator(), config=config, **options).start()

    def submit(self, notebook="stats.ipynb", **answers):
        """Gives the folder that this made on the exchange."""
        (self.work / notebook).write_text(json.dumps(self.course.notebook(**answers)))
        before = set((self.place / "inbound").iterdir())
        self.do("Submit")
        (folder,) = set((self.place / "inbound").iterdir()) - before
        return folder

    def feedback(self):
        """The latest submission's pages, if Assignment List offers them."""
        latest = self.do("List", cached=True)[0]["submissions"][-1]
        if not latest["has_exchange_feedback"]:
            return {}
        self.do("FetchFeedback")
        return {
            page.name: page.read_bytes() for page in (self.work / "feedback" / latest["timestamp"]).iterdir()
        }


def collect(course):
    told = []
    return exchange.collect(Course(course.root), "stats", told.append), "\n".join(told)


def stored(course, student, name="stats.ipynb"):
    return (course.root / "submitted" / student / "stats" / name).read_text()


def page(course, student):
    return (course.root / "feedback" / student / "stats/stats.html").read_bytes()


def restamp(folder, stamp):
    student, assignment, _, salt = folder.name.split("+")
    (folder / "timestamp.txt").write_text(stamp)
    return folder.rename(folder.with_name("+".join([student, assignment, stamp, salt])))


@pytest.fixture
def account(monkeypatch):
    """The name of a Unix account that is not the teacher's, and a way to make a submission its own."""
    user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")

    def hand_over(folder):
        for path in (folder, *folder.rglob("*")):
            os.lchown(path, user.pw_uid, -1)
        if os.geteuid():
            monkeypatch.setattr(os, "getuid", lambda: user.pw_uid + 1)

    return user.pw_name, hand_over


def test_the_round_by_nbgraders_commands_passes_over_work_from_elsewhere(course):
    zoe, noe = Student(course, "zoé m"), Student(course, "noe")
    zoe.submit(moyenne=MEDIAN)
    (noe.work / "stats.ipynb").rename(noe.work / "TP (2).ipynb")
    noe.submit("TP (2).ipynb")
    course.submit("moodle")
    assert "noe, zoé m" in course.run("collect", "stats", program="nbgrader").stderr
    course.run("grade")
    course.run("feedback", "--no-return")
    assert zoe.feedback() == {}
    assert "to 2 student(s)" in course.run("release_feedback", "stats", program="nbgrader").stderr
    assert zoe.feedback() == {"stats.html": page(course, "zoé m")}
    assert noe.feedback() == {"TP (2).html": page(course, "noe")}
    assert scores(course.standings()["noe"])["moyenne"] == 6 > scores(course.standings()["zoé m"])["moyenne"]


def test_what_is_collected_is_what_nbgrader_would_collect(course):
    zoe = Student(course, "zoe")
    (zoe.work / "notes").mkdir()
    (zoe.work / "notes/idée.txt").write_text("à revoir")
    zoe.submit()
    directory = CourseDirectory(root=str(course.root), course_id="essai", assignment_id="stats")
    directory.submitted_directory = "stock"
    ExchangeFactory().Collect(coursedir=directory, root=str(zoe.place.parent)).start()
    assert collect(course) == (["zoe"], "")
    ours, theirs = (
        {path.relative_to(top): path.read_bytes() for path in top.rglob("[!.]*.*")}
        for top in (course.root / "submitted", course.root / "stock")
    )
    assert ours == theirs and len(ours) == 4


def test_the_latest_attempt_stands_and_collecting_again_is_harmless(course):
    zoe = Student(course, "zoe")
    zoe.submit(moyenne=MEDIAN)
    assert collect(course) == (["zoe"], "")
    zoe.submit(moyenne="# deuxième")
    zoe.submit(moyenne="# third")
    assert collect(course) == (["zoe"], "")
    assert "# third" in stored(course, "zoe")
    assert "np.median" in next(course.root.glob("attempts/zoe/stats/*/stats.ipynb")).read_text()
    (course.root / "submitted/zoe/stats/stats.ipynb").write_text("mended")
    assert collect(course) == ([], "")
    assert stored(course, "zoe") == "mended"
    shutil.rmtree(course.root / "submitted")
    assert collect(course) == (["zoe"], "")


def test_a_half_copied_submission_waits_and_the_one_before_it_stands(course):
    zoe = Student(course, "zoe")
    zoe.submit(moyenne=MEDIAN)
    folder = zoe.submit()
    receipts = {name: (folder / name).read_text() for name in ("timestamp.txt", "submission_secret.txt")}
    folder.chmod(0o755)
    for name in receipts:
        (folder / name).unlink()
    for name, text in receipts.items():
        assert "is not finished" in collect(course)[1]
        assert "np.median" in stored(course, "zoe")
        (folder / name).write_text(text)
    assert collect(course) == (["zoe"], "")
    assert "np.median" not in stored(course, "zoe")


def test_a_student_cannot_hand_in_as_another(course, account):
    name, hand_over = account
    for folder in [Student(course, name).submit(), Student(course, "victim").submit()]:
        hand_over(folder)
    new, told = collect(course)
    assert new == [name] and f"handed in by {name}, under another name" in told
    assert not (course.root / "submitted/victim").exists()


@pytest.mark.parametrize("stamp", [LONG_AGO, "2999-01-01 10:00:00.000000 UTC", "hier"])
def test_a_student_cannot_choose_the_date(course, account, stamp):
    name, hand_over = account
    folder = restamp(Student(course, name).submit(), stamp)
    os.utime(folder / "stats.ipynb", (0, 0))
    hand_over(folder)
    new, told = collect(course)
    assert new == [name] and ("counts from its last change" in told) == (stamp == LONG_AGO)
    moment = datetime.fromisoformat(stored(course, name, "timestamp.txt").replace(" UTC", "+00:00"))
    assert abs(datetime.now(UTC) - moment) < timedelta(hours=1)


def test_an_honest_stamp_is_kept_and_work_changed_after_it_is_collected_is_not_read(course, account):
    name, hand_over = account
    student = Student(course, name)
    hand_over(older := student.submit(moyenne=MEDIAN))
    hand_over(folder := student.submit())
    older.chmod(0o777)
    assert collect(course) == ([name], "")
    assert stored(course, name, "timestamp.txt") in folder.name
    (folder / "stats.ipynb").write_text("later")
    assert collect(course) == ([], "")
    assert json.loads(stored(course, name)) == course.notebook()


def test_the_teachers_own_copy_of_an_exchange_keeps_its_dates_and_time_zone(course):
    course.configure("c.Exchange.timezone = 'Europe/Paris'")
    restamp(Student(course, "zoe").submit(), "2020-07-01 12:00:00.000000 CEST")
    collect(course)
    assert stored(course, "zoe", "timestamp.txt") == "2020-07-01 10:00:00.000000 UTC"


@pytest.mark.parametrize(
    ("zone", "name", "utc"),
    [
        ("Africa/Casablanca", "+01", "11:00"),
        ("UTC", "+04", "08:00"),
        ("Asia/Kathmandu", "+0545", "06:15"),
        ("America/Sao_Paulo", "-03", "15:00"),
        ("Africa/Algiers", "CET", "11:00"),
    ],
)
def test_stamps_in_any_zone(course, zone, name, utc):
    course.configure(f"c.Exchange.timezone = {zone!r}")
    restamp(Student(course, "zoe").submit(), f"2020-07-01 12:00:00.000000 {name}")
    assert collect(course) == (["zoe"], "")
    assert stored(course, "zoe", "timestamp.txt") == f"2020-07-01 {utc}:00.000000 UTC"


def test_a_last_submission_with_no_notebook_hides_no_earlier_one_and_is_answered(course):
    zoe = Student(course, "zoe")
    good = zoe.submit(question=None)
    (zoe.work / "stats.ipynb").unlink()
    (zoe.work / "stats.pdf").write_text("%PDF")
    zoe.do("Submit")
    new, told = collect(course)
    assert new == ["zoe"] and "no notebook was handed in (stats.pdf)" in told
    assert stored(course, "zoe", "timestamp.txt") in good.name
    course.run("grade")
    course.run("feedback")
    zoe.do("FetchFeedback")
    assert "ne contient aucun notebook (stats.pdf)" in next(zoe.work.glob("feedback/*/*.html")).read_text()

    (zoe.work / "stats.ipynb").write_text('{"cells": [')
    zoe.do("Submit")
    assert collect(course)[0] == [] and collect(course) == ([], "")
    assert _is_owed(Course(course.root), "stats", "zoe")
    course.run("feedback")
    assert "est tronqué" in zoe.feedback()["stats.html"].decode()
    assert course.standings()["zoe"].score == 18


def test_links_pipes_and_large_files_are_left_out(course):
    folder = Student(course, "zoe").submit()
    (folder / "solution.py").symlink_to(course.root / "reference/stats.py")
    (folder / "graders").symlink_to(course.root / "graders")
    os.mkfifo(folder / "pipe")
    (folder / "huge.csv").touch()
    os.truncate(folder / "huge.csv", 2**30)
    folder.with_name(folder.name.replace("zoe", "noe")).symlink_to(folder)
    shutil.copytree(folder, folder.with_name(folder.name.replace("zoe", "..")), ignore=lambda _, names: names)
    new, told = collect(course)
    assert new == ["zoe"]
    assert all(name in told for name in ("solution.py", "graders", "pipe", "huge.csv", "noe+", "..+"))
    kept = {path.name for path in (course.root / "submitted/zoe/stats").glob("[!.]*")}
    assert kept == {"stats.ipynb", "timestamp.txt", "submission_secret.txt"}


@pytest.mark.skipif(os.getuid() != 0, reason="only root can make files of two owners")
def test_a_hard_link_to_the_teachers_file_is_left_out(course, account):
    name, hand_over = account
    hand_over(folder := Student(course, name).submit())
    (folder / "solution.py").hardlink_to(course.root / "reference/stats.py")
    assert "not a file of the student's own" in collect(course)[1]
    assert not (course.root / "submitted" / name / "stats/solution.py").exists()


def test_a_shared_exchange_has_the_right_modes_under_any_umask(course, tmp_path):
    course.configure(f"c.Exchange.root = {str(tmp_path / 'shared')!r}")
    (course.root / "release/stats/old.csv").touch()
    umask = os.umask(0o077)
    try:
        exchange.publish(Course(course.root), "stats")
        (course.root / "release/stats/old.csv").unlink()
        exchange.publish(Course(course.root), "stats")
    finally:
        os.umask(umask)
    place = tmp_path / "shared/essai"
    assert {str(path.relative_to(place)): path.stat().st_mode & 0o7777 for path in place.rglob("*")} == {
        "inbound": 0o3733,
        "feedback": 0o711,
        "outbound": 0o755,
        "outbound/stats": 0o755,
        "outbound/stats/stats.ipynb": 0o644,
    }


def test_a_course_without_configuration_has_an_exchange_once_it_is_used(course):
    (course.root / "nbgrader_config.py").unlink()
    shutil.rmtree(course.root / ".bareme/exchange")
    assert collect(course) == ([], "")
    assert exchange.return_feedback(Course(course.root), "stats", ["zoe"]) == 0
    assert not (course.root / ".bareme/exchange").exists()
    exchange.publish(Course(course.root), "stats")
    Student(course, "zoe").submit()
    assert collect(course) == (["zoe"], "")


def test_an_exchange_that_cannot_be_written_is_named(course):
    course.configure("c.Exchange.root = 'gradebook.db/exchange'")
    with pytest.raises(Problem, match=r"cannot be written .*c\.Exchange\.root"):
        exchange.publish(Course(course.root), "stats")


@pytest.fixture
def watching(course):
    options = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "text": True,
        "start_new_session": True,
    }
    with subprocess.Popen([SCRIPTS / "bareme", "watch", "--jobs=1"], cwd=course.root, **options) as process:
        # A watch that stays silent is ended, so that the test fails and does not hang.
        guard = threading.Timer(120, process.kill)
        guard.start()
        yield process
        guard.cancel()
        process.kill()


def test_watch_returns_each_attempt_and_survives_a_problem(course, watching):
    assert any(line.startswith("Watching") for line in watching.stdout)
    zoe = Student(course, "zoe")
    zoe.submit(etendue=None, question=None)
    assert "stats zoe: 12 / 20" in watching.stdout.readline()
    assert zoe.feedback() == {"stats.html": (first := page(course, "zoe"))}

    config = (course.root / "nbgrader_config.py").read_text()
    course.configure("c.Bareme.timezone = 'Mars'")
    zoe.submit()
    assert "'Mars' is not a time zone" in watching.stdout.readline()
    (course.root / "nbgrader_config.py").write_text(config)
    assert "stats zoe: 18 / 20 before manual marks" in watching.stdout.readline()
    assert zoe.feedback()["stats.html"] == page(course, "zoe") != first
    old, new = (path.read_text() for path in sorted(zoe.work.glob("feedback/*/stats.html")))
    assert "Tentative 1" in old and "cette page est périmée" in old
    assert "Tentative 2" in new and "périmée" not in new

    os.killpg(watching.pid, signal.SIGINT)
    assert (watching.stdout.read(), watching.wait()) == ("Stopped.\n", 0)
