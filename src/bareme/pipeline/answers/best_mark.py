"""Marks the functions of one notebook, so that one mistake costs once and an experiment nothing."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...explain.diagnosis import diagnose
from ...explain.simplifying import simplify
from ...grading.marking import LIBRARY_NAMES, is_unwritten, mark_function
from ...grading.replay import Attempt, Examiner
from ...grading.result import Mark, Note
from ...language import _
from ...notebook.cells import place_of
from ...notebook.needs import Needs
from ...sandbox.host import Setup
from ...sandbox.session import Functions, Session
from ..programs import answers_alone, whole_notebook
from .definitions import unreadable_cell
from .explaining import explained
from .holding import Holder, errors_of, lacks_something
from .mending import Mender

STAR_IMPORT = re.compile(r"^from +(\w+)[\w.]* +import *\*", re.MULTILINE)


def _stand_in_note(mark: Mark, stood_in: set[str]) -> Note:
    names = ", ".join(sorted(stood_in))
    said = [_("Marked with a right version of {names}: one mistake costs only once.", names=names)]
    if not mark.is_full:
        said += [
            _(
                "Mend {names} first: until then, your notebook may not give the results shown here.",
                names=names,
            )
        ]
    return Note(" ".join(said), "")


class BestMarks:
    """`marks` starts with a blank mark per function, in the notebook's order.

    The names that have `failed_before` are those of a module that it imports.
    """

    def __init__(
        self,
        needs: Needs,
        holder: Holder,
        examiners: Mapping[str, Examiner],
        blanks: list[Mark],
        hurried: bool,
        failed_before: Sequence[str] = (),
    ) -> None:
        self._needs, self._holder, self._examiners, self._hurried = needs, holder, examiners, hurried
        self._blanks = {blank.name: blank for blank in blanks}
        self._failed_before = failed_before
        self._attempts: dict[str, Attempt] = {}
        self._sources = {index: needs.cells[index].source for index in needs.parsed}
        self._read: set[str] = set()
        self.marks = dict(self._blanks)
        self.students_seconds = 0.0

    @property
    def runaways(self) -> list[str]:
        return [name for name, attempt in self._attempts.items() if attempt.lost]

    def run(self, setup: Setup, forbidden: tuple[str, ...], slip_keeps: float, finds_slips: bool) -> None:
        """Try the answers alone; then, where it could differ, what still fails in the whole notebook."""
        with Session(setup, answers_alone(self._needs, forbidden)) as session:
            for name in self.marks:
                self._mark(name, session)
        self.students_seconds += session.students_seconds
        again = sorted(
            (stop, place, name) for place, name in enumerate(self.marks) for stop in self._stops(name)
        )
        hung = {name for name, attempt in self._attempts.items() if attempt.is_over}
        disabled = sorted(hung - {name for stop, place, name in again})
        if again:
            program = replace(whole_notebook(self._needs), forbidden=forbidden, disabled=disabled)
            with Session(setup, program) as session:
                for session.stop, _place, name in again:
                    self._try_again(name, session)
            self.students_seconds += session.students_seconds
        for name, mark in self.marks.items():
            if not (self._hurried or mark.is_full):
                examiner, blank = self._examiners[name], self._blanks[name]
                # What a cell calls is not known until it can be read.
                stand_ins = self._stand_ins(name, is_whole=unreadable_cell(name, self._needs) is not None)
                mender = Mender(self._needs, setup, forbidden, examiner, blank, stand_ins, finds_slips)
                self.marks[name] = explained(mark, self._attempts[name], mender, slip_keeps)
        self._explain_star_imports(forbidden)

    def _stops(self, name: str) -> list[int]:
        mark, needs = self.marks[name], self._needs
        if (
            mark.fault
            or self._hurried
            or needs.is_unwritten(name)
            or (mark.is_full and self._is_function(name))
        ):
            return []
        attempt = self._attempts[name]
        marked = place_of(mark, needs.cells)
        if not (self._is_function(name) or attempt.is_undefined):
            return [
                stop
                for stop in needs.stops(name, marked)[:1]
                if needs.is_altered(name, stop) or (not mark.is_full and needs.may_differ(name, stop))
            ]
        is_worth_trying = needs.is_altered if attempt.is_over else needs.may_differ
        is_lacking = lacks_something(errors_of(attempt))
        return [stop for stop in needs.stops(name, marked) if is_lacking or is_worth_trying(name, stop)]

    def _try_again(self, name: str, session: Session) -> None:
        best = self.marks[name]
        if not self._is_function(name):
            self._read_again(name, session)
        elif best.is_full or best.fault:
            return
        elif self._attempts[name].fails_alike(session):
            self._hold(best, self._attempts[name], session)
        else:
            self._mark(name, session)

    def _is_function(self, name: str) -> bool:
        return callable(self._examiners[name].solution)

    def _read_again(self, name: str, session: Session) -> None:
        """A variable has one value, that of its marked cell: the best of several would reward guesses."""
        if name not in self._read:
            kept = self.marks[name], self._attempts[name]
            self.marks[name] = self._blanks[name]
            self._mark(name, session)
            if not self._attempts[name].is_undefined:
                self._read.add(name)
            elif not kept[1].is_undefined:
                self.marks[name], self._attempts[name] = kept

    def _hold(self, mark: Mark, attempt: Attempt, session: Session) -> None:
        if not (mark.is_full or mark.fault or is_unwritten(mark)):
            causes = self._holder.of_function(attempt, session)
            mark.review = list(dict.fromkeys([*mark.review, *causes]))

    def _explain_star_imports(self, forbidden: tuple[str, ...]) -> None:
        starred = map(STAR_IMPORT.findall, self._sources.values())
        for library in {name for names in starred for name in names}.intersection(forbidden):
            said = _(
                "“import *” gives nothing of {name}, which is forbidden here.",
                name=LIBRARY_NAMES.get(library, library),
            )
            for name, attempt in self._attempts.items():
                if any(error.builtin == "NameError" for error in errors_of(attempt)):
                    self.marks[name].notes = [*self.marks[name].notes, Note(said, "")]

    def _stand_ins(self, name: str, is_whole: bool = False) -> Functions:
        """The reference's version of each earlier function that has failed, and that this one may call."""
        earlier = list(self.marks)[: list(self.marks).index(name)]
        failed = [*self._failed_before, *(other for other in earlier if not self.marks[other].is_full)]
        used = self._needs.uses(name) if failed and not is_whole else failed
        solutions = {other: self._examiners[other].solution for other in failed if other in used}
        return {other: solution for other, solution in solutions.items() if callable(solution)}

    def _is_better(self, mark: Mark, attempt: Attempt, stood_in: set[str]) -> bool:
        best = self.marks[mark.name]
        if best.score is None or mark.score is None or mark.score != best.score:
            return best.score is None or mark.score is None or mark.score > best.score
        # At equal marks, prefer the run that shows the function's own mistake to one that inherits another.
        before, now = (lacks_something(errors_of(each)) for each in (self._attempts[mark.name], attempt))
        if before != now:
            return before
        return bool(
            stood_in or (mark.diagnosis and not best.diagnosis) or self._attempts[mark.name].is_undefined
        )

    def _mark(self, name: str, session: Session) -> None:
        stand_ins = self._stand_ins(name, session.is_whole)
        # Behind a function that hangs, trying the stand-in first saves a second time limit.
        order = [stand_ins, {}] if stand_ins.keys() & self.runaways else [{}, stand_ins]
        for replaced in order if stand_ins else [{}]:
            mark, attempt = mark_function(
                self._blanks[name], self._examiners[name], session, self._sources, replaced, self._hurried
            )
            self._hold(mark, attempt, session)
            if not attempt.lost and any(check.status == "failed" for check in mark.checks):
                mark.diagnosis = diagnose(attempt, session.limits.function_seconds)
            if self._is_better(mark, attempt, session.stood_in):
                if session.stood_in:
                    mark.notes = [*mark.notes, _stand_in_note(mark, session.stood_in)]
                self.marks[name], self._attempts[name] = mark, attempt
            elif mark.score == self.marks[name].score:
                self._hold(self.marks[name], self._attempts[name], session)
            if mark.is_full or mark.fault:
                return
            if self.marks[name] is mark and replaced == order[-1]:
                simplify(attempt, mark.checks, session.limits.function_seconds)
            if not is_unwritten(mark) and not attempt.is_undefined:
                # Whatever a wrong function did to its interpreter, the next one does not inherit it.
                session.discard()
            if replaced and (attempt.is_over or not session.stood_in):
                return
