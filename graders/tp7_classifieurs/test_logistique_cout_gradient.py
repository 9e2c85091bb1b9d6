import numpy as np

from bareme.checks import as_array, check, close, expect, expect_unchanged, fail, mistake, unpack
from graders.tp7_classifieurs.cases import data, drawn, overlapping
from reference import tp7_classifieurs as reference

PARTS = ("cout", "grad_w", "grad_b")


def case(X, y, w, b, lam):
    return *data(X, y), np.array(w, dtype=float), float(b), float(lam)


def random_case(rng, n, d, lam):
    return *overlapping(rng, n, d), rng.uniform(-2, 2, d).round(1), round(rng.uniform(-1, 1), 1), lam


def unpenalised(rng):
    yield case([[1, 0], [2, 1], [0, 3]], [1, 1, 0], [0, 0], 0, 0)
    yield case([[1, 0], [2, 1], [0, 3]], [1, 0, 1], [1, -1], 0, 0)
    for n, d in [(4, 3), (12, 4)]:
        X, y, w, _, lam = random_case(rng, n, d, 0.0)
        yield X, y, w, 0.0, lam


def penalised(rng):
    yield case([[1], [1]], [1, 1], [2], -2, 0.25)
    yield case([[1, 0], [2, 1], [0, 3]], [1, 0, 1], [2, -1], 1, 0.5)
    for sizes in [(3, 3, 0.1), (12, 4, 2.0)]:
        yield random_case(rng, *sizes)


def edges(rng):
    yield case([[1, 2]], [1], [1, 0], -2, 0.5)
    yield case([[1], [2]], [0, 0], [1], -1, 0.5)
    yield case([[1, 0], [1, 0], [1, 0]], [0, 1, 1], [0, 3], 1, 1e-6)
    for sizes in [(2, 6, 1000.0), (4, 70, 0.1), (rng.integers(520, 600), 2, 0.1)]:
        yield random_case(rng, *sizes)
    # Enough rows for the product of their probabilities to underflow.
    yield case(*overlapping(rng, 1300, 1), [0.1], 0, 0)
    for scale in [1e-4, 4e5]:
        X, y, w, b, lam = random_case(rng, 6, 2, 1e-9)
        yield X * [scale, 1], y, w / [scale, 1], b, lam
    # Large terms that cancel: single precision is not enough.
    X, y, w, b, lam = random_case(rng, 6, 2, 0.1)
    yield X + 3000, y, w, b - 3000 * w.sum(), lam


def confident(rng):
    for score in [1000, -1000, 40, -40, 15, -15, 33, -33, 709.9, -709.9, 740, -740, 1e4, -1e4]:
        yield case([[score], [score]], [0, 1], [1], 0, 0)
    for score in [1000, 12]:
        yield case([[score], [-score]], [1, 0], [1], 0, 0)
    X, y, w, b, lam = random_case(rng, 20, 2, 0.0)
    yield X, y, 1000 * w, b, lam


def segments(rng):
    yield *data([[1]], [0]), np.array([[0.0, 0], [100, 0]]), 0.0
    for scale, lam in [(1, 0.5), (300, 0.0)]:
        yield *overlapping(rng, 6, 2), rng.normal(0, scale, (2, 3)), lam


def parts(answer, *arguments):
    return unpack(answer(*arguments), *PARTS)


def expect_everything(answer, cases, *, squeeze):
    for arguments in cases:
        expected = reference.logistique_cout_gradient(*arguments)
        for found, wanted, what in zip(
            parts(answer, *arguments), expected, ("le coût", *PARTS[1:]), strict=True
        ):
            expect(found, wanted, what, squeeze=squeeze)


@check(0.25)
@drawn(unpenalised)
def test_cost(answer, cases):
    """Sans pénalité, le coût est la moyenne des pertes logistiques."""
    for arguments in cases:
        expected = reference.logistique_cout_gradient(*arguments)[0]
        expect(parts(answer, *arguments)[0], expected, "le coût", atol=1e-4, squeeze=True)


@check(0.75)
@drawn(unpenalised)
def test_direction(answer, cases):
    """Sans pénalité ni biais, grad_w a la bonne direction, à un facteur près."""
    for arguments in cases:
        expected = reference.logistique_cout_gradient(*arguments)[1]
        found = max(
            (as_array(part, what="un gradient") for part in parts(answer, *arguments)[1:]), key=np.size
        )
        found = as_array(found, expected.shape, "grad_w", squeeze=True)
        factor = found @ expected / (expected @ expected)
        if not (abs(factor) > 1e-3 and close(found / factor, expected, atol=1e-4)):
            fail("grad_w n'est pas proportionnel au gradient du coût par rapport à w.")


@check(0.25)
@drawn(penalised)
def test_finite_differences(answer, cases):
    """Avec la pénalité, les gradients s'accordent avec les différences finies du coût de l'énoncé."""
    for X, y, w, b, lam in cases:
        steps = 1e-5 * np.eye(len(w) + 1)
        ahead, behind = (
            np.array([reference.logistique_cout_gradient(X, y, t[:-1], t[-1], lam)[0] for t in points])
            for points in (np.r_[w, b] + steps, np.r_[w, b] - steps)
        )
        slopes = (ahead - behind) / 2e-5
        _, grad_w, grad_b = parts(answer, X, y, w, b, lam)
        expect(grad_w, slopes[:-1], "grad_w", atol=1e-5, squeeze=True)
        expect(grad_b, slopes[-1], "grad_b", atol=1e-5, squeeze=True)


@check(0.25)
@drawn(lambda rng: [*penalised(rng), *edges(rng)])
def test_edges(answer, cases):
    """Coût et gradients sont justes avec la pénalité, avec une seule classe, à toute taille et échelle."""
    expect_everything(answer, cases, squeeze=False)


@check(0.25)
@drawn(confident)
def test_large_scores(answer, cases):
    """Tout reste fini et juste pour des scores allant jusqu'à ±10⁴."""
    expect_everything(answer, cases, squeeze=True)


@check(0.5, supporting=True)
@drawn(segments)
def test_convex(answer, cases):
    """Le coût est convexe : le long d'un segment, il reste sous sa corde."""
    for X, y, (start, end), lam in cases:

        def cost(theta, X=X, y=y, lam=lam):
            return as_array(parts(answer, X, y, theta[:-1], float(theta[-1]), lam)[0], (), "le coût", True)

        first, last = cost(start), cost(end)
        for share in (0.5, 0.2):
            chord = first + share * (last - first)
            assert cost(start + share * (end - start)) <= chord + 1e-6 * (1 + abs(chord)), (
                f"Ce point est entre (w, b) = {start.round(2).tolist()} et {end.round(2).tolist()}, où vos "
                f"coûts valent {first:.4g} et {last:.4g} : son coût ne devrait pas dépasser {chord:.4g}."
            )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def moderate_scores(result, X, y, w, b, lam):
    """A second mistake, on large scores, should not hide the first."""
    return result if np.abs(X @ w + b).max() < 8 and abs(b) < 8 else None


@mistake("Le biais b est pénalisé.", "Sur quels paramètres la pénalité porte-t-elle ?", view=moderate_scores)
def penalised_bias(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost + lam * b**2, grad_w, grad_b + 2 * lam * b


@mistake(
    "Il manque un facteur dans le gradient de la pénalité.",
    "Quelle est la dérivée de λw² ?",
    view=moderate_scores,
)
def half_penalty_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost, grad_w - lam * w, grad_b


@mistake(
    "La pénalité est dans le coût, mais pas dans le gradient.",
    "Votre grad_w change-t-il quand lam change ?",
    view=moderate_scores,
)
def no_penalty_gradient(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost, grad_w - 2 * lam * w, grad_b


@mistake(
    "La pénalité est dans le gradient, mais pas dans le coût.",
    "Votre coût change-t-il quand lam change ?",
    view=moderate_scores,
)
def no_penalty_cost(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost - lam * w @ w, grad_w, grad_b


@mistake(
    "La pénalité est deux fois trop faible.",
    "D'autres cours écrivent λ/2. Que dit la formule de l'énoncé ?",
    view=moderate_scores,
)
def half_penalty(X, y, w, b, lam):
    return reference.logistique_cout_gradient(X, y, w, b, lam / 2)


@mistake(
    "La pénalité est divisée par n.",
    "Dans la formule, la pénalité est-elle à l'intérieur de la moyenne ?",
    view=moderate_scores,
)
def averaged_penalty(X, y, w, b, lam):
    return reference.logistique_cout_gradient(X, y, w, b, lam / len(y))


@mistake(
    "Les gradients sont des sommes, alors que le coût est une moyenne.",
    "Si l'on recopie deux fois chaque ligne de X, le coût ne change pas. Et vos gradients ?",
    view=moderate_scores,
)
def summed_gradients(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost, (grad_w - 2 * lam * w) * len(y) + 2 * lam * w, grad_b * len(y)


@mistake(
    "Dans grad_w, la somme sur les exemples n'est pas divisée par n.",
    "Le produit par la transposée de X additionne les lignes : qu'est devenu le 1/n de la formule ?",
    view=moderate_scores,
)
def summed_grad_w(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost, (grad_w - 2 * lam * w) * len(y) + 2 * lam * w, grad_b


@mistake(
    "grad_b est une somme, et non une moyenne.",
    "Chaque écart p − y est entre −1 et 1. Votre grad_b peut-il sortir de cet intervalle ?",
    view=moderate_scores,
)
def summed_grad_b(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost, grad_w, grad_b * len(y)


@mistake(
    "L'écart entre p et y est pris dans le mauvais sens.",
    "Pour un exemple de classe 1, le coût monte-t-il ou descend-il quand son score augmente ?",
    view=moderate_scores,
)
def opposite_errors(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost, 4 * lam * w - grad_w, -grad_b


@mistake(
    "Le coût est une somme, et non une moyenne.",
    "Avec w et b nuls, le coût doit valoir ln 2, quel que soit le nombre de lignes. Est-ce le cas ?",
    view=moderate_scores,
)
def summed_cost(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return (cost - lam * w @ w) * len(y) + lam * w @ w, grad_w, grad_b


@mistake(
    "La pénalité est la norme de w, et non son carré.",
    "Pour w = [3, 4], que vaut ‖w‖² ? Et np.linalg.norm(w) ?",
    view=moderate_scores,
)
def norm_not_squared(X, y, w, b, lam):
    cost, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    return cost + lam * (np.linalg.norm(w) - w @ w), grad_w, grad_b


@mistake(
    "Le biais b n'entre pas dans les scores.",
    "Votre résultat change-t-il quand b change ?",
    view=moderate_scores,
)
def bias_forgotten(X, y, w, b, lam):
    return reference.logistique_cout_gradient(X, y, w, 0.0, lam)


def costs_at(answer, score):
    """The cost of each label at this score."""
    return np.array([answer(*case([[score]], [label], [1], 0, 0))[0] for label in (0, 1)], dtype=float)


def breaks_down(answer):
    if not close(costs_at(answer, 1), np.logaddexp(0, [1, -1])):
        return False
    try:
        return not np.isfinite([costs_at(answer, 1000), costs_at(answer, -1000)]).all()
    except (OverflowError, ValueError):
        return True


@mistake(
    "Le coût n'est plus un nombre fini quand les scores sont grands.",
    "Que deviennent np.exp(z) et np.log(1 − p) pour z = 1000 ? Regardez ce que calcule np.logaddexp.",
    shows=breaks_down,
)
def log_of_zero(X, y, w, b, lam):
    _, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    p = np.asarray(reference.sigmoide(X @ w + b))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) + lam * w @ w, grad_w, grad_b


@mistake(
    "Un garde-fou plafonne le coût des grosses erreurs.",
    "Une erreur de score 2000 doit coûter deux fois plus qu'une erreur de score 1000. "
    "Peut-on calculer la perte à partir de z, sans passer par p ?",
    shows=lambda answer: (
        close(costs_at(answer, 1), np.logaddexp(0, [1, -1]), atol=1e-3)
        and close(costs_at(answer, 1000), costs_at(answer, 2000))
    ),
)
def guarded_log(X, y, w, b, lam):
    _, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
    p = np.clip(reference.sigmoide(X @ w + b), 1e-12, 1 - 1e-12)
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) + lam * w @ w, grad_w, grad_b
