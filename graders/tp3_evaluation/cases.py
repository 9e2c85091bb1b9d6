"""Labelled scores for the curves, the AUC and the threshold. A family is a generator of cases."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bareme.checks import one_change_each


def over(*families):
    """Give a check `cases`: all that the families yield under one drawn seed, the smallest first.

    Every regime is thus met under every course seed, and a family gives the same cases to every check.
    """

    def build(seed):
        cases = [case for family in families for case in family(np.random.default_rng(seed))]
        cases.sort(key=lambda case: np.size(case[0]))
        # Feedback pastes the two first calls together, as if related. A repeated call shows only once.
        return [cases[0], *cases]

    seeds = st.integers(0, 2**32)
    return lambda test: settings(max_examples=1)(given(cases=seeds.map(build))(test))


def case(y, scores):
    return np.array(y), np.array(scores, dtype=float)


def ladders(k):
    """`k` increasing values, on each of the scales where code breaks."""
    steps = np.arange(k, dtype=float)
    return [
        steps - k,
        steps - steps[-1],
        10 * steps + 2,
        1000 * (steps - k // 2),
        np.linspace(0, 1, k),
        np.linspace(-1e6, 1e6, k),
        0.5 + 1e-4 * steps,
        0.5 + 1e-9 * steps,
        1e-18 * steps,
        999_000 + 1e-3 * steps,
        -999_000 + steps / 2**18,
        np.geomspace(1e-9, 1e6, k),
        np.r_[-1e6, steps[1:-1] / 1e8, 1e6],
    ]


def labels(rng, scores, share=0.5):
    """Both classes, with more failures among the high scores, as from an imperfect detector."""
    risk = np.argsort(np.argsort(scores)) + rng.normal(0, len(scores) / 3, len(scores))
    return (np.argsort(np.argsort(-risk)) < max(1, int(share * len(scores)))).astype(int)


def has_both_classes(y):
    return y.any() and not y.all()


def distinct(rng):
    yield case([0, 1, 1], [0.5, 0.1, 0.9])
    yield case([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.2])
    yield case([1, 0, 0, 1, 0], [0.4, 0.8, 0.2, 0.3, 0.6])
    for n in (6, 8, 12, 20, 40):
        scores = rng.choice(np.arange(1, 50), n, replace=False) / 50
        yield labels(rng, scores, rng.uniform(0.3, 0.7)), scores


def tied(rng):
    yield case([1, 0], [0.5, 0.5])
    yield case([0, 1], [0.5, 0.5])
    yield case([1, 0, 1, 0], [0.9, 0.7, 0.7, 0.2])
    yield case([0, 1, 1, 0, 0, 1], [0.8, 0.8, 0.8, 0.4, 0.4, 0.4])
    yield case([1, 1, 0, 1, 0, 1, 0], [0.1, 0.9, 0.5, 0.3, 0.9, 0.5, 0.9])
    for n, k in ((6, 3), (9, 3), (12, 4), (20, 8), (40, 5)):
        scores = rng.integers(1, k + 1, n) / 10
        yield labels(rng, scores), scores


def every_labelling(_):
    for scores in [0.8, 0.8, 0.3, 0.3], [0.8, 0.8, 0.8, 0.3]:
        yield from (case(y, scores) for y in np.ndindex(2, 2, 2, 2) if 0 < sum(y) < 4)


def scaled(rng):
    for ladder in ladders(5):
        yield case([1, 0, 1, 1, 0], ladder[[2, 3, 0, 4, 1]])
    for ladder in ladders(16):
        scores = rng.permutation(ladder)
        yield labels(rng, scores), scores


def mixed(rng):
    """Corners, ties on every scale, and sizes at which code truncates, samples or overflows."""
    yield case([1, 0], [0.8, 0.2])
    yield case([1, 0], [0.2, 0.8])
    # Two cases that NumPy prints alike.
    yield case([1, 0], [0.5 + 1e-10, 0.5])
    yield case([1, 0], [0.5, 0.5 + 1e-10])
    yield case([0, 0, 1], [0, 0, 0])
    yield case([0, 1, 1, 0], [0, 1, 0, 0])
    yield case([1, 0, 1, 0], [0.0, -0.0, 1, -1])
    yield case([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.4])
    yield case([0, 0, 1, 1], [0.4, 0.3, 0.2, 0.1])
    yield from one_change_each(case([1, 0, 0], [0.9, 0.5, 0.1]), case([0, 1, 0], [0.1, 0.5, 0.9]))
    for ladder in ladders(5):
        scores = rng.choice(ladder, 12)
        yield labels(rng, scores), scores
    for scores, share in (
        (rng.normal(size=150), 0.01),
        (rng.normal(size=150), 0.99),
        (rng.integers(0, 2, 700) / 2, 0.5),
        (rng.normal(size=600), 0.5),
        (rng.normal(size=1100).round(1), 0.3),
    ):
        yield labels(rng, scores, share), scores


def crowded(rng):
    """Over a thousand distinct scores: a curve that is thinned out loses points."""
    yield (np.arange(1030) % 50 == rng.integers(1, 50)).astype(int), np.arange(1030.0)
