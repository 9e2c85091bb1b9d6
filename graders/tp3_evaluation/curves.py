"""What the two curves share: comparisons, strict or lenient, and the signs of their usual mistakes."""

import numpy as np

from bareme.checks import close, expect, passes, unpack
from graders.tp3_evaluation.cases import case


def expect_curve(result, expected, names):
    for found, values, name in zip(unpack(result, *names), expected, names, strict=True):
        expect(found, values, f"la suite {name}")


def resembles(found, values):
    """Whether `found` runs through `values`, either way, give or take points at its ends."""
    try:
        found = np.asarray(found, dtype=float).ravel()
    except (TypeError, ValueError, OverflowError):
        return False
    return any(
        close(run[start : start + len(values)], values, atol=0.006)
        for run in (found, found[::-1])
        for start in range(3)
    )


def expect_outline(result, expected, names, among=(0, 1)):
    """One of the sequences numbered `among` is there, whatever its place, direction, end points and company.

    It is read only until every failure is found. The strict check of each file asks for the rest.
    """
    parts = unpack(result[:2] if isinstance(result, list) else result, *names)
    start, stop = int(expected[0][0] == expected[1][0] == 0), np.argmax(expected[1] == 1)
    if not any(resembles(part, expected[i][start : max(stop, start + 1)]) for part in parts for i in among):
        for i in among:
            expect(parts[i], expected[i], f"la suite {names[i]}")


def expect_outlines(answer, solution, names, cases, among=(0, 1)):
    for y, scores in cases:
        expect_outline(answer(y, scores), solution(y, scores), names, among)


def expect_outlines_once_sorted(answer, solution, names, cases, among):
    """Rows that are already in order will do, so that a slip in the sort costs only the other checks."""
    ranked = [(y[np.argsort(-scores)], -np.sort(-scores)) for y, scores in cases]
    if not any(passes(expect_outlines, answer, solution, names, rows, among) for rows in (cases, ranked)):
        expect_outlines(answer, solution, names, cases, among)


def length_if_tied(result, y, scores):
    """Where scores are tied, points taken row by row depend on the sort; their number does not."""
    return result if len(np.unique(scores)) == len(scores) else len(result[0])


def is_right(answer, solution, y, scores):
    return close(answer(*case(y, scores)), solution(y, scores))


def uses_a_grid(answer):
    two, three = answer(*case([1, 0], [0.8, 0.2])), answer(*case([1, 0, 1], [0.8, 0.2, 0.5]))
    return len(two[0]) == len(three[0]) > 8


def merges_close_scores(answer, solution):
    y, near = case([1, 0, 1], 0.5 + 1e-9 * np.arange(3))
    return is_right(answer, solution, y, [0.2, 0.5, 0.8]) and len(answer(y, near)[0]) < len(
        solution(y, near)[0]
    )


def cuts_into_ties(answer, solution):
    y, scores = case([1, 0, 1, 0], [0.5, 0.5, 0.5, 0.2])
    return (
        is_right(answer, solution, y, [0.8, 0.6, 0.4, 0.2])
        and np.shape(answer(y, scores)) == np.shape(solution(y, scores))
        and not is_right(answer, solution, y, scores)
    )
