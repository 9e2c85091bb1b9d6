"""Most columns are a copy of y with a few errors, so that no free choice changes their verdict.

With 25 to 32 rows, one error stays above 0.95 and two do not.
"""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged
from reference import tp3_evaluation as reference


def copy(n, errors=(), period=2):
    """A failure every `period` rows, and a column that is 9 there and 0 elsewhere, but on `errors`."""
    y = (np.arange(n) % period == period - 1).astype(int)
    return 9.0 * (y ^ np.isin(np.arange(n), errors)), y


def rare(n, ones, zeros=(), errors=()):
    """A copy in which a few failures and healthy rows share the value 1, then its mirror image."""
    x, y = copy(n, errors)
    y[list(ones)], y[list(zeros)] = 1, 0
    x[[*ones, *zeros]] = 1
    return (x, y), (9 - x, 1 - y)


def lopsided(healthy, failed):
    """The same values in each fold."""
    return np.tile([*healthy, *failed], 5), np.tile([0] * len(healthy) + [1] * len(failed), 5)


def narrow_gap():
    """Many values, and as many errors as 0.95 allows: only the cut between 95 and 96 will do.

    In one of the folds, no percentile of the training rows falls there.
    """
    x = np.arange(145).reshape(29, 5).T.ravel()
    x[x == 94], x[x == 97] = 95, 96
    return x, ((x > 95) ^ np.isin(x, range(0, 70, 10))).astype(int)


def rare_class():
    """Accuracy sends the 5s to class 0, where a criterion that weighs the classes does not."""
    x, y = lopsided([0] * 30 + [5, 5], [5, 5] + [9] * 7)
    x[[0, 41]] = 5
    return x, y


def expect_verdict(answer, x, y):
    X = np.array(x, dtype=float)[:, None]
    expect(answer(X, y, ["a"]), reference.colonnes_suspectes(X, y, ["a"]))


@check(1)
@cases(
    (np.arange(50) % 10 + np.arange(50) / 100 + copy(50)[0] * 9, copy(50)[1]), (np.arange(20), copy(20)[1])
)
def test_obvious(answer, x, y):
    """Une colonne qui sépare nettement les classes est gardée, mais pas une colonne sans rapport avec y."""
    expect_verdict(answer, x, y)


@check(0.6, supporting=True)
@cases(
    (-copy(20)[0], copy(20)[1]),
    lopsided([5, 6, 7], [1, 2]),
    lopsided([7], [1, 1, 1]),
    (-copy(25, [3])[0], copy(25)[1]),
)
def test_both_directions(answer, x, y):
    """La règle peut aussi être « au-dessus, c’est 0 »."""
    expect_verdict(answer, x, y)


@check(0.6)
@cases(
    lopsided([0, 1, 2], [3, 900]),
    lopsided([-900, 1.001], [1.002, 3, 4]),
    (np.ones(20), copy(20)[1]),
    narrow_gap(),
    rare_class(),
    (np.where(np.arange(25) == 4, 900, copy(25)[0]), copy(25)[1]),
    *rare(25, ones=[23], zeros=[0, 6, 12]),
    *rare(25, ones=[1], zeros=[12, 18, 24]),
)
def test_best_threshold(answer, x, y):
    """Le seuil est celui de meilleure exactitude, où qu’il tombe."""
    expect_verdict(answer, x, y)


@check(0.7, supporting=True)
@cases(copy(20, range(16, 20)), copy(20, range(4)), *rare(25, ones=[5, 9], zeros=[17]))
def test_held_out(answer, x, y):
    """Le seuil et le sens sont choisis sans voir le pli qui sert à les juger."""
    expect_verdict(answer, x, y)


@check(0.4, supporting=True)
@cases(
    copy(32, [30, 31]),
    *rare(32, ones=[6, 7], errors=[16]),
    *rare(32, ones=[13, 14], errors=[22]),
    *rare(32, ones=[25, 26], errors=[2]),
    *rare(30, ones=[0, 1, 4, 5], zeros=[20]),
)
def test_folds(answer, x, y):
    """Les cinq plis sont contigus, et coupés comme par np.array_split."""
    expect_verdict(answer, x, y)


nearly_copies = st.builds(
    copy, st.integers(25, 35), st.lists(st.integers(0, 22), max_size=3), st.integers(2, 3)
)


@check(0.6)
@cases(
    copy(25, [3]),
    copy(25, [6, 7]),
    copy(25, [3, 12]),
    copy(20, [1]),
    copy(101, [0, 25, 50, 75, 100]),  # The mean is 0.9505.
    draw=nearly_copies,
    count=4,
)
def test_mean(answer, x, y):
    """La colonne est gardée si la moyenne des cinq exactitudes dépasse strictement 0,95."""
    expect_verdict(answer, x, y)


@check(0.4)
@cases([[], []], [range(10), [], range(10), []])
def test_names(answer, errors):
    """Le résultat donne les noms de toutes les colonnes suspectes, dans l’ordre des colonnes."""
    X, y = np.column_stack([copy(20, rows)[0] for rows in errors]), copy(20)[1]
    names = ["vitesse", "usure", "pente", "atelier"][: len(errors)]
    expect(answer(X, y, names), reference.colonnes_suspectes(X, y, names))


test_arguments = unchanged(0.2)


def judged_by(accuracy, X, y, noms, summary=np.mean):
    """The names kept when `accuracy(x, fold)` scores each fold."""
    folds = np.array_split(np.arange(len(y)), 5)
    scores = [summary([accuracy(x, fold) for fold in folds]) for x in X.T]
    return [name for name, score in zip(noms, scores, strict=True) if score > 0.95]


def training_accuracy(x, y):
    return max(np.mean(((x >= t) == y) == above) for t in [*set(x), np.inf] for above in (True, False))


@mistake(
    "Le sens de la règle est choisi sur le pli mis de côté : une fuite dans le détecteur de fuites.",
    "Si la règle apprise a tout faux sur un pli, quelle exactitude lui donnez-vous ?",
    keeps=0.55,
)
def direction_on_held_out(X, y, noms):
    return judged_by(lambda x, fold: 0.5 + abs(reference._fold_accuracy(x, y, fold) - 0.5), X, y, noms)


@mistake(
    "Seul le sens « au-dessus, c’est 1 » est reconnu.",
    "Une colonne égale à 1 − y est-elle moins suspecte qu’une copie de y ?",
    keeps=0.6,
)
def one_direction(X, y, noms):
    rising = [np.median(x[y == 1]) > np.median(x[y == 0]) for x in X.T]
    return reference.colonnes_suspectes(X * rising, y, noms)


@mistake(
    "La règle est choisie sur toutes les lignes, y compris celles qui servent à la juger.",
    "Le pli mis de côté est-il bien absent quand vous cherchez le seuil ?",
    keeps=0.4,
)
def no_cross_validation(X, y, noms):
    return judged_by(lambda x, fold: training_accuracy(x, y), X, y, noms, summary=max)


@mistake(
    "La règle est choisie sur le pli qui sert à la juger.",
    "Sur quelles lignes cherchez-vous le seuil et le sens ?",
    keeps=0.4,
)
def fits_on_held_out(X, y, noms):
    return judged_by(lambda x, fold: training_accuracy(x[fold], y[fold]), X, y, noms)


@mistake(
    "Chaque pli doit dépasser 0,95, au lieu de leur moyenne.",
    "Quatre plis parfaits et un pli à 0,8 : quelle moyenne cela fait-il ?",
    shows=lambda answer: (
        kept(answer, *copy(125, range(0, 125, 25))) and not kept(answer, *copy(125, range(3)))
    ),
    keeps=0.65,
)
def every_fold_must_pass(X, y, noms):
    return judged_by(lambda x, fold: reference._fold_accuracy(x, y, fold), X, y, noms, summary=min)


def kept(answer, x, y):
    return len(answer(np.array(x, dtype=float)[:, None], y, ["a"])) == 1


@mistake(
    "Tous les seuils ne sont pas essayés.",
    "Une médiane, une moyenne ou une grille tombent-elles toujours entre les deux classes ?",
    shows=lambda answer: (
        kept(answer, *lopsided([0, 1], [2, 3]))
        and kept(answer, *lopsided([2, 3], [0, 1]))
        and not kept(answer, *lopsided([0, 1, 2, 3, 4], [5, 900]))
        and not kept(answer, *lopsided([-900, 0], [1, 2, 3, 4, 5]))
    ),
    keeps=0.5,
)
def median_threshold(X, y, noms):
    return reference.colonnes_suspectes(1.0 * (np.median(X, axis=0) < X), y, noms)


@mistake("Une moyenne d’exactement 0,95 est gardée.", "L’inégalité du contrat est-elle stricte ?", keeps=0.8)
def at_least_095(X, y, noms):
    return judged_by(lambda x, fold: reference._fold_accuracy(x, y, fold) + 1e-9, X, y, noms)


@mistake("Ce sont les numéros des colonnes qui sont renvoyés.", "À quoi sert l’argument noms ?", keeps=0.75)
def returns_indices(X, y, noms):
    return reference.colonnes_suspectes(X, y, list(range(len(noms))))
