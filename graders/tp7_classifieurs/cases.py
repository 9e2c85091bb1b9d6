"""What the checks of this assignment share."""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import expect, unpack
from graders.common import tables


def data(X, y):
    return np.array(X, dtype=float), np.array(y)


@st.composite
def samples(draw):
    """A table of small values, and labels of both classes."""
    X, rng = draw(tables(rows=(2, 10)))
    y = rng.permutation(np.r_[0, 1, rng.integers(2, size=len(X) - 2)])
    return (X / 2).round(1), y


def runs(*settings):
    """A sample, then one value from each of these lists."""
    return st.tuples(samples(), *map(st.sampled_from, settings)).map(lambda run: (*run[0], *run[1:]))


def expect_model(result, expected, **leeway):
    for found, wanted, name in zip(unpack(result, "w", "b"), expected, "wb", strict=True):
        expect(found, wanted, name, **leeway)
