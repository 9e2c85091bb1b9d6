"""Measurements to fit a polynomial to, and the check of a multiple-choice question."""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import expect, fail, unpack
from graders.common import measures

degrees = st.integers(0, 3)
penalties = st.sampled_from([0.5, 0.001, 4.0])


def curve(rng, n):
    """Unsorted points. The first four are far apart, so that a fit up to degree 3 is well posed."""
    x = np.append(rng.permutation([-1.5, -0.5, 0.5, 1.5]), rng.uniform(-2, 2, n).round(1))
    return x[:n], measures(rng, n)


def expect_part(found, expected, names, name):
    """Compare one of the parts of a result, which has these `names`."""
    expect(unpack(found, *names)[names.index(name)], expected[names.index(name)], name)


def expect_choice(value, right, hints):
    """Accept the right letter however it is typed; answer each wrong one with its own hint."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    letter = value.strip(" \n().").lower() if isinstance(value, str) else None
    if letter != right:
        fail(hints.get(letter, "On attend une seule des lettres proposées, entre guillemets."))
