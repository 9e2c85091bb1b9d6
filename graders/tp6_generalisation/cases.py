"""Noisy curves, from the ordinary to the awkward, and comparisons that forgive a slip."""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import close, expect, fail, unpack

SEEDS = st.integers(0, 2**32 - 1)
# Each regime's number of points, degree and penalty. All keep the normal equations well conditioned.
REGIMES = {
    "plain": (12, 3, 0.0),
    "penalised": (12, 5, 0.03),
    "tall": (601, 2, 0.0),
    "few_points": (4, 12, 0.001),
    "heavy_penalty": (9, 2, 1e4),
    "duplicates": (14, 2, 0.01),
    "outlier": (15, 2, 0.0),
    "offset": (10, 1, 0.1),
    "far": (10, 1, 0.0),
    "narrow": (10, 1, 1e-9),
    "large": (10, 2, 0.0),
}


def floats(*values):
    """Turn the lists among some arguments into float arrays."""
    return tuple(np.array(value, dtype=float) if isinstance(value, list) else value for value in values)


def curve(regime, n, rng):
    """Return n points x, a curve's values there, and noisy measurements of them."""
    # Golden-ratio steps are unsorted, and spread any first few points well apart.
    x = 2 * ((rng.random() + 0.6180339887 * np.arange(n)) % 1) - 1
    truth, noise = np.sin(3 * x) + x**2 + 2, rng.normal(0, 0.5, n)
    match regime:
        case "duplicates":
            rows = rng.integers(0, 4, n) % n
            x, truth, noise = x[rows], truth[rows], noise[rng.choice(rows[:2], n)]
        case "outlier":
            noise[rng.integers(n)] = 3000
        case "offset":
            truth = truth + 1e4
        case "high_offset":
            truth = truth + 3e5
        case "far":
            x = 5 * x + 20
        case "narrow":
            x = x * 1e-4
        case "large":
            x, truth, noise = 10 * x, truth * 1e5, noise * 1e4
    return x, truth, truth + noise


def expect_somewhere(result, names, index, forms):
    """Pass if any part of the result takes one of these forms, of which the first is the right one."""
    parts = result if isinstance(result, list | np.ndarray) else [result]
    if not any(close(part, form, atol=1e-3, squeeze=True) for part in parts for form in forms):
        expect(unpack(result, *names)[index], forms[0], names[index])


def expect_choice(value, right, hints):
    """Accept the right letter however it is typed; answer each wrong one with its own hint."""
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    letter = value.strip(" \n().").lower() if isinstance(value, str) else None
    if letter != right:
        fail(hints.get(letter, "On attend une seule des lettres proposées, entre guillemets."))
