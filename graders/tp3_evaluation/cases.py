"""What the graders of the curves and of the threshold share: labels with their scores."""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import expect, unpack


def scored(y, scores):
    return np.array(y), np.array(scores, dtype=float)


DISTINCT = [
    scored([1, 0], [0.8, 0.3]),
    scored([0, 1, 1], [0.5, 0.1, 0.9]),
    scored([0, 1, 0, 0, 1], [0.2, 0.6, 0.9, 0.1, 0.7]),
]
TIED = [
    scored([1, 0], [0.5, 0.5]),
    scored([0, 1, 1], [0.9, 0.9, 0.2]),
    scored([1, 0, 1, 1, 0, 0], [0.4, 0.4, 0.8, 0.4, 0.1, 0.1]),
]
ANY_SCALE = [
    scored([0, 1, 0], [-3, -2, -1]),
    scored([1, 0, 1], [250, 40, 0]),
    scored([0, 0, 1, 1], [0.1, 0.50001, 0.50004, 0.9]),
]


@st.composite
def detections(draw, scores, unique=False):
    """Both classes, in any order."""
    y = draw(st.permutations([0, 1, *draw(st.lists(st.integers(0, 1), max_size=12))]))
    return scored(y, draw(st.lists(scores, min_size=len(y), max_size=len(y), unique=unique)))


distinct = detections(st.integers(1, 99).map(lambda k: k / 100), unique=True)
tied = detections(st.sampled_from([0.2, 0.5, 0.7, 0.9]))
any_scale = detections(st.integers(-200, 200).map(lambda k: k / 10))


def expect_curve(found, expected, *names):
    for name, part, wanted in zip(names, unpack(found, *names), expected, strict=True):
        expect(part, wanted, name)


def row_by_row(y, scores):
    """The false and true positives after each row, from the highest score down, ties or not."""
    ranked = y[np.argsort(-scores, kind="stable")]
    return np.cumsum(1 - ranked), np.cumsum(ranked)


def lengths_if_tied(curve, y, scores):
    """A view for a mistake that parts ties, which it may do in any order."""
    return curve if len(set(scores)) == len(y) else [len(curve[0]), len(set(zip(*curve, strict=True)))]
