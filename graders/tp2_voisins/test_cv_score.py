from contextlib import suppress

import numpy as np
from hypothesis import example

from bareme.checks import as_array, check, close, expect, expect_unchanged, fail, mistake, one_change_each
from graders.tp2_voisins.cases import drawn
from graders.tp2_voisins.folds import Validation
from reference import tp2_voisins as reference

# In every case some class has `plis` rows or more, so that stratified folds are never empty.
# No case is used twice, so that an answer may remember the scores that it has worked out.
# The first checks have k = plis, so that taking one for the other costs only the last ones.

NO_CALL = "cv_score doit prédire chaque pli en appelant la fonction knn_predire du notebook."


def small(labels, k, plis, first_label=0):
    """Labels written as digits, at positions 0, 1, 3, 6, 10…"""
    y = np.array([first_label + int(digit) for digit in labels])
    return np.arange(len(y), dtype=float).cumsum()[:, None], y, k, plis


REUSED = small("001011001", 1, 2)


def noisy(rng, n, k, plis, labels=(0, 1), d=2, scale=1.0):
    return rng.normal(size=(n, d)) * scale, rng.permutation(np.resize(labels, n)), k, plis


def plain(rng, n):
    """Whole coordinates, which no rounding alters."""
    return rng.permutation(2 * n).reshape(n, 2).astype(float), rng.permutation(n) % 2, 5, 5


def with_duplicates(rng):
    """Fewer copies than a fold has rows, so that no two folds are alike."""
    X, y, k, plis = noisy(rng, 40, 3, 3)
    X[[1, 2, 20, 39]], y[[1, 2, 20, 39]] = X[0], [y[0], 1 - y[0], y[0], y[0]]
    X[[9, 28]], y[[9, 28]] = X[8], y[8]
    return X, y, k, plis


def two_camps():
    y = np.arange(10) % 2
    return np.column_stack([np.arange(10.0), 100 * y]), y, 1.0


def crowd_and_strays(crowd, strays):
    """Class 1 lies far out, one row on each axis: whatever the folds, only class 0 is recognised."""
    y = np.zeros(crowd + strays, dtype=int)
    y[np.linspace(0, len(y) - 1, strays).astype(int)] = 1
    X = np.zeros((len(y), strays))
    X[:, 0] = np.arange(len(y))
    X[y == 1] = -100 * np.eye(strays)
    return X, y, crowd / len(y)


def long(n, k, plis):
    return np.arange(float(n))[:, None], np.resize([0] * 6 + [1], n), k, plis


def twins(labels, plis):
    """The first row comes again at the end, with its label."""
    X, y, k, plis = small(labels + labels[0], 1, plis)
    X[-1] = X[0]
    return X, y, k, plis


def in_either_form(attempt, works):
    """`attempt(form)` with predictions in an array, or in a list if the answer counts on that.

    The student's knn_predire may return either. test_estimate shows whether the two functions fit.
    """
    for form in np.asarray, list:
        with suppress(Exception):
            if works(outcome := attempt(form)):
                return outcome
    return attempt(np.asarray)


def score_if_always(answer, label, form):
    """The result when knn_predire always predicts `label`, which every training set holds."""
    X, y, k, plis = small("0001" * 6 + "0", 5, 5)
    calls = []

    def knn_predire(Xtr, ytr, X, *_, **__):
        calls.append(X)
        return form(np.full(len(np.atleast_2d(X)), label))

    result = answer.using(knn_predire=knn_predire)(X + label, y, k, plis=plis)
    assert result is not None, "La fonction renvoie None : manque-t-il un return ?"
    assert calls, NO_CALL
    return result


def watch(answer, case):
    run = in_either_form(
        lambda form: Validation(answer, *case, form=form),
        lambda run: not run.accuracies or close(run.result, np.mean(run.accuracies), squeeze=True),
    )
    assert run.folds, NO_CALL
    return run


def expect_no_leak(run):
    for fold in run.folds:
        assert fold.predictions.keys() <= run.rows, "knn_predire doit prédire des lignes de Xtr, inchangées."
        if run.leaks(fold):
            fail(f"La ligne {run.name(min(fold.leaked))} est prédite par un modèle qui l'a apprise.")


def expect_partition(run):
    for k in run.ks:
        assert k == run.k, f"knn_predire est appelée avec k = {k} au lieu de {run.k}."
    for fold in run.folds:
        assert fold.training <= run.data, (
            "knn_predire doit apprendre sur des lignes de Xtr inchangées, "
            "prises une seule fois, chacune avec son étiquette."
        )
    assert len(run.folds) == run.plis, (
        f"Il faut {run.plis} plis non vides, donc {run.plis} jeux d'apprentissage différents ; "
        f"knn_predire en a reçu {len(run.folds)}."
    )
    tested = run.times_tested
    for row, _ in run.data - tested:
        fail(f"La ligne {run.name(row)} n'est jamais prédite : elle n'est dans aucun pli.")
    for fold in run.folds:
        for row in {row for row, _ in fold.held_out} - fold.predictions.keys():
            fail(f"La ligne {run.name(row)} manque à l'apprentissage d'un pli dont elle ne fait pas partie.")
    for row, _ in tested - run.data:
        fail(f"La ligne {run.name(row)} est dans plusieurs plis.")


def expect_mean(run):
    found = as_array(run.result, (), squeeze=True)
    shares = ", ".join(f"{sum(hits)}/{len(hits)}" for hits in run.hits)
    assert run.accuracies, "knn_predire doit prédire des lignes de Xtr, inchangées."
    if not close(found, np.mean(run.accuracies)):
        fail(
            f"Vos plis ont pour exactitudes {shares} : le résultat doit être leur moyenne.",
            expected=np.mean(run.accuracies),
        )


def expect_one_row_per_fold(answer, n):
    """Stops the answer at its first fold: hundreds of them would be slow to watch."""
    sizes = []

    def knn_predire(Xtr, ytr, X, *_, **__):
        if len(ytr) == n:
            return np.zeros(len(np.atleast_2d(X)), dtype=int)
        sizes.append(n - len(ytr))
        raise ValueError

    with suppress(AssertionError):
        answer.using(knn_predire=knn_predire)(np.arange(float(n))[:, None], np.zeros(n, dtype=int), 1, plis=n)
    for size in sizes:
        assert size == 1, (
            f"Avec {n} lignes et {n} plis, chaque pli a une ligne ; l'un des vôtres en a {size}."
        )


@check(1)
def test_estimate(answer):
    """Sur des données où le découpage ne compte presque pas, le score est l'exactitude attendue."""
    for X, y, accuracy in two_camps(), crowd_and_strays(5, 5), crowd_and_strays(15, 5):
        expect(answer(X, y, 1), accuracy, "le score", atol=0.2, squeeze=True)


@check(0.5)
def test_listens(answer):
    """Le score dépend des prédictions de knn_predire."""
    results = in_either_form(
        lambda form: [score_if_always(answer, label, form) for label in (0, 1)],
        lambda results: not close(*results),
    )
    assert not close(*results), (
        "Le résultat est le même, que knn_predire prédise toujours la classe fréquente ou toujours la rare."
    )


@check(0.75, supporting=True)
def test_no_leak(answer):
    """Aucun pli n'est prédit par un modèle qui a vu ses lignes."""
    for case in small("0010101100", 5, 5), small("011010010100110", 5, 5):
        expect_no_leak(watch(answer, case))


@check(1.5, supporting=True)
@example(cases=[small("0100101100", 5, 5)])
@drawn(lambda rng: [plain(rng, 25)])
def test_partition(answer, cases):
    """Chaque ligne est dans un seul pli, et knn_predire reçoit tous les autres plis pour le prédire."""
    for case in cases:
        expect_partition(watch(answer, case))


@check(1.25)
@example(cases=[small("0010101101", 5, 5), small("000001111100100", 5, 5)])
@drawn(lambda rng: [plain(rng, 20)])
def test_score(answer, cases):
    """Le résultat est l'exactitude moyenne des plis."""
    for case in cases:
        expect_mean(watch(answer, case))


@check(1, supporting=True)
@example(cases=[long(653, 1, 5), long(130, 101, 5)])
@example(
    cases=[
        small("00101", 1, 2),
        small("0010110", 2, 3),
        small("000000", 1, 5),
        small("000000", 5, 6),
        small("00100010", 1, 5),
        twins("0100110", 2),
        small("000100000", 1, 2),  # One fold holds a class that its training set lacks.
        small("000000000000", 4, 12),
        small("0" * 33, 1, 33),  # One row per fold, and more folds than is usual.
        small("00101011001", 4, None),
        small("00000001111111", 2, 4),
        small("0" * 15, 1, 11),  # Eleven steps of 15 / 11, multiplied or added up, fall short of 15.
    ]
)
@drawn(lambda rng: [with_duplicates(rng), noisy(rng, 37, 12, 6, labels=(0, 0, 0, 3, 300), scale=[1e5, 1e-5])])
def test_any_size(answer, cases):
    """Il y a autant de plis que demandé (5 par défaut), de tailles voisines, même s'il y a un reste."""
    for case in cases:
        run = watch(answer, case)
        expect_no_leak(run)
        expect_partition(run)
        assert run.balanced, f"Les tailles des plis sont trop inégales : {', '.join(map(str, run.sizes))}."
    expect_one_row_per_fold(answer, 300)


@check(0.5)
@example(cases=[long(521, 1, 2)])
@example(
    cases=[
        small("01001", 1, 2),
        small("0001011", 1, 3),
        small("0000001", 1, 2),
        small("0101", 1, 2),
        twins("0010111", 2),
        small("0220750250372", 2, 3),
        small("00000010000", 1, 10),
        small("00100", 1, 2, first_label=100_001),  # Two labels that np.isclose confuses.
        *one_change_each(REUSED, (REUSED[0][::-1].copy(), np.roll(REUSED[1], 1), 3, 3)),
    ]
)
@drawn(lambda rng: [noisy(rng, 23, 2, 4, labels=(1, 2, 300)), with_duplicates(rng)])
def test_mean_of_folds(answer, cases):
    """Le score est la moyenne exacte des exactitudes : chaque pli compte autant, petit ou grand."""
    for case in cases:
        run = watch(answer, case)
        as_array(run.result, ())
        expect_mean(run)


@check(0.5, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def probe(answer, k=3, plis=4):
    """23 rows: no number of folds below that divides them."""
    return watch(answer, small("00101100011101001000110", k, plis))


def returns(answer, summary):
    """Whether the result is `summary(run)` each time, and not always the mean."""
    runs = [probe(answer, k, plis) for k, plis in ((1, 3), (3, 4), (1, 5))]
    return all(close(run.result, summary(run)) for run in runs) and not all(
        close(run.result, np.mean(run.accuracies)) for run in runs
    )


def split(n, plis):
    """The training and test indices of each contiguous fold."""
    return [(np.setdiff1d(np.arange(n), test), test) for test in np.array_split(np.arange(n), plis)]


def hits(X, y, k, splits):
    return [
        np.equal(reference.knn_predire(X[train], y[train], X[test], k), y[test]) for train, test in splits
    ]


def score(X, y, k, splits):
    return np.mean([fold.mean() for fold in hits(X, y, k, splits)])


@mistake(
    "Le pli à prédire fait partie des données d'apprentissage.",
    "Quel est le plus proche voisin d'une ligne que le modèle a déjà vue ?",
    shows=lambda answer: all(not fold.held_out for fold in probe(answer).folds),
)
def trains_on_everything(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, [(np.arange(len(ytr)), test) for _, test in split(len(ytr), plis)])


def leaks_one_row(answer):
    run = probe(answer)
    whole = all({row for row, _ in fold.training} | fold.predictions.keys() == run.rows for fold in run.folds)
    return whole and len(run.folds) == run.plis and max(len(fold.leaked) for fold in run.folds) == 1


@mistake(
    "Une ligne, au bord du pli, reste dans les données d'apprentissage.",
    "Écrivez les indices d'un pli et ceux de son apprentissage. Vos bornes sont-elles strictes ou larges ?",
    shows=leaks_one_row,
)
def boundary_leak(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, [(np.append(train, test[0]), test) for train, test in split(len(ytr), plis)])


def loses_one_row(answer):
    run = probe(answer)
    lost = [fold.held_out.total() - len(run.tested(fold)) for fold in run.folds]
    return run.times_tested == run.data and max(lost) == 1


@mistake(
    "Une ligne, au bord du pli, n'est ni prédite ni apprise.",
    "À chaque tour, les tailles du pli et de l'apprentissage font-elles n à elles deux ?",
    shows=loses_one_row,
)
def boundary_row_lost(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, [(train[train != test[-1] + 1], test) for train, test in split(len(ytr), plis)])


def mislabels(answer):
    run = probe(answer)
    learnt = [example for fold in run.folds for example in fold.training]
    return all(row in run.rows and label in (0, 1) for row, label in learnt) and not run.data.keys() >= {
        *learnt
    }


@mistake(
    "Les lignes et leurs étiquettes ne sont plus dans le même ordre.",
    "Quand vous mélangez ou découpez Xtr, ytr subit-il exactement le même sort ?",
    shows=mislabels,
)
def shuffles_rows_only(Xtr, ytr, k, plis=5):
    return reference.cv_score(np.random.default_rng(0).permutation(Xtr), ytr, k, plis)


@mistake(
    "Le nombre de plis est k, le nombre de voisins.",
    "Dans « k-fold », la lettre k compte les plis. Mais ici, lequel des paramètres le fait ?",
    shows=lambda answer: all(len(probe(answer, k).folds) == k for k in (2, 3)),
)
def k_folds(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, split(len(ytr), k))


@mistake(
    "Il y a toujours cinq plis, quelle que soit la valeur de plis.",
    "Un 5 est-il écrit en dur dans le corps de votre fonction ?",
    shows=lambda answer: all(len(probe(answer, plis=plis).folds) == 5 for plis in (3, 7)),
)
def ignores_plis(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, split(len(ytr), 5))


@mistake(
    "La valeur par défaut de plis n'est pas 5.",
    "La première ligne de votre fonction est-elle celle de l'énoncé ?",
    shows=lambda answer: (
        len(probe(answer).folds) == 4 and len(watch(answer, small("0011" * 7, 3, None)).folds) != 5
    ),
)
def other_default(Xtr, ytr, k, plis=4):
    return reference.cv_score(Xtr, ytr, k, plis)


@mistake(
    "Un seul pli est évalué.",
    "Votre return est-il à l'intérieur de la boucle ? Chaque pli a-t-il son tour ?",
    shows=lambda answer: all(len(probe(answer, plis=plis).folds) == 1 for plis in (3, 4)),
)
def return_in_loop(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, split(len(ytr), plis)[:1])


def mirrors_the_fold(answer):
    run = probe(answer)
    folds, rows = run.folds, sorted(run.rows)
    mirror = dict(zip(rows, rows[::-1], strict=True))
    return all({mirror[row] for row, _ in fold.training} == fold.predictions.keys() for fold in folds)


@mistake(
    "L'opérateur ~ est appliqué à des indices, et non à un masque de booléens.",
    "Que vaut ~np.array([0, 1]) ? Quelles lignes cela désigne-t-il ?",
    shows=mirrors_the_fold,
)
def inverted_indices(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, [(~test, test) for _, test in split(len(ytr), plis)])


def swaps_roles(answer):
    run = probe(answer)
    return set(run.times_tested.values()) == {run.plis - 1}


@mistake(
    "Les rôles sont inversés : le modèle apprend sur un pli et prédit tous les autres.",
    "Avec cinq plis, quelle part des lignes doit servir à apprendre ?",
    shows=swaps_roles,
)
def roles_swapped(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, [(test, train) for train, test in split(len(ytr), plis)])


def leaves_remainder(answer):
    runs = [probe(answer, plis=plis) for plis in (4, 7)]
    return all([len(fold) for fold in run.hits] == [23 // run.plis] * run.plis for run in runs) and all(
        max(run.times_tested.values()) == 1 for run in runs
    )


@mistake(
    "Quand n n'est pas un multiple de plis, les lignes en trop ne sont jamais prédites.",
    "Avec 7 lignes et 3 plis, dans quel pli tombe la dernière ?",
    shows=leaves_remainder,
)
def drops_remainder(Xtr, ytr, k, plis=5):
    rows = np.arange(len(ytr))
    tests = rows[: len(ytr) // plis * plis].reshape(plis, -1)
    return score(Xtr, ytr, k, [(np.setdiff1d(rows, test), test) for test in tests])


def overlaps(answer):
    run = probe(answer)
    times = run.times_tested
    return len(run.folds) == run.plis and max(times.values()) > 1 and len(times) < len(run.data)


@mistake(
    "Les plis se recouvrent : des lignes sont prédites plusieurs fois, et d'autres jamais.",
    "Le découpage est-il fait une fois pour toutes, ou refait à chaque tour ?",
    shows=overlaps,
)
def reshuffles_each_fold(Xtr, ytr, k, plis=5):
    rng = np.random.default_rng(0)
    orders = [rng.permutation(len(ytr)) for _ in range(plis)]
    return score(Xtr, ytr, k, [(order[len(ytr) // plis :], order[: len(ytr) // plis]) for order in orders])


def learns_from_the_past(answer):
    folds = probe(answer).folds
    return len(folds) > 1 and all(max(fold.training)[0] < min(fold.predictions) for fold in folds)


@mistake(
    "Chaque pli n'est prédit qu'à partir des lignes qui le précèdent.",
    "Que deviennent les plis suivants ? Et qui prédit le premier ?",
    shows=learns_from_the_past,
)
def past_only(Xtr, ytr, k, plis=5):
    return score(Xtr, ytr, k, [(np.arange(test[0]), test) for _, test in split(len(ytr), plis)[1:]])


@mistake(
    "Le résultat est l'exactitude de toutes les lignes réunies, pas la moyenne des plis.",
    "Un pli à 2/2 et un pli à 0/3 : que vaut la moyenne de leurs exactitudes ? Et votre résultat ?",
    shows=lambda answer: returns(answer, lambda run: np.concatenate(run.hits).mean()),
)
def pooled_accuracy(Xtr, ytr, k, plis=5):
    return np.concatenate(hits(Xtr, ytr, k, split(len(ytr), plis))).mean()


@mistake(
    "Le résultat est le taux d'erreur, pas l'exactitude.",
    "Que doit valoir le score d'un modèle qui ne se trompe jamais ?",
    shows=lambda answer: returns(answer, lambda run: 1 - np.mean(run.accuracies)),
)
def error_rate(Xtr, ytr, k, plis=5):
    return 1 - reference.cv_score(Xtr, ytr, k, plis)


@mistake(
    "La somme des exactitudes est toujours divisée par 5.",
    "Combien de termes cette somme compte-t-elle quand plis vaut 3 ?",
    shows=lambda answer: returns(answer, lambda run: sum(run.accuracies) / 5),
)
def divides_by_five(Xtr, ytr, k, plis=5):
    return reference.cv_score(Xtr, ytr, k, plis) * plis / 5


@mistake(
    "Le score est donné en pourcentage.",
    "Entre quelles bornes une exactitude varie-t-elle ?",
    shows=lambda answer: returns(answer, lambda run: 100 * np.mean(run.accuracies)),
)
def percentage(Xtr, ytr, k, plis=5):
    return 100 * reference.cv_score(Xtr, ytr, k, plis)


@mistake(
    "Le résultat est l'exactitude du dernier pli seulement.",
    "Que devient l'exactitude d'un pli quand la boucle passe au suivant ?",
    shows=lambda answer: returns(answer, lambda run: run.accuracies[-1]),
)
def last_fold_only(Xtr, ytr, k, plis=5):
    return hits(Xtr, ytr, k, split(len(ytr), plis))[-1].mean()
