import numpy as np
import pytest
from hypothesis import given, settings
from numpy.polynomial.polynomial import polyval

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake, unpack
from graders.tp6_generalisation.cases import REGIMES, SEEDS, curve, expect_somewhere, floats
from reference import tp6_generalisation as reference

NAMES = ("biais2", "variance", "erreur")


def case(sets, *others):
    """Return (jeux, x_test, f_test, sigma, degre), then lam if there is one."""
    return [floats(x, y) for x, y in sets], *floats(*others)


LINES = [([0, 1], [1, 3]), ([0, 1], [3, 9])]
EASY = [
    case([([0], [1]), ([0], [5])], [0, 1], [6, 6], 0.5, 0),
    case(LINES, [0, 1], [4, 3], 3.0, 1),
    case([*LINES, ([0, 2], [-1, 5])], [0, 2], [3, 4], 2.0, 1),
]
OTHERS = [
    case(LINES, [0, 1], [4, 3], 3.0, 1, 0.25),
    case(LINES[:1], [0, 1], [4, 3], 1.0, 1),
    case(LINES, [0, 1], [2, 6], 0.0, 1),
    case([LINES[0], *LINES], [2, 2, 0], [1, 1, 5], 1.0, 1),
    case([([0], [1]), ([0, 1, 2], [3, 3, 9])], [0, 1], [1, 2], 1.0, 0),
    case([([0], [1]), ([0], [5])], [0], [6], 0.5, 0),
    case(LINES, [1000], [2], 1.0, 1),
    case(LINES, [1e6], [2], 1.0, 1),
    # Sets that look alike: the same ends, the same targets, the same x in another order.
    case([([0, 1, 3], [1, 2, 6]), ([0, 2, 3], [1, 2, 6]), ([3, 1, 0], [1, 2, 6])], [0, 1], [1, 2], 1.0, 1),
    case([([0, 0.001], [1, 3]), ([0, 0.001], [3, 9])], [0, 0.001], [4, 3], 1.0, 1),
]


def decompose(answer, args):
    return answer(*args[:5], lam=args[5]) if len(args) == 6 else answer(*args)


@check(1)
@pytest.mark.parametrize("args", EASY)
def test_bias_idea(answer, args):
    """Le biais mesure l’écart entre la prédiction moyenne et la vraie loi."""
    bias = reference.biais_variance(*args)[0]
    forms = [bias, bias**0.5, bias * len(args[1]), reversed_coefficients(*args)[0]]
    expect_somewhere(answer(*args), NAMES, 0, forms)


@check(1)
@pytest.mark.parametrize("args", EASY)
def test_variance_idea(answer, args):
    """La variance mesure la dispersion des prédictions d’un jeu à l’autre."""
    variance, sets = reference.biais_variance(*args)[1], len(args[0])
    forms = [variance, variance * sets / (sets - 1), variance**0.5, variance * len(args[1])]
    expect_somewhere(answer(*args), NAMES, 1, [*forms, reversed_coefficients(*args)[1]])


@check(0.5, supporting=True)
@pytest.mark.parametrize("args", EASY)
def test_error_idea(answer, args):
    """L’erreur cumule les deux, au terme de bruit près."""
    bias, variance, error = (as_array(part, (), squeeze=True) for part in unpack(answer(*args), *NAMES))
    expected, sigma = reference.biais_variance(*args)[2], args[3]
    sums = [expected - sigma**2, bias + variance]
    if not any(close(error, total + noise, atol=1e-3) for total in sums for noise in (sigma**2, sigma, 0)):
        expect(error, expected, "erreur")


def expect_part(answer, args, index):
    found = unpack(decompose(answer, args), *NAMES)
    expect(found[index], reference.biais_variance(*args)[index], NAMES[index])


@check(0.25)
@pytest.mark.parametrize("args", EASY + OTHERS)
def test_bias(answer, args):
    """biais2 suit exactement sa formule, avec ou sans pénalité."""
    expect_part(answer, args, 0)


@check(0.25)
@pytest.mark.parametrize("args", EASY + OTHERS)
def test_variance(answer, args):
    """variance suit exactement sa formule, même avec un seul jeu."""
    expect_part(answer, args, 1)


@check(0.25)
@pytest.mark.parametrize("args", EASY + OTHERS)
def test_error(answer, args):
    """erreur suit exactement sa formule, bruit compris."""
    expect_part(answer, args, 2)


@check(0.25)
@pytest.mark.parametrize("regime", [*REGIMES, "many_sets", "high_offset"])
@settings(max_examples=2)
@given(seed=SEEDS)
def test_awkward_data(answer, regime, seed):
    """Tout reste juste quels que soient le nombre, la taille et l’échelle des jeux."""
    rng = np.random.default_rng(seed)
    n, degree, lam = REGIMES.get(regime, (2, 0, 0.0))
    count = {"many_sets": 130, "tall": 2}.get(regime, 4)
    sets = [curve(regime, n + rng.integers(3), rng)[::2] for _ in range(count)]
    x_test, f_test, _ = curve(regime, n, rng)
    args = sets, x_test, f_test, float(rng.uniform(0.1, 2)), degree, lam
    # What rounding costs an answer that expands the squares.
    room = 1e-6 + 1e-14 * np.max(f_test**2)
    found, expected = unpack(decompose(answer, args), *NAMES), reference.biais_variance(*args)
    for name, part, wanted in zip(NAMES, found, expected, strict=True):
        expect(part, wanted, name, atol=room)


@check(0.25, supporting=True)
@pytest.mark.parametrize("args", EASY)
def test_identity(answer, args):
    """Vos trois résultats vérifient erreur = biais2 + variance + sigma²."""
    bias, variance, error = (as_array(part, ()) for part in unpack(answer(*args), *NAMES))
    total = bias + variance + args[3] ** 2
    assert np.isclose(error, total, atol=1e-5), (
        f"Votre erreur vaut {error:g}, alors que votre biais2, votre variance et le bruit font {total:g}."
    )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def predict(jeux, x_test, degre, lam):
    return np.array([polyval(x_test, reference.ajuster(x, y, degre, lam)) for x, y in jeux])


def first_two(result, jeux, *_, **__):
    """Leave out the error, which may be a sum of the two or computed apart, and the single sets."""
    return result[:2] if len(jeux) > 1 else None


@mistake(
    "La variance est divisée par le nombre de jeux moins 1.",
    "Que donne votre formule avec un seul jeu ?",
    view=first_two,
)
def sample_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    bias, variance, error = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    return bias, variance * len(jeux) / max(1, len(jeux) - 1), error


@mistake(
    "Le biais n’est pas élevé au carré.", "Le biais et la variance ont-ils la même unité ?", view=first_two
)
def root_bias(jeux, x_test, f_test, sigma, degre, lam=0.0):
    bias, variance, error = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    return bias**0.5, variance, error


@mistake(
    "biais2 est l’erreur moyenne des modèles, et non l’erreur du modèle moyen.",
    "Deux modèles se trompent de +1 et de −1 : que vaut le biais ?",
    view=first_two,
)
def bias_of_each_model(jeux, x_test, f_test, sigma, degre, lam=0.0):
    bias, variance, error = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    return bias + variance, variance, error


@mistake(
    "Dans biais2, la moyenne sur les points de test est faite avant le carré.",
    "Trop haut en un point, trop bas en un autre : ces deux erreurs doivent-elles se compenser ?",
    view=first_two,
)
def biases_cancel(jeux, x_test, f_test, sigma, degre, lam=0.0):
    _, variance, error = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    return np.mean(predict(jeux, x_test, degre, lam) - f_test) ** 2, variance, error


@mistake(
    "La variance est prise d’un point de test à l’autre.",
    "Si tous les jeux étaient identiques, que devrait valoir la variance ? Regardez votre axis.",
    view=first_two,
)
def variance_along_x(jeux, x_test, f_test, sigma, degre, lam=0.0):
    bias, _, error = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    return bias, predict(jeux, x_test, degre, lam).var(axis=1).mean(), error


@mistake(
    "La variance mélange les prédictions de tous les points de test.",
    "En chaque point, autour de quelle moyenne mesure-t-on la dispersion ?",
    view=first_two,
)
def pooled_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    bias, _, error = reference.biais_variance(jeux, x_test, f_test, sigma, degre, lam)
    return bias, predict(jeux, x_test, degre, lam).var(), error


@mistake(
    "L’erreur ne contient pas le bruit.", "Quelle erreur ferait un modèle parfait sur une mesure bruitée ?"
)
def no_noise(jeux, x_test, f_test, sigma, degre, lam=0.0):
    return reference.biais_variance(jeux, x_test, f_test, 0.0, degre, lam)


@mistake("L’erreur contient sigma au lieu de son carré.", "sigma est-il une variance ou un écart-type ?")
def noise_not_squared(jeux, x_test, f_test, sigma, degre, lam=0.0):
    return reference.biais_variance(jeux, x_test, f_test, sigma**0.5, degre, lam)


def unique_fits(result, jeux, x_test, f_test, sigma, degre, lam=0.0):
    """Leave out the calls where, without the penalty, several polynomials would fit."""
    return result if all(len(set(x)) > degre for x, _ in jeux) else None


@mistake(
    "Les ajustements ignorent la pénalité.", "Quels arguments transmettez-vous à ajuster ?", view=unique_fits
)
def no_penalty(jeux, x_test, f_test, sigma, degre, lam=0.0):
    return reference.biais_variance(jeux, x_test, f_test, sigma, degre)


@mistake(
    "Les coefficients sont lus à l’envers au moment de prédire.",
    "np.polyval attend d’abord le plus haut degré. Dans quel ordre ajuster les renvoie-t-elle ?",
)
def reversed_coefficients(jeux, x_test, f_test, sigma, degre, lam=0.0):
    predictions = np.array([np.polyval(reference.ajuster(x, y, degre, lam), x_test) for x, y in jeux])
    bias, variance = np.mean((predictions.mean(axis=0) - f_test) ** 2), predictions.var(axis=0).mean()
    return bias, variance, bias + variance + sigma**2
