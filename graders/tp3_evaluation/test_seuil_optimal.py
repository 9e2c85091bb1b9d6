import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, mistake, unchanged
from graders.tp3_evaluation import cases as data
from reference import tp3_evaluation as reference

prices = st.sampled_from([1.0, 10.0, 0.3, 2.5])


def priced(detections):
    return st.builds(lambda pair, *costs: (*pair, *costs), detections, prices, prices)


def cost(t, y, scores, cout_fn, cout_fp):
    alerts = scores >= t
    return float(cout_fn * np.sum(~alerts & (y == 1)) + cout_fp * np.sum(alerts & (y == 0)))


def expect_cheapest(answer, y, scores, *costs):
    case = *data.scored(y, scores), *costs
    paid, best = cost(as_array(answer(*case), (), "le seuil"), *case), reference.seuil_optimal(*case)
    least = cost(best, *case)
    assert paid < least + 1e-6, f"Votre seuil coûte {paid:g}, alors que le seuil {best:g} coûte {least:g}."


@check(1)
@cases(([0, 1], [0.2, 0.4]), ([1, 0, 0, 1], [0.9, 0.7, 0.1, 0.8]))
def test_separable(answer, y, scores):
    """Quand un seuil sépare les deux classes, c’est lui qui est choisi."""
    expect_cheapest(answer, y, scores, 1.0, 1.0)


@check(1)
@cases(
    ([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 10.0, 1.0),
    ([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 1.0, 10.0),
    ([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 1.5, 1),
    ([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 1, 1.5),
    ([1, 1, 1, 0], [0.1, 0.4, 0.6, 0.9], 0.5, 1),
    ([1, 0, 0, 0], [0.1, 0.4, 0.6, 0.9], 1, 0.5),
    ([0, 0, 0, 0, 1, 0, 0, 1], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8], 1.0, 1.0),
    ([0, 1, 1, 0, 1, 0, 0, 1, 1, 1], np.arange(10) / 10, 1.0, 1.2),
    ([0, 1, 1, 1, 0, 0, 1, 0, 1], np.arange(9) / 10, 1.2, 1.0),
)
def test_costs(answer, y, scores, cout_fn, cout_fp):
    """Le seuil minimise cout_fn × FN + cout_fp × FP."""
    expect_cheapest(answer, y, scores, cout_fn, cout_fp)


@check(0.8)
@cases(
    ([1, 0, 0], [0.1, 0.5, 0.9], 1.0, 10.0),
    ([1, 0, 1], [0.1, 0.5, 0.9], 10.0, 1.0),
    ([0], [0.5], 1.0, 1.0),
    ([0, 0], [-2, -1], 1.0, 1.0),
    ([0, 0], [3, 250], 1.0, 1.0),
    ([1, 1], [-2, -1], 1.0, 1.0),
)
def test_never_or_always(answer, y, scores, cout_fn, cout_fp):
    """Le moins cher peut être de ne jamais alerter, ou d’alerter toujours."""
    expect_cheapest(answer, y, scores, cout_fn, cout_fp)


@check(1)
@cases(
    ([0, 0, 1, 0, 1], [0.1, 0.5, 0.5, 0.5, 0.9], 1.0, 1.0),
    ([0, 1, 0, 0, 1], [0.1, 0.5, 0.5, 0.5, 0.9], 1.0, 1.0),
    ([0, 0, 0, 1, 1], [0.1, 0.5, 0.5, 0.5, 0.9], 1.0, 1.0),
    ([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 1.0, 1.0),
    ([0, 1], [0.5, 0.5], 1.0, 2.0),
    ([1, 0], [0.5, 0.5], 1.0, 2.0),
    (*data.ANY_SCALE[2], 1.0, 1.0),
    ([0] * 4 + [1] * 136, np.arange(140), 1.0, 1.0),  # No percentile falls between the classes.
    draw=priced(data.tied | data.any_scale),
    count=12,
)
def test_any_scores(answer, y, scores, cout_fn, cout_fp):
    """Le minimum est atteint quels que soient les scores : égaux, proches, négatifs ou grands."""
    expect_cheapest(answer, y, scores, cout_fn, cout_fp)


test_arguments = unchanged(0.2)


@mistake(
    "Ne jamais alerter ne fait pas partie des seuils essayés.",
    "Le plus haut de vos seuils déclenche-t-il encore une alerte ?",
    view=cost,
    keeps=0.75,
)
def scores_only(y, scores, cout_fn, cout_fp):
    return min(scores, key=lambda t: cost(t, y, scores, cout_fn, cout_fp))


@mistake(
    "Les deux coûts sont échangés.",
    "Une panne manquée est-elle un faux négatif ou un faux positif ?",
    view=lambda t, y, scores, cout_fn, cout_fp: cost(t, y, scores, cout_fp, cout_fn),
    keeps=0.6,
)
def costs_swapped(y, scores, cout_fn, cout_fp):
    return reference.seuil_optimal(y, scores, cout_fp, cout_fn)


@mistake(
    "Les seuils essayés restent entre 0 et 1, quels que soient les scores.",
    "Un score n’est pas une probabilité. À quels seuils le coût change-t-il vraiment ?",
    shows=lambda answer: (
        0.2 < answer(*data.scored([0, 1], [0.2, 0.4]), 1.0, 1.0) <= 0.4
        and all(0 <= answer(*data.scored([0, 1], [s, s + 1]), 1.0, 1.0) <= 1.1 for s in (-9, 9))
    ),
    keeps=0.45,
)
def fixed_grid(y, scores, cout_fn, cout_fp):
    return min(np.linspace(0, 1, 101), key=lambda t: cost(t, y, scores, cout_fn, cout_fp))


@mistake(
    "Le coût est calculé avec score > t, au lieu de score >= t.",
    "Une ligne dont le score est égal à votre seuil est-elle en alerte ?",
    shows=lambda answer: all(answer(*data.scored([0, 0, 1], [0, s, 9]), 1.0, 1.0) == s for s in (0.37, 4.2)),
    keeps=0.65,
)
def strict_comparison(y, scores, cout_fn, cout_fp):
    return min([-np.inf, *scores], key=lambda t: cost(t + 1e-9, y, scores, cout_fn, cout_fp))


def per_class(y, scores, cout_fn, cout_fp):
    return y, scores, cout_fn / max(1, np.sum(y == 1)), cout_fp / max(1, np.sum(y == 0))


@mistake(
    "Les coûts multiplient des taux d’erreur, au lieu de nombres d’erreurs.",
    "Le prix d’une panne manquée dépend-il du nombre total de pannes ?",
    view=lambda t, *case: cost(t, *per_class(*case)),
    keeps=0.55,
)
def rates_not_counts(y, scores, cout_fn, cout_fp):
    return reference.seuil_optimal(*per_class(y, scores, cout_fn, cout_fp))


@mistake("C’est le coût minimal qui est renvoyé.", "Quel seuil atteint ce coût ?", keeps=0.6)
def returns_cost(y, scores, cout_fn, cout_fp):
    return cost(reference.seuil_optimal(y, scores, cout_fn, cout_fp), y, scores, cout_fn, cout_fp)


@mistake(
    "Le seuil vient d’une formule qui ne regarde pas les données.",
    "Cette formule suppose des probabilités bien calibrées. Est-ce le cas de ces scores ?",
    keeps=0.25,
)
def bayes_formula(y, scores, cout_fn, cout_fp):
    return cout_fp / (cout_fn + cout_fp)
