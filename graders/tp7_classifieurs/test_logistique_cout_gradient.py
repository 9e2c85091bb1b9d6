import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, expect, mistake, unchanged, unpack
from graders.common import expect_gradient, tables
from graders.tp7_classifieurs.cases import data
from reference import tp7_classifieurs as reference

PARTS = "cout", "grad_w", "grad_b"
BY_HAND = (
    (*data([[1], [2]], [0, 1]), np.array([2.0]), -1.0, 0.25),
    (*data([[1, 2], [0, -1]], [1, 1]), np.array([0.5, -1.0]), 0.5, 0.5),
    (*data([[1, 2]], [0]), np.array([0.5, -1.0]), 0.5, 0.0),
)


@st.composite
def models(draw):
    """Scores stay within ±6, where a guard in a logarithm does not show."""
    X, rng = draw(tables(rows=(2, 8), columns=(1, 3)))
    w, b = rng.uniform(-0.8, 0.8, X.shape[1]).round(1), round(rng.uniform(-1, 1), 1)
    return X.clip(-2, 2), rng.integers(2, size=len(X)), w, b, draw(st.sampled_from([0.0, 0.1, 2.0]))


on_models = cases(*BY_HAND, draw=models(), count=4)


@check(0.65)
@on_models
def test_cost(answer, X, y, w, b, lam):
    """Le coût est la perte logistique moyenne, plus lam·‖w‖² ; le biais n’est pas pénalisé."""
    cost, _, _ = unpack(answer(X, y, w, b, lam), *PARTS)
    expect(cost, reference.logistique_cout_gradient(X, y, w, b, lam)[0], "le coût", atol=1e-5)


@check(0.5)
@on_models
def test_grad_w(answer, X, y, w, b, lam):
    """grad_w est celui de la formule, pénalité comprise."""
    _, grad_w, _ = unpack(answer(X, y, w, b, lam), *PARTS)
    expect(grad_w, reference.logistique_cout_gradient(X, y, w, b, lam)[1], "grad_w")


@check(0.4)
@on_models
def test_grad_b(answer, X, y, w, b, lam):
    """grad_b est la moyenne des écarts p − y."""
    _, _, grad_b = unpack(answer(X, y, w, b, lam), *PARTS)
    expect(grad_b, reference.logistique_cout_gradient(X, y, w, b, lam)[2], "grad_b")


@check(0.25, supporting=True)
@cases(BY_HAND[0], draw=models(), count=2)
def test_finite_differences(answer, X, y, w, b, lam):
    """Le gradient s’accorde avec les différences finies centrées du coût."""
    _, grad_w, grad_b = unpack(answer(X, y, w, b, lam), *PARTS)
    expect_gradient(grad_w, lambda w: unpack(answer(X, y, w, b, lam), *PARTS)[0], w, "grad_w")
    expect_gradient(grad_b, lambda b: unpack(answer(X, y, w, float(b), lam), *PARTS)[0], b, "grad_b")


@check(0.45)
@cases(data([[1000]], [0]), data([[-1000]], [1]), data([[1000], [-1000]], [1, 0]))
def test_large_scores(answer, X, y):
    """Avec des scores de ±1000, le coût reste fini et le gradient reste juste."""
    model = np.array([1.0]), 0.0, 0.0
    cost, *gradients = unpack(answer(X, y, *model), *PARTS)
    exact, *expected = reference.logistique_cout_gradient(X, y, *model)
    # A guard in the logarithm puts a ceiling on the cost of an error.
    if not min(exact, 10) <= as_array(cost, (), "le coût") <= exact:
        expect(cost, exact, "le coût")
    expect(gradients, expected, "(grad_w, grad_b)")


test_arguments = unchanged(0.25)


def finite_cost(result, X, y, w, b, lam):
    """Of the large scores, only an error at +1000 breaks every naive formula."""
    if abs(X).max() < 1000:
        return result
    return np.isfinite(result[0]) if X.min() > 0 else None


@mistake(
    "Le coût n’est plus un nombre fini quand les scores sont grands.",
    "Que deviennent np.exp(z) et np.log(1 − p) pour z = 1000 ? Regardez ce que calcule np.logaddexp.",
    view=finite_cost,
    keeps=0.7,
)
def overflows(X, y, w, b, lam):
    _, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    z = X @ w + b
    return np.mean(np.log(1 + np.exp(z)) - y * z) + lam * w @ w, grad_w, grad_b


@mistake("La pénalité manque dans le gradient.", "Votre grad_w change-t-il avec lam ?", keeps=0.65)
def gradient_without_penalty(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost, grad_w - 2 * lam * w, grad_b


@mistake("Le biais b est pénalisé.", "Sur quels paramètres la pénalité porte-t-elle ?", keeps=0.65)
def penalised_bias(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost + lam * b**2, grad_w, grad_b + 2 * lam * b
