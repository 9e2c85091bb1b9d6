"""The generator and the number of shuffles are free, so each value is held to an interval."""

import numpy as np

from bareme.checks import as_array, cases, check, close, expect, mistake, unchanged
from graders.tp5_foret.cases import column
from reference import tp5_foret as reference

STUMP = (0, 0.5, 0, 1)
HALVES = np.repeat([0, 1], 60)


def importances(answer, F, X, y, **options):
    X = np.array(X, dtype=float)
    return as_array(answer(F, X, np.array(y), **options), (X.shape[1],), "les importances")


def copies(answer, j, y=HALVES, **options):
    """Both columns tell the half that a row is in. The forest's vote depends on the j-th alone."""
    F = [0, 1, (0, -1.0, 0, (j, 5 * j + 0.5, 0, 1))]
    return importances(answer, F, np.column_stack([HALVES, HALVES + 5]), y, **options)


def is_about(found, middle):
    # By Chernoff's bound, a shuffle of HALVES, or a mean of several, strays further under once in 10⁸.
    return abs(found - middle) < 0.29


def noisy(answer, graine):
    X = np.random.default_rng(0).integers(2, size=(40, 2))
    tree = (0, 0.5, (1, 0.5, 0, 1), (1, 0.5, 2, 3))
    return importances(answer, [tree], X, X @ [2, 1], graine=graine)


def repeats(answer, graine):
    first = noisy(answer, graine)
    return all(close(noisy(answer, graine), first) for _ in range(2))


@check(1)
@cases((0, 0), (1, 0), (0, 1), (1, 2))
def test_useful_column(answer, j, graine):
    """L’importance d’une colonne est l’exactitude que son mélange fait perdre à la forêt."""
    found = copies(answer, j, graine=graine)[j]
    assert is_about(found, 0.5), f"Mélanger la colonne {j} fait perdre environ 0,5, et non {found:.3g}."


@check(0.4, supporting=True)
@cases(0, 1)
def test_one_column_at_a_time(answer, j):
    """Seule la colonne mesurée est mélangée : celle que la forêt ne lit pas a une importance nulle."""
    expect(copies(answer, j, graine=0)[1 - j], 0.0, f"l’importance de la colonne {1 - j}")


@check(0.4, supporting=True)
@cases(
    ([1], [[0, 1], [1, 0], [2, 2]], [0, 1, 1]),
    ([STUMP, 2, 2], column([0, 1] * 3), [0, 1] * 3),
    ([STUMP], column([0, 0, 1] * 4), [1] * 12),
    ([(1, 0.5, 0, 1)], [[0, 1]] * 3, [0, 1, 1]),
    ([STUMP], column([0] * 5 + [1] * 25), [0] * 30),
)
def test_same_accuracy(answer, F, X, y):
    """Un mélange garde les valeurs de la colonne ; s’il ne change pas l’exactitude, l’importance est 0."""
    for graine in 0, 1:
        expect(importances(answer, F, X, y, graine=graine), np.zeros(len(X[0])), "les importances")


@check(0.25)
def test_negative(answer):
    """Un gain d’exactitude compte autant qu’une perte, et donne une importance négative."""
    found = copies(answer, 0, y=1 - HALVES)[0]
    assert is_about(found, -0.5), f"L’exactitude passe de 0 à environ 0,5 : on attend −0,5, non {found:.3g}."
    assert close(found, -copies(answer, 0)[0]) or not repeats(answer, 0), (
        "Inverser y ne doit changer que le signe de l’importance. Gardez-vous un mélange, ou leur moyenne ?"
    )


@check(0.25, supporting=True)
@cases(0, 5)
def test_seed(answer, graine):
    """La même graine redonne le même résultat."""
    assert repeats(answer, graine), "Le même appel, refait, donne un autre résultat."


test_arguments = unchanged(0.2)


def losses_after(change, F, X, y):
    """The accuracy lost when X becomes `change(is_column_j)`, for each j."""
    tables = [X, *map(change, np.eye(X.shape[1], dtype=bool))]
    before, *after = (np.mean(np.equal(reference.predire_foret(F, table), y)) for table in tables)
    return before - np.array(after)


@mistake(
    "Une colonne mélangée le reste pendant qu’on mesure les suivantes.",
    "De quel tableau repartez-vous pour la deuxième colonne ?",
    shows=lambda answer: all(is_about(copies(answer, 0), 0.5)) and copies(answer, 1)[0] == 0,
    keeps=0.55,
)
def never_restored(F, X, y, graine=0):
    shuffled = np.random.default_rng(graine).permutation(X)
    return losses_after(lambda is_j: np.where(is_j[::-1].cumsum()[::-1], shuffled, X), F, X, y)


@mistake(
    "Toutes les colonnes sont séparées des étiquettes à la fois.",
    "Pendant qu’on mesure la colonne j, que doivent devenir les autres colonnes, et y ?",
    shows=lambda answer: all(is_about(copies(answer, 1), 0.5)) and is_about(copies(answer, 0)[1], 0.5),
    keeps=0.4,
)
def shuffles_all_columns(F, X, y, graine=0):
    return losses_after(lambda _: np.random.default_rng(graine).permutation(X), F, X, y)


@mistake(
    "Les importances négatives sont perdues.",
    "Un mélange peut améliorer l’exactitude : que dit l’énoncé dans ce cas ?",
    shows=lambda answer: (
        is_about(copies(answer, 0)[0], 0.5)
        and copies(answer, 0, y=1 - HALVES)[0] >= 0
        and not copies(answer, 0, y=HALVES + 2).any()
    ),
    keeps=0.75,
)
def negatives_clipped(F, X, y, graine=0):
    return np.maximum(reference.importance_permutation(F, X, y, graine), 0)


@mistake(
    "Le mélange ne dépend pas de graine.",
    "Votre mélange passe-t-il par un générateur créé avec graine, même quand elle vaut 0 ?",
    shows=lambda answer: not repeats(answer, 0),
    keeps=0.8,
)
def unseeded(F, X, y, graine=0):
    return reference.importance_permutation(F, X, y, None)


@mistake(
    "La différence est faite à l’envers.",
    "Mélanger une colonne utile fait baisser l’exactitude : de quel signe doit être son importance ?",
    shows=lambda answer: is_about(copies(answer, 0)[0], -0.5) and copies(answer, 0, y=1 - HALVES)[0] > 0,
    keeps=0.65,
)
def sign_flipped(F, X, y, graine=0):
    return -reference.importance_permutation(F, X, y, graine)


@mistake(
    "La colonne est remplacée par une constante au lieu d’être mélangée.",
    "Après un mélange, quelles valeurs la colonne contient-elle ?",
    shows=lambda answer: all(
        close(importances(answer, [STUMP], column([0] * 23 + [1] * 7), [label] * 30), [loss])
        for label, loss in ((0, -7 / 30), (1, 7 / 30))
    ),
    keeps=0.4,
)
def column_set_to_mean(F, X, y, graine=0):
    return losses_after(lambda is_j: np.where(is_j, X.mean(axis=0), X), F, X, y)
