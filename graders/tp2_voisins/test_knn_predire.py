import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, expect, mistake, unchanged
from graders.common import measures, tables
from reference import tp2_voisins as reference

EXAMPLES = np.array([[0.0], [10.0], [30.0]])


def around_zero(examples, labels, k):
    """A case with one point to classify, at the origin."""
    Xtr = np.array(examples, dtype=float).reshape(len(labels), -1)
    return Xtr, np.array(labels), np.zeros((1, Xtr.shape[1])), k


def is_clear(Xtr, ytr, x, k):
    """Whether no tie, in distance or in the vote, leaves the student a choice."""
    distances = np.linalg.norm(Xtr - x, axis=1)
    order = distances.argsort()
    gaps = np.diff([0, *distances[order], np.inf])
    votes = np.sort(np.bincount(ytr[order[:k]], 1 / (distances[order[:k]] + 1e-6), minlength=2))
    return min(gaps[0], gaps[k], votes[-1] - votes[-2]) > 1e-3


@st.composite
def queries(draw, classes, most_neighbours):
    Xtr, rng = draw(tables(rows=(2, 20)))
    ytr, k = rng.choice(classes, len(Xtr)), draw(st.integers(1, min(most_neighbours, len(Xtr) - 1)))
    points = measures(rng, draw(st.integers(1, 12)), Xtr.shape[1])
    X = np.array([x for x in points if is_clear(Xtr, ytr, x, k)])
    assume(len(X))
    return Xtr, ytr, X, k


def expect_labels(answer, case, squeeze=True):
    expect(answer(*case), reference.knn_predire(*case), "les étiquettes", squeeze=squeeze)


@check(2)
@cases(
    (EXAMPLES, np.array([0, 1, 0]), np.array([[1.0], [8.0]]), 1),
    around_zero([[3, 0], [2, 2]], [0, 1], k=1),
    around_zero([[3, 3], [4, 0]], [1, 0], k=1),
    around_zero([[1, 1, 5], [2, 2, 0]], [0, 1], k=1),
    around_zero([[0, 10], [2, 0], [0, -90]], [0, 1, 0], k=1),
    draw=queries([0, 1], most_neighbours=1),
    count=4,
)
def test_nearest(answer, case):
    """Avec k = 1, chaque point prend l’étiquette de son plus proche voisin, en distance euclidienne."""
    expect_labels(answer, case)


@check(1.5)
@cases(
    around_zero([10, 11, 12, 13], [1, 0, 0, 1], k=3),
    around_zero([14, 13, 12, 11, 10], [0, 0, 0, 1, 1], k=2),
    around_zero([10, 11, 12, 13, 14], [1, 0, 0, 1, 1], k=4),
)
def test_vote(answer, case):
    """Les k plus proches voisins votent, et eux seuls."""
    expect_labels(answer, case)


@check(1.5)
@cases(
    around_zero([1, 3, 4, 9], [0, 1, 1, 1], k=3),
    around_zero([2, 3, 4, 9], [0, 1, 1, 0], k=3),
    around_zero([0.01, 0.021, 0.022, 9], [1, 0, 0, 0], k=3),
    draw=queries([0, 1], most_neighbours=9),
    count=6,
)
def test_weights(answer, case):
    """Chaque voisin pèse 1 / (distance + 1e-6), et la classe au plus grand total l’emporte."""
    expect_labels(answer, case)


@check(1.25)
@cases(
    around_zero([1, 5, 9], [2, 0, 1], k=1),
    around_zero([4, 5, 6, 9], [0, 2, 2, 1], k=3),
    around_zero([1, 5, 9], [7, 3, 3], k=2),
    draw=queries([0, 2, 3, 11], most_neighbours=9),
    count=6,
)
def test_any_classes(answer, case):
    """Il peut y avoir plus de deux classes, dont les numéros ne se suivent pas."""
    expect_labels(answer, case)


@check(0.5, supporting=True)
@cases(around_zero([1], [1], k=1), around_zero([2, 3, 4], [0, 1, 1], k=3))
def test_all_vote(answer, case):
    """k peut être égal au nombre d’exemples."""
    expect_labels(answer, case)


@check(0.5, supporting=True)
@cases(
    (EXAMPLES, np.array([0, 1, 0]), EXAMPLES, 2),
    around_zero([0, 0, 0, 5], [0, 1, 1, 0], k=3),
    around_zero([0, 0, 0, 5], [0, 0, 1, 1], k=3),
    around_zero([2, -2, 3, 9], [0, 1, 1, 0], k=3),
    around_zero([2, 3, 3, -3, -3], [0, 1, 1, 1, 1], k=2),
)
def test_equal_distances(answer, case):
    """Exactement k voisins votent, même quand des distances sont nulles ou égales."""
    expect_labels(answer, case)


@check(0.25, supporting=True)
@cases(around_zero([3, 1], [0, 1], k=1), around_zero([3, 4, 4, -4, -4, 9], [2, 0, 0, 1, 1, 2], k=5))
def test_shape(answer, case):
    """Le résultat contient une étiquette par ligne de X, même si le vote est à égalité."""
    (label,) = as_array(answer(*case), (1,), "les étiquettes")
    assert label in (0, 1), "Le résultat doit être une des classes qui ont le plus grand poids."


test_arguments = unchanged(0.5)


def neighbours(Xtr, ytr, X, k, norm=2):
    """For each row of X, the labels and the distances of its k nearest examples."""
    for x in X:
        distances = np.linalg.norm(Xtr - x, norm, axis=1)
        nearest = distances.argsort()[:k]
        yield ytr[nearest], distances[nearest] + 1e-6


def unless_tied(result, Xtr, ytr, X, k):
    """The predictions for which a plain count of the neighbours has one winner."""
    counts = [np.sort(np.bincount(labels, minlength=2)) for labels, _ in neighbours(Xtr, ytr, X, k)]
    return [label for label, count in zip(result, counts, strict=True) if count[-1] > count[-2]]


@mistake(
    "La moyenne des étiquettes est comparée à 0,5 : seules les classes 0 et 1 peuvent être prédites.",
    "Que répond votre fonction quand tous les voisins sont de la classe 2 ? Combien faut-il de totaux ?",
    keeps=0.7,
)
def mean_against_half(Xtr, ytr, X, k):
    return [int(np.average(labels, weights=1 / d) > 0.5) for labels, d in neighbours(Xtr, ytr, X, k)]


@mistake(
    "Les voisins sont comptés au lieu d’être pesés.",
    "Un voisin à 1 m doit-il peser autant qu’un voisin à 4 m ?",
    view=unless_tied,
    keeps=0.5,
)
def unweighted(Xtr, ytr, X, k):
    return [np.bincount(labels).argmax() for labels, _ in neighbours(Xtr, ytr, X, k)]


@mistake(
    "Les poids sont calculés avec le carré de la distance.",
    "Le carré suffit pour ranger les voisins. Suffit-il pour les peser ?",
    view=unless_tied,
    keeps=0.75,
)
def no_square_root(Xtr, ytr, X, k):
    return [np.bincount(labels, 1 / d**2).argmax() for labels, d in neighbours(Xtr, ytr, X, k)]


@mistake(
    "La prédiction est la moyenne arrondie des étiquettes.",
    "Un voisin de la classe 0 et un voisin de la classe 2 peuvent-ils élire la classe 1 ?",
    keeps=0.65,
)
def rounded_mean(Xtr, ytr, X, k):
    return [round(np.average(labels, weights=1 / d)) for labels, d in neighbours(Xtr, ytr, X, k)]


@mistake(
    "La fonction renvoie le rang de la classe, pas son étiquette.",
    "Si les classes sont 3 et 7, que désigne le résultat de argmax ?",
    view=unless_tied,
    keeps=0.75,
)
def class_index(Xtr, ytr, X, k):
    return np.searchsorted(np.unique(ytr), reference.knn_predire(Xtr, ytr, X, k))


@mistake(
    "La distance utilisée est la somme des écarts absolus.",
    "Que trouvez-vous entre (0, 0) et (3, 4) ? Et Pythagore ?",
    view=unless_tied,
    keeps=0.65,
)
def manhattan(Xtr, ytr, X, k):
    return [np.bincount(labels, 1 / d).argmax() for labels, d in neighbours(Xtr, ytr, X, k, norm=1)]


@mistake(
    "Chaque classe ne garde que le poids de son dernier voisin, au lieu de la somme.",
    "Que vaut votes après votes[[0, 0]] += [1, 2] ? Les poids sont-ils cumulés ou remplacés ?",
    view=unless_tied,
    keeps=0.55,
)
def votes_overwritten(Xtr, ytr, X, k):
    votes = [dict(zip(labels, 1 / d, strict=True)) for labels, d in neighbours(Xtr, ytr, X, k)]
    return [max(vote, key=vote.get) for vote in votes]
