import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, expect, mistake, unchanged
from reference import tp4_softmax as reference


def pairs(rows, n_classes=3):
    """y, pred and n_classes, from (true class, prediction) pairs."""
    y, pred = np.array(rows).T.copy()
    return y, pred, n_classes


any_pairs = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=15).map(pairs)


@check(0.5)
@cases(pairs([(0, 0), (1, 1), (1, 1)], n_classes=2))
def test_diagonal(answer, y, pred, n_classes):
    """Chaque bonne réponse compte pour 1 sur la diagonale."""
    expect(np.diag(as_array(answer(y, pred, n_classes), (2, 2))), np.bincount(y), "la diagonale")


@check(0.75)
@cases(pairs([(0, 1), (1, 1)], n_classes=2), pairs([(0, 0), (1, 2), (2, 1), (2, 0)]))
def test_errors(answer, case):
    """La vraie classe donne la ligne, et la prédiction la colonne."""
    expect(answer(*case), reference.matrice_confusion(*case), "la matrice")


@check(0.5)
@cases(pairs([(0, 1)]), pairs([(2, 0), (2, 0)]), pairs([(1, 10)], n_classes=11), draw=any_pairs, count=5)
def test_absent_classes(answer, case):
    """La matrice a n_classes lignes et colonnes, même si des classes n’apparaissent pas."""
    expect(answer(*case), reference.matrice_confusion(*case), "la matrice")


test_arguments = unchanged(0.25)


@mistake("La matrice est transposée.", "Dans la case [i, j], lequel est la vraie classe ?", keeps=0.6)
def transposed(y, pred, n_classes):
    return reference.matrice_confusion(pred, y, n_classes)


@mistake(
    "Un couple qui se répète n’est compté qu’une fois.",
    "Après a = np.zeros(2) puis a[[0, 0]] += 1, que vaut a[0] ?",
    keeps=0.55,
)
def counted_once(y, pred, n_classes):
    return np.minimum(reference.matrice_confusion(y, pred, n_classes), 1)


@mistake(
    "Toutes les lignes de la matrice sont une seule et même liste.",
    "Après L = [[0] * 2] * 3 puis L[0][0] = 1, que contient L ?",
    keeps=0.6,
)
def shared_rows(y, pred, n_classes):
    return [np.bincount(pred, minlength=n_classes)] * n_classes
