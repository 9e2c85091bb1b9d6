import numpy as np

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake, passes, shrinks
from graders.tp3_evaluation.cases import (
    case,
    crowded,
    distinct,
    every_labelling,
    has_both_classes,
    labels,
    mixed,
    over,
    scaled,
    tied,
)
from reference import tp3_evaluation as reference


@shrinks(has_both_classes, y="n", scores="n")
def expect_area(answer, y, scores):
    expect(answer(y, scores), reference.auc(y, scores), "l'AUC")


def expect_areas(answer, cases):
    """Forgives rounding, a factor, the wrong side and the wrong sign: `test_exact` marks those."""
    for y, scores in cases:
        found, area = answer(y, scores), reference.auc(y, scores)
        if not any(
            close(found, value, rtol=1e-3, atol=0.006, squeeze=True)
            for value in (area, 1 - area, -area, 2 * area, area / 2, 100 * area)
        ):
            expect(found, area, "l'AUC")


@check(0.875)
@over(distinct)
def test_area(answer, cases):
    """Sur des scores tous différents, l'aire est délimitée par la courbe ROC."""
    if not passes(expect_areas, answer, cases):
        # On a long curve, one step lost at an end costs next to nothing.
        scores = np.linspace(0, 1, 200)
        long = [(labels(np.random.default_rng(0), sign * scores), scores) for sign in (1, -1)]
        if not all(close(answer(*rows), reference.auc(*rows), atol=0.02) for rows in long):
            expect_areas(answer, cases)


@check(0.25)
@over(tied)
def test_ties(answer, cases):
    """Une égalité compte pour moitié."""
    expect_areas(answer, cases)


@check(0.25)
@over(scaled)
def test_scales(answer, cases):
    """Les scores peuvent être négatifs, très grands ou très proches."""
    expect_areas(answer, cases)


@check(0.25)
@over(distinct, tied, every_labelling, scaled, mixed, crowded)
def test_exact(answer, cases):
    """L'AUC est exactement la part des paires bien ordonnées, de deux lignes à plus de mille."""
    for y, scores in cases:
        expect_area(answer, y, scores)


@check(0.125, supporting=True)
@over(distinct)
def test_properties(answer, cases):
    """L'AUC reste dans [0, 1], ne dépend que de l'ordre des scores, et devient 1 − AUC s'il s'inverse."""
    for y, scores in cases:
        area = float(as_array(answer(y, scores), (), "l'AUC", squeeze=True))
        assert -1e-6 <= area <= 1 + 1e-6, "Votre AUC sort de [0, 1]."
        expect(answer(y, np.exp(scores).round(3)), area, "les mêmes scores passés à np.exp", squeeze=True)
        expect(answer(y, -scores), 1 - area, "les scores changés de signe", atol=2e-6, squeeze=True)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def gaps(y, scores):
    return scores[y == 1, None] - scores[y == 0]


def areas(answer, y, *scores):
    return [answer(*case(y, values)) for values in scores]


def calls_trapz(answer):
    try:
        answer(*case([1, 0], [0.8, 0.2]))
    except (AttributeError, ImportError) as error:
        return "trapz" in str(error)
    return False


def merges_close_scores(answer):
    found = areas(answer, [1, 0, 0, 1], [0.65, 0.35, 0.05, 0.95], [0.51234 + 1e-9, 0.51234, 0.05, 0.95])
    # In both orders: noise added to break ties can cancel the gap in one of them.
    found += areas(answer, [0, 1, 0, 1], [0.51234, 0.51234 + 1e-9, 0.05, 0.95])
    return close(found, [1, 0.875, 0.875])


def orders_ties(answer):
    """Right without ties; with them, one of the two rows wins."""
    if not close(areas(answer, [1, 0, 1, 0], [0.9, 0.7, 0.5, 0.2]), [0.75]):
        return False
    return close(sorted(answer(*case(y, [0.5, 0.5])) for y in ([1, 0], [0, 1])), [0, 1])


@mistake(
    "np.trapz n'existe plus depuis NumPy 2.4.",
    "Sous quel nom NumPy propose-t-il aujourd'hui la méthode des trapèzes ?",
    shows=calls_trapz,
)
def trapz(y, scores):
    return np.trapz(*reference.courbe_roc(y, scores)[::-1])


@mistake(
    "Deux scores proches sont pris pour une égalité, comme avec une grille de seuils ou un arrondi.",
    "Que devient votre courbe quand deux scores distincts tombent entre les deux mêmes seuils ?",
    shows=merges_close_scores,
)
def fixed_grid(y, scores):
    return reference.auc(y, np.digitize(scores, np.linspace(0, 1, 101)).astype(float))


@mistake(
    "Une égalité compte pour 0.",
    "Quelle forme a la courbe ROC quand une panne et un moteur sain ont le même score ?",
)
def ties_lose(y, scores):
    return np.mean(gaps(y, scores) > 0)


@mistake(
    "Une égalité compte pour 1.",
    "Quelle forme a la courbe ROC quand une panne et un moteur sain ont le même score ?",
)
def ties_win(y, scores):
    return np.mean(gaps(y, scores) >= 0)


@mistake(
    "Les égalités sont départagées par l'ordre des lignes.",
    "Deux scores égaux devraient-ils recevoir des rangs différents ?",
    shows=orders_ties,
)
def ranks_ignore_ties(y, scores):
    return reference.auc(y, np.argsort(np.argsort(scores, kind="stable")).astype(float))


@mistake(
    "Vous obtenez 1 − AUC : l'aire au-dessus de la courbe.",
    "Quel taux va en abscisse ? Dans une paire bien ordonnée, qui a le plus haut score ?",
)
def other_side(y, scores):
    return 1 - reference.auc(y, scores)


@mistake(
    "L'aire est deux fois trop grande.", "Quelle est l'aire d'un trapèze de bases 1 et 1, et de hauteur 1 ?"
)
def doubled(y, scores):
    return 2 * reference.auc(y, scores)


@mistake("L'aire est négative.", "Dans quel sens parcourez-vous les abscisses ?")
def backwards(y, scores):
    return -reference.auc(y, scores)


@mistake(
    "Votre AUC ne descend jamais sous 0,5.",
    "Que vaut l'AUC d'un détecteur qui donne aux pannes les plus bas scores ?",
)
def folded(y, scores):
    return max(reference.auc(y, scores), reference.auc(y, -scores))
