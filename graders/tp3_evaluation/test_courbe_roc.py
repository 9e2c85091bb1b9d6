import numpy as np

from bareme.checks import check, close, expect_unchanged, mistake, shrinks
from graders.tp3_evaluation import curves
from graders.tp3_evaluation.cases import (
    case,
    crowded,
    distinct,
    every_labelling,
    has_both_classes,
    mixed,
    over,
    scaled,
    tied,
)
from reference import tp3_evaluation as reference

NAMES = ("taux_fp", "taux_vp")


@shrinks(has_both_classes, y="n", scores="n")
def expect_points(answer, y, scores):
    curves.expect_curve(answer(y, scores), reference.courbe_roc(y, scores), NAMES)


@check(0.5)
@over(distinct)
def test_false_positive_rates(answer, cases):
    """Sur des scores tous différents, on retrouve les taux de faux positifs attendus."""
    curves.expect_outlines_once_sorted(answer, reference.courbe_roc, NAMES, cases, among=[0])


@check(0.5)
@over(distinct)
def test_true_positive_rates(answer, cases):
    """Sur des scores tous différents, on retrouve les taux de vrais positifs attendus."""
    curves.expect_outlines_once_sorted(answer, reference.courbe_roc, NAMES, cases, among=[1])


@check(0.25)
@over(tied)
def test_ties(answer, cases):
    """Des scores égaux passent en alerte ensemble."""
    curves.expect_outlines(answer, reference.courbe_roc, NAMES, cases)


@check(0.25)
@over(scaled)
def test_scales(answer, cases):
    """Les scores peuvent être négatifs, très grands ou très proches."""
    curves.expect_outlines(answer, reference.courbe_roc, NAMES, cases)


@check(0.25)
@over(distinct, tied, every_labelling, scaled, mixed, crowded)
def test_exact(answer, cases):
    """Le résultat est (taux_fp, taux_vp) : (0, 0), puis un point par score distinct, en descendant."""
    for y, scores in cases:
        expect_points(answer, y, scores)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def rates(y, alerts):
    return [[np.mean(alert[y == label]) for alert in alerts] for label in (0, 1)]


def starts_too_low(answer):
    return curves.is_right(answer, reference.courbe_roc, [1, 0], [0.8, 0.2]) and any(
        close(answer(*case([1, 0], [top, -9])), [[0, 0, 1], [1, 1, 1]]) for top in (1e6, 0, -1)
    )


@mistake("Le point (0, 0) manque.", "Quel point obtient-on avec un seuil plus haut que tous les scores ?")
def no_origin(y, scores):
    return np.array(reference.courbe_roc(y, scores))[:, 1:]


@mistake(
    "Il y a un point par ligne, au lieu d'un point par score distinct.",
    "Combien de seuils différents deux scores égaux offrent-ils ?",
    view=curves.length_if_tied,
)
def one_point_per_row(y, scores):
    return reference.courbe_roc(y, np.argsort(np.argsort(scores)).astype(float))


@mistake("Le point (1, 1) figure deux fois.", "Quel point le plus bas score donne-t-il déjà ?")
def extra_corner(y, scores):
    return [np.append(part, 1) for part in reference.courbe_roc(y, scores)]


@mistake("Les deux taux sont échangés.", "Laquelle des deux suites doit venir en premier ?")
def swapped(y, scores):
    return reference.courbe_roc(y, scores)[::-1]


@mistake(
    "Les scores sont triés, mais pas leurs étiquettes.",
    "Après le tri, y[i] est-il encore l'étiquette de scores[i] ?",
)
def labels_left_behind(y, scores):
    return reference.courbe_roc(y, -np.sort(-scores))


@mistake(
    "L'alerte est déclenchée par score > t, au lieu de score >= t.",
    "Votre courbe atteint-elle le point (1, 1) ?",
)
def strict_comparison(y, scores):
    return rates(y, [scores > t for t in [np.inf, *np.unique(scores)[::-1]]])


@mistake(
    "Les seuils vont du plus bas score au plus haut.",
    "Dans quel sens np.unique et np.sort trient-ils ?",
)
def ascending(y, scores):
    return rates(y, [scores >= t for t in [np.inf, *np.unique(scores)]])


@mistake(
    "Les faux positifs sont divisés par le nombre total de lignes.",
    "Que doit valoir le taux de faux positifs quand tout est en alerte ?",
)
def over_all_rows(y, scores):
    fp_rates, tp_rates = reference.courbe_roc(y, scores)
    return np.mean(y == 0) * np.array(fp_rates), tp_rates


@mistake(
    "Les faux positifs sont divisés par le nombre de pannes.",
    "Parmi quelles lignes une fausse alerte peut-elle survenir ?",
)
def over_failures(y, scores):
    fp_rates, tp_rates = reference.courbe_roc(y, scores)
    return np.sum(y == 0) / np.sum(y) * np.array(fp_rates), tp_rates


@mistake(
    "Le seuil de votre premier point ne dépasse pas toujours tous les scores.",
    "Que donne-t-il si le plus haut score est très grand, nul ou négatif ?",
    shows=starts_too_low,
)
def assumes_probabilities(y, scores):
    return rates(y, [scores >= t for t in [2, *np.unique(scores)[::-1]]])


@mistake(
    "Les seuils viennent d'une grille, et non des scores.",
    "À quels seuils les alertes changent-elles vraiment ?",
    shows=curves.uses_a_grid,
)
def fixed_grid(y, scores):
    return rates(y, [scores >= t for t in np.linspace(1, 0, 21)])


@mistake(
    "Des scores proches, mais distincts, sont confondus.",
    "Arrondissez-vous les scores, ou les comparez-vous avec une tolérance ?",
    shows=lambda answer: curves.merges_close_scores(answer, reference.courbe_roc),
)
def rounded(y, scores):
    return reference.courbe_roc(y, np.round(scores, 6))
