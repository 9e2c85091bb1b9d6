import numpy as np

from bareme.checks import cases, check, mistake, unchanged
from graders.tp3_evaluation import cases as data
from graders.tp3_evaluation.cases import expect_curve, lengths_if_tied, row_by_row
from reference import tp3_evaluation as reference


def expect_points(answer, y, scores):
    expect_curve(answer(y, scores), reference.courbe_roc(y, scores), "taux_fp", "taux_vp")


@check(1)
@cases(*data.DISTINCT, draw=data.distinct, count=5)
def test_points(answer, y, scores):
    """Après (0, 0), chaque score, du plus haut au plus bas, donne les deux taux obtenus à ce seuil."""
    expect_points(answer, y, scores)


@check(0.5)
@cases(*data.TIED, draw=data.tied, count=5)
def test_ties(answer, y, scores):
    """Des scores égaux passent en alerte ensemble, et ne donnent qu’un point."""
    expect_points(answer, y, scores)


@check(0.4)
@cases(*data.ANY_SCALE, draw=data.any_scale, count=4)
def test_any_scores(answer, y, scores):
    """Les scores peuvent être négatifs, dépasser 1 ou être proches."""
    expect_points(answer, y, scores)


test_arguments = unchanged(0.1)


@mistake("Le point (0, 0) manque.", "Que valent les deux taux quand on n’alerte jamais ?", keeps=0.75)
def no_origin(y, scores):
    return np.array(reference.courbe_roc(y, scores))[:, 1:]


@mistake(
    "Il y a un point par ligne, même quand des scores sont égaux.",
    "Un seuil peut-il mettre en alerte un seul de deux moteurs qui ont le même score ?",
    view=lengths_if_tied,
    keeps=0.65,
)
def one_point_per_row(y, scores):
    return [np.append(0, count / count[-1]) for count in row_by_row(y, scores)]


@mistake("Le point (1, 1) est ajouté une seconde fois.", "Quel point donne le plus bas score ?", keeps=0.75)
def extra_corner(y, scores):
    return [np.append(rates, 1) for rates in reference.courbe_roc(y, scores)]


@mistake("Les faux positifs sont divisés par n.", "Parmi quels moteurs les compte-t-on ?", keeps=0.55)
def fp_over_all_rows(y, scores):
    fp_rates, tp_rates = reference.courbe_roc(y, scores)
    return np.multiply(fp_rates, np.mean(y == 0)), tp_rates
