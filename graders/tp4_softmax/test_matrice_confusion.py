import numpy as np

from bareme.checks import (
    as_array,
    check,
    close,
    expect,
    expect_unchanged,
    fail,
    mistake,
    one_change_each,
    shrinks,
)
from graders.tp4_softmax.cases import drawn, labels
from reference import tp4_softmax as reference


def distinct_pairs(rng):
    yield np.array([0, 0, 1]), np.array([0, 1, 1]), 2
    yield np.r_[rng.permutation(4), 4], np.r_[rng.permutation(4), 4], 5


def ordinary(rng):
    yield np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]), 2
    for n, n_classes in [(7, 3), (30, 4)]:
        yield labels(rng, n, n_classes), labels(rng, n, n_classes), n_classes


def absent_classes(rng):
    for y, pred in [([0, 1], [1, 1]), ([0, 2], [2, 2]), ([2, 1], [1, 1]), ([0, 0], [1, 2]), ([1], [0])]:
        yield np.array(y), np.array(pred), 3
    yield np.array([0, 0]), np.array([0, 0]), 2
    yield np.array([0, 1, 1]), np.array([0, 1, 1]), 2
    yield from one_change_each((*np.array([[0, 2], [1, 0]]), 3), (*np.array([[2, 0], [0, 1]]), 4))
    yield rng.choice([1, 4, 11], 9), rng.choice([0, 4, 10], 9), 13


def large(rng):
    # One count is too large for 8 bits. The other is lost by way of a frequency: 1 / 322 * 322 < 1.
    yield np.ones(322, dtype=int), np.repeat([0, 1], [321, 1]), 2
    yield labels(rng, 200, 20), labels(rng, 200, 20), 20
    yield np.array([259, 130, 0]), np.array([128, 258, 259]), 260
    # One count is too large for 16 bits.
    yield np.repeat([0, 1], [66027, 2]), np.repeat([0, 1], [66028, 1]), 2


@shrinks(lambda y, pred, n_classes: max(1, y.max(), pred.max()) < n_classes, y="n", pred="n", n_classes="")
def expect_matrix(answer, y, pred, n_classes):
    expect(answer(y, pred, n_classes), reference.matrice_confusion(y, pred, n_classes))


def has_totals(answer, y, pred, n_classes):
    found = as_array(answer(y, pred, n_classes), (n_classes, n_classes))
    shares = np.bincount(pred, minlength=n_classes) / len(y)
    return found.sum() > 0 and any(close(found.sum(axis) / found.sum(), shares, atol=0.02) for axis in (0, 1))


@check(0.875)
@drawn(distinct_pairs)
def test_totals(answer, cases):
    """Les colonnes, ou les lignes, reflètent le nombre de prédictions de chaque classe."""
    for y, pred, n_classes in cases:
        # Among many rows, one that is lost at an end costs only the other checks.
        long = np.tile(y, 20), np.tile(pred, 20), n_classes
        if not any(has_totals(answer, *arguments) for arguments in (long, (y, pred, n_classes))):
            fail("La somme d'une colonne doit être le nombre de prédictions de sa classe.")


@check(0.25)
@drawn(distinct_pairs)
def test_pairs(answer, cases):
    """Chaque couple (vraie classe, prédiction) a sa case, au sens de lecture et à un facteur près."""
    for y, pred, n_classes in cases:
        found = as_array(answer(y, pred, n_classes), (n_classes, n_classes))
        counts = reference.matrice_confusion(y, pred, n_classes)
        if not any(found.sum() > 0 and close(found * len(y) / found.sum(), m) for m in (counts, counts.T)):
            fail("Les cases ne reflètent pas le nombre d'exemples de chaque couple.", expected=counts)


@check(0.25)
@drawn(ordinary)
def test_counts(answer, cases):
    """Les cases sont des effectifs : les vraies classes en lignes, les prédictions en colonnes."""
    for arguments in cases:
        expect_matrix(answer, *arguments)


@check(0.25)
@drawn(absent_classes)
def test_absent_classes(answer, cases):
    """La matrice garde une ligne et une colonne par classe, même pour les classes absentes."""
    for arguments in cases:
        expect_matrix(answer, *arguments)


@check(0.125)
@drawn(large, examples=1)
def test_large(answer, cases):
    """Les effectifs restent justes avec beaucoup d'exemples ou beaucoup de classes."""
    for arguments in cases:
        expect_matrix(answer, *arguments)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


@mistake("La matrice est transposée.", "Dans la case [i, j], lequel de i et de j est la vraie classe ?")
def transposed(y, pred, n_classes):
    return reference.matrice_confusion(pred, y, n_classes)


@mistake(
    "Un couple qui se répète n'est compté qu'une fois.",
    "Après a = np.zeros(2) puis a[[0, 0]] += 1, que vaut a[0] ?",
)
def counted_once(y, pred, n_classes):
    return np.minimum(reference.matrice_confusion(y, pred, n_classes), 1)


@mistake(
    "La taille de la matrice est déduite des étiquettes rencontrées.",
    "La dernière classe peut n'apparaître nulle part. À quoi sert l'argument n_classes ?",
)
def size_from_labels(y, pred, n_classes):
    return reference.matrice_confusion(y, pred, max(y.max(), pred.max()) + 1)


@mistake(
    "Toutes les lignes de la matrice sont une seule et même liste.",
    "Après L = [[0] * 2] * 3 puis L[0][0] = 1, que contient L ?",
)
def shared_rows(y, pred, n_classes):
    return np.tile(np.bincount(pred, minlength=n_classes), (n_classes, 1))


@mistake(
    "Les cases sont des proportions, et non des effectifs.", "Que doit valoir la somme de toutes les cases ?"
)
def proportions(y, pred, n_classes):
    return reference.matrice_confusion(y, pred, n_classes) / len(y)


@mistake(
    "Les effectifs débordent du type d'entier choisi.",
    "Jusqu'à combien peut-on compter sur 8 bits ?",
)
def small_integers(y, pred, n_classes):
    return reference.matrice_confusion(y, pred, n_classes).astype(np.uint8)
