from collections import Counter
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake, shrinks
from graders.tp5_foret.cases import BIG, BIGGER, SCALES, column, random_tree, rescaled, seeds
from reference import tp5_foret as reference


def stumps(*pairs):
    """One tree per pair: its vote for the row [0], then for the row [2]."""
    return [(0, 1 - i / 10, left, right) for i, (left, right) in enumerate(pairs)]


def winners(F, x):
    votes = Counter(reference.predire_arbre(a, x) for a in F)
    return sorted(label for label, count in votes.items() if count == max(votes.values()))


@shrinks(lambda F, X: all(len(winners(F, x)) == 1 for x in X), F="t", X="m")
def expect_votes(answer, F, X, squeeze=False):
    expect(answer(F, X), reference.predire_foret(F, X), "les étiquettes", squeeze=squeeze)


two_classes = pytest.mark.parametrize(
    "F",
    [
        stumps((0, 1), (0, 1), (1, 0)),
        stumps((1, 0), (0, 1), (0, 1)),
        stumps((1, 0), (1, 0), (0, 0), (1, 1), (0, 1)),
    ],
)


@check(0.7)
@two_classes
@pytest.mark.parametrize("value", [0, 2])
def test_majority(answer, F, value):
    """Avec deux classes, une ligne reçoit l'étiquette de la majorité des arbres."""
    # Tree i votes for row j as tree j for row i: a vote along the wrong axis costs only the next checks.
    with suppress(AssertionError):
        if close(answer([(0, 1.5, 1, 0), (0, 0.5, 1, 0), (0, 1.5, 0, 1)], column(range(3))), [1, 0, 0]):
            return
    expect_votes(answer, F, column([value]), squeeze=True)


@check(0.2)
@two_classes
def test_rows(answer, F):
    """Chaque ligne a son propre vote."""
    expect_votes(answer, F, column([0, 0, 2, 0]), squeeze=True)


@check(0.15)
@pytest.mark.parametrize(
    ("F", "rows"),
    [
        ([2], [0]),
        (stumps((0, 2)), [0, 2]),
        (stumps((0, 2)), [2, 0]),
        ([1, 0, 1], [0, 2]),
        ([3, 3, 0, 1], [0]),
        ([0, 5, 2, 0, 7], [0]),
        ([1, 2, 3, 2, 4], [0]),
        ([0, 1, 2, 1], [0]),
        ([1, 0, 2, 1], [0]),
        (stumps((0, 1), (0, 1), (0, 1)), [0, 0, 2]),
        (stumps((44, 300), (300, 1000), (44, 1000)), [0, 1, 2]),
        ([2, *stumps((0, 1)), 2], [0, 2]),
        ([2, *stumps((0, 1), (0, 1))], [0, 2]),
        ([0] * 128 + [1] * 127 + [2] * 5, [0]),
        ([0] * 255 + [1] * 256, [0]),
    ],
)
def test_classes(answer, F, rows):
    """L'étiquette la plus citée l'emporte, quels que soient les classes et le nombre d'arbres."""
    expect_votes(answer, F, column(rows))


@check(0.05)
def test_large_labels(answer):
    """Deux grandes étiquettes voisines sont deux classes."""
    expect_votes(answer, [300, 301, 301], column([0]))
    with suppress(MemoryError):
        expect_votes(answer.greedy(), [0, BIG, BIG, BIGGER, BIGGER, BIGGER, 0], column([0]))


@check(0.2)
@pytest.mark.parametrize(
    ("scale", "n_trees", "m"), [("plain", 5, 5), ("tiny", 8, 20), ("offset", 7, 20), ("plain", 3, 541)]
)
@settings(max_examples=2)
@given(seed=seeds)
def test_any_forest(answer, scale, n_trees, m, seed):
    """Le vote reste juste avec des arbres profonds, beaucoup de lignes, des valeurs égales au seuil."""
    rng = np.random.default_rng(seed)
    F = [random_tree(rng, 3, [0, 1, 4, 9] if m < 100 else [1, 4], 4) for _ in range(n_trees)]
    X = np.array([x for x in rng.integers(-3, 3, (m, 3)).tolist() if len(winners(F, x)) == 1])
    if len(X):
        expect_votes(answer, [rescaled(a, SCALES[scale]) for a in F], SCALES[scale](X))


@check(0.1)
@pytest.mark.parametrize("F", [stumps((1, 0), (3, 4)), stumps((1, 9), (2, 8), (6, 3), (6, 3), (2, 8))])
def test_ties(answer, F):
    """En cas d'égalité, l'étiquette choisie est l'une des plus citées."""
    X = column([0, 2])
    for x, label in zip(X, as_array(answer(F, X), (2,), squeeze=True), strict=True):
        tied = winners(F, x)
        assert label in tied, f"Pour la ligne {x.tolist()}, on attend l'une des étiquettes {tied}."


@check(0.1, supporting=True)
def test_arguments(answer):
    """La forêt et les lignes ne sont pas modifiées."""
    expect_unchanged(answer)


def without_ties(result, F, X):
    """Skip the calls in which a tie-break, or a mean vote of exactly one half, may decide."""
    return result if len(F) % 2 and all(len(winners(F, x)) == 1 for x in X[:2]) else None


def ballots(F, X):
    return np.array([[reference.predire_arbre(a, x) for a in F] for x in X], dtype=int)


@mistake(
    "La moyenne des votes est comparée à 0,5 : la classe 2 n'est jamais prédite.",
    "Que répond votre code quand tous les arbres votent 2 ?",
    view=without_ties,
)
def mean_against_half(F, X):
    return (ballots(F, X).mean(axis=1) > 0.5).astype(int)


@mistake(
    "Les votes sont moyennés, puis arrondis.",
    "Un arbre vote 0, un autre 2 : quelqu'un a-t-il voté 1 ?",
    view=without_ties,
)
def rounded_mean(F, X):
    return ballots(F, X).mean(axis=1).round().astype(int)


@mistake(
    "C'est le vote médian qui est retenu.",
    "Dans [0, 0, 2, 5, 7], quelle étiquette revient le plus souvent ?",
    view=without_ties,
)
def median(F, X):
    return np.median(ballots(F, X), axis=1).astype(int)


@mistake(
    "Il y a une étiquette par arbre, et non par ligne.",
    "Dans votre tableau de votes, quel axe parcourt les arbres ?",
    view=without_ties,
)
def wrong_axis(F, X):
    return [np.bincount(votes).argmax() for votes in ballots(F, X).T]


@mistake(
    "Le résultat est le rang de la gagnante, pas son étiquette.",
    "Dans quel tableau argmax donne-t-il une position ?",
    view=without_ties,
)
def class_index(F, X):
    return [np.unique(votes, return_counts=True)[1].argmax() for votes in ballots(F, X)]


@mistake(
    "La plus grande étiquette l'emporte, même avec une seule voix.",
    "Votre maximum porte-t-il sur les étiquettes ou sur leurs nombres de voix ?",
    view=without_ties,
)
def largest_label(F, X):
    return ballots(F, X).max(axis=1)


def remembers_rows(answer):
    F = stumps((0, 1))
    return all(list(answer(F, column([2 * y] * 3 + [2 - 2 * y] * 2))) == [y] * 5 for y in (0, 1))


@mistake(
    "Les voix s'accumulent d'une ligne à la suivante.",
    "À quel moment votre décompte repart-il de zéro ?",
    shows=remembers_rows,
)
def votes_not_reset(F, X):
    votes = ballots(F, X)
    return [np.bincount(votes[: i + 1].ravel()).argmax() for i in range(len(X))]
