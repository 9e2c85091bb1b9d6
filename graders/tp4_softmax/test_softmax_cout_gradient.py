import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, expect, mistake, unchanged, unpack
from graders.common import expect_gradient, floats
from graders.tp4_softmax.cases import labelled, problems
from reference import tp4_softmax as reference

NAMES = "cout", "grad_W", "grad_b"
# What a guard in the logarithm may change, on ordinary scores.
GUARD = 1e-4
# X, y, W, b
BY_HAND = *labelled([[1], [2]], [1, 0]), *floats([[0, 1]], [1, 0])
SQUARE = *labelled([[1, 2], [0, -1], [3, 1]], [1, 0, 1]), *floats([[0, 1], [0.5, 0]], [0, -1])
NO_CLASS_2 = *labelled([[1], [2]], [0, 1]), *floats([[0, 1, 0]], [0, 0, 1])
NO_CLASS_0 = *labelled([[1]], [2]), *floats([[0, 1, 0]], [0, 0, 1])
SURE_AND_RIGHT = *labelled([[1000], [-1000]], [0, 1]), *floats([[2, 1]], [0, 0])
SURE_AND_WRONG = *labelled([[1000]], [1]), *floats([[1, 0]], [0, 0])
UNLIKELY = *labelled([[14]], [1]), *floats([[1, 0]], [0, 0])


@st.composite
def points(draw):
    X, y, n_classes, rng = draw(problems())
    W, b = rng.uniform(-0.3, 0.3, (X.shape[1], n_classes)), rng.uniform(-1, 1, n_classes)
    return X, y, W.round(1), b.round(1)


on_points = cases(BY_HAND, SQUARE, draw=points(), count=5)


def expect_parts(answer, point, *names, atol=GUARD):
    found, expected = unpack(answer(*point), *NAMES), reference.softmax_cout_gradient(*point)
    for name in names:
        expect(found[NAMES.index(name)], expected[NAMES.index(name)], name, atol=atol)


@check(1)
@on_points
def test_cost(answer, point):
    """Le coût est la moyenne des −ln p, où p est la probabilité donnée à la vraie classe."""
    expect_parts(answer, point, "cout")


@check(1)
@on_points
def test_grad_w(answer, point):
    """grad_W vaut Xᵀ(P − Y) / n, et a la forme de W."""
    expect_parts(answer, point, "grad_W")


@check(0.75)
@on_points
def test_grad_b(answer, point):
    """grad_b est la moyenne des lignes de P − Y, et a la forme de b."""
    expect_parts(answer, point, "grad_b")


@check(0.5, supporting=True)
@cases(draw=points(), count=1)
def test_finite_differences(answer, X, y, W, b):
    """Le gradient s’accorde avec les différences finies de votre coût."""
    _, grad_W, grad_b = unpack(answer(X, y, W, b), *NAMES)
    expect_gradient(grad_W, lambda W: answer(X, y, W, b)[0], W, "grad_W")
    expect_gradient(grad_b, lambda b: answer(X, y, W, b)[0], b, "grad_b")


@check(0.5)
@cases(NO_CLASS_2, NO_CLASS_0)
def test_absent_class(answer, point):
    """Une classe peut être absente de y."""
    expect_parts(answer, point, *NAMES)


@check(0.25, supporting=True)
@cases(SURE_AND_RIGHT, SURE_AND_WRONG)
def test_large_scores(answer, X, y, W, b):
    """Le coût n’est jamais NaN, même quand une probabilité est arrondie à 0."""
    cost = as_array(unpack(answer(X, y, W, b), *NAMES)[0], (), "cout")
    is_right = np.array_equal(np.argmax(X @ W + b, axis=1), y)
    assert abs(cost) < GUARD if is_right else cost > 5, (
        "Un modèle sûr de lui ne coûte presque rien s’il a raison, et très cher s’il a tort."
    )


@check(0.25)
@cases(UNLIKELY)
def test_guard(answer, point):
    """S’il y a un garde-fou dans le logarithme, il reste petit."""
    expect_parts(answer, point, "cout", atol=0.02)


test_arguments = unchanged(0.25)


def on_ordinary_scores(result, X, y, W, b):
    """Elsewhere, each guard gives its own cost."""
    return result if np.abs(X @ W + b).max() < 10 else None


@mistake(
    "Les gradients sont des sommes, alors que le coût est une moyenne.",
    "Si l’on recopie deux fois chaque ligne de X, le coût ne change pas. Et vos gradients ?",
    view=on_ordinary_scores,
    keeps=0.6,
)
def summed_gradients(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W * len(y), grad_b * len(y)


@mistake(
    "Le coût est divisé par n × K, et non par n.",
    "Sur combien de cases porte votre moyenne ? Combien de termes la formule compte-t-elle ?",
    view=on_ordinary_scores,
    keeps=0.7,
)
def mean_over_cells(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost / len(b), grad_W, grad_b


@mistake(
    "Le biais b n’entre pas dans les scores.",
    "Votre résultat change-t-il quand b change ?",
    view=on_ordinary_scores,
    keeps=0.55,
)
def bias_forgotten(X, y, W, b):
    return reference.softmax_cout_gradient(X, y, W, np.zeros_like(b))


@mistake(
    "Le coût croise chaque ligne avec les étiquettes de toutes les lignes.",
    "Quelle est la forme de P[:, y] ? Combien de probabilités vous faut-il ?",
    view=on_ordinary_scores,
    keeps=0.65,
)
def all_pairs(X, y, W, b):
    _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    probabilities = np.asarray(reference.softmax(X @ W + b))
    return -np.mean(np.log(probabilities[:, y] + 1e-12)), grad_W, grad_b
