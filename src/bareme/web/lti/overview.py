"""How things stand with the platforms, for the teacher's page and for the terminal."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from ...course.folders import Course
from ...records.access.lti import (
    Account,
    Activity,
    Classroom,
    Delivery,
    LtiRecords,
    Member,
    Platform,
    Refusal,
)
from ...records.gradebook import Gradebook
from .identity import student_of


@dataclass(frozen=True)
class Column:
    """`troubles` gives, for each cause, the students whom it affects."""

    activity: Activity
    classroom: Classroom
    flaw: str
    sent: int
    troubles: dict[str, list[str]]


def _flaw(course: Course, activity: Activity) -> str:
    if not activity.assignment:
        return "it names no assignment, so it opens the home page and gets no marks"
    if activity.assignment not in course.assignments():
        return f"there is no assignment named {activity.assignment}"
    return "" if activity.column_url else "the platform gives it no gradebook column that we may write to"


class Overview:
    def __init__(self, course: Course, records: LtiRecords, gradebook: Gradebook) -> None:
        self._course, self._records = course, records
        self.enrolled = gradebook.students()
        self.platforms, self.classrooms = records.all(Platform), records.all(Classroom)
        accepted = {classroom.id for classroom in self.classrooms if classroom.is_accepted}
        members = [member for member in records.all(Member) if member.classroom in accepted]
        self._accounts = {account.id: account for account in records.all(Account)}
        learners = self._sorted({member.account for member in members if member.is_student})
        self.staff = self._sorted({member.account for member in members if not member.is_student})
        self.students = [account for account in learners if student_of(account, self.enrolled)]
        self.unknown = [account for account in learners if not student_of(account, self.enrolled)]
        self.columns = [
            self._column(activity, classroom)
            for classroom in self.classrooms
            if classroom.is_accepted
            for activity in records.all(Activity, classroom=classroom.id)
        ]
        self.refusals = [
            (f"{datetime.fromtimestamp(refusal.at, UTC):%Y-%m-%d %H:%M} UTC", refusal.reason)
            for refusal in sorted(records.all(Refusal), key=lambda refusal: -refusal.at)
        ]
        self.unreached = self._unreached(members)

    def _sorted(self, ids: set[str]) -> list[Account]:
        return sorted((self._accounts[id] for id in ids), key=lambda account: (account.label, account.id))

    def why_unknown(self, account: Account) -> str:
        return f"was {account.student}, who has changed or gone" if account.student else account.reason

    def _column(self, activity: Activity, classroom: Classroom) -> Column:
        deliveries, troubles = self._records.all(Delivery, activity=activity.id), defaultdict(list)
        for delivery in deliveries:
            who = delivery.student or self._accounts[delivery.account].label
            if delivery.doubt:
                troubles[f"Not updated: {delivery.doubt}"].append(who)
            elif not delivery.is_sent:
                failed = "Not taken back" if delivery.score is None else "Not sent"
                troubles[f"{failed}: {delivery.fault or 'on its way'}"].append(who)
        sent = sum(delivery.is_sent and delivery.score is not None for delivery in deliveries)
        return Column(activity, classroom, _flaw(self._course, activity), sent, troubles)

    def _unreached(self, members: list[Member]) -> dict[str, list[str]]:
        """By assignment, those who have work, but no account in a classroom with a column for it."""
        reached, known = defaultdict[str, set[str]](set), {a.id: a.student for a in self.students}
        for column in (column for column in self.columns if not column.flaw):
            there = (m.account for m in members if m.is_student and m.classroom == column.classroom.id)
            reached[column.activity.assignment] |= {known[account] for account in there if account in known}
        found = {name: sorted({*self._course.students_of(name)} - reached[name]) for name in reached}
        return {name: students for name, students in found.items() if students}

    def lines(self) -> Iterator[str]:
        if not self.platforms:
            yield "No platform is registered: `bareme lti add` does that."
        for platform in self.platforms:
            deployments = ", ".join(platform.deployments.splitlines())
            yield f"{platform.id}: {platform.issuer}, client {platform.client_id}, deployment {deployments}"
        for classroom in (classroom for classroom in self.classrooms if not classroom.is_accepted):
            yield f"To accept on the site's Platforms page: {classroom.title}, from {classroom.first_visitor}"
        yield f"{len(self.students)} student account(s) known"
        for account in self.unknown:
            yield f"Not signed in: {account.label}: {self.why_unknown(account)}"
        for column in self.columns:
            yield f"{column.classroom.title}, {column.activity.title}: {column.flaw or f'{column.sent} sent'}"
            yield from (f"  {cause} ({', '.join(who)})" for cause, who in column.troubles.items())
        for name, students in self.unreached.items():
            yield f"{name}: no mark can be sent before their first click: {', '.join(students)}"
        yield from (f"Refused at {when}: {reason}" for when, reason in self.refusals)
