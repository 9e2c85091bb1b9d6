import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, expect, mistake, unchanged, unpack
from graders.common import expect_gradient, floats, measures, tables
from reference import tp1_regression as reference

NAMES = "cout", "grad_w", "grad_b"
# X, y, w, b, lam
BY_HAND = floats([[2], [1]], [1, 5], [3], 1.0, 0.5)
SQUARE = floats([[1, 2], [0, 1]], [4, -1], [3, -4], -2.0, 2.0)
ZERO_WEIGHTS = floats([[1, 2]], [300], [0, 0], 0.0, 1.0)


@st.composite
def points(draw):
    X, rng = draw(tables())
    lam = draw(st.sampled_from([0.5, 0.0, 0.001, 3.0]))
    return X, measures(rng, len(X)), measures(rng, X.shape[1]), float(measures(rng)), lam


on_points = cases(BY_HAND, SQUARE, ZERO_WEIGHTS, draw=points(), count=8)


def expect_part(answer, name, *args):
    found, expected = unpack(answer(*args), *NAMES), reference.ridge_cout_gradient(*args)
    expect(found[NAMES.index(name)], expected[NAMES.index(name)], name, squeeze=True)


@check(1)
@on_points
def test_mean_squared_error(answer, X, y, w, b, lam):
    """Sans pénalité, le coût est la moyenne des carrés des écarts."""
    expect_part(answer, "cout", X, y, w, b, 0.0)


@check(1)
@on_points
def test_penalty(answer, X, y, w, b, lam):
    """La pénalité ajoute lam·‖w‖² au coût, et épargne le biais."""
    expect_part(answer, "cout", X, y, w, b, lam)


@check(1.25)
@on_points
def test_grad_w(answer, X, y, w, b, lam):
    """grad_w contient la dérivée du coût par rapport à chaque poids."""
    expect_part(answer, "grad_w", X, y, w, b, lam)


@check(1)
@on_points
def test_grad_b(answer, X, y, w, b, lam):
    """grad_b est la dérivée du coût par rapport au biais."""
    expect_part(answer, "grad_b", X, y, w, b, lam)


@check(0.75, supporting=True)
@cases(BY_HAND, draw=points(), count=2)
def test_finite_differences(answer, X, y, w, b, lam):
    """Le gradient s’accorde avec les différences finies de votre coût."""
    _, grad_w, grad_b = unpack(answer(X, y, w, b, lam), *NAMES)
    expect_gradient(grad_w, lambda w: answer(X, y, w, b, lam)[0], w, "grad_w")
    expect_gradient(grad_b, lambda b: answer(X, y, w, float(b), lam)[0], b, "grad_b")


@check(0.5, supporting=True)
@on_points
def test_shapes(answer, X, y, w, b, lam):
    """cout et grad_b sont des nombres, et grad_w a la forme de w."""
    parts = unpack(answer(X, y, w, b, lam), *NAMES)
    for part, shape, name in zip(parts, [(), w.shape, ()], NAMES, strict=True):
        as_array(part, shape, name)


test_arguments = unchanged(0.5)


@mistake("La pénalité porte aussi sur le biais.", "Sur quoi porte la somme de la pénalité ?", keeps=0.65)
def bias_penalised(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost + lam * b**2, grad_w, grad_b + 2 * lam * b


@mistake("L’erreur quadratique est divisée par 2n.", "Le coût de l’énoncé a-t-il un facteur ½ ?", keeps=0.65)
def half_mse(X, y, w, b, lam):
    return [part / 2 for part in reference.ridge_cout_gradient(X, y, w, b, 2 * lam)]


@mistake("La pénalité est divisée par n.", "Sur quel terme du coût la moyenne porte-t-elle ?", keeps=0.65)
def penalty_over_n(X, y, w, b, lam):
    return reference.ridge_cout_gradient(X, y, w, b, lam / len(y))


@mistake("grad_w ignore la pénalité.", "Le coût a deux termes : avez-vous dérivé les deux ?", keeps=0.6)
def no_penalty_in_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_w - 2 * lam * np.asarray(w), grad_b


@mistake("Le gradient vaut la moitié de la dérivée du coût.", "Quelle est la dérivée de u² ?", keeps=0.65)
def half_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.ridge_cout_gradient(X, y, w, b, lam)
    return cost, grad_w / 2, grad_b / 2
