import numpy as np
import pytest
from hypothesis import given, settings
from numpy.polynomial.polynomial import polyval

from bareme.checks import check, expect, expect_unchanged, mistake, unpack
from graders.tp6_generalisation.cases import REGIMES, SEEDS, curve, expect_somewhere, floats
from reference import tp6_generalisation as reference

NAMES = ("erreurs_train", "erreurs_val")
# Each case is (x, y, x_val, y_val, tailles, degre), then lam if there is one.
SHORT = floats([0, 1, 2], [1, 5, 12], [3], [10])
LONG = floats([1, 0, 3, 2], [4, 1, 2, 9], [4, -1], [7, 3])
WHOLE = [(*SHORT, [3], 0), (*LONG, [4], 1)]
EASY = [(*SHORT, [2, 3], 0), (*SHORT, [2, 3], 1), (*LONG, [2, 3, 4], 1)]
UNSORTED = [(*SHORT, [2, 1], 0), (*SHORT, [2, 2], 0), (*LONG, [3, 4, 2, 3], 1)]
PENALISED = [(*SHORT, [2], 1, 0.25), (*LONG, [1, 2, 4], 2, 1.0)]
# A single point to learn from, then validation points that repeat, or share an x with the training ones.
CORNERS = [
    (*SHORT, [1], 0),
    (*SHORT, [1, 2], 0),
    (*floats([0, 1, 2], [1, 5, 12], [0, 3, 3, 1], [1, 10, 10, 2]), [2, 3], 1),
]
STEEP = (*floats([0, 0.001, 0.002], [1, 5, 12], [1], [10]), [2, 3], 1)


def learn(answer, args):
    return answer(*args[:6], lam=args[6]) if len(args) == 7 else answer(*args)


def expect_roughly(answer, args, index):
    """Forgive a result out of place, a root, a sum, a half, and two slips of indexing."""
    errors = reference.courbe_apprentissage(*args)[index]
    counts = [np.array(args[4]), len(args[2])][index]
    forms = [errors, np.sqrt(errors), errors * counts, errors / 2]
    forms += [slip(*args)[index] for slip in (one_point_too_many, reversed_coefficients)]
    expect_somewhere(answer(*args), NAMES, index, forms)


def expect_part(answer, args, index, **tolerance):
    found = unpack(learn(answer, args), *NAMES)
    expect(found[index], reference.courbe_apprentissage(*args)[index], NAMES[index], **tolerance)


@check(0.5)
@pytest.mark.parametrize("args", WHOLE)
def test_whole_set(answer, args):
    """Quand on apprend sur tous les points, les deux erreurs sont celles du polynôme ajusté."""
    expect_roughly(answer, args, 0)
    expect_roughly(answer, args, 1)


@check(0.5)
@pytest.mark.parametrize("args", EASY)
def test_training_idea(answer, args):
    """Pour une taille m, l’erreur d’apprentissage porte sur les m premiers points."""
    expect_roughly(answer, args, 0)


@check(0.5)
@pytest.mark.parametrize("args", EASY)
def test_validation_idea(answer, args):
    """Pour chaque taille, l’erreur de validation porte sur tous les points de validation."""
    expect_roughly(answer, args, 1)


@check(0.25)
@pytest.mark.parametrize("args", EASY + WHOLE + CORNERS)
def test_training(answer, args):
    """erreurs_train contient des erreurs quadratiques moyennes."""
    expect_part(answer, args, 0)


@check(0.25)
@pytest.mark.parametrize("args", [*EASY, *WHOLE, *CORNERS, STEEP])
def test_validation(answer, args):
    """erreurs_val contient des erreurs quadratiques moyennes."""
    expect_part(answer, args, 1)


@check(0.25)
@pytest.mark.parametrize("args", UNSORTED)
def test_order(answer, args):
    """Les résultats suivent l’ordre de tailles, répétitions comprises."""
    expect_part(answer, args, 1)


@check(0.25)
@pytest.mark.parametrize("args", PENALISED)
def test_penalty(answer, args):
    """La pénalité sert à ajuster, mais n’entre pas dans les erreurs."""
    expect_part(answer, args, 0)
    expect_part(answer, args, 1)


@check(0.25)
@pytest.mark.parametrize("regime", REGIMES)
@settings(max_examples=2)
@given(seed=SEEDS)
def test_awkward_data(answer, regime, seed):
    """Tout reste juste quelles que soient la taille et l’échelle des données."""
    rng = np.random.default_rng(seed)
    n, degree, lam = REGIMES[regime]
    (x, _, y), (x_val, _, y_val) = curve(regime, n, rng), curve(regime, n + 3, rng)
    smallest = 1 if lam > 1e-6 else degree + 1
    sizes = [n - 1, smallest, n, *rng.integers(smallest, n, 2).tolist()]
    args = x, y, x_val, y_val, sizes, degree, lam
    found, expected = unpack(learn(answer, args), *NAMES), reference.courbe_apprentissage(*args)
    for name, part, wanted in zip(NAMES, found, expected, strict=True):
        # What rounding costs an answer that expands the square.
        expect(part, wanted, name, atol=1e-6 + 1e-14 * np.max(y**2))


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


@mistake(
    "L’erreur d’apprentissage est mesurée sur tous les points de x.",
    "Quels points le modèle de taille m a-t-il vus ?",
)
def training_error_on_all(x, y, x_val, y_val, tailles, degre, lam=0.0):
    _, on_all = reference.courbe_apprentissage(x, y, x, y, tailles, degre, lam)
    return on_all, reference.courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam)[1]


@mistake(
    "Le jeu de validation est tronqué, lui aussi.",
    "Pour comparer deux tailles, ne faut-il pas les juger sur les mêmes points ?",
)
def validation_cut(x, y, x_val, y_val, tailles, degre, lam=0.0):
    pairs = [reference.courbe_apprentissage(x, y, x_val[:m], y_val[:m], [m], degre, lam) for m in tailles]
    return tuple(np.hstack(pairs))


@mistake(
    "Le modèle est ajusté sur tous les points, quelle que soit la taille.",
    "Pourquoi votre erreur de validation ne dépend-elle pas de m ?",
)
def one_fit(x, y, x_val, y_val, tailles, degre, lam=0.0):
    coefficients = reference.ajuster(x, y, degre, lam)
    training = [np.mean((polyval(x[:m], coefficients) - y[:m]) ** 2) for m in tailles]
    return training, [np.mean((polyval(x_val, coefficients) - y_val) ** 2)] * len(tailles)


@mistake(
    "Les erreurs contiennent la pénalité.", "Une erreur juge les prédictions : où lam doit-il intervenir ?"
)
def penalised_errors(x, y, x_val, y_val, tailles, degre, lam=0.0):
    training, validation = reference.courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam)
    penalties = [lam * np.sum(np.square(reference.ajuster(x[:m], y[:m], degre, lam)[1:])) for m in tailles]
    return np.add(training, penalties), np.add(validation, penalties)


def unique_fits(result, x, y, x_val, y_val, tailles, degre, lam=0.0):
    """Leave out the calls where, without the penalty, several polynomials would fit."""
    return result if len(set(x[: min(tailles)])) > degre else None


@mistake(
    "Les ajustements ignorent la pénalité.", "Quels arguments transmettez-vous à ajuster ?", view=unique_fits
)
def no_penalty(x, y, x_val, y_val, tailles, degre, lam=0.0):
    return reference.courbe_apprentissage(x, y, x_val, y_val, tailles, degre)


@mistake(
    "Les tailles sont triées.", "À quelle taille correspond le premier résultat, pour tailles = [2, 1] ?"
)
def sorted_sizes(x, y, x_val, y_val, tailles, degre, lam=0.0):
    return reference.courbe_apprentissage(x, y, x_val, y_val, sorted(tailles), degre, lam)


@mistake(
    "Ce sont les racines des erreurs qui sont renvoyées.", "La formule de l’énoncé a-t-elle une racine ?"
)
def root_errors(x, y, x_val, y_val, tailles, degre, lam=0.0):
    return tuple(np.sqrt(reference.courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam)))


@mistake(
    "Les erreurs sont des sommes, et non des moyennes.",
    "Une somme grandit avec le nombre de points : peut-on alors comparer deux tailles ?",
)
def summed_errors(x, y, x_val, y_val, tailles, degre, lam=0.0):
    training, validation = reference.courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam)
    return np.multiply(training, tailles), np.multiply(validation, len(x_val))


@mistake("Les deux courbes sont échangées.", "Laquelle l’énoncé demande-t-il en premier ?")
def swapped_curves(x, y, x_val, y_val, tailles, degre, lam=0.0):
    return reference.courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam)[::-1]


@mistake(
    "Les coefficients sont lus à l’envers au moment de prédire.",
    "np.polyval attend d’abord le plus haut degré. Dans quel ordre ajuster les renvoie-t-elle ?",
)
def reversed_coefficients(x, y, x_val, y_val, tailles, degre, lam=0.0):
    fits = [(m, reference.ajuster(x[:m], y[:m], degre, lam)) for m in tailles]
    training = [np.mean((np.polyval(fit, x[:m]) - y[:m]) ** 2) for m, fit in fits]
    return training, [np.mean((np.polyval(fit, x_val) - y_val) ** 2) for _, fit in fits]


@mistake("Chaque modèle apprend sur un point de trop.", "Combien d’éléments y a-t-il dans x[:m] ?")
def one_point_too_many(x, y, x_val, y_val, tailles, degre, lam=0.0):
    return reference.courbe_apprentissage(x, y, x_val, y_val, [m + 1 for m in tailles], degre, lam)


def few_points(result, x, *_, **__):
    """Leave out the long sets, whose smallest x are too close together for solvers to agree."""
    return result if len(x) <= 4 else None


@mistake(
    "Les points sont triés selon x.",
    "Les m plus petits x représentent-ils bien tous les angles ?",
    view=few_points,
)
def sorted_points(x, y, x_val, y_val, tailles, degre, lam=0.0):
    order = np.argsort(x)
    return reference.courbe_apprentissage(x[order], y[order], x_val, y_val, tailles, degre, lam)
