"""Marks the functions of one notebook, so that one mistake costs once."""

from collections.abc import Mapping

from ..checks.failure import Undefined
from ..explain.diagnosis import diagnose
from ..explain.simplifying import simplify
from ..grading.marking import UNWRITTEN, mark_function
from ..grading.replay import Attempt, Examiner
from ..grading.result import Mark, Note
from ..sandbox.host import Zygote
from ..sandbox.limits import Limits
from ..sandbox.messages import Program
from ..sandbox.session import Functions, Session

MISSING_NAME = (Undefined, NameError, ImportError)


class BestMarks:
    """`marks` starts with a blank mark per function, in the notebook's order."""

    def __init__(
        self, program: Program, examiners: Mapping[str, Examiner], blanks: list[Mark], hurried: bool = False
    ) -> None:
        self._program, self._examiners, self._hurried = program, examiners, hurried
        self._blanks = {blank.name: blank for blank in blanks}
        self.marks = dict(self._blanks)
        self.runaways: set[str] = set()
        self.students_seconds = 0.0
        self._timed_out: set[str] = set()
        self._missing_names: set[str] = set()

    def run(self, zygote: Zygote, limits: Limits) -> None:
        """Try the definitions alone; then, for what still fails, the notebook as Run All leaves it."""
        with Session(zygote, self._program, limits, "definitions") as session:
            for name in self.marks:
                self._mark(name, session)
        self.students_seconds += session.students_seconds
        again = [name for name, mark in self.marks.items() if self._may_do_better(mark)]
        again = [name for name in again if name in self._missing_names or not session.opening.complete]
        if again:
            with Session(zygote, self._program, limits, "whole", self._timed_out) as session:
                for name in again:
                    self._mark(name, session)
            self.students_seconds += session.students_seconds

    def _may_do_better(self, mark: Mark) -> bool:
        return not (mark.is_full or mark.fault or mark.name in self._timed_out or self._hurried)

    def _stand_ins(self, name: str, session: Session) -> Functions:
        """The reference's version of each earlier function that has failed, and that this one may call."""
        earlier = list(self.marks)[: list(self.marks).index(name)]
        used = session.opening.uses.get(name, earlier)
        failed = [other for other in earlier if other in used and not self.marks[other].is_full]
        solutions = {other: self._examiners[other].solution for other in failed}
        return {other: solution for other, solution in solutions.items() if callable(solution)}

    def _keep_if_better(self, mark: Mark, attempt: Attempt, stood_in: set[str]) -> None:
        best = self.marks[mark.name]
        if best.score is not None and mark.score is not None:
            # At equal marks, a run with stand-ins shows the function's own mistake, not an inherited one.
            is_clearer = stood_in or (mark.diagnosis and not best.diagnosis)
            if mark.score < best.score or (mark.score == best.score and not is_clearer):
                return
        if stood_in:
            said = f"Corrigée avec une version juste de {', '.join(sorted(stood_in))}"
            mark.notes = [*mark.notes, Note(f"{said} : une même erreur ne coûte qu'une fois.", "")]
        self.marks[mark.name] = mark
        for names, applies in ((self.runaways, attempt.lost), (self._timed_out, attempt.is_over)):
            (names.add if applies else names.discard)(mark.name)

    def _mark(self, name: str, session: Session) -> None:
        stand_ins = self._stand_ins(name, session)
        # Behind a function that hangs, trying the stand-in first saves a second time limit.
        order = [stand_ins, {}] if self.runaways & stand_ins.keys() else [{}, stand_ins]
        for replaced in order if stand_ins else [{}]:
            mark, attempt = mark_function(
                self._blanks[name], self._examiners[name], session, replaced, self._hurried
            )
            if not attempt.lost and any(check.status == "failed" for check in mark.checks):
                mark.diagnosis = diagnose(attempt, session.limits.function_seconds)
            is_unwritten = UNWRITTEN in mark.notes
            if not is_unwritten and any(isinstance(failure, MISSING_NAME) for failure in attempt.failures):
                self._missing_names.add(name)
            self._keep_if_better(mark, attempt, session.stood_in)
            if mark.is_full or mark.fault:
                return
            if self.marks[name] is mark and replaced == order[-1]:
                simplify(attempt, mark.checks, session.limits.function_seconds)
            if not is_unwritten:
                # Whatever a wrong function did to its interpreter, the next one does not inherit it.
                session.discard()
            if replaced and (attempt.is_over or not session.stood_in):
                return
