from contextlib import suppress

import numpy as np
from hypothesis import example

from bareme.checks import as_array, check, close, expect_unchanged, fail, mistake, one_change_each, shrinks
from graders.tp2_voisins.cases import drawn
from graders.tp2_voisins.neighbours import (
    aligned,
    border,
    can_win,
    case,
    distance_bounds,
    grid,
    outlier,
    own_rows,
    scatter,
)
from reference import tp2_voisins as reference


@shrinks(lambda ytr, k: k <= len(ytr), Xtr="nd", ytr="n", X="md", k="")
def expect_vote(answer, Xtr, ytr, X, k, squeeze=True):
    found = as_array(answer(Xtr, ytr, X, k), (len(X),), squeeze=squeeze)
    expected = reference.knn_predire(Xtr, ytr, X, k)
    for i in np.flatnonzero(found != expected):
        low, high = distance_bounds(Xtr, X[[i]])
        if not can_win(found[i], ytr, low[0], high[0], k):
            fail(
                f"Pour X[{i}], la prédiction est {found[i]:g}, "
                f"alors que le vote (k = {k}) donne la classe {expected[i]}.",
                expected=expected,
            )


def expect_labels(answer, cases, squeeze=True):
    for arguments in cases:
        expect_vote(answer, *arguments, squeeze)


# Labels other than 0 and 1 appear in test_classes alone: a two-class answer keeps all the other marks.


@check(2)
def test_two_groups(answer):
    """Entre deux groupes bien séparés, chaque point rejoint le bon."""
    Xtr = [[0, 0], [0, 1], [1, 0], [1, 1], [8, 8], [8, 9], [9, 8], [9, 9]]
    X = [[2, 0], [7, 9], [9, 7]]
    expect_labels(answer, [case(Xtr, np.repeat(labels, 4), X, 3) for labels in ([0, 1], [1, 0])])


@check(1.75)
def test_clusters(answer):
    """Quand les classes alternent par petits groupes, chaque point rejoint le groupe qui l'entoure."""
    Xtr = np.add.outer([0, 20, 40], range(4)).ravel()
    expect_labels(
        answer, [case(Xtr, np.repeat(labels, 4), [44, 19, 5, 25], 3) for labels in ([0, 1, 0], [1, 0, 1])]
    )


@check(0.5)
@example(cases=[case([[0, 0], [3, 4], [9, 12]], [1, 0, 1], [[1, 1], [4, 5]], 1)])
@drawn(lambda rng: [aligned(rng, k=1)])
def test_nearest(answer, cases):
    """Avec k = 1, chaque point reçoit l'étiquette de son plus proche voisin."""
    expect_labels(answer, cases)


@check(0.5)
@example(cases=[case([[0, 0], [4, 0], [-5, 5], [20, 0], [21, 0]], [0, 1, 0, 1, 1], [[0, 3], [19, 0]], 3)])
@example(cases=[case([[4, 0], [5, 0], [6, 0], [-7, 0]], [0, 1, 1, 0], [[0, 0], [-6, 0]], 3)])
@drawn(lambda rng: [aligned(rng, k=3), aligned(rng, k=5)])
def test_majority(answer, cases):
    """Les k plus proches voisins votent, et une nette majorité l'emporte."""
    expect_labels(answer, cases)


@check(0.5)
@example(cases=[case([[3, 4], [6, 0]], [0, 1], [[0, 0], [7, 0]], 1)])
@example(cases=[case([[4, 4], [5, 0]], [0, 1], [[0, 0], [4, 5]], 1)])
@example(cases=[case([[0, 0], [10, 1]], [0, 1], [[4, 1], [6, 0]], 1)])
@drawn(lambda rng: [border(rng, 6, k=1, scale=[2, 5]), border(rng, 6, k=1, d=5)])
def test_distance(answer, cases):
    """La distance est la distance euclidienne, sur les mesures telles qu'elles sont données."""
    expect_labels(answer, cases)


@check(0.75)
@example(cases=[case([1, 3, 4, 20], [0, 1, 1, 1], [0, 5], 3)])
@example(cases=[case([2, 3, 4, 20], [0, 1, 1, 0], [0, 19], 3)])
@example(cases=[case([0.1, 0.3, 0.4, 2], [0, 1, 1, 1], [0, 0.5], 3)])
@drawn(lambda rng: [border(rng, 8, d=1, k=k, scale=10.0) for k in (3, 6)])
def test_weights(answer, cases):
    """Chaque voisin vote avec le poids 1 / (distance + 1e-6)."""
    expect_labels(answer, cases)


@check(0.75)
@example(
    cases=[
        case([0, 10, 20], [0, 1, 2], [1, 11, 19], 1),
        case([2, 3, 20], [0, 2, 1], [0, 5], 2),
        case([0, 10], [7, 3], [1, 9], 1),
        case([0, 10], [4, 4], [1, 9], 1),
        case([0, 10, 20], [300, 5, 1000], [1, 11, 19], 1),
        case([4, 5, 6, 7, 8, 30], [1, 2, 0, 2, 0, 1], [0, 29], 5),
        case([2, 3, 3, -3, -3, 30], [2, 1, 1, 5, 5, 0], [0, 29], 5),
    ]
)
@drawn(
    lambda rng: [
        border(rng, 10, labels=(0, 1, 2), k=7),
        border(rng, 10, labels=(2, 7, 130, 300, 1000), n=25, k=9),
        border(rng, 8, labels=(0, 0, 0, 0, 1, 1, 2), n=21, k=5),
        scatter(rng, labels=range(1, 15), m=40),
        grid(rng, labels=(1, 3, 5), k=5),
    ]
)
@example(cases=[case(range(300), range(300), [0.2, 130.2, 299.2], 2)])
def test_classes(answer, cases):
    """Il peut y avoir plus de deux classes, et leurs numéros ne se suivent pas toujours."""
    expect_labels(answer, cases)
    # Too large for 16 bits, too close for np.isclose. A right answer may lack room for a column per label.
    with suppress(MemoryError):
        expect_vote(answer.greedy(), *case([2, 3, 3], [100_000, 100_001, 100_001], [0], 3))
        expect_vote(answer.greedy(), *case([3, 4], [100_001, 100_000], [0], 2))


@check(0.5)
@example(
    cases=[
        case([5], [1], [0], 1),
        case([2, 3, 4], [0, 1, 1], [0], 3),
        case([[1, 2], [5, 6]], [1, 0], [[4, 4]], 1),
        case([0, 1, 2, 9], [0, 1, 1, 0], [0, 2], 3),
        case([0, 0, 0, 9], [0, 1, 1, 0], [0], 3),
        case([0, 0, 0, 9], [0, 0, 1, 1], [0], 3),
        case([0, 0, 0, 9], [1, 0, 1, 0], [0], 3),
        case([2, 3, 3, 9], [0, 1, 1, 0], [0, 9, 0], 3),
        case([1, 2, 2, 2, 2], [0, 1, 1, 1, 1], [0], 2),
        case([2, 3, 3, 3], [0, 1, 1, 1], [0], 3),
        case([2, -2, 3], [0, 1, 1], [0], 3),
        case([2, -2, 3], [1, 0, 1], [0], 3),
        case([1, -1], [0, 1], [0], 2),
        case([[1, 0], [3, 0], [4, 0]], [0, 1, 1], [[0, 9], [0, 0]], 3),
        case([0, 2e-6, 2e-6, 2e-6, 2e-6], [0, 1, 1, 1, 1], [0], 5),
        case([0, 5e-6, 5e-6, 5e-6, 5e-6], [0, 1, 1, 1, 1], [0], 5),
        *one_change_each(case([2, 3, 4], [0, 1, 1], [0, 9], 1), case([4, 3, 2], [1, 1, 0], [9, 0], 3)),
    ]
)
@drawn(
    lambda rng: [
        border(rng, 10, n=8, k=8),
        border(rng, 10, pairs=3, n=6, d=6, k=3),
        grid(rng, k=2),
        grid(rng, k=7),
        own_rows(rng, k=1),
        own_rows(rng, k=5),
    ]
)
def test_corners(answer, cases):
    """Le résultat est de forme (m,), et juste dans les cas limites : k = n, distance nulle, ex æquo."""
    # The very same array, as when a student measures the training accuracy.
    Xtr, ytr, _, k = case([0, 1, 5], [0, 1, 0], [0], 1)
    expect_labels(answer, [(Xtr, ytr, Xtr, k)])
    expect_labels(answer, cases, squeeze=False)


@check(0.25)
@example(
    cases=[
        case([1.00000001, 1], [0, 1], [0, 2], 1),
        case([1e-5, 3e-5, 4e-5, 1], [0, 1, 1, 1], [0, 5e-5], 3),
        case([2e5, 3e5, 4e5, 1e6], [0, 1, 1, 0], [0, 9e5], 3),
        case([1e6, 9e5], [0, 1], [-1e6], 1),
        case([2e5, 9e5, 1e6], [0, 1, 1], [-1e6], 3),
        case([999_000.001, 999_000.004], [0, 1], [999_000.002, 999_000.003], 1),
        case([1, *range(200, 260)], [0] + [1] * 60, [0, 100], 61),
        case([2] * 120 + [3] * 181 + [3.1] * 9, [0] * 120 + [1] * 181 + [0] * 9, [0], 301),
        case([1] + [5] * 1100 + [9], [1] + [0] * 1100 + [1], [0, 10], 1),
        # A prime number of queries, which no equal blocks cover.
        case([0, 10], [0, 1], np.arange(1103) % 6 * 2, 2),
        case([[6, 0]] * 150 + [[4, 4]], [0] * 150 + [1], [[0, 0]], 1),
        case([[4, 4]] * 150 + [[5, 0]], [0] * 150 + [1], [[0, 0]], 1),
    ]
)
@drawn(
    lambda rng: [
        border(rng, 26, k=1),
        border(rng, 26, n=8, k=7),
        border(rng, 12, n=8, k=7, scale=2e-6),
        border(rng, 6, k=1, scale=1e-9),
        border(rng, 10, k=6, scale=1e6),
        border(rng, 14, scale=30.0, offset=9e5),
        border(rng, 12, d=3, scale=[1e3, 30, 0], offset=5.0),
        border(rng, 6, scale=0.01, offset=-9e5),
        outlier(rng),
        border(rng, 8, pairs=3, n=10, d=300, k=3),
        scatter(rng, n=1100, m=12, k=2),
    ]
)
def test_scales(answer, cases):
    """Le vote reste juste à toutes les échelles, quand il est serré, et sur de grands tableaux."""
    expect_labels(answer, cases)


@check(0.5, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def untied(result, Xtr, ytr, X, k):
    """The predictions that no tie in distance can have settled."""
    low, high = (np.sort(bound, axis=1)[:, : k + 2] for bound in distance_bounds(Xtr, X))
    clear = (high[:, :-1] < low[:, 1:]).all(axis=1) & (low[:, 0] > 0)
    return np.asarray(result, dtype=float)[clear]


def untied_counts(result, Xtr, ytr, X, k):
    """The same, where no count of heads can be tied either."""
    return untied(result, Xtr, ytr, X, k) if k == 1 or (k % 2 and ytr.max() == 1) else None


def neighbours(Xtr, ytr, X, k, norm=2, skip=0):
    """For each row of X, the distances and labels of its k nearest."""
    for x in X:
        distances = np.linalg.norm(Xtr - x, ord=norm, axis=1)
        nearest = distances.argsort()[skip : skip + k]
        yield distances[nearest], ytr[nearest]


def vote(voters, weight=lambda distances: 1 / (distances + 1e-6)):
    return np.array([np.bincount(labels, weight(distances)).argmax() for distances, labels in voters])


def means(voters):
    return np.array([np.average(labels, weights=1 / (distances + 1e-6)) for distances, labels in voters])


@mistake(
    "La moyenne des étiquettes est comparée à 0,5 : seules les classes 0 et 1 peuvent être prédites.",
    "Que répond votre fonction quand tous les voisins sont de la classe 2 ? Combien faut-il de totaux ?",
    view=untied,
)
def mean_against_half(Xtr, ytr, X, k):
    return (means(neighbours(Xtr, ytr, X, k)) > 0.5).astype(int)


@mistake(
    "La prédiction est la moyenne arrondie des étiquettes.",
    "Un voisin de la classe 0 et un voisin de la classe 2 peuvent-ils élire la classe 1 ?",
    view=untied,
)
def rounded_mean(Xtr, ytr, X, k):
    return means(neighbours(Xtr, ytr, X, k)).round()


@mistake(
    "Les voisins sont comptés au lieu d'être pesés.",
    "Un voisin à 1 m doit-il peser autant qu'un voisin à 4 m ? Relisez la formule du vote.",
    view=untied_counts,
)
def unweighted(Xtr, ytr, X, k):
    return vote(neighbours(Xtr, ytr, X, k), np.ones_like)


@mistake(
    "Les poids sont calculés avec le carré de la distance.",
    "Le carré suffit pour ranger les voisins. Suffit-il pour les peser ?",
    view=untied,
)
def no_square_root(Xtr, ytr, X, k):
    return vote(neighbours(Xtr, ytr, X, k), lambda distances: 1 / (distances**2 + 1e-6))


@mistake(
    "Les poids valent 1 / (1 + distance).",
    "Dans l'énoncé, quelle constante est ajoutée à la distance, et pourquoi est-elle si petite ?",
    view=untied,
)
def one_plus_distance(Xtr, ytr, X, k):
    return vote(neighbours(Xtr, ytr, X, k), lambda distances: 1 / (1 + distances))


@mistake(
    "Le poids d'un voisin est sa distance : les plus lointains pèsent le plus.",
    "Quel voisin doit avoir le plus d'influence sur le vote ?",
    view=untied,
)
def distance_as_weight(Xtr, ytr, X, k):
    return vote(neighbours(Xtr, ytr, X, k), lambda distances: distances + 1e-6)


@mistake(
    "La distance utilisée est la somme des écarts absolus (distance de Manhattan).",
    "Que trouvez-vous entre (0, 0) et (3, 4) ? Et Pythagore ?",
    view=untied,
)
def manhattan(Xtr, ytr, X, k):
    return vote(neighbours(Xtr, ytr, X, k, norm=1))


@mistake(
    "Le plus proche voisin est écarté du vote.",
    "Les lignes de X ne sont pas celles de Xtr. À quel rang commence votre sélection ?",
    view=untied,
)
def skips_nearest(Xtr, ytr, X, k):
    return vote(neighbours(Xtr, ytr, X, k, skip=1))


@mistake(
    "Un voisin de trop prend part au vote.",
    "Combien d'éléments contient votre sélection quand k vaut 3 ?",
    view=untied,
)
def one_too_many(Xtr, ytr, X, k):
    return reference.knn_predire(Xtr, ytr, X, min(k + 1, len(ytr)))


@mistake(
    "Tous les exemples votent, quel que soit k.",
    "À quel endroit votre fonction se sert-elle de k ?",
    view=untied,
)
def everyone_votes(Xtr, ytr, X, k):
    return reference.knn_predire(Xtr, ytr, X, len(ytr))


@mistake(
    "Un seul voisin décide : les poids d'une même classe ne s'additionnent pas.",
    "Deux voisins de la même classe comptent-ils tous les deux ? "
    "Attention : votes[indices] += poids ne cumule pas quand un indice se répète.",
    view=untied,
)
def nearest_decides(Xtr, ytr, X, k):
    return reference.knn_predire(Xtr, ytr, X, 1)


@mistake(
    "Chaque classe ne garde que le poids de son dernier voisin, au lieu de la somme.",
    "Que vaut votes après votes[[0, 0]] += [1, 2] ? Les poids sont-ils cumulés ou remplacés ?",
    view=untied,
)
def votes_overwritten(Xtr, ytr, X, k):
    predictions = []
    for distances, labels in neighbours(Xtr, ytr, X, k):
        votes = dict(zip(labels, 1 / (distances + 1e-6), strict=True))
        predictions.append(max(votes, key=votes.get))
    return np.array(predictions)


@mistake(
    "Les poids sont ceux des k premières lignes de Xtr, pas ceux des k voisins.",
    "Les distances et les étiquettes du vote sont-elles prises aux mêmes indices ?",
    view=untied,
)
def weights_misaligned(Xtr, ytr, X, k):
    first = np.linalg.norm(X[:, None] - Xtr[:k], axis=2)
    return vote(zip(first, [labels for _, labels in neighbours(Xtr, ytr, X, k)], strict=True))


@mistake(
    "La fonction renvoie le rang de la classe, pas son étiquette.",
    "Si les classes sont 3 et 7, que désigne le résultat de argmax ?",
    view=untied,
)
def class_index(Xtr, ytr, X, k):
    return np.searchsorted(np.unique(ytr), reference.knn_predire(Xtr, ytr, X, k))


@mistake(
    "La fonction renvoie le rang de la classe parmi celles des k voisins, pas son étiquette.",
    "Si tous les voisins sont de la classe 1, combien de totaux comparez-vous ? Que donne argmax ?",
    view=untied,
)
def index_among_neighbours(Xtr, ytr, X, k):
    return vote((d, np.unique(labels, return_inverse=True)[1]) for d, labels in neighbours(Xtr, ytr, X, k))


@mistake(
    "La plus grande étiquette des voisins l'emporte, quel que soit son poids.",
    "Votre maximum porte-t-il sur les classes, ou sur leurs totaux ?",
    view=untied,
)
def largest_label(Xtr, ytr, X, k):
    return [labels.max() for _, labels in neighbours(Xtr, ytr, X, k)]


@mistake(
    "Les colonnes sont standardisées, ce qui change les distances.",
    "C'est souvent une bonne idée, mais est-ce le travail de knn_predire ?",
    view=untied,
)
def standardises(Xtr, ytr, X, k):
    spread = Xtr.std(axis=0) + 1e-12
    return reference.knn_predire(Xtr / spread, ytr, X / spread, k)


def gives(answer, label, *arguments):
    return close(answer(*case(*arguments)), [label])


def raises(answer, error, *arguments):
    try:
        answer(*case(*arguments))
    except error:
        return True
    return False


def weighs_well(answer):
    return gives(answer, 0, [2, 4, 4.1, 9], [0, 1, 1, 1], [0], 3) and gives(
        answer, 1, [2, 3.9, 4, 9], [0, 1, 1, 0], [0], 3
    )


def fails_when_all_vote(answer):
    return weighs_well(answer) and raises(answer, (ValueError, IndexError), [1, 2, 4], [0, 1, 1], [0], 3)


@mistake(
    "La fonction échoue quand k est égal au nombre d'exemples.",
    "Quel est le dernier indice permis parmi n distances ? Regardez celui qui sert à choisir les voisins.",
    shows=fails_when_all_vote,
)
def partition_past_the_end(Xtr, ytr, X, k):
    np.argpartition(ytr, k)
    return reference.knn_predire(Xtr, ytr, X, k)


def lacks_epsilon(answer):
    """Without the constant, a row at 1e-7 outvotes two at 3e-7 and 4e-7."""
    return weighs_well(answer) and all(
        gives(answer, label, [1e-7, 3e-7, 4e-7, 9e-6], [label] + [1 - label] * 3, [0], 3) for label in (0, 1)
    )


@mistake(
    "La constante 1e-6 manque au dénominateur des poids, ou n'a pas cette valeur.",
    "Que devient le poids d'un voisin à une distance nulle, ou minuscule ?",
    shows=lacks_epsilon,
)
def no_epsilon(Xtr, ytr, X, k):
    return vote(neighbours(Xtr, ytr, X, k), lambda distances: 1 / np.maximum(distances, 1e-300))


def lets_ties_vote(answer):
    return (
        weighs_well(answer)
        and gives(answer, 1, [1, 2, 2, 2, 2], [0, 1, 1, 1, 1], [0], 2)
        and gives(answer, 0, [1, 2, 2, 2, 2], [1, 0, 0, 0, 0], [0], 2)
        and gives(answer, 0, [1, 2, 2.1, 2.2, 2.3], [0, 1, 1, 1, 1], [0], 2)
    )


@mistake(
    "Tous les exemples aussi proches que le k-ième votent : cela fait parfois plus de k voisins.",
    "Combien de voisins gardez-vous pour k = 2 quand les distances sont 1, 2, 2, 2 et 2 ?",
    shows=lets_ties_vote,
)
def all_ties_vote(Xtr, ytr, X, k):
    return vote((d[d <= d[k - 1]], labels[d <= d[k - 1]]) for d, labels in neighbours(Xtr, ytr, X, len(ytr)))


def cancels_far_from_zero(answer):
    """Right on gaps of a thousandth near zero and of one far from it, but not on both at once."""

    def is_right(offset, gap):
        points = offset + gap * np.arange(12)
        return close(answer(*case(points[::2], [0, 1] * 3, points[::2] + gap / 2, 1)), [0, 1] * 3)

    return is_right(0, 1e-3) and is_right(999_000, 1e-1) and not is_right(999_000, 1e-3)


@mistake(
    "Loin de zéro, les distances entre points proches perdent leur précision.",
    "Soustrayez-vous les coordonnées avant de les élever au carré, et sans les convertir ?",
    shows=cancels_far_from_zero,
)
def uncentred_expansion(Xtr, ytr, X, k):
    squares = (X**2).sum(axis=1)[:, None] - 2 * X @ Xtr.T + (Xtr**2).sum(axis=1)
    return vote((np.sqrt(np.maximum(np.sort(row)[:k], 0)), ytr[row.argsort()[:k]]) for row in squares)
