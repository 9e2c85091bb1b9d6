"""Checks the students that the settings name."""

import difflib
from collections.abc import Collection

from ..course.configuration import CONFIG
from ..course.folders import Course
from ..errors import Problem
from .collected import has_roster
from .gradebook import Gradebook

LIKE_A_TYPO = 0.8


def not_yet_known(course: Course, gradebook: Gradebook, names: Collection[str], verb: str) -> list[str]:
    """Of these ids or emails, casefolded, those who may yet appear. A sure slip stops the command."""
    if not names:
        return []
    enrolled = gradebook.students().values()
    known = {name.casefold(): name for s in enrolled for name in (s.id, s.email) if name}
    for assignment in course.assignments():
        known |= {name.casefold(): name for name in course.students_of(assignment)}
    unknown = sorted(set(names) - known.keys())
    for name in unknown:
        # A roster lists everyone, so then any other name is a slip.
        if near := difflib.get_close_matches(name, known, 1, 0 if has_roster(course) else LIKE_A_TYPO):
            raise Problem(
                f"{CONFIG} {verb} {name!r}, who is not known; did you mean {known[near[0]]}? If this is "
                "someone else, enrol them with `bareme roster` or `nbgrader db student add`."
            )
    return unknown
