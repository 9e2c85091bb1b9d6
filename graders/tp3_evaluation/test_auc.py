import numpy as np

from bareme.checks import as_array, cases, check, close, expect, mistake, unchanged
from graders.tp3_evaluation import cases as data
from reference import tp3_evaluation as reference


@check(0.4)
@cases(([1, 0], [0.8, 0.3], 1.0), ([1, 0, 1, 0], [0.9, 0.7, 0.5, 0.2], 0.75))
def test_good_detector(answer, y, scores, area):
    """Un détecteur parfait a une AUC de 1, et chaque paire mal ordonnée la fait baisser."""
    expect(answer(*data.scored(y, scores)), area)


@check(0.5)
@cases(*data.DISTINCT, draw=data.distinct, count=5)
def test_pairs(answer, y, scores):
    """L’AUC est la part des paires (panne, moteur sain) bien ordonnées."""
    expect(answer(y, scores), reference.auc(y, scores))


@check(0.5)
@cases(*data.TIED, draw=data.tied, count=5)
def test_ties(answer, y, scores):
    """Une égalité compte pour moitié."""
    expect(answer(y, scores), reference.auc(y, scores))


any_scores = cases(*data.ANY_SCALE, draw=data.any_scale, count=4)


@check(0.1, supporting=True)
@any_scores
def test_range(answer, y, scores):
    """L’AUC est comprise entre 0 et 1."""
    area = as_array(answer(y, scores), ())
    assert -1e-6 <= area <= 1 + 1e-6, f"Votre AUC vaut {area:g}."


@check(0.25, supporting=True)
@any_scores
def test_only_order_counts(answer, y, scores):
    """Une fonction strictement croissante, appliquée aux scores, ne change pas l’AUC."""
    ranks = np.unique_inverse(scores).inverse_indices
    on_ranks = as_array(answer(y, (ranks + 1) / 20), ())
    assert close(answer(y, scores), on_ranks), f"Sur d’autres scores, dans le même ordre, c’est {on_ranks:g}."


@check(0.15, supporting=True)
@any_scores
def test_negation(answer, y, scores):
    """Changer le signe des scores donne 1 − auc."""
    opposite = as_array(answer(y, -scores), ())
    assert close(answer(y, scores), 1 - opposite), f"Avec les scores opposés, votre AUC vaut {opposite:g}."


test_arguments = unchanged(0.1)


@mistake(
    "np.trapz n’existe plus dans NumPy.", "Cette fonction s’appelle maintenant np.trapezoid.", keeps=0.75
)
def np_trapz(y, scores):
    fp_rates, tp_rates = reference.courbe_roc(y, scores)
    return np.trapz(tp_rates, fp_rates)


@mistake("Une égalité ne compte pas.", "Que vaut l’AUC si tous les scores sont égaux ?", keeps=0.7)
def ties_count_zero(y, scores):
    return np.mean(scores[y == 1, None] > scores[y == 0])


@mistake("Une égalité compte en entier.", "Que vaut l’AUC si tous les scores sont égaux ?", keeps=0.7)
def ties_count_one(y, scores):
    return np.mean(scores[y == 1, None] >= scores[y == 0])


@mistake("C’est l’aire au-dessus de la courbe.", "Que vaut l’AUC d’un détecteur parfait ?", keeps=0.55)
def complement(y, scores):
    return 1 - reference.auc(y, scores)


@mistake(
    "Des scores proches sont confondus, comme sur une grille de seuils.",
    "À quels seuils les alertes changent-elles vraiment ?",
    shows=lambda answer: close([answer(*data.DISTINCT[1]), answer(*data.ANY_SCALE[2])], [0.5, 0.875]),
    keeps=0.5,
)
def fixed_grid(y, scores):
    return reference.auc(y, np.digitize(scores, np.linspace(0, 1, 101)))
