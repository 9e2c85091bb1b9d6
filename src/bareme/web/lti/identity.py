"""Which student an account is. Where there is any doubt, it is nobody until the teacher says."""

from dataclasses import replace

from filelock import FileLock

from ...course.folders import Course
from ...intake.names import in_any_order, words
from ...intake.roster import NO_TAGS, Roster
from ...records.access.links import Person
from ...records.access.lti import Account, LtiRecords
from ...records.collected import has_roster
from ...records.gradebook import Gradebook
from ...records.rows import Student


def one_at_a_time(course: Course) -> FileLock:
    """Two clicks must not take one student, nor one new id."""
    return FileLock(course.state / "locks" / "lti-accounts")


def student_of(account: Account, enrolled: dict[str, Student]) -> Student | None:
    """None once they are removed, or their id has become someone else's."""
    if not (student := enrolled.get(account.student)):
        return None
    has_the_email = student.email and student.email == account.student_email
    return student if has_the_email or student.name == account.student_name else None


def as_staff(account: Account) -> Person:
    return Person("teacher" if account.is_teacher else "assistant", account.label)


def tied(account: Account, student: Student, reason: str) -> Account:
    account = replace(account, student=student.id, reason=reason, is_barred=False)
    return replace(account, student_name=student.name, student_email=student.email or "")


def untied(account: Account, reason: str) -> Account:
    return replace(account, student="", student_name="", student_email="", reason=reason)


class Identifier:
    """Hold `one_at_a_time`. A name never ties an account: students share names, and can edit their own."""

    def __init__(self, course: Course, gradebook: Gradebook, records: LtiRecords, account: Account) -> None:
        self._course, self._gradebook, self._account = course, gradebook, account
        self._enrolled = gradebook.students()
        self._roster = Roster(course, self._enrolled)
        self._others = [
            a for a in records.all(Account) if a.id != account.id and student_of(a, self._enrolled)
        ]
        self._local_part = account.email.partition("@")[0]

    def _by_keys(self) -> dict[str, str]:
        """The students whom the account's email and username lead to, each with the key that does."""
        email, username, roster = self._account.email.lower(), self._account.username.lower(), self._roster
        found = [
            (roster.with_key(f"username:{username}") or roster.with_id(username), "username"),
            (roster.with_key(f"email:{email}") or roster.with_id(email), "email"),
            *((s.id, "email") for s in self._enrolled.values() if email and email == (s.email or "").lower()),
        ]
        return {student: key for student, key in found if student}

    def _doubt(self, student: Student, key: str) -> str | None:
        account, has_a_name = self._account, student.name != student.id
        if any(other.student == student.id and other.issuer == account.issuer for other in self._others):
            return "who already has another account on this platform"
        if key == "username" and student.email and account.email:
            return "whose email is another"
        if has_a_name and account.name:
            is_alike = in_any_order(student.name) == in_any_order(account.name)
            if not (is_alike or (key == "email" and {*words(student.name)} & {*words(account.name)})):
                return "whose name is another"
        return None

    def _why_not_new(self) -> str | None:
        account, name = self._account, in_any_order(self._account.name)
        alike = {s.id for s in self._enrolled.values() if name and in_any_order(s.name) == name}
        alike |= set(filter(None, [self._roster.with_id(self._local_part)]))
        if alike:
            return f"may be {' or '.join(sorted(alike))}, but no email or username says so"
        if not (account.email or account.username):
            return "the platform shares neither an email nor a username"
        if account.is_staff:
            return "has also come as a teacher"
        with_work = {s for name in self._course.assignments() for s in self._course.students_of(name)}
        unclaimed = (self._enrolled.keys() | with_work) - {other.student for other in self._others}
        return (
            "no enrolled student has this email or username"
            if unclaimed or has_roster(self._course)
            else None
        )

    def enrol(self, reason: str) -> Account:
        account = self._account
        first, last = (name.translate(NO_TAGS) or None for name in (account.first_name, account.last_name))
        new_id = self._roster.new_id(account.username or self._local_part or account.name)
        # An email leads to one student, here and in Moodle's worksheets.
        email = None if "email" in self._by_keys().values() else account.email
        self._gradebook.enrol(student := Student(new_id, first, last, email or None))
        return tied(account, student, reason)

    def identify(self) -> Account:
        account, found = self._account, self._by_keys()
        if len(found) > 1:
            return untied(account, f"fits {' and '.join(sorted(found))}")
        if not found:
            why_not = self._why_not_new()
            return untied(account, why_not) if why_not else self.enrol("enrolled at their first click")
        ((name, key),) = found.items()
        student = self._enrolled.get(name)
        if not student or (doubt := self._doubt(student, key)):
            return untied(account, f"has the {key} of {name}, {doubt if student else 'who is not enrolled'}")
        return tied(account, student, f"same {key}")
