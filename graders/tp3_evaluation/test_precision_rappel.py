import numpy as np

from bareme.checks import as_array, cases, check, expect, mistake, unchanged, unpack
from graders.tp3_evaluation import cases as data
from graders.tp3_evaluation.cases import expect_curve, lengths_if_tied, row_by_row
from reference import tp3_evaluation as reference


def expect_points(answer, y, scores):
    expect_curve(answer(y, scores), reference.precision_rappel(y, scores), "precisions", "rappels")


@check(1)
@cases(*data.DISTINCT[:2])
def test_first_point(answer, y, scores):
    """Le premier point est celui du plus haut score."""
    first = [as_array(part, (None,))[:1] for part in unpack(answer(y, scores), "precisions", "rappels")]
    expect(first, [part[:1] for part in reference.precision_rappel(y, scores)], "le premier point")


@check(1)
@cases(*data.DISTINCT, draw=data.distinct, count=5)
def test_points(answer, y, scores):
    """Chaque score, du plus haut au plus bas, donne la précision et le rappel obtenus à ce seuil."""
    expect_points(answer, y, scores)


@check(0.75)
@cases(*data.TIED, draw=data.tied, count=5)
def test_ties(answer, y, scores):
    """Des scores égaux passent en alerte ensemble, et ne donnent qu’un point."""
    expect_points(answer, y, scores)


@check(0.5)
@cases(*data.ANY_SCALE, data.scored([1], [0.5]), data.scored([1, 1], [1, 2]), draw=data.any_scale, count=4)
def test_any_scores(answer, y, scores):
    """Les scores peuvent être négatifs, grands ou proches, et y ne contenir que des pannes."""
    expect_points(answer, y, scores)


test_arguments = unchanged(0.25)


@mistake(
    "Il y a un point par ligne, même quand des scores sont égaux.",
    "Un seuil peut-il mettre en alerte un seul de deux moteurs qui ont le même score ?",
    view=lengths_if_tied,
    keeps=0.65,
)
def one_point_per_row(y, scores):
    fp, tp = row_by_row(y, scores)
    return tp / (tp + fp), tp / tp[-1]


@mistake("Les seuils vont du plus bas au plus haut.", "Dans quel ordre np.unique trie-t-il ?", keeps=0.7)
def ascending(y, scores):
    return np.flip(reference.precision_rappel(y, scores), axis=1)


@mistake(
    "Les seuils viennent d’une grille, et non des scores.",
    "À quels seuils les alertes changent-elles vraiment ?",
    shows=lambda answer: len({len(answer(*case)[0]) for case in data.DISTINCT} - {*range(9)}) == 1,
    keeps=0.35,
)
def fixed_grid(y, scores):
    points = [reference.metriques(y, scores >= t) for t in np.linspace(1, 0, 11)]
    return [point["precision"] for point in points], [point["rappel"] for point in points]


@mistake(
    "Un point de rappel nul est ajouté à la courbe.",
    "Combien de points l’énoncé demande-t-il pour trois scores distincts ?",
    view=lambda curve, y, scores: [curve[0][1:], curve[1]],
    keeps=0.75,
)
def added_end_point(y, scores):
    precisions, recalls = reference.precision_rappel(y, scores)
    return [1, *precisions], [0, *recalls]


@mistake("Les deux suites sont échangées.", "Laquelle l’énoncé demande-t-il en premier ?", keeps=0.7)
def swapped_outputs(y, scores):
    return reference.precision_rappel(y, scores)[::-1]
