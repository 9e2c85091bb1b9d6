"""Keeps each platform's gradebook equal to ours.

It compares what is due with what was sent, so it matters neither who changed a mark, nor whether the site
was running then.
"""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Self

from filelock import FileLock

from ... import files
from ...course.current import CurrentCourse
from ...errors import Problem
from ...records.access.lti import (
    Account,
    Activity,
    Classroom,
    Delivery,
    LtiRecords,
    Member,
    Platform,
    is_in_use,
)
from ...records.gradebook import Gradebook
from ...records.rows import Student
from .calling import Connection, PlatformDown
from .identity import student_of
from .keys import key_pair
from .marks import Due, DueMarks

LOOK_EVERY, SECONDS_TO_STOP = 10.0, 2
# Pages share this process, so a large class is looked at less often.
REST_PER_SECOND_OF_WORK = 30
FIRST_RETRY, LONGEST_RETRY = 30, 3600


def _updated(before: Delivery | None, due: Delivery) -> Delivery:
    """After a change it is always sent again: a request that seemed to fail may have arrived."""
    if before is None:
        return replace(due, is_sent=due.score is None)
    if due.doubt and (before.assignment, before.student) == (due.assignment, due.student):
        return replace(before, doubt=due.doubt)
    if (before.score, before.out_of) == (due.score, due.out_of):
        return replace(before, assignment=due.assignment, student=due.student, doubt=due.doubt)
    return due


def _is_to_be_sent(delivery: Delivery) -> bool:
    is_doubtful = delivery.doubt and delivery.score is not None
    return not (delivery.is_sent or is_doubtful) and delivery.next_try <= time.time()


class _Courier:
    """For one round at one platform. Once that is down, the other marks fail without waiting for it."""

    def __init__(self, connect: Callable[[], Connection]) -> None:
        self._connect = connect
        self._connection: Connection | None = None
        self._down: PlatformDown | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def deliver(self, delivery: Delivery, activity: Activity, account: Account) -> Delivery:
        fault: Problem | None = self._down
        try:
            if not fault:
                self._connection = self._connection or self._connect()
                self._connection.send(delivery, activity.column_url, account.subject)
                return replace(delivery, is_sent=True, tries=0, fault="")
        except PlatformDown as down:
            fault = self._down = down
        except Problem as problem:
            fault = problem
        wait = min(FIRST_RETRY * 2**delivery.tries, LONGEST_RETRY)
        return replace(delivery, tries=delivery.tries + 1, next_try=time.time() + wait, fault=str(fault))


def _columns(records: LtiRecords, platform: Platform) -> Iterator[tuple[Activity, Account]]:
    """One click on any of a classroom's activities is enough for all of them."""
    accounts = {account.id: account for account in records.all(Account)}
    for classroom in records.all(Classroom, platform=platform.id, is_accepted=True):
        members = records.all(Member, classroom=classroom.id, is_student=True)
        for activity in records.all(Activity, classroom=classroom.id):
            if activity.column_url:
                yield from ((activity, accounts[m.account]) for m in members if m.account in accounts)


class Sender:
    """As a context, it goes round in the background."""

    def __init__(self, current: CurrentCourse, say: Callable[[str], None]) -> None:
        self._current, self._say, self._marks = current, say, DueMarks()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_going, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        self._thread.join(SECONDS_TO_STOP)

    def _due(self, gradebook: Gradebook, enrolled: dict[str, Student], name: str, account: Account) -> Due:
        if not (name and account.student):
            return Due()
        if not student_of(account, enrolled):
            return Due(doubt=f"this account was {account.student}, who has changed or gone")
        course = self._current.course()
        if self._current.problem:
            return Due(doubt=str(self._current.problem))
        if not ((course.source / name).is_dir() and (course.release / name).is_dir()):
            return Due(doubt=f"no assignment named {name} is released")
        try:
            return self._marks.of(self._current.assignment(name), gradebook, account.student)
        except Problem as problem:
            return Due(doubt=str(problem))

    def _visit(self, platform: Platform, records: LtiRecords, gradebook: Gradebook) -> Iterator[Delivery]:
        course, enrolled = self._current.course(), gradebook.students()
        with contextlib.closing(_Courier(lambda: Connection(platform, key_pair(course)))) as courier:
            for activity, account in _columns(records, platform):
                if self._stopping.is_set():
                    return
                due = self._due(gradebook, enrolled, activity.assignment, account)
                key = files.digest(activity.id, account.id)
                wanted = Delivery(
                    key, activity.id, account.id, activity.assignment, account.student, due.score, due.out_of
                )
                before = records.get(Delivery, key)
                if not (before or due != Due()):
                    continue
                delivery = records.save(_updated(before, replace(wanted, doubt=due.doubt)))
                if _is_to_be_sent(delivery):
                    yield records.save(courier.deliver(delivery, activity, account))

    def go_round(self) -> list[Delivery]:
        """Returns those that were tried."""
        course = self._current.course()
        if not is_in_use(course):
            return []
        with (
            FileLock(course.state / "locks" / "lti-marks"),
            LtiRecords(course) as records,
            Gradebook(course) as gradebook,
        ):
            return [tried for p in records.all(Platform) for tried in self._visit(p, records, gradebook)]

    def _keep_going(self) -> None:
        rest, last_fault = 0.0, ""
        while not self._stopping.wait(rest):
            started, fault = time.thread_time(), ""
            try:
                if failed := sum(not tried.is_sent for tried in self.go_round()):
                    fault = f"{failed} mark(s) did not reach their platform: `bareme lti status` says why."
            except (Problem, sqlite3.Error, OSError) as error:
                fault = f"Marks cannot be sent to platforms for now: {error}"
            except Exception as error:
                # The thread must outlive it, and its text could hold a token.
                fault = f"Marks cannot be sent to platforms ({type(error).__name__}): run `bareme lti send`."
            if fault and fault != last_fault:
                self._say(fault)
            rest, last_fault = (
                max(LOOK_EVERY, REST_PER_SECOND_OF_WORK * (time.thread_time() - started)),
                fault,
            )
