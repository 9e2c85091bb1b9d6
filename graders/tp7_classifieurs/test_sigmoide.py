import numpy as np

from bareme.checks import as_array, cases, check, close, expect, mistake, unchanged
from graders.common import floats, tables
from reference import tp7_classifieurs as reference

scores = tables(columns=(1, 1)).map(lambda drawn: drawn[0].ravel())


@check(0.6)
@cases(*floats([0], [1, -2, 3]), draw=scores, count=5)
def test_values(answer, z):
    """Chaque score z donne la probabilité 1 / (1 + exp(−z))."""
    expect(answer(z), reference.sigmoide(z))


@check(0.3)
@cases(*floats([-1000, 1000], [1000, 1], [-15, -11, 11, 15], [-10_000, 1, 10_000]))
def test_large_scores(answer, z):
    """Les grands scores donnent des probabilités justes, de 0 à 1, et jamais NaN."""
    p = as_array(answer(z), z.shape)
    expect(p, reference.sigmoide(z))
    assert ((p >= 0) & (p <= 1)).all(), "Une probabilité doit rester entre 0 et 1."


@check(0.45)
@cases(*floats([-30, -720]))
def test_tiny_probabilities(answer, z):
    """Les probabilités minuscules gardent leurs chiffres, même à z = −720 où exp(−z) déborde."""
    expect(answer(z), reference.sigmoide(z), atol=0)


test_arguments = unchanged(0.15)


def digits(result, z):
    """Down to −720, the logarithm tells a tiny probability from 0."""
    return np.log(np.maximum(result, 1e-320))[z >= -720]


@mistake(
    "L’exponentielle déborde pour les scores très négatifs.",
    "Que vaut np.exp(720) ? Laquelle des deux écritures de l’énoncé convient aux scores négatifs ?",
    view=digits,
    keeps=0.55,
)
def textbook_formula(z):
    return 1 / (1 + np.exp(-z))


def flattens(answer):
    ordinary, low, lower = answer(np.array([-1.0, -710.0, -715.0]))
    return close(ordinary, reference.sigmoide(-1)) and 0 < low == lower


@mistake(
    "Tous les scores très négatifs reçoivent la même probabilité.",
    "Borner z efface leurs différences. Quelle écriture de l’énoncé s’en passe quand z est négatif ?",
    shows=flattens,
)
def clipped(z):
    return reference.sigmoide(np.clip(z, -500, 500))


@mistake("Les grands scores donnent NaN.", "Que vaut inf / inf ? Quelle écriture l’évite ?", keeps=0.5)
def infinity_over_infinity(z):
    return np.exp(z) / (1 + np.exp(z))


@mistake("Un if porte sur le tableau entier.", "Pour z = [1, −1], z >= 0 est-il vrai ou faux ?", keeps=0.4)
def if_on_an_array(z):
    return 1 / (1 + np.exp(-z)) if z >= 0 else np.exp(z) / (1 + np.exp(z))
