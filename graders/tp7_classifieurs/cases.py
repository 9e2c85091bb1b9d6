"""What the checks of this assignment share."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from bareme.checks import as_array, expect, fail, unpack


def drawn(build, examples=1):
    """Give a check `cases`: what `build(rng)` yields, from the smallest case to the largest.

    Each draw holds every regime, so none depends on the luck of the course's seed.
    """
    cases = st.integers(0, 2**32 - 1).map(lambda seed: list(build(np.random.default_rng(seed))))
    return lambda test: settings(max_examples=examples)(given(cases=cases)(test))


def data(X, y):
    return np.array(X, dtype=float), np.array(y)


def overlapping(rng, n, d):
    """Two classes that overlap. Values are not rounded, so that no margin falls on 1 by chance."""
    y = rng.permutation(np.r_[0, 1, rng.random(n - 2) < 0.6]).astype(int)
    X = rng.uniform(-1, 1.5, (n, d)) + np.outer(2 * y - 1, rng.uniform(-0.5, 0.5, d))
    return X / np.sqrt(d), y


def separable(rng):
    """Runs of a descent, with the labels on either side in turn so that no fixed model suits both."""
    X, y = data([[-2, 1], [-1, -1], [1, 1], [2, -1], [2, 0]], [0, 0, 1, 1, 1])
    X = (X + rng.uniform(-0.2, 0.2, X.shape)).round(1)
    yield X, y, 0.01, 0.1, 30
    yield X, 1 - y, 0.01, 0.1, 30


def unordered(result):
    """w and b, whatever their order and the shape of w: other checks are strict about those."""
    w, b = sorted((as_array(part) for part in unpack(result, "w", "b")), key=np.size, reverse=True)
    return w.ravel(), as_array(b, (), "b", squeeze=True)


def expect_separation(answer, cases):
    for X, y, *rest in cases:
        w, b = unordered(answer(X, y, *rest))
        predictions = (X @ as_array(w, X.shape[1:], "w") + b > 0).astype(int)
        if (predictions != y).any():
            fail(f"Avec ces w et b, le modèle prédit {predictions.tolist()} au lieu de y.")


def expect_model(result, expected, **options):
    for found, wanted, what in zip(unpack(result, "w", "b"), expected, "wb", strict=True):
        expect(found, wanted, what, **options)


def expect_runs(answer, cases, *, squeeze=True):
    for arguments, expected in cases:
        expect_model(answer(*arguments), expected, squeeze=squeeze)
