from functools import partial

import numpy as np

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
from graders.tp4_softmax.cases import GUARD, drawn, labels, with_second_try
from reference import tp4_softmax as reference

PARTS = ("cout", "grad_W", "grad_b")


def case(X, y, W, b):
    return np.array(X, dtype=float), np.array(y), np.array(W, dtype=float), np.array(b, dtype=float)


def random_case(rng, n, d, n_classes):
    X, W = rng.uniform(-2, 2, (n, d)).round(1), rng.uniform(-1, 1, (d, n_classes)) / np.sqrt(d)
    return X, labels(rng, n, n_classes), W.round(2), rng.uniform(-1, 1, n_classes).round(1)


def ordinary(rng):
    yield case([[1], [2], [3]], [0, 1, 1], [[0, 0]], [0, 0])
    yield case([[1, 0], [0, 2], [1, 1]], [1, 0, 1], [[1, 0], [0, -1]], [0, 1])
    for sizes in [(3, 3, 3), (5, 2, 3), (6, 4, 2), (15, 3, 5)]:
        yield random_case(rng, *sizes)


def unbiased(rng):
    yield case([[1], [2], [3]], [0, 1, 1], [[1, 0]], [0, 0])
    for X, y, W, b in ordinary(rng):
        # A square W hides a transposition, and a W of zeros ties the classes: stricter checks have both.
        if W.shape[0] != W.shape[1] and W.any():
            yield X, y, W, np.zeros_like(b)


def edges(rng):
    yield from ordinary(rng)
    for y in [[0, 1], [0, 2], [2, 1], [0, 0]]:
        yield case([[1], [2]], y, [[1, 0, -1]], [0, 1, 0])
    yield case([[1, 2]], [1], [[1, 0], [0, 1]], [0, 0])
    yield case([[1], [2]], [0, 0], [[1]], [2])
    yield case([[1], [1], [1], [0]], [0, 0, 1, 1], [[1, 0]], [0, 1])
    yield case([[1, 0], [1, 0], [1, 0]], [0, 1, 1], [[1, 0], [3, 3]], [0, 1])
    X, y, W, b = case([[1, 0], [2, 1]], [0, 1], [[1, 0], [0, 2]], [0, 1])
    yield from one_change_each((X, y, W, b), [np.flipud(part).copy() for part in (X, y, W, b)])
    for sizes in [(2, 6, 4), (1, 2, 260), (4, 70, 3), (541, 2, 6)]:
        yield random_case(rng, *sizes)
    for scale in [2.37e-6, 1e3, 4e5]:
        X, y, W, b = random_case(rng, 6, 2, 3)
        yield X * [scale, 1], y, W / [[scale], [1]], b
    # Large terms that cancel: single precision is not enough.
    X, y, W, b = random_case(rng, 6, 2, 3)
    yield X + 3000, y, W, b - 3000 * W.sum(axis=0)


def confident(rng):
    yield case([[1000], [-1000]], [0, 1], [[1, 0]], [0, 0])
    yield case([[1], [2]], [0, 1], [[1, 0, 0]], [0, 0, -1000])
    for gap in [8, 12, 15, 17, 25, 1000]:
        yield case([[gap], [1]], [1, 0], [[1, 0]], [0, 0])
    # A minute error still pulls, when the row is far out.
    yield case([[1e6], [1]], [0, 1], [[1.7e-5, 0]], [0, 0])
    yield case([[12], [-10]], [0, 1], [[1, 0]], [0, 0])
    yield case([[1000], [-1000]], [0, 1], [[1, 1]], [0, 1])
    X, y, W, b = random_case(rng, 8, 2, 3)
    yield X, y, W, b + 9000
    yield X, y, W, b - 9000
    yield X, y, W * 2000, b


def log_probabilities(X, y, W, b):
    """The logarithm of the probability of each row's true class."""
    z = X @ W + b
    return z[np.arange(len(y)), y] - np.logaddexp.reduce(z, axis=1)


def expect_cost(found, X, y, W, b):
    """Accept anything from the cost with the largest guard to the cost with none."""
    log_p = log_probabilities(X, y, W, b)
    exact, guarded = -log_p.mean(), -np.logaddexp(log_p, np.log(GUARD)).mean()
    # With no guard, a probability that underflows makes the cost inexact or infinite.
    highest = exact if log_p.min() > -700 else np.inf
    cost = as_array(found, (), "le coût", squeeze=True)
    if not guarded * (1 - 1e-6) - 1e-6 <= cost <= highest * (1 + 1e-6) + 1e-6:
        expect(cost, exact, "le coût")


def expect_gradients(found, X, y, W, b):
    """Accept the gradient of the exact cost or of a guarded one, in which a row fades as p nears 0."""
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    fading = GUARD / (np.exp(log_probabilities(X, y, W, b)) + GUARD) / len(y)
    # A guard takes at least as much off the cost as off a row's pull: an exact cost has the exact gradient.
    spared = max(cost - as_array(found[0], (), squeeze=True), 0) + 1e-6
    slack = np.minimum(fading, spared) + GUARD / len(y)
    expect(found[1], grad_W, "grad_W", atol=1e-6 + (slack @ np.abs(X))[:, None], squeeze=True)
    expect(found[2], grad_b, "grad_b", atol=1e-6 + slack.sum(), squeeze=True)


def finite_differences(cost, theta):
    steps = 1e-5 * np.eye(theta.size).reshape(-1, *theta.shape)
    return np.reshape([(cost(theta + h) - cost(theta - h)) / 2e-5 for h in steps], theta.shape)


def with_slopes(rng):
    for X, y, W, b in ordinary(rng):
        slopes = finite_differences(
            lambda theta, X=X, y=y: -log_probabilities(X, y, theta[:-1], theta[-1]).mean(), np.vstack([W, b])
        )
        yield (X, y, W, b), slopes


def parts(answer, arguments):
    return unpack(answer(*arguments), *PARTS)


@shrinks(X="nd", y="n", W="d", b="")
def expect_values(answer, X, y, W, b, shapes=False):
    result = parts(answer, (X, y, W, b))
    expect_cost(result[0], X, y, W, b)
    expect_gradients(result, X, y, W, b)
    if shapes:
        for found, shape, what in zip(result, [(), W.shape, b.shape], ("le coût", *PARTS[1:]), strict=True):
            as_array(found, shape, what)


def aligned(found, expected):
    """Whether `found` is `expected` up to its shape and a constant factor."""
    found, expected = np.ravel(found), expected.ravel()
    factor = found @ expected / (expected @ expected) if found.size == expected.size else 0
    return abs(factor) > 1e-3 and close(found / factor, expected, atol=1e-4)


@check(1)
@drawn(unbiased)
def test_cost(answer, cases):
    """Sans biais, le coût est la moyenne des −ln p, où p est la probabilité de la vraie classe."""
    for arguments in cases:
        expect_cost(parts(answer, arguments)[0], *arguments)


@check(1.5)
@drawn(unbiased)
def test_direction(answer, cases):
    """Sans biais, grad_W a la bonne direction, à un facteur près."""
    for arguments in cases:
        result, expected = parts(answer, arguments), reference.softmax_cout_gradient(*arguments)[1]
        grad_W, grad_b = as_array(result[1], what="grad_W"), as_array(result[2], what="grad_b")
        # The order of the gradients and a transposition are paid for in the checks below.
        if not any(aligned(found, expected) for found in (grad_W, grad_W.T, grad_b)):
            fail("grad_W n'est pas proportionnel au gradient du coût par rapport à W.")


@check(0.5)
@drawn(with_slopes)
def test_grad_w(answer, cases):
    """grad_W s'accorde avec les différences finies du coût."""
    for arguments, slopes in cases:
        expect(parts(answer, arguments)[1], slopes[:-1], "grad_W", atol=1e-5)


@check(0.5)
@drawn(with_slopes)
def test_grad_b(answer, cases):
    """grad_b s'accorde avec les différences finies du coût."""
    for arguments, slopes in cases:
        expect(parts(answer, arguments)[2], slopes[-1], "grad_b", atol=1e-5)


@check(0.5)
@drawn(edges, examples=1)
def test_edges(answer, cases):
    """Tout reste juste avec un biais, une classe absente, des doublons, à toute taille et échelle."""
    for arguments in cases:
        with_second_try(partial(expect_values, shapes=True), answer, *arguments)


@check(0.25)
@drawn(confident, examples=1)
def test_large_scores(answer, cases):
    """Avec de très grands scores, il n'y a pas de NaN, et un éventuel garde-fou ne dépasse pas 10⁻⁸."""
    for arguments in cases:
        with_second_try(expect_values, answer, *arguments)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def whatever_the_guard(result, X, y, W, b):
    """Compare answers only where no guard can matter, whether or not the scores include b."""
    lowest = min(log_probabilities(X, y, W, bias).min() for bias in (b, 0))
    return result if lowest > -4 and np.abs(X @ W + b).max() < 30 else None


@mistake(
    "Les gradients sont des sommes, alors que le coût est une moyenne.",
    "Si l'on recopie deux fois chaque ligne de X, le coût ne change pas. Et vos gradients ?",
    view=whatever_the_guard,
)
def summed_gradients(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W * len(y), grad_b * len(y)


@mistake(
    "grad_W est une somme, et non une moyenne.",
    "Le facteur 1/n du coût se retrouve-t-il dans vos deux gradients ?",
    view=whatever_the_guard,
)
def summed_weight_gradient(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W * len(y), grad_b


@mistake(
    "grad_b est une somme, et non une moyenne.",
    "Le facteur 1/n du coût se retrouve-t-il dans vos deux gradients ?",
    view=whatever_the_guard,
)
def summed_bias_gradient(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W, grad_b * len(y)


@mistake(
    "grad_b est divisé deux fois par le nombre de lignes.",
    "Si vos erreurs sont déjà divisées par n, faut-il en prendre la somme ou la moyenne ?",
    view=whatever_the_guard,
)
def bias_gradient_over_n_twice(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W, grad_b / len(y)


@mistake(
    "Le coût est une somme, et non une moyenne.",
    "Avec W et b nuls, le coût doit valoir ln K, quel que soit le nombre de lignes. Est-ce le cas ?",
    view=whatever_the_guard,
)
def summed_cost(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost * len(y), grad_W, grad_b


@mistake(
    "Le coût est divisé par n × K, et non par n.",
    "Sur combien de cases porte votre moyenne ? Combien de termes la formule compte-t-elle ?",
    view=whatever_the_guard,
)
def mean_over_cells(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost / len(b), grad_W, grad_b


@mistake(
    "Le coût a le mauvais signe.",
    "Quel est le signe du logarithme d'une probabilité ?",
    view=whatever_the_guard,
)
def negative_cost(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return -cost, grad_W, grad_b


@mistake(
    "Les gradients ont le mauvais signe.",
    "Quand le score de la vraie classe augmente, le coût monte-t-il ou descend-il ?",
    view=whatever_the_guard,
)
def opposite_gradients(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, -grad_W, -grad_b


@mistake(
    "grad_b est un seul nombre.",
    "Il y a un biais par classe : le long de quel axe faut-il faire la moyenne ?",
    view=whatever_the_guard,
)
def scalar_bias_gradient(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W, grad_b.mean()


@mistake(
    "grad_b est de forme (1, K), et non (K,).",
    "Comparez grad_b.shape et b.shape : quelle dimension avez-vous gardée en trop ?",
    view=whatever_the_guard,
)
def bias_gradient_as_row(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W, grad_b[None]


@mistake(
    "grad_W est transposé.",
    "Comparez grad_W.shape et W.shape : dans quel ordre faites-vous le produit matriciel ?",
    view=whatever_the_guard,
)
def transposed(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, grad_W.T, grad_b


@mistake(
    "Le biais b n'entre pas dans les scores.",
    "Votre résultat change-t-il quand b change ?",
    view=whatever_the_guard,
)
def bias_forgotten(X, y, W, b):
    return reference.softmax_cout_gradient(X, y, W, np.zeros_like(b))


@mistake(
    "Toutes les lignes de grad_W sont une seule et même liste.",
    "Après L = [[0] * 2] * 3 puis L[0][0] = 1, que contient L ?",
    view=whatever_the_guard,
)
def shared_rows(X, y, W, b):
    cost, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return cost, [grad_W.sum(axis=0)] * len(W), grad_b


@mistake(
    "Le coût croise chaque ligne avec les étiquettes de toutes les lignes.",
    "Quelle est la forme de P[:, y] ? Combien de probabilités vous faut-il ?",
    view=whatever_the_guard,
)
def all_pairs(X, y, W, b):
    _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return -np.log(np.maximum(reference.softmax(X @ W + b), 1e-300))[:, y].mean(), grad_W, grad_b


@mistake(
    "Dans le gradient, 1 est retranché à des colonnes entières.",
    "Quelles cases P[:, y] désigne-t-il ? Combien faut-il en changer par ligne ?",
    view=whatever_the_guard,
)
def whole_columns(X, y, W, b):
    errors = (reference.softmax(X @ W + b) - np.isin(np.arange(len(b)), y)) / len(y)
    return reference.softmax_cout_gradient(X, y, W, b)[0], X.T @ errors, errors.sum(axis=0)


def handles(answer, *arguments):
    arguments = case(*arguments)
    try:
        return close(answer(*arguments), reference.softmax_cout_gradient(*arguments))
    except (ValueError, IndexError):
        return False


def cost_at(answer, score):
    """The cost of one row of each class, when the row of class 1 gives `score` to class 0."""
    return answer(*case([[score], [1]], [1, 0], [[1, 0]], [0, 0]))[0]


def handles_ordinary(answer):
    return handles(answer, [[1], [2], [0]], [0, 1, 2], [[1, 0, -1]], [0, 1, 0])


@mistake(
    "Une classe absente de y est oubliée.",
    "Elle garde sa probabilité, et donc son gradient. Quels autres arguments que y donnent toujours K ?",
    shows=lambda answer: (
        handles_ordinary(answer) and not handles(answer, [[1], [2], [0]], [0, 1, 1], [[1, 0, -1]], [0, 1, 0])
    ),
)
def classes_from_y(X, y, W, b):
    errors = (reference.softmax(X @ W + b) - np.eye(y.max() + 1)[y]) / len(y)
    return reference.softmax_cout_gradient(X, y, W, b)[0], X.T @ errors, errors.sum(axis=0)


@mistake(
    "Le coût devient NaN quand les scores sont très grands.",
    "Une exponentielle peut alors déborder, ou une probabilité être arrondie à 0. "
    "Que valent inf / inf et 0 * np.log(0) ?",
    shows=lambda answer: (
        handles_ordinary(answer) and np.isnan([cost_at(answer, 1000), cost_at(answer, -1000)]).any()
    ),
)
def zero_times_log_zero(X, y, W, b):
    _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return -np.sum(np.eye(len(b))[y] * np.log(reference.softmax(X @ W + b))) / len(y), grad_W, grad_b


@mistake(
    "Le garde-fou du logarithme est trop grand : il plafonne le coût trop tôt.",
    "Que coûte chez vous une vraie classe de probabilité 10⁻⁸ ? Le contrat borne le garde-fou.",
    shows=lambda answer: (
        close(cost_at(answer, 0), 0.5032, atol=0.01)
        and close(cost_at(answer, 40), cost_at(answer, 50))
        and 2 < cost_at(answer, 50) < 9
    ),
)
def large_guard(X, y, W, b):
    _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
    return -np.log(reference.softmax(X @ W + b)[np.arange(len(y)), y] + 1e-5).mean(), grad_W, grad_b
