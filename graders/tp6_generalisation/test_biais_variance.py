import numpy as np
from hypothesis import strategies as st
from numpy.polynomial.polynomial import polyval

from bareme.checks import cases, check, expect, mistake, unchanged
from graders.common import floats, measures, seeds
from graders.tp6_generalisation.cases import curve, degrees, expect_part, penalties
from reference import tp6_generalisation as reference

NAMES = "biais2", "variance", "erreur"
FIRST, SECOND, LONGER = floats([0, 1], [1, 3]), floats([0, 1], [3, 9]), floats([0, 1, 2], [0, 1, 8])
# jeux, x_test, f_test, sigma, degre
BY_HAND = [FIRST, SECOND], *floats([0, 1], [4, 3], 3.0, 1)
ONE_SET = [FIRST], *floats([2], [4], 0.0, 1)
UNEQUAL_SETS = [FIRST, LONGER, FIRST], *floats([2], [4], 0.5, 1)


@st.composite
def studies(draw):
    degree, rng = draw(degrees), np.random.default_rng(draw(seeds))
    sets = [curve(rng, degree + 3) for _ in range(draw(st.integers(2, 4)))]
    x_test, f_test = measures(rng, 2, draw(st.integers(2, 5))) / 2
    return sets, x_test, f_test, draw(st.sampled_from([0.5, 2.0])), degree


on_studies = cases(BY_HAND, draw=studies(), count=5)


@check(1.25)
@on_studies
def test_bias(answer, study):
    """biais2 est l’erreur quadratique moyenne du polynôme moyen, face à la vraie loi."""
    expect_part(answer(*study), reference.biais_variance(*study), NAMES, "biais2")


@check(1)
@on_studies
def test_variance(answer, study):
    """La variance mesure le désaccord des polynômes en chaque point de test, en divisant par R."""
    expect_part(answer(*study), reference.biais_variance(*study), NAMES, "variance")


@check(0.75)
@on_studies
def test_error(answer, study):
    """L’erreur vaut biais² + variance + sigma²."""
    expect_part(answer(*study), reference.biais_variance(*study), NAMES, "erreur")


@check(0.5)
@cases((BY_HAND, 1.0), draw=st.tuples(studies(), penalties), count=2)
def test_penalty(answer, study, lam):
    """lam sert aux ajustements, et n’entre dans aucun des trois résultats."""
    expect(answer(*study, lam=lam), reference.biais_variance(*study, lam))


@check(0.25)
@cases(ONE_SET, UNEQUAL_SETS)
def test_any_sets(answer, study):
    """Il peut n’y avoir qu’un jeu ; sinon, chacun compte autant, quelle que soit sa taille."""
    expect(answer(*study), reference.biais_variance(*study))


test_arguments = unchanged(0.25)


@mistake(
    "biais2 est l’erreur moyenne des modèles, et non l’erreur du modèle moyen.",
    "Deux modèles se trompent de +1 et de −1 : que vaut le biais ?",
    view=lambda result, *_, **__: result[:2],
    keeps=0.5,
)
def bias_of_each_model(jeux, x_test, f_test, sigma, degre, lam=0.0):
    bias, variance, error = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    return bias + variance, variance, error + variance


@mistake(
    "La variance mélange les prédictions de tous les points de test.",
    "En chaque point, autour de quelle moyenne mesure-t-on la dispersion ?",
    view=lambda result, *_, **__: result[:2],
    keeps=0.55,
)
def pooled_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    bias, _, _ = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    variance = np.var([polyval(x_test, reference.ajuster(x, y, degre, lam)) for x, y in jeux])
    return bias, variance, bias + variance + sigma**2


@mistake("L’erreur ne contient pas le bruit.", "Quelle erreur ferait un modèle parfait ?", keeps=0.75)
def no_noise(jeux, x_test, f_test, sigma, degre, lam=0.0):
    return reference.biais_variance(jeux, x_test, f_test, 0.0, degre, lam)


@mistake(
    "Les coefficients sont lus à l’envers au moment de prédire.",
    "np.polyval attend d’abord le plus haut degré. Dans quel ordre ajuster les renvoie-t-elle ?",
    keeps=0.6,
)
def reversed_coefficients(jeux, x_test, f_test, sigma, degre, lam=0.0):
    predictions = np.array([np.polyval(reference.ajuster(x, y, degre, lam), x_test) for x, y in jeux])
    bias, variance = np.mean((predictions.mean(axis=0) - f_test) ** 2), predictions.var(axis=0).mean()
    return bias, variance, bias + variance + sigma**2
