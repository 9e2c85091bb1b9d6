"""Whatever the order of uploads, collections and crashes, an attempt that had a receipt is still there."""

import contextlib
import io
import json
import os
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.pipeline.contenders import take_all_uploads
from bareme.records.work.attempts import place
from bareme.records.work.shelf import attempts_of
from bareme.records.work.submission import Submission
from bareme.records.work.uploads import receive


class Crash(BaseException):
    pass


@contextlib.contextmanager
def crashing_at(step, monkeypatch):
    """The process ends just before its `step`th move of a folder."""
    rename, steps = os.rename, iter(range(step))

    def counted(*paths):
        if next(steps, None) is None:
            raise Crash
        rename(*paths)

    with monkeypatch.context() as patch, contextlib.suppress(Crash):
        patch.setattr(os, "rename", counted)
        yield


def test_no_crash_loses_an_attempt_or_counts_one_twice(course, monkeypatch):
    assignment, chance = Assignment(Course(course.root), "stats"), random.Random(0)
    for student in map(str, range(12)):
        submission, receipted = Submission(assignment, student), []
        for number in range(6):
            work = {"stats.ipynb": json.dumps(course.notebook(question=f"Version {number}")).encode()}
            if number < 5 and chance.random() < 0.3:
                take_all_uploads(assignment)
                place(assignment.course, "stats", student, work, datetime.now(UTC))
                receipted.append(work["stats.ipynb"])
                continue
            with crashing_at(chance.randrange(6) if number < 5 else 99, monkeypatch):
                receive(submission, work, datetime.now(UTC), None)
                receipted.append(work["stats.ipynb"])
                take_all_uploads(assignment)
        attempts = attempts_of(submission)
        assert [(each.work.folder / "stats.ipynb").read_bytes() for each in attempts] == receipted
        assert attempts[-1].stands and not any(each.is_waiting for each in attempts)


def test_an_upload_replaces_work_with_a_made_up_date(course):
    course.submit("zoe", timestamp="2999-01-01 00:00:00 UTC")
    submission = Submission(Assignment(Course(course.root), "stats"), "zoe")
    work = json.dumps(course.notebook(etendue=None)).encode()
    assert receive(submission, {"stats.ipynb": work}, datetime.now(UTC), None)[0].number == 2
    take_all_uploads(submission.assignment)
    assert (submission.folder / "stats.ipynb").read_bytes() == work and len(attempts_of(submission)) == 2


def test_uploads_at_the_same_instant_do_not_pass_the_cap(site):
    site.course.configure("c.Bareme.max_attempts = 3")
    works = [json.dumps(site.course.notebook(question=f"Version {n}")).encode() for n in range(8)]

    def upload(tab, work):
        return tab.post("/assignments/stats/", work=(io.BytesIO(work), "stats.ipynb")).status_code

    with ThreadPoolExecutor(8) as threads:
        statuses = threads.map(upload, [site.student() for _ in works], works)
    assert sorted(statuses) == [303] * 3 + [422] * 5


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("feedback = 'later'", "write one of 'at_once', 'after_deadline', 'on_return'"),
        ("max_attempts = 0", "max_attempts"),
        ("opens = 'lundi'", "write the date 'lundi'"),
    ],
)
def test_a_wrong_policy_is_refused(course, setting, said):
    course.configure(f"c.Bareme.{setting}")
    with pytest.raises(Problem, match=said):
        Course(course.root).settings("stats")
