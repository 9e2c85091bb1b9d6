"""Asks Hypothesis for simpler cases than one that it drew, from the same strategies."""

import contextlib
from collections.abc import Callable
from random import Random
from typing import Any

import hypothesis
from hypothesis.control import BuildContext
from hypothesis.internal.conjecture.data import ConjectureData, ConjectureResult, Status
from hypothesis.internal.conjecture.engine import ConjectureRunner, RunIsComplete
from hypothesis.internal.escalation import InterestingOrigin

from ..checks.plugin import LARGE_SEED
from ..checks.shrinking import Arguments

# Tries in a row that find nothing simpler.
PATIENCE = 25
FAILED = InterestingOrigin.from_exception(AssertionError())


def redraw(
    test: Any, choices: tuple[Any, ...], still_fails: Callable[[Arguments], bool], most_tries: int
) -> None:
    """`still_fails` is given drawn arguments. Each that it accepts leads to simpler ones."""
    # Another seed gives another case, and no simpler one.
    if all(type(choice) is int and choice >= LARGE_SEED for choice in choices):
        return
    tries = in_vain = 0

    def try_case(data: ConjectureData) -> None:
        nonlocal tries, in_vain
        tries, in_vain = tries + 1, in_vain + 1
        if tries > most_tries or in_vain > PATIENCE:
            raise RunIsComplete
        with BuildContext(data, wrapped_test=test):
            drawn = {name: data.draw(strategy) for name, strategy in test.hypothesis._given_kwargs.items()}
            has_failed = still_fails(drawn)
        if has_failed:
            in_vain = 0
            data.mark_interesting(FAILED)

    def valid_only(data: ConjectureData) -> None:
        try:
            try_case(data)
        except hypothesis.errors.UnsatisfiedAssumption:
            data.mark_invalid()

    settings = hypothesis.settings(database=None, phases=[hypothesis.Phase.shrink])
    runner = ConjectureRunner(valid_only, settings=settings, random=Random(0), ignore_limits=True)
    with contextlib.suppress(RunIsComplete):
        start = runner.cached_test_function(choices)
        if isinstance(start, ConjectureResult) and start.status == Status.INTERESTING:
            runner.shrink(start, lambda result: result.status == Status.INTERESTING)
