"""Enrols a list of students. It adds and corrects, and never removes anyone or changes an id."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from ..course.folders import Course
from ..errors import Problem
from ..records.collected import add_to_roster
from ..records.gradebook import Gradebook
from ..records.rows import Student
from .class_list import Person, read_class_list
from .names import folded, in_any_order, words
from .roster import NO_TAGS, Roster


def _local_part(person: Person) -> str:
    return person.email.partition("@")[0].lower()


def _described(student: Student) -> str:
    return f"{student.name} <{student.email}>" if student.email else student.name


class _Enrolment:
    def __init__(self, course: Course, enrolled: dict[str, Student]) -> None:
        self._course, self._enrolled = course, enrolled
        self.roster = Roster(course, enrolled)
        self.people: dict[str, Person] = {}

    def _claim(self, student: str, person: Person) -> None:
        if (other := self.people.setdefault(student, person)) != person:
            raise ValueError(f"lines {other.line} and {person.line} both fit the student {student}")

    def _by_key(self, person: Person) -> str | None:
        found = {self.roster.with_key(key) for key in person.keys}
        found.add(self.roster.with_id(person.username or person.id_number))
        students = sorted(filter(None, found))
        if students[1:]:
            raise ValueError(f"line {person.line} fits two students of the course, {' and '.join(students)}")
        known = self._enrolled.get(students[0]) if students else None
        is_named = known and known.name != known.id and person.name
        is_renamed = known and is_named and not {*words(known.name)} & {*words(person.name)}
        if (
            known
            and is_renamed
            and not (person.email and person.email.lower() == (known.email or "").lower())
        ):
            raise ValueError(f"at line {person.line}, {person.name} has the id of {known.name} ({known.id})")
        return students[0] if students else None

    def _by_likeness(self, person: Person, shared: Counter[str]) -> str | None:
        """A student whom the course knows less well: as the start of an email, or by name."""
        roster, local, name = self.roster, _local_part(person), in_any_order(person.name)

        def free(students: set[str | None] | set[str]) -> list[str]:
            unclaimed = (s for s in students if s and s not in self.people)
            return sorted(s for s in unclaimed if not roster.is_another(s, person.keys))

        ids = {roster.with_id(person.email), roster.with_id(local) if shared[f"{local}@"] == 1 else None}
        fitting = free(ids) or free(roster.with_name(person.name))
        if fitting[1:] or (fitting and not free(ids) and shared[name] > 1):
            raise ValueError(
                f"at line {person.line}, {person.name} may or may not be {' or '.join(fitting)}; "
                "give the row that student's email, or their id in a column named login"
            )
        return fitting[0] if fitting else None

    def identify(self, people: list[Person]) -> None:
        for person in people:
            if student := self._by_key(person):
                self._claim(student, person)
        claimed = set(self.people.values())
        rest = [person for person in people if person not in claimed]
        shared = Counter(mark for p in rest for mark in (in_any_order(p.name), f"{_local_part(p)}@"))
        found = [(self._by_likeness(person, shared), person) for person in rest]
        # An id that the list gives is not left for an email to take.
        for student, person in sorted(found, key=lambda pair: not (pair[1].username or pair[1].id_number)):
            wish = person.username or person.id_number or _local_part(person) or folded(person.name)
            self._claim(student or self.roster.new_id(wish), person)
        for student, person in self.people.items():
            self.roster.link(student, person.keys)

    def _has_extension(self, email: str) -> bool:
        settings = map(self._course.settings, self._course.assignments())
        return any(key.lower() == email.lower() for each in settings for key in each.extensions)

    def entry(self, student: str) -> Student:
        """What the gradebook is to hold. An empty cell, or another case or order, changes nothing."""
        person, known = self.people[student], self._enrolled.get(student, Student(student))
        if person.name and (in_any_order(person.name) != in_any_order(known.name) or not known.first_name):
            first, last = (name.translate(NO_TAGS) or None for name in (person.first, person.last))
            known = replace(known, first_name=first, last_name=last)
        is_another = person.email and person.email.lower() != (known.email or "").lower()
        if is_another and not (known.email and self._has_extension(known.email)):
            known = replace(known, email=person.email)
        return known


def enrol(course: Course, path: Path, tab: str | None = None) -> list[str]:
    """Returns the lines to print. The caller holds the course's lock."""
    said = defaultdict[str, list[str]](list)
    with Gradebook(course) as gradebook:
        enrolment = _Enrolment(course, enrolled := gradebook.students())
        try:
            listed = read_class_list(path, tab)
            enrolment.identify(listed.people)
        except ValueError as error:
            raise Problem(f"{path.name} cannot be used: {error}. No one was enrolled.") from None
        entries = [enrolment.entry(student) for student in sorted(enrolment.people)]
        # Ids are written down first, so that a run after a crash finds the same ones.
        enrolment.roster.save()
        with gradebook.transaction():
            for entry in entries:
                gradebook.enrol(entry)
                gradebook.correct(entry)
        add_to_roster(course, set(enrolment.people))
    for entry in entries:
        person, before = enrolment.people[entry.id], enrolled.get(entry.id)
        if before is None:
            said["Enrolled"].append(f"{entry.id}: {_described(entry)}")
        elif before != entry:
            said["Updated"].append(f"{entry.id}: {_described(entry)}, formerly {_described(before)}")
        if (given := person.username or person.id_number) and given != entry.id:
            said["Under another id than the file's"].append(f"{given} is {entry.id}")
        if person.email and person.email.lower() != (entry.email or "").lower():
            said["Email kept, since an extension names it"].append(f"{entry.id}: {entry.email}")
    new, updated = len(said["Enrolled"]), len(said["Updated"])
    said["Listed twice"], said["Skipped, as no student's row"] = listed.repeated, listed.skipped
    working = {student for name in course.assignments() for student in course.students_of(name)}
    said["Not in this file, and kept"] = [
        student + " (has work)" * (student in working)
        for student in sorted((enrolled.keys() | working) - enrolment.people.keys())
    ]
    lines = [
        f"{path.name}: {new} enrolled, {updated} updated, {len(entries) - new - updated} unchanged",
        f"  Columns read: {', '.join(listed.columns)}",
    ]
    for title, items in said.items():
        lines += [f"  {title}:", *(f"    {item}" for item in items)] if items else []
    return lines
