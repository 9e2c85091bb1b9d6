"""What a worker process keeps from one task to the next: its zygotes, and one assignment's examiners."""

import atexit
import pickle
from pathlib import Path

from ..checks.modules import grader_module, reference_module, use_course
from ..checks.recorder import record
from ..errors import Problem
from ..explain import diagnosis
from ..grading.reference_cache import remember_answers
from ..grading.replay import Examiner
from ..sandbox.host import Unavailable, Zygote
from .plan import Plan

_zygotes: dict[tuple[object, ...], Zygote] = {}
_loaded: tuple[Plan, dict[str, Examiner]] | None = None


@atexit.register
def _close_zygotes() -> None:
    for zygote in _zygotes.values():
        zygote.close()


def zygote_for(plan: Plan) -> Zygote:
    key = (plan.confined, (plan.private, Path.home()), plan.preload)
    if key not in _zygotes or not _zygotes[key].alive:
        _zygotes[key] = Zygote(*key)
    return _zygotes[key]


def refusal(error: Unavailable) -> Problem:
    return Problem(
        f"Student code cannot be confined here ({error}): grade on Linux 5.13 or later with Landlock "
        "enabled and libseccomp installed, or pass --no-sandbox if you trust every submission."
    )


def examiners_for(plan: Plan) -> dict[str, Examiner]:
    global _loaded
    if _loaded is None or _loaded[0] is not plan:
        use_course(plan.root)
        diagnosis.forget()
        examiners = {}
        for name, grader in plan.graders.items():
            reference = reference_module(plan.assignment)
            module = grader_module(plan.assignment, name)
            examiners[name] = Examiner(name, pickle.loads(grader), module, getattr(reference, name))
        if examiners:
            remember_answers(reference)
        _loaded = plan, examiners
    return _loaded[1]


def record_grader(plan: Plan, function: str) -> tuple[bytes, float, str]:
    """A task: the grader pickled, the sum of its marks, and its fault if it has one."""
    global _loaded
    _loaded = None
    grader = record(plan.root, plan.assignment, function, plan.seed)
    return pickle.dumps(grader), sum(check.marks for check in grader.checks), grader.fault
