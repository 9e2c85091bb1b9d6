import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, close, expect, fail, mistake, unchanged
from graders.common import seeds
from graders.tp2_voisins.folds import watch
from reference import tp2_voisins as reference


def line(labels, k, plis):
    """Labels written as digits, at positions 0, 1, 3, 6, 10…"""
    return np.arange(len(labels), dtype=float).cumsum()[:, None], np.array(list(map(int, labels))), k, plis


@st.composite
def samples(draw, k):
    """Distinct rows, with enough of each class for stratified folds."""
    plis, rng = draw(st.integers(2, 6)), np.random.default_rng(draw(seeds))
    n = 3 * plis + draw(st.integers(0, 7))
    return rng.permutation(2 * n).reshape(n, 2).astype(float), rng.permutation(n) % 3, k, plis


# X, y, and the score with k = 1. A stray is far from every other row, so it is never recognised.
TWO_CAMPS = np.c_[np.arange(10.0) + np.arange(10) % 2 * 100], np.arange(10) % 2, 1.0
HALF_STRAYS = np.r_[np.eye(5), -100 * np.eye(5)], np.repeat([0, 1], 5), 0.5
DUPLICATE = np.c_[[0.0, 1, 3, 6, 10, 15, 21, 28, 0]], np.array([0, 1, 0, 1, 0, 1, 0, 1, 0]), 1, 3


@check(1.5)
@cases(TWO_CAMPS, HALF_STRAYS)
def test_estimate(answer, X, y, score):
    """Sur des données où le découpage ne compte pas, le score est l’exactitude attendue."""
    expect(answer(X, y, 1), score, "le score", atol=0.1, squeeze=True)


@check(1.25, supporting=True)
@cases(line("001011", k=1, plis=2), line("0010101100", k=1, plis=5))
def test_no_leak(answer, case):
    """Aucun pli n’est prédit par un modèle qui a vu ses lignes."""
    run = watch(answer, *case)
    assert run.folds, "knn_predire apprend sur toutes les lignes, y compris celles qu’elle doit prédire."
    for leaked in filter(None, map(run.leaked, run.folds)):
        fail(f"{run.name(leaked)} est prédite par un modèle qui l’a apprise.")


@check(1, supporting=True)
@cases(line("0010110", k=2, plis=3), DUPLICATE, draw=samples(k=2), count=2)
def test_partition(answer, case):
    """Chaque ligne est dans un pli et un seul, même si n n’est pas un multiple de plis."""
    run = watch(answer, *case)
    assert not run.unpredicted, f"{run.name(run.unpredicted)} n’est jamais prédite."
    for row, _ in (run.held_out - run.data) + (run.data - run.held_out):
        fail(f"{run.name([row])} doit être écartée de l’apprentissage une fois, et une seule.")


@check(0.75, supporting=True)
@cases(line("011010010", k=4, plis=3), line("0110", k=2, plis=2))
def test_training(answer, case):
    """knn_predire reçoit k, et les lignes des autres plis avec leurs étiquettes."""
    run = watch(answer, *case)
    assert run.ks == {case[2]}, f"knn_predire doit être appelée avec k = {case[2]}."
    for fold in run.folds:
        assert fold.training <= run.data, "Chaque ligne apprise doit rester intacte, avec son étiquette."
        missing = {row for row, _ in fold.held_out} - fold.predictions.keys()
        assert not missing, f"{run.name(missing)} n’est ni apprise ni prédite, à l’un des tours."


@check(0.75, supporting=True)
@cases(line("00100010010", k=3, plis=5), line("000100", k=3, plis=4), draw=samples(k=3), count=2)
def test_sizes(answer, case):
    """Il y a plis plis, cinq par défaut, de tailles voisines."""
    _, y, _, plis = case
    sizes = [fold.held_out.total() for fold in watch(answer, *case).folds]
    assert len(sizes) == plis, f"Il faut {plis} plis non vides ; votre fonction en évalue {len(sizes)}."
    assert np.ptp(sizes) <= max(plis - 1, len(set(y))), f"Vos plis ont des tailles trop inégales : {sizes}."


@check(1.25)
@cases(line("00001", k=1, plis=2), line("0000000001", k=1, plis=3), draw=samples(k=1), count=2)
def test_mean(answer, case):
    """Le résultat est la moyenne des exactitudes des plis."""
    run = watch(answer, *case)
    assert run.hits, "Aucune ligne n’est prédite sans avoir été apprise."
    shares = ", ".join(f"{sum(hits)}/{len(hits)}" for hits in run.hits)
    expect(run.result, run.score, f"la moyenne de vos plis ({shares})")


test_arguments = unchanged(0.5)


def probed(shows):
    """Recognises a mistake by what it does with eleven rows and three folds."""
    return lambda answer: shows(watch(answer, *line("00000000001", k=2, plis=3)))


def splits(n, plis):
    """The indices to learn from and to predict, for each fold."""
    return [(np.delete(np.arange(n), fold), fold) for fold in np.array_split(np.arange(n), plis)]


def mean_accuracy(X, y, k, pairs):
    return np.mean([np.mean(reference.knn_predire(X[a], y[a], X[b], k) == y[b]) for a, b in pairs])


@mistake(
    "Quand n n’est pas un multiple de plis, les lignes en trop ne sont jamais prédites.",
    "Avec 7 lignes et 3 plis, dans quel pli tombe la dernière ?",
    shows=probed(lambda run: len(run.unpredicted) == 2 and [len(hits) for hits in run.hits] == [3, 3, 3]),
    keeps=0.7,
)
def drops_remainder(Xtr, ytr, k, plis=5):
    return mean_accuracy(Xtr, ytr, k, splits(len(ytr) // plis * plis, plis))


@mistake(
    "Le pli à prédire fait partie des données d’apprentissage.",
    "Quel est le plus proche voisin d’une ligne que le modèle a déjà vue ?",
    shows=probed(lambda run: not run.folds),
    keeps=0.25,
)
def trains_on_everything(Xtr, ytr, k, plis=5):
    return mean_accuracy(Xtr, ytr, k, [(slice(None), fold) for _, fold in splits(len(ytr), plis)])


@mistake(
    "Le résultat est l’exactitude de toutes les lignes réunies, pas la moyenne des plis.",
    "Un pli à 2/2 et un pli à 0/3 : que vaut la moyenne de leurs exactitudes ? Et votre résultat ?",
    shows=probed(lambda run: close(run.result, np.mean(np.hstack(run.hits))) and run.is_miscounted),
    keeps=0.75,
)
def pooled_accuracy(Xtr, ytr, k, plis=5):
    pairs = splits(len(ytr), plis)
    return sum(len(pair[1]) * mean_accuracy(Xtr, ytr, k, [pair]) for pair in pairs) / len(ytr)


@mistake(
    "Un seul pli est évalué.",
    "Votre return est-il à l’intérieur de la boucle ? Chaque pli a-t-il son tour ?",
    shows=probed(lambda run: len(run.folds) == 1 and len(run.unpredicted) > 5),
    keeps=0.45,
)
def one_fold(Xtr, ytr, k, plis=5):
    return mean_accuracy(Xtr, ytr, k, splits(len(ytr), plis)[:1])


@mistake(
    "Les rôles sont inversés : le modèle apprend sur un pli et prédit tous les autres.",
    "Avec cinq plis, quelle part des lignes doit servir à apprendre ?",
    shows=probed(lambda run: len(run.hits) == 3 and sum(map(len, run.hits)) == 22),
    keeps=0.45,
)
def roles_swapped(Xtr, ytr, k, plis=5):
    return mean_accuracy(Xtr, ytr, k, [(fold, others) for others, fold in splits(len(ytr), plis)])


@mistake(
    "Les plis se recouvrent : des lignes sont prédites plusieurs fois, et d’autres jamais.",
    "Le découpage est-il fait une fois pour toutes, ou refait à chaque tour ?",
    shows=probed(lambda run: len(run.hits) == 3 and 11 - len(run.unpredicted) < sum(map(len, run.hits)) < 13),
    keeps=0.5,
)
def overlapping_folds(Xtr, ytr, k, plis=5):
    rng, pairs = np.random.default_rng(0), splits(len(ytr), plis)
    orders = [rng.permutation(len(ytr)) for _ in pairs]
    return mean_accuracy(Xtr, ytr, k, [(o[a], o[b]) for o, (a, b) in zip(orders, pairs, strict=True)])


@mistake(
    "Il y a cinq plis, quelle que soit la valeur de plis.",
    "Un 5 est-il écrit en dur dans le corps de votre fonction ?",
    shows=probed(lambda run: len(run.folds) == 5 and run.held_out == run.data),
    keeps=0.75,
)
def ignores_plis(Xtr, ytr, k, plis=5):
    return mean_accuracy(Xtr, ytr, k, splits(len(ytr), 5))


@mistake(
    "Les lignes sont séparées de leurs étiquettes.",
    "Si vous mélangez Xtr, ytr est-il mélangé dans le même ordre ?",
    shows=lambda answer: watch(answer, *line("0123456789", k=1, plis=2)).is_mislabelled,
    keeps=0.45,
)
def labels_left_behind(Xtr, ytr, k, plis=5):
    return mean_accuracy(np.random.default_rng(0).permutation(Xtr), ytr, k, splits(len(ytr), plis))
