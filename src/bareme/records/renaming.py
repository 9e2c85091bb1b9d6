"""Follows a student's folder that the teacher has renamed, so that one piece of work keeps one mark."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from .. import files
from ..course.assignment import Assignment
from ..course.folders import Course
from .collected import add_to_roster, on_roster
from .deadlines.extensions import extension_of, store_extension
from .deadlines.moodle_dates import moodle_record
from .gradebook import Gradebook
from .rows import Student
from .work.submission import Submission, work_of


def _move(old: Path, new: Path) -> None:
    if old.is_dir() and not new.exists():
        new.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(old, new)
        if not any(old.parent.iterdir()):
            old.parent.rmdir()


def _rename_in_moodles_record(path: Path, old: str, new: str) -> None:
    record = json.loads(path.read_bytes())
    for participant in record["participants"]:
        participant["student"] = new if participant["student"] == old else participant["student"]
    for by_student in (record.get("folders", {}), record.get("extensions", {})):
        if old in by_student:
            by_student[new] = by_student.pop(old)
    files.write(path, json.dumps(record))


def _hand_over_identity(course: Course, gradebook: Gradebook, old: str, new: str) -> None:
    """Later collections then find the student under the new id."""
    gradebook.pass_on_details(old, new)
    if (path := course.root / "collected" / "students.json").exists():
        keys = {
            key: new if student == old else student for key, student in json.loads(path.read_bytes()).items()
        }
        files.write(path, json.dumps(keys, indent=2))
    if old in on_roster(course):
        add_to_roster(course, {new})


def _rename(assignment: Assignment, gradebook: Gradebook, old: str, new: str) -> None:
    course, name = assignment.course, assignment.name
    with gradebook.transaction():
        gradebook.enrol(Student(new))
        # While the old id has other work, it is another student's, to whom this work was wrongly given.
        if not any((course.submitted / old).glob("*")):
            _hand_over_identity(course, gradebook, old, new)
            if until := extension_of(gradebook, name, old):
                store_extension(gradebook, name, new, until)
        gradebook.reassign(name, old, new)
        if (path := moodle_record(course, name)).exists():
            _rename_in_moodles_record(path, old, new)
        for step in (course.autograded, course.feedback, course.root / "attempts"):
            _move(step / old / name, step / new / name)


def follow_renamed_folders(
    assignment: Assignment, students: list[str], gradebook: Gradebook
) -> Iterator[str]:
    """Work that is gone under one name, and new under another, takes its records along. Says so."""
    known, course = gradebook.fingerprints(assignment.name), assignment.course
    gone = [student for student in known if not (course.submitted / student / assignment.name).is_dir()]
    for student in [student for student in students if student not in known] if gone else ():
        work = work_of(Submission(assignment, student).read()[1])
        if len(former := [old for old in gone if work_of(known[old]) == work]) == 1:
            _rename(assignment, gradebook, former[0], student)
            gone.remove(former[0])
            yield f"the work of {former[0]} is now {student}'s, and its marks have followed it"
    if gone:
        yield (
            f"the marks of {', '.join(gone)} are kept, though the work is no longer in submitted/; if it is "
            "now under another name, `nbgrader db student remove --force` drops the old one"
        )
