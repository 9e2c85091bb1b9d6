"""What a worker process keeps from one task to the next: its zygotes, and one assignment's examiners."""

import atexit
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .. import language
from ..checks.modules import grader_module, reference_module, use_course
from ..checks.recorder import record
from ..errors import Problem
from ..explain import diagnosis, judging
from ..grading.reference_cache import remember_answers
from ..grading.replay import Examiner
from ..language import _
from ..sandbox.faults import PlatformFault, Unavailable
from ..sandbox.host import Zygote
from ..sandbox.messages import Walls, Words
from .plan import Plan

T = TypeVar("T")

_zygotes: dict[Walls, Zygote] = {}
_loaded: tuple[Plan, dict[str, Examiner]] | None = None


@atexit.register
def _close_zygotes() -> None:
    for zygote in _zygotes.values():
        zygote.close()


def _words() -> Words:
    return Words(
        no_keyboard=_("no one answers input() during grading"),
        nothing_typed=_("input() is called once more than there are lines to type"),
        disabled=_("{name} is not run here, since it goes past the limits of grading", name="{}"),
        wrong_arguments=_("{name} does not take these arguments:", name="{}"),
        cut=_("[… output cut: it is too long]"),
        not_installing=_("[installation skipped during grading]"),
    )


def zygote_for(plan: Plan) -> Zygote:
    private = plan.private, Path.home()
    walls = Walls(plan.confined, private, plan.readable, plan.preload, plan.likely_imports, _words())
    if walls in _zygotes and not _zygotes[walls].alive:
        _zygotes.pop(walls).close()
    if walls not in _zygotes:
        _zygotes[walls] = Zygote(walls)
    return _zygotes[walls]


def persist(plan: Plan, work: Callable[[], T]) -> T:
    """Work that a fault of the machine cuts short is tried once more, from a new zygote."""
    language.use(plan.language)
    zygote = zygote_for(plan)
    try:
        try:
            return work()
        except PlatformFault:
            zygote.close()
            return work()
    except Unavailable as error:
        raise Problem(
            f"Student code cannot be confined here ({error}): grade on Linux 5.13 or later with Landlock "
            "enabled and libseccomp installed, or pass --no-sandbox if you trust every submission."
        ) from None


def examiners_for(plan: Plan) -> dict[str, Examiner]:
    global _loaded
    if _loaded is None or _loaded[0] is not plan:
        use_course(plan.root)
        diagnosis.forget()
        judging.judge_of.cache_clear()
        examiners = {}
        for name, grader in plan.graders.items():
            reference = reference_module(plan.assignment)
            module = grader_module(plan.assignment, name)
            examiners[name] = Examiner(name, pickle.loads(grader), module, reference)
        # A reference that draws, or makes objects, has more to it than its answers.
        if examiners and not any(examiner.grader.has_objects for examiner in examiners.values()):
            remember_answers(reference)
        _loaded = plan, examiners
    return _loaded[1]


def record_grader(plan: Plan, function: str) -> tuple[bytes, float, str]:
    """A task: the grader pickled, the sum of its marks, and its fault if it has one."""
    global _loaded
    _loaded = None
    language.use(plan.language)
    grader = record(plan.root, plan.assignment, function, plan.seed)
    return pickle.dumps(grader), sum(check.marks for check in grader.checks), grader.fault
