import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import (
    as_array,
    check,
    close,
    expect,
    expect_unchanged,
    fail,
    mistake,
    one_change_each,
    shrinks,
    unpack,
)
from graders.tp1_regression.cases import REGIMES, SEEDS, floats, linear_data
from reference import tp1_regression as reference

NAMES = ("cout", "grad_w", "grad_b")
UNPENALISED = [
    floats([[2], [1]], [1, 5], [3], 1.0, 0.0),
    floats([[1, 2], [0, 1], [3, -1]], [4, 0, 9], [1, -2], 2.0, 0.0),
    floats([[1, 0], [5, 2], [0, 0]], [-30, 7, 1], [-1, 4], -0.5, 0.0),
]
PENALISED = [
    floats([[2]], [1], [3], 1.0, 0.5),
    floats([[2], [1]], [1, 5], [3], 1.0, 0.5),
    floats([[1, 2], [0, 1], [3, -1]], [4, 0, 9], [1, -2], 2.0, 3.0),
    floats([[1, 0], [5, 2]], [3, 7], [-1, 4], -0.5, 1.0),
    floats([[1], [2]], [1, 4], [0], 0.0, 1.0),
    floats([[1], [2]], [3, 5], [2], 1.0, 1.0),
    floats([[1], [2]], [0, 0], [0], 0.0, 1.0),
    floats([[1], [2]], [0.5, 2], [0.25], 0, 1),
    *one_change_each(
        floats([[1, 2], [0, 3]], [4, 1], [1, 2], 1.0, 2.0), floats([[0, 3], [1, 2]], [1, 4], [2, 1], 3.0, 1.0)
    ),
]
FAR = [
    floats([[1], [2]], [900_001.13, 900_001.77], [1], 9e5, 0.0),
    floats([[9e5, 3e-7]], [1], [2e-6, 8e5], 0.0, 0.0),
]


def expect_up_to_a_factor(result, args, index):
    """Forgive a result out of place, a column for a vector, rounding and the usual constant factors."""
    expected, n = reference.ridge_cout_gradient(*args), len(args[1])
    wanted = np.asarray(expected[index])
    parts = result if isinstance(result, list) else [result]
    for factor in (1, 0.5, 2, -1, n, n / 2, 1 / n):
        for form in (wanted, wanted[..., None]):
            if any(close(part, factor * form, atol=0.01) for part in parts):
                return
    expect(unpack(result, *NAMES)[index], expected[index], NAMES[index])


@check(1)
@pytest.mark.parametrize("args", UNPENALISED)
def test_unpenalised_cost(answer, args):
    """Sans pénalité, le coût est l’erreur quadratique, à un facteur constant près."""
    expect_up_to_a_factor(answer(*args), args, 0)


@check(1)
@pytest.mark.parametrize("args", UNPENALISED)
def test_unpenalised_grad_w(answer, args):
    """Sans pénalité, grad_w est juste, à un facteur constant près."""
    expect_up_to_a_factor(answer(*args), args, 1)


@check(1)
@pytest.mark.parametrize("args", UNPENALISED)
def test_unpenalised_grad_b(answer, args):
    """Sans pénalité, grad_b est juste, à un facteur constant près."""
    expect_up_to_a_factor(answer(*args), args, 2)


def expect_part(answer, args, index):
    found, expected = unpack(answer(*args), *NAMES), reference.ridge_cout_gradient(*args)
    expect(found[index], expected[index], NAMES[index], squeeze=True)


@check(0.75)
@pytest.mark.parametrize("args", PENALISED + UNPENALISED)
def test_cost(answer, args):
    """Le coût est l’erreur quadratique moyenne, plus lam·‖w‖²."""
    expect_part(answer, args, 0)


@check(0.5)
@pytest.mark.parametrize("args", PENALISED + UNPENALISED)
def test_grad_w(answer, args):
    """grad_w est la dérivée de ce coût par rapport aux poids."""
    expect_part(answer, args, 1)


@check(0.5)
@pytest.mark.parametrize("args", PENALISED + UNPENALISED)
def test_grad_b(answer, args):
    """grad_b est la dérivée de ce coût par rapport au biais, qui n’est pas pénalisé."""
    expect_part(answer, args, 2)


@shrinks(X="nd", y="n", w="d", b="", lam="")
def expect_all(answer, X, y, w, b, lam):
    found, expected = unpack(answer(X, y, w, b, lam), *NAMES), reference.ridge_cout_gradient(X, y, w, b, lam)
    # What rounding costs an answer that goes through XᵀX, or that differentiates numerically.
    size = np.max(np.abs(X) @ np.abs(w) + abs(b) + np.abs(y))
    slopes = 1e-14 * size * np.abs(X).max() + 1e-9 * expected[0] + 1e-10 * size * expected[0] ** 0.5
    roundings = (1e-13 * size * expected[0] ** 0.5, slopes, slopes)
    for name, part, wanted, rounding in zip(NAMES, found, expected, roundings, strict=True):
        expect(part, wanted, name, atol=1e-6 + rounding, squeeze=True)


@check(0.5)
@pytest.mark.parametrize("regime", REGIMES)
@settings(max_examples=2)
@given(seed=SEEDS)
def test_awkward_data(answer, regime, seed):
    """Tout reste juste quelles que soient la taille et l’échelle des données."""
    for args in FAR:
        expect_all(answer, *args)
    rng = np.random.default_rng(seed)
    X, y, w, b = linear_data(regime, rng)
    for args in [(X, y, w, b, 0.0), (X, y, w, b, 1e-8), (X, y, -w, 0.0, 0.1), (X, y, w * 1e-4, -b, 1e4)]:
        expect_all(answer, *args)


@check(0.25, supporting=True)
@pytest.mark.parametrize("args", PENALISED[1:3])
def test_finite_differences(answer, args):
    """Votre gradient s’accorde avec les différences finies de votre propre coût."""
    X, y, w, b, lam = args

    def cost(step):
        return as_array(unpack(answer(X, y, w + step[:-1], b + float(step[-1]), lam), *NAMES)[0], (), "cout")

    # The cost is quadratic, so central differences are exact whatever the step.
    slopes = np.array([cost(step) - cost(-step) for step in np.eye(len(w) + 1) / 2])
    _, grad_w, grad_b = unpack(answer(*args), *NAMES)
    grad_w, grad_b = as_array(grad_w, w.shape, "grad_w", squeeze=True), as_array(grad_b, (), "grad_b", True)
    if not close([*grad_w, grad_b], slopes, atol=1e-4):
        fail(
            f"Autour de ce point, les pentes de votre coût valent {slopes[:-1].round(4).tolist()} pour w "
            f"et {slopes[-1]:g} pour b : ce n’est pas le gradient que vous renvoyez."
        )


@check(0.25, supporting=True)
@pytest.mark.parametrize("args", PENALISED[:3])
def test_shapes(answer, args):
    """cout et grad_b sont des nombres, et grad_w a la forme de w."""
    parts = unpack(answer(*args), *NAMES)
    for name, part, shape in zip(NAMES, parts, [(), args[2].shape, ()], strict=True):
        as_array(part, shape, name)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


@mistake("La pénalité porte aussi sur le biais.", "Le biais b est-il pénalisé dans votre coût ?")
def bias_penalised(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost + lam * b**2, grad_w, grad_b + 2 * lam * b


@mistake("grad_b contient un terme de pénalité.", "Le biais b est-il pénalisé dans votre gradient ?")
def bias_penalised_in_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_w, grad_b + 2 * lam * b


@mistake("Le gradient vaut la moitié de la dérivée du coût.", "Quelle est la dérivée de u² ?")
def half_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_w / 2, grad_b / 2


@mistake(
    "L’erreur quadratique est divisée par 2n.",
    "Certains livres ajoutent un facteur ½ pour simplifier la dérivée. L’énoncé le fait-il ?",
)
def half_error(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, 2 * lam)
    return cost / 2, grad_w / 2, grad_b / 2


@mistake(
    "Le coût entier est divisé par 2.",
    "Certains livres ajoutent un facteur ½ devant chaque terme. L’énoncé le fait-il ?",
)
def half_cost(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost / 2, grad_w / 2, grad_b / 2


@mistake(
    "Les carrés des erreurs sont additionnés, sans en faire la moyenne.",
    "Si chaque ligne de X était répétée deux fois, le coût devrait-il changer ?",
)
def summed_error(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam / len(y))
    return cost * len(y), grad_w * len(y), grad_b * len(y)


@mistake(
    "La pénalité est divisée par le nombre de lignes.", "Sur quel terme du coût la moyenne porte-t-elle ?"
)
def penalty_over_n(X, y, w, b, lam):
    return reference.ridge_cout_gradient(X, y, w, b, lam / len(y))


@mistake(
    "Dans grad_w, la pénalité est divisée par le nombre de lignes.",
    "Le facteur 1/n vient de la moyenne des erreurs. La pénalité en fait-elle partie ?",
)
def penalty_over_n_in_gradient(X, y, w, b, lam):
    cost, _, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, reference.ridge_cout_gradient(X, y, w, b, lam / len(y))[1], grad_b


@mistake("La pénalité est oubliée.", "Où lam intervient-il dans votre fonction ?")
def no_penalty(X, y, w, b, lam):
    return reference.ridge_cout_gradient(X, y, w, b, 0.0)


@mistake("grad_w ne tient pas compte de la pénalité.", "Le coût a deux termes : avez-vous dérivé les deux ?")
def no_penalty_in_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_w - 2 * lam * w, grad_b


@mistake("Dans grad_w, la pénalité compte pour moitié.", "Quelle est la dérivée de lam·w² par rapport à w ?")
def half_penalty_in_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_w - lam * w, grad_b


@mistake("Le coût ne contient pas la pénalité.", "Votre gradient dépend de lam. Et votre coût ?")
def no_penalty_in_cost(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost - lam * (w @ w), grad_w, grad_b


@mistake("La norme de w n’est pas élevée au carré.", "Pour w = [3, 4], que valent ‖w‖ et ‖w‖² ?")
def norm_not_squared(X, y, w, b, lam):
    cost = np.mean((X @ w + b - y) ** 2) + lam * np.linalg.norm(w)
    return cost, *reference.ridge_cout_gradient(X, y, w, b, lam)[1:]


@mistake(
    "grad_b est une somme sur les lignes.", "Le coût est une moyenne : que devient le 1/n quand on dérive ?"
)
def bias_gradient_summed(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_w, grad_b * len(y)


@mistake(
    "Le signe des erreurs est inversé dans le gradient.",
    "Si le modèle prédit trop haut, le coût monte-t-il ou baisse-t-il quand b augmente ?",
)
def wrong_sign(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, 4 * lam * w - grad_w, -grad_b


@mistake("grad_w est une colonne, de forme (d, 1).", "Quelle serait la forme de w - lr * grad_w ?")
def column_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, np.reshape(grad_w, (-1, 1)), grad_b


@mistake("Les deux gradients sont échangés.", "Dans quel ordre l’énoncé demande-t-il les trois résultats ?")
def swapped_gradients(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_b, grad_w


def cancels_far_from_zero(answer):
    """Moving y and b together changes nothing, yet the cost alone goes wrong."""

    def right_parts(offset):
        args = floats([[1], [2], [4]], [offset + 1.13, offset + 1.77, offset + 4.31], [1], offset, 0.5)
        return list(map(close, answer(*args), reference.ridge_cout_gradient(*args)))

    return all(right_parts(0.0)) and [False, True, True] in map(right_parts, (9e5, -7e5))


@mistake(
    "Le coût perd sa précision quand les cibles sont loin de zéro.",
    "Calculez-vous chaque erreur avant de l’élever au carré, ou soustrayez-vous de grands carrés ?",
    shows=cancels_far_from_zero,
)
def expanded_square(X, y, w, b, lam):
    fitted = X @ w + b
    cost = (fitted @ fitted - 2 * fitted @ y + y @ y) / len(y) + lam * (w @ w)
    return cost, *reference.ridge_cout_gradient(X, y, w, b, lam)[1:]
