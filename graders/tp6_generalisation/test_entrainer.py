import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake, unpack
from graders.tp6_generalisation.cases import SEEDS, floats
from reference import tp6_generalisation as reference

NAMES = ("w", "b", "couts")
# Each case is (X, y, lr, epochs).
CONVERGING = [
    floats([[1], [-1], [1], [-1]], [6, 0, 4, 2], 0.125, 40),
    floats([[1, 1], [1, -1], [-1, 1], [-1, -1]], [3, -1, -9, -1], 0.125, 40),
]
FIRST_STEPS = [
    floats([[2]], [4], 0.05, 1),
    floats([[1], [3]], [2, 4], 0.05, 1),
    floats([[1], [3]], [2, 4], 0.05, 2),
    floats([[1, 2], [0, 1], [3, -1]], [4, 1, 9], 0.02, 5),
]
CORNERS = [
    floats([[1], [3]], [2, 4], 0.05, 0),
    floats([[1, 2]], [3], 0.05, 0),
    floats([[1], [3]], [0, 0], 0.05, 3),
    floats([[1], [-1]], [3, 1], 0.5, 30),
    floats([[1], [3]], [2, 4], 0.5, 3),
    floats([[1], [3]], [2, 4], 0.5, 40),
    # Only b moves.
    floats([[1], [-1]], [4, 4], 0.125, 3),
    # Small, centred data converge at a rate far above 1.
    floats([[1 / 64], [-1 / 64]], [1, -1], 1024.0, 2),
    # A minute weight, then a small bias between large targets: both need all their digits.
    floats([[123456], [-123456]], [1, -1], 1e-11, 2),
    floats([[1], [-1]], [100000.1, -100000], 0.25, 1),
    # The cost is all but flat, yet w keeps moving.
    floats([[1e-7], [-1e-7]], [1, -1], 0.5, 100),
    floats([[1], [3]], [2, 4], 0.0005, 1100),
]
SHAPES = {"one_row": (1, 3), "square": (4, 4), "wide": (3, 24), "tall": (601, 2)}
REGIMES = [*SHAPES, "duplicates", "constant", "outlier", "offset", "uneven", "small", "large"]


def run(regime, seed):
    rng = np.random.default_rng(seed)
    n, d = SHAPES.get(regime, (12, 3))
    X = rng.normal(0.3, 1, (n, d))
    y = X @ rng.normal(0, 2, d) + rng.normal(3, 1, n)
    match regime:
        case "duplicates":
            rows = rng.integers(0, 5, n)
            X, y = X[rows], y[rows]
        case "constant":
            X[:, 0], X[:, 2] = 1, 0
        case "outlier":
            y[rng.integers(n)] = 5000
        case "offset":
            y = y + 1e4
        case "uneven":
            X = X * [1e3, 1, 1e-3] + 100
        case "small":
            X, y = X * 1e-4, y * 1e3
        case "large":
            X, y = X * 1e4, y * 1e4
    curvature = np.linalg.norm(np.c_[X, np.ones(n)], 2) ** 2 / n
    return X, y, float(rng.uniform(0.1, 0.7) / curvature), int(rng.integers(8, 25))


def expect_run(answer, args):
    w, b, costs = unpack(answer(*args), *NAMES)
    expected = reference.entrainer(*args)
    expect(w, expected[0], "w")
    expect(b, expected[1], "b")
    # What rounding costs an answer that expands the square.
    expect(costs, expected[2], "couts", atol=1e-6 + 1e-14 * expected[2][0])


@check(0.75)
@pytest.mark.parametrize("args", CONVERGING)
def test_converges(answer, args):
    """La descente s’approche de la solution des moindres carrés."""
    w, b, _ = unpack(answer(*args), *NAMES)
    expected = reference.entrainer(*args)
    if not close([b, w], expected[:2], atol=0.1):
        expect(w, expected[0], "w", atol=0.1, squeeze=True)
        expect(b, expected[1], "b", atol=0.1, squeeze=True)


@check(0.75)
@pytest.mark.parametrize("args", CONVERGING)
def test_cost_falls(answer, args):
    """Avec un pas raisonnable, le coût baisse jusqu’à son minimum, à un facteur constant près."""
    costs = as_array(unpack(answer(*args), *NAMES)[2], (None,), "couts", squeeze=True)
    assert len(costs) > 1 and costs[0] > costs[-1], "Les coûts devraient baisser au fil des époques."
    lowest, n = reference.entrainer(*args)[2][-1], len(args[1])
    if not any(close(costs[-1], form, atol=0.01) for form in (lowest / 2, lowest * n, lowest**0.5)):
        expect(costs[-1], lowest, "le dernier coût", atol=0.01)


@check(0.5)
@pytest.mark.parametrize("args", FIRST_STEPS)
def test_steps(answer, args):
    """En partant de zéro, chaque époque fait un pas de gradient sur w et b à la fois."""
    w, b, _ = unpack(answer(*args), *NAMES)
    expected = reference.entrainer(*args)
    expect(w, expected[0], "w", squeeze=True)
    expect(b, expected[1], "b", squeeze=True)


@check(0.25)
@pytest.mark.parametrize("args", FIRST_STEPS)
def test_history(answer, args):
    """couts contient le coût de départ, puis le coût après chaque pas."""
    expect(unpack(answer(*args), *NAMES)[2], reference.entrainer(*args)[2], "couts")


@check(0.25)
@pytest.mark.parametrize("args", CORNERS)
def test_corners(answer, args):
    """On fait exactement epochs pas, même zéro, que le coût baisse, stagne ou monte."""
    expect_run(answer, args)


@check(0.25)
@pytest.mark.parametrize("regime", REGIMES)
@settings(max_examples=2)
@given(seed=SEEDS)
def test_awkward_data(answer, regime, seed):
    """Tout reste juste quelles que soient la taille et l’échelle des données."""
    expect_run(answer, run(regime, seed))


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


@mistake("Il manque le coût de départ.", "Que doit contenir couts quand epochs vaut 0 ?")
def no_first_cost(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, costs[1:]


@mistake("Il manque le coût après le dernier pas.", "Votre dernier coût est-il celui du modèle renvoyé ?")
def no_last_cost(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, costs[:-1]


@mistake(
    "Les coûts ont une époque de retard.",
    "Quand vous notez un coût, les écarts ont-ils été recalculés depuis le dernier pas ?",
)
def stale_costs(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, [costs[0], *costs[:-1]]


@mistake("Les pas sont deux fois trop courts.", "Quelle est la dérivée de u² ?")
def half_steps(X, y, lr, epochs):
    return reference.entrainer(X, y, lr / 2, epochs)


@mistake("Le coût est divisé par 2n.", "Certains livres ajoutent un facteur ½ au coût. L’énoncé le fait-il ?")
def half_cost(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr / 2, epochs)
    return w, b, np.divide(costs, 2)


@mistake(
    "Les pas sont justes, mais couts contient la moitié du coût.",
    "Au départ, w et b sont nuls : que vaut J d’après l’énoncé ?",
)
def half_history(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, np.divide(costs, 2)


@mistake("couts contient des sommes, et non des moyennes.", "Que devient le 1/n de la formule de J ?")
def summed_cost(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, np.multiply(costs, len(y))


@mistake("w et b sont échangés.", "Dans quel ordre le contrat demande-t-il les trois résultats ?")
def bias_first(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return b, w, costs


@mistake("couts contient la racine du coût.", "Dans quelle unité est le coût, si y est en watts ?")
def root_cost(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, np.sqrt(costs)


@mistake("La descente fait un pas de trop.", "Il y a epochs + 1 coûts, mais combien de pas ?")
def extra_step(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs + 1)
    return w, b, costs[:-1]


@mistake(
    "b est corrigé à partir du w déjà modifié.",
    "w et b bougent ensemble : vos deux gradients sont-ils calculés au même point ?",
)
def sequential_update(X, y, lr, epochs):
    w, b, costs = np.zeros(X.shape[1]), 0.0, [np.mean(y**2)]
    for _ in range(epochs):
        w = w - 2 * lr * (X @ w + b - y) @ X / len(y)
        b = b - 2 * lr * np.mean(X @ w + b - y)
        costs.append(np.mean((X @ w + b - y) ** 2))
    return w, b, costs


def varying_columns(result, X, *_):
    """Leave out constant columns, which each way of standardising treats differently."""
    return result if X.std(axis=0).min() > 1e-2 else None


@mistake(
    "La fonction standardise X elle-même.",
    "Les poids renvoyés conviennent-ils aux colonnes que la fonction a reçues ?",
    view=varying_columns,
)
def standardises(X, y, lr, epochs):
    spread = X.std(axis=0)
    return reference.entrainer((X - X.mean(axis=0)) / np.where(spread > 0, spread, 1), y, lr, epochs)


def stops_when_flat(answer):
    right = all(close(answer(*args), reference.entrainer(*args)) for args in FIRST_STEPS)
    return right and len(answer(*CORNERS[3])[2]) < 30


@mistake(
    "La descente s’arrête quand le coût ne baisse plus.",
    "Combien de pas le contrat demande-t-il, quoi qu’il arrive ?",
    shows=stops_when_flat,
)
def early_stop(X, y, lr, epochs):
    costs = reference.entrainer(X, y, lr, epochs)[2]
    return reference.entrainer(X, y, lr, next((t for t in range(epochs) if costs[t + 1] == costs[t]), epochs))
