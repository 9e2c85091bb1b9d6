"""Finds the answer that fails on what an earlier call left behind, and lines that show it."""

import ast
from dataclasses import dataclass

import pytest

from ...checks.answer import Transcript
from ...checks.recorded import Case, Check
from ...checks.scripts import paste_script
from ...grading.replay import Attempt
from ...grading.result import Diagnosis, Verdict
from ...grading.verdicts import explain
from ...language import _
from ...sandbox.session import Session
from ..edits.syntax import syntax_error
from .behaviours import found

MOST_PREDECESSORS = 6

Step = tuple[Check, Case]


def _outlives_a_call(node: ast.AST) -> bool:
    if isinstance(node, (ast.Module, ast.ClassDef)):
        return any(isinstance(each, (ast.Assign, ast.AnnAssign)) and each.value for each in node.body)
    if isinstance(node, ast.arguments):
        return any(each and not isinstance(each, ast.Constant) for each in node.defaults + node.kw_defaults)
    return isinstance(node, ast.Global)


def may_keep_state(code: str) -> bool:
    """Most answers have nowhere to keep any, which spares them the sandboxes."""
    return not syntax_error(code) and any(map(_outlives_a_call, ast.walk(ast.parse(code))))


@dataclass
class _Run:
    case: Transcript
    failure: BaseException | None


@dataclass
class Leftovers:
    """The `session` is started afresh for each try."""

    attempt: Attempt
    session: Session

    def _afresh(self, *steps: Step) -> list[_Run]:
        self.session.discard()
        examiner, runs = self.attempt.examiner, []
        answer = Attempt(examiner, self.session, self.attempt.stand_ins).answer
        for check, case in steps:
            runs.append(run := _Run(answer.start_case(), None))
            try:
                examiner.play(check, case, answer)
            except (AssertionError, pytest.fail.Exception) as failure:
                run.failure = failure
        return runs

    def _told(self, verdict: Verdict, run: _Run, before: _Run | None = None) -> Verdict:
        assert run.failure
        name, right = self.attempt.examiner.name, self.attempt.examiner.grader.replies
        told = Verdict(verdict.name, verdict.label, verdict.marks, "failed")
        explain(told, run.failure, name, run.case, right, len(run.case.calls))
        earlier = paste_script(name, before.case.calls) if before else ""
        if told.call and earlier is not None:
            advice = _("First restart the kernel, and run your cells.")
            told.call = "\n".join(filter(None, [f"# {advice}", earlier, told.call]))
        return told

    def _after_another(self, verdict: Verdict, step: Step) -> Verdict:
        steps = [(check, case) for check in self.attempt.examiner.grader.checks for case in check.cases]
        for earlier in steps[: steps.index(step)][::-1][:MOST_PREDECESSORS]:
            before, run = self._afresh(earlier, step)
            if run.failure:
                return self._told(verdict, run, before)
        return verdict

    def diagnose(self, verdicts: list[Verdict]) -> Diagnosis | None:
        """The verdicts whose case would not do the same in a fresh notebook are replaced."""
        passes_alone = False
        for place, check in enumerate(self.attempt.examiner.grader.checks):
            if check.name not in self.attempt.causes:
                continue
            step, verdict = (check, self.attempt.reached[check.name]), verdicts[place]
            first, second = self._afresh(step, step)
            if not first.failure:
                # A check may also fail on what it saw in the other checks' calls.
                if first.case.calls != self.attempt.causes[check.name][1].calls:
                    passes_alone = True
                    verdicts[place] = (
                        self._told(verdict, second, first)
                        if second.failure
                        else self._after_another(verdict, step)
                    )
            elif not first.case.calls == second.case.calls == self.attempt.causes[check.name][1].calls:
                verdicts[place] = self._told(verdict, first)
        if not passes_alone:
            return None
        return found(
            "keeps_state",
            _("Something is kept between calls: a case that is right at first is wrong after another call."),
            _("Is it a default value such as [], a variable outside the function, or a class attribute?"),
        )
