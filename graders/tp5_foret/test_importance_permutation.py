"""The generator and the number of shuffles are free, so each value is held to an interval.

False alarms: the intervals below hold for the mean of any number of shuffles, and need no independence
between columns or calls. Their bounds add up to under 2e-7. No vote is tied.
"""

from contextlib import suppress
from itertools import islice, tee

import numpy as np
import pytest

from bareme.checks import as_array, check, expect_unchanged, mistake
from graders.tp5_foret.cases import BIG, BIGGER, SCALES, column, rescaled, staircase
from graders.tp5_foret.sequential import excess, expect_at_least
from reference import tp5_foret as reference
from reference.tp5_foret import predire_foret

STUMP = (0, 0.5, 0, 1)
TOLERANCE = 1e-6


def importances(answer, F, X, y, squeeze=True, **options):
    X = np.array(X, dtype=float)
    return as_array(answer(F, X, np.array(y), **options), (X.shape[1],), "les importances", squeeze)


def expect_between(found, j, low, high, why):
    wanted = f"{low:.6g}" if low == high else f"entre {low:.6g} et {high:.6g}"
    assert low - TOLERANCE <= found[j] <= high + TOLERANCE, (
        f"{why} : pour la colonne {j}, on attend {wanted} ; votre code donne {found[j]:.6g}."
    )


def one_useful_column(j):
    """The forest reads column j, which holds the label; the other column is a copy that it never reads."""
    y = np.arange(20)
    return [staircase(0, 20, j)], np.tile(column(y), 2), y


@check(1)
@pytest.mark.parametrize("j", [0, 1])
def test_finds_the_column(answer, j):
    """La colonne dont dépendent les prédictions ressort, et ne ressort plus si la forêt l'ignore."""
    F, X, y = one_useful_column(j)
    found = abs(importances(answer, F, X, y)[j])
    # A shuffle leaves k rows in place with probability under 1/k!, and here k is 17: 3e-15.
    assert found > 0.15, f"La forêt ne lit que la colonne {j} : son importance ne peut pas être si faible."
    unread = abs(importances(answer, [3], X, np.full(len(y), 3))[j])
    assert unread < found / 2, f"Cette forêt ne lit pas la colonne {j}, qui ressort pourtant."


@check(0.3, supporting=True)
@pytest.mark.parametrize(
    ("F", "X", "y", "why"),
    [
        ([STUMP], [[0]], [1], "Une seule ligne ne se mélange pas"),
        ([1], [[0, 1], [1, 0], [2, 2]], [0, 1, 1], "La forêt ne lit aucune colonne"),
        ([(1, 0.5, 0, 1)], [[0, 1]] * 3, [0, 1, 1], "Mélanger une colonne constante ne change rien"),
        ([STUMP, 1, 1], [[0], [1]] * 6, [0, 1] * 6, "L'arbre qui lit la colonne est toujours minoritaire"),
        ([STUMP] * 15 + [2] * 16, [[0], [1]] * 3, [0, 1] * 3, "La majorité des arbres répond toujours 2"),
        ([STUMP], [[0], [0], [1]] * 4, [1] * 12, "Tout mélange laisse ici quatre bonnes réponses"),
        ([STUMP], [[0]] * 5 + [[1]] * 25, [0] * 30, "Tout mélange laisse ici cinq bonnes réponses"),
        ([(0, 0.5, 1, 2)], [[0], [1]] * 6, [0, 3] * 6, "La forêt se trompe toujours, mélange ou non"),
    ],
)
def test_exact_zeros(answer, F, X, y, why):
    """Le résultat a une valeur par colonne, nulle quand aucun mélange ne peut changer l'exactitude."""
    # No chance here: every permutation gives the same accuracy.
    for graine in 0, 1:
        found = importances(answer, F, X, y, squeeze=False, graine=graine)
        for j in range(len(found)):
            expect_between(found, j, 0, 0, why)


@check(0.4)
def test_values(answer):
    """L'importance est l'exactitude de départ moins l'exactitude après le mélange de cette seule colonne."""
    found = importances(answer, [STUMP], [[0, 5], [0, 6], [1, 7], [1, 8]], [0, 0, 1, 1])
    expect_between(found, 1, 0, 0, "La forêt ne lit pas cette colonne")
    # A shuffle, or the mean of several, leaves 13 rows or more in place with probability under 6e-10
    # (Chernoff, from the moments of a Poisson law).
    for j, scale in (0, "plain"), (1, "plain"), (1, "tiny"), (1, "offset"):
        [tree], X, y = one_useful_column(j)
        tree = rescaled(tree, SCALES[scale])
        # Neither the first tree nor the last tells which columns a forest reads.
        found = importances(answer, [tree] if j else [20, tree, tree, 21], SCALES[scale](X), y)
        expect_between(found, 1 - j, 0, 0, "La forêt ne lit pas cette colonne")
        expect_between(found, j, 0.35, 1, "La forêt a tout juste grâce à cette seule colonne")
    for n in 20, 130:
        y = np.arange(n)
        tree = staircase(0, n, 1)
        # The useful column is read only far from the root, down both sides, and past other nodes.
        decoy = (0, 5.0, 0, 0)
        for level in range(12 if n == 20 else 1):
            tree = (0, 1.0, tree, decoy) if level % 2 else (0, -1.0, decoy, tree)
        found = importances(answer, [tree], column(y) * [0, 1], y)
        expect_between(
            found, 1, 1 - 13 / n, 1, "La forêt a tout juste, et presque tout faux après un mélange"
        )
    # No chance in the upper bounds: moving the only 1 of a column costs two rows at most.
    # They are 2/30 and 1/600, which rounding to a few decimals would raise.
    for n, y in (30, [0] * 29 + [1]), (30, [2] * 10 + [0] * 19 + [1]):
        found = importances(answer, [STUMP], column([0] * 29 + [1]), y)
        expect_between(found, 0, 0, 2 / n, "Déplacer le seul 1 fait perdre au plus 2 lignes sur 30")
    # The student's own vote may take a step per label, for each row of each shuffle.
    quick = answer.greedy().using(predire_foret=lambda F, X, *_, **__: predire_foret(F, X))
    with suppress(MemoryError):
        found = importances(quick, [(0, 0.5, 0, BIG)], column([0, 1] * 3), [1, BIGGER] * 3)
        expect_between(found, 0, 0, 0, "La forêt se trompe toujours, mélange ou non")
    X = np.eye(600)[:, -3:]
    found = importances(answer, [(0, 0.5, (1, 0.5, (2, 0.5, 0, 1), 1), 1)], X, [2] * 597 + [1] * 3)
    for j in range(3):
        expect_between(found, j, 0, 1 / 600, "Déplacer le seul 1 fait perdre au plus 1 ligne sur 600")
    # All three 1s stay in place with probability 1 / (600 · 599 · 598) or less: 5e-9.
    assert found.max() > TOLERANCE, (
        "Chaque colonne a un seul 1, dans les dernières de ses 600 lignes, et la forêt en a besoin : "
        "les importances sont petites, mais pas nulles."
    )


@check(0.3)
def test_shuffle(answer):
    """La colonne est vraiment mélangée au hasard, et une importance négative est conservée."""
    # The loss is 1 - H/80, where H is hypergeometric(160, 80, 80). Chernoff's bound, which also holds for a
    # mean of shuffles, puts it outside 0.5 ± 0.27 with probability under 1e-10.
    for x, y, middle, why in (
        ([0, 1] * 80, [1, 0] * 80, -0.5, "La forêt a tout faux, et à moitié juste après un mélange"),
        ([1, 0] * 80, [1, 0] * 80, 0.5, "La forêt a tout juste, et à moitié après un mélange"),
        ([0, 1] * 80, [0, 1] * 80, 0.5, "La forêt a tout juste, et à moitié après un mélange"),
        # Long and sorted, so that a shuffle by batches moves little. The bound is only tighter.
        (
            [0] * 300 + [1] * 300,
            [0] * 300 + [1] * 300,
            0.5,
            "La forêt a tout juste, et à moitié après un mélange de ses 600 lignes",
        ),
    ):
        expect_between(importances(answer, [STUMP], column(x), y), 0, middle - 0.27, middle + 0.27, why)

    # Moving a 1 to one of the 145 other rows gains that row. None of the five does with probability 5e-8.
    tree = 0
    for j in range(5):
        tree = j, 0.5, tree, 1
    found = importances(answer, [tree], np.eye(150)[:, :5], [2] * 5 + [1] * 145)
    assert found.min() < -TOLERANCE, (
        "Chaque colonne a un seul 1, et le déplacer fait gagner une ligne sur 150 : "
        "les importances sont petites, mais négatives."
    )
    # The same law as above, with a single class in y: the forest answers 0 where its two columns agree.
    F, X = [(0, 0.5, (1, 0.5, 0, 1), (1, 0.5, 1, 0))], np.tile(column([0, 1] * 80), 2)
    why = "La forêt a tout juste, et à moitié après un mélange"
    expect_between(importances(answer, F, X, [0] * 160), 0, 0.23, 0.77, why)

    def losses(x, y):
        for graine in range(1, 80_000, 101):
            yield importances(answer, [STUMP], column(x), y, graine=graine)[0]

    y = [0, 1] * 15
    probe, *streams = tee(losses(y, y), 3)
    # The contract lets an answer give one result for all seeds, which is then a single trial.
    if len(set(islice(probe, 12))) == 1:
        return
    # Here the loss is symmetric about 0.5, so it falls on a given side with probability 1/2 or less.
    # Four sequential tests: 4e-9.
    for sign, stream, side in zip((1, -1), streams, ("au-dessus", "au-dessous"), strict=True):
        found = excess((sign * (loss - 0.5) > 0.03 for loss in stream), at_most=0.6, rival=0.75)
        assert not found, (
            f"Un mélange fait perdre ici 0,5 en moyenne. Selon la graine, votre résultat tombe {side} "
            f"{found[0]} fois sur {found[1]}."
        )
    # One order in two leaves two rows in place.
    expect_at_least(
        0.5,
        (loss < 1 - TOLERANCE for loss in losses([0, 1], [0, 1])),
        claim="Un mélange peut laisser deux lignes à leur place. Selon la graine, votre résultat est sous 1",
    )
    # A rare loss shows in one shuffle and in a mean, but not in a median.
    expect_at_least(
        0.25,
        (loss > TOLERANCE for loss in losses([1, 0, 0, 0], [2, 2, 0, 2])),
        rival=0.1,
        claim="Ici, un mélange sur quatre fait perdre une ligne. Selon la graine, votre résultat est positif",
    )


def noisy(answer, **options):
    """Three useful columns and classes of many sizes, so that two shuffles seldom lose the same."""
    X = np.random.default_rng(0).integers(2, size=(40, 3))
    tree = (0, 0.5, *((1, 0.5, (2, 0.5, k, k + 1), (2, 0.5, k + 2, k + 3)) for k in (0, 4)))
    return importances(answer, [tree], X, X @ [4, 2, 1], **options).tolist()


def repeats(answer, **options):
    first = noisy(answer, **options)
    return all(np.allclose(noisy(answer, **options), first, rtol=0, atol=TOLERANCE) for _ in range(2))


@check(0.3, supporting=True)
def test_seed(answer):
    """La même graine redonne le même résultat."""
    for graine in 5, 0:
        assert repeats(answer, graine=graine), "Le même appel, refait, donne un autre résultat."
    same = np.allclose(noisy(answer, graine=0), noisy(answer), rtol=0, atol=TOLERANCE)
    assert same, "Sans graine, on attend le même résultat qu'avec graine=0."


@check(0.2, supporting=True)
def test_arguments(answer):
    """Les données ne sont pas modifiées."""
    expect_unchanged(answer)


# The probes below only name a mistake: they never cost a mark.


def useful(answer, j):
    return importances(answer, *one_useful_column(j))


def halves(answer, labels):
    """The importance of a column of 0s and 1s, which the forest repeats, for these labels, repeated."""
    return importances(answer, [STUMP], column([0, 1] * 50), np.resize(labels, 100))[0]


def redraws_values(answer):
    """Whether a column keeps its two values, but not the number of rows that hold each."""
    tree = (0, 0.5, (0, -1e-3, 2, (0, 1e-3, 0, 2)), 1)
    X = np.tile(column([0, 0, 0, 0, 1] * 20), 2)
    read, unread = np.transpose([importances(answer, [tree], X, [0] * 100, graine=g) for g in range(16)])
    return -0.18 < read.min() < -TOLERANCE and TOLERANCE < read.max() < 0.18 and not unread.any()


def accuracy(F, X, y):
    return np.mean(np.equal(reference.predire_foret(F, X), y))


def losses_after(change, F, X, y):
    """The accuracy lost when each column in turn becomes `change(column)`."""
    columns = np.arange(X.shape[1])
    changed = [np.where(columns == j, np.reshape(change(X[:, j]), (-1, 1)), X) for j in columns]
    return np.array([accuracy(F, X, y) - accuracy(F, other, y) for other in changed])


@mistake(
    "Le mélange ne dépend pas de graine.",
    "Votre mélange passe-t-il par un générateur créé avec graine, au début de chaque appel ?",
    shows=lambda answer: not repeats(answer, graine=5),
)
def unseeded(F, X, y, graine=0):
    return losses_after(np.random.default_rng().permutation, F, X, y)


@mistake(
    "La graine 0 est prise pour une absence de graine.",
    "Que vaut 0 dans un if, ou devant un or ?",
    shows=lambda answer: not repeats(answer, graine=0),
)
def zero_means_unseeded(F, X, y, graine=0):
    return losses_after(np.random.default_rng(graine or None).permutation, F, X, y)


@mistake(
    "La différence est faite à l'envers.",
    "Mélanger une colonne utile fait baisser l'exactitude : de quel signe doit être son importance ?",
    shows=lambda answer: useful(answer, 0)[0] < -0.5 and halves(answer, [1, 0]) > 0.2,
)
def sign_flipped(F, X, y, graine=0):
    return -np.asarray(reference.importance_permutation(F, X, y, graine))


@mistake(
    "Une colonne mélangée le reste pendant qu'on mesure les suivantes.",
    "De quel tableau repartez-vous pour la deuxième colonne ?",
    shows=lambda answer: useful(answer, 0).min() > 0.5 and useful(answer, 1)[0] == 0,
)
def never_restored(F, X, y, graine=0):
    shuffled = np.random.default_rng(graine).permutation(X)
    columns = np.arange(X.shape[1])
    return [accuracy(F, X, y) - accuracy(F, np.where(columns <= j, shuffled, X), y) for j in columns]


@mistake(
    "Toutes les colonnes sont séparées des étiquettes à la fois.",
    "Pendant qu'on mesure la colonne j, que doivent devenir les autres colonnes, et y ?",
    shows=lambda answer: (
        all(0.5 < value <= 1 for j in (0, 1) for value in useful(answer, j)) and halves(answer, [1, 0]) < 0
    ),
)
def shuffles_all_columns(F, X, y, graine=0):
    rng = np.random.default_rng(graine)
    return [accuracy(F, X, y) - accuracy(F, rng.permutation(X), y) for _ in X.T]


@mistake(
    "La colonne est remplacée par une constante au lieu d'être mélangée.",
    "Après un mélange, quelles valeurs la colonne contient-elle ?",
    shows=lambda answer: (
        useful(answer, 0)[0] > 0.5
        and np.allclose(
            [importances(answer, [STUMP], column([0] * 23 + [1] * 7), [y] * 30)[0] for y in (0, 1)],
            [-7 / 30, 7 / 30],
        )
    ),
)
def column_set_to_mean(F, X, y, graine=0):
    return losses_after(np.mean, F, X, y)


@mistake(
    "Les importances sont remises à l'échelle.",
    "L'énoncé demande une différence de deux exactitudes : doit-on la diviser par quelque chose ?",
    shows=lambda answer: (
        np.isclose(halves(answer, [0, 1]), 1)
        and useful(answer, 1)[0] == 0
        and np.isclose(importances(answer, [STUMP], column([0] * 95 + [1] * 5), [0] * 95 + [1] * 5)[0], 1)
    ),
)
def normalised(F, X, y, graine=0):
    losses = np.asarray(reference.importance_permutation(F, X, y, graine))
    return losses / losses.sum() if losses.sum() > 0 else losses


@mistake(
    "Les bonnes réponses sont comptées, au lieu d'en prendre la proportion.",
    "Entre quelles bornes une exactitude varie-t-elle ?",
    shows=lambda answer: 10 < useful(answer, 0)[0] <= 20 and 30 < halves(answer, [0, 1]) < 70,
)
def counts_rows(F, X, y, graine=0):
    return len(y) * np.asarray(reference.importance_permutation(F, X, y, graine))


@mistake(
    "Les importances négatives sont ramenées à zéro.",
    "Un mélange peut améliorer l'exactitude : que dit l'énoncé dans ce cas ?",
    shows=lambda answer: halves(answer, [1, 0] * 9 + [0, 1]) == 0 and 0.3 < halves(answer, [0, 1]) < 0.7,
)
def negatives_clipped(F, X, y, graine=0):
    return np.maximum(reference.importance_permutation(F, X, y, graine), 0)


@mistake(
    "Les vraies étiquettes y ne servent pas.",
    "L'exactitude compare les prédictions à quoi : aux prédictions d'avant le mélange, ou à y ?",
    shows=lambda answer: (
        0.3 < halves(answer, [0, 1]) == halves(answer, [2, 2]) < 0.7 and useful(answer, 1)[0] == 0
    ),
)
def ignores_y(F, X, y, graine=0):
    return reference.importance_permutation(F, X, np.asarray(reference.predire_foret(F, X)), graine)


@mistake(
    "L'exactitude de départ est supposée égale à 1.",
    "Une forêt qui se trompe déjà avant le mélange a-t-elle perdu quelque chose ?",
    shows=lambda answer: (
        importances(answer, [STUMP], column([3, 4, 5]), [2] * 3)[0] == 1
        and 0.3 < halves(answer, [0, 1]) < 0.7
    ),
)
def perfect_start(F, X, y, graine=0):
    return np.asarray(reference.importance_permutation(F, X, y, graine)) + 1 - accuracy(F, X, y)


@mistake(
    "La différence est prise en valeur absolue.",
    "Une colonne dont le mélange améliore l'exactitude est-elle utile à la forêt ?",
    shows=lambda answer: (
        halves(answer, [2, 2]) == 0 and all(0.3 < halves(answer, y) < 0.7 for y in ([0, 1], [1, 0]))
    ),
)
def absolute_value(F, X, y, graine=0):
    return np.abs(reference.importance_permutation(F, X, y, graine))


@mistake(
    "Les valeurs de la colonne sont tirées avec remise au lieu d'être mélangées.",
    "Après une permutation, combien de fois chaque valeur de départ se retrouve-t-elle dans la colonne ?",
    shows=redraws_values,
)
def drawn_with_replacement(F, X, y, graine=0):
    rng = np.random.default_rng(graine)
    return losses_after(lambda values: rng.choice(values, len(values)), F, X, y)
