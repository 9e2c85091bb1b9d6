"""What the checks of this assignment share."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from reference import tp4_softmax as reference

# The largest guard that the contract lets a student put under the logarithm.
GUARD = 1e-8


def drawn(build, examples=2):
    """Give a check `cases`: what `build(rng)` yields, from the smallest case to the largest.

    Each draw holds every regime, so none depends on the luck of the course's seed.
    """
    cases = st.integers(0, 2**32 - 1).map(lambda seed: list(build(np.random.default_rng(seed))))
    return lambda test: settings(max_examples=examples)(given(cases=cases)(test))


def exact_softmax(z, *_, **__):
    return reference.softmax(z)


def with_second_try(expect_right, answer, *arguments):
    """Try again with an exact softmax: a logarithm or a long descent magnifies a right one's rounding."""
    try:
        expect_right(answer, *arguments)
    except AssertionError:
        expect_right(answer.using(softmax=exact_softmax), *arguments)


def labels(rng, n, n_classes):
    """Draw n labels, with every class present if there is room."""
    return rng.permutation(np.r_[np.arange(n_classes)[::-1], rng.integers(n_classes, size=n)][:n])
