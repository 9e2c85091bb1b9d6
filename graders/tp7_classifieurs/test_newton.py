from contextlib import suppress

import numpy as np

from bareme.checks import as_array, check, close, expect_unchanged, fail, mistake
from graders.tp7_classifieurs.cases import data, drawn, expect_model, overlapping, unordered
from reference import tp7_classifieurs as reference


def run(X, y, lam, **options):
    """The arguments of a run, and where it ends."""
    arguments = *data(X, y), lam
    return arguments, options, reference.newton(*arguments, **options)


def barely_penalised(rng):
    yield run([[0], [0], [1], [1], [1]], [0, 1, 0, 1, 1], 1e-5, iterations=8)
    X, y = overlapping(rng, 20, 2)
    # The same three rows in both classes keep the minimum close, whatever the penalty.
    corners = [[2, 0], [0, 2], [-2, -2]]
    yield run(np.vstack([X, corners, corners]), np.r_[y, 0, 0, 0, 1, 1, 1], 1e-5, iterations=8)


def converged(rng):
    yield run([[1], [2], [3]], [0, 1, 1], 0.1, iterations=30)
    yield run(*overlapping(rng, 30, 3), 0.05, iterations=30)


def first_steps(rng):
    yield run([[-1], [1]], [0, 1], 0.125, iterations=1)
    for iterations in [1, 2, 3]:
        yield run([[1], [2], [3]], [0, 1, 1], 0.1, iterations=iterations)
    yield run(*overlapping(rng, 3, 3), 0.05, iterations=2)
    yield run(*overlapping(rng, 12, 2), 0.01, iterations=2)


def edges(rng):
    yield run([[1], [2]], [0, 1], 0.1, iterations=0)
    yield run([[1, 1], [2, 2], [3, 3]], [0, 1, 1], 0.01)
    yield run([[1, 0], [1, 0], [1, 0]], [0, 1, 1], 0.01)
    # Separable classes and a tiny penalty: the tenth step is still a long one.
    yield run([[-1], [1]], [0, 1], 1e-7)
    yield run([[-1], [1]], [0, 1], 1e-7, iterations=14)
    yield run([[-1], [1]], [0, 1], 1e-10, iterations=20)
    # The fifth step overshoots, and the cost goes up.
    yield run([[-1, 10], [10, -1], [50, 1], [2, 10]], [0, 0, 1, 1], 0.01, iterations=5)
    yield run([[-0.001], [0.001], [0.002]], [0, 1, 1], 1e-8, iterations=3)
    yield run([[-1000], [-1], [1], [2], [3000]], [0, 1, 0, 1, 1], 0.01, iterations=20)
    # The outer rows hold the steps back for more than twenty iterations.
    yield run([[-1e6], [-0.001], [0.001], [1e6]], [0, 0, 1, 1], 0.01, iterations=60)
    # The curvature in b is minute beside that in w, yet far above rounding.
    yield run([[-3e5], [1e5], [3e5]], [1, 0, 1], 0.1)
    yield run([[1], [2], [3]], [0, 1, 1], 1000.0, iterations=2)
    yield run(*overlapping(rng, 4, 40), 0.001, iterations=3)
    X, y = overlapping(rng, rng.integers(270, 300), 2)
    yield run(X * [100, 1] + [0, 30], y, 0.01, iterations=2)
    yield run(X, (np.arange(len(X)) == len(X) - 1).astype(int), 0.1, iterations=5)


def with_either_sigmoid(answer, arguments, options, expected):
    """Under a minute penalty the steps hang on digits of 1 - p that a right sigmoide need not keep."""
    with suppress(ValueError):
        if close(result := answer(*arguments, **options), expected):
            return result
    exact = answer.using(sigmoide=lambda z, *_, **__: np.exp(-np.logaddexp(0, np.negative(z))))
    return exact(*arguments, **options)


def expect_runs(answer, cases, *, squeeze):
    for arguments, options, expected in cases:
        if arguments[2] < 1e-9:
            result = with_either_sigmoid(answer, arguments, options, expected)
        else:
            result = answer(*arguments, **options)
        expect_model(result, expected, squeeze=squeeze)


@check(1.25)
def test_descends(answer):
    """Les itérations font baisser le coût."""
    for labels in [[0, 1, 0, 1], [1, 0, 1, 0]]:
        X, y = data([[-2], [-1], [1], [2]], labels)
        w, b = unordered(answer(X, y, 0.01))
        cost = reference.logistique_cout_gradient(X, y, as_array(w, (1,), "w"), b, 0.01)[0]
        assert cost < 0.68, (
            f"Avec ces w et b, le coût vaut {cost:.3g} ; il valait ln 2, soit 0.693, au départ."
        )


@check(0.5)
@drawn(barely_penalised)
def test_fast(answer, cases):
    """Huit itérations suffisent pour arriver près du minimum."""
    for arguments, options, expected in cases:
        expect_model(unordered(answer(*arguments, **options)), expected, atol=0.02, rtol=0.02)


@check(0.25)
@drawn(converged)
def test_optimum(answer, cases):
    """La méthode atteint le minimum du coût pénalisé, celui vers lequel tend la descente de gradient."""
    for arguments, options, expected in cases:
        expect_model(answer(*arguments, **options), expected, atol=1e-4, squeeze=True)


@check(0.25)
@drawn(first_steps)
def test_steps(answer, cases):
    """Chaque itération est un pas de Newton entier, en partant de zéro."""
    expect_runs(answer, cases, squeeze=True)


@check(0.25)
@drawn(edges)
def test_edges(answer, cases):
    """Tout reste juste : aucune itération ou dix par défaut, colonnes identiques, classes séparables."""
    expect_runs(answer, cases, squeeze=False)


def refuses(answer, y, lam, iterations=2):
    try:
        answer(*data([[1], [2], [3]], y), lam, iterations=iterations)
    except ValueError:
        return True
    return False


@check(0.25, supporting=True)
def test_refusals(answer):
    """ValueError est levée si lam ≤ 0 ou si y ne contient qu'une classe."""
    for y, lam in [([1, 1, 1], 0.1), ([0, 0, 0], 0.1), ([0, 1, 0], 0.0), ([0, 1, 0], -0.01)]:
        if not all(refuses(answer, y, lam, iterations) for iterations in (2, 0)):
            fail("Cet appel aurait dû lever ValueError : rien n'y garantit un minimum unique.")


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def steps(X, y, iterations, ridge, curvature, weight=lambda p: p * (1 - p)):
    """Newton's loop, given the penalty's factor on (w, b) in the gradient and in the Hessian."""
    if ridge[0] <= 0 or np.ptp(y) == 0:
        raise ValueError
    A, theta = np.column_stack([X, np.ones(len(y))]), np.zeros(X.shape[1] + 1)
    ridge, curvature = (np.repeat(pair, [X.shape[1], 1]) for pair in (ridge, curvature))
    for _ in range(iterations):
        p = np.asarray(reference.sigmoide(A @ theta))
        hessian = (A.T * weight(p)) @ A / len(y) + np.diag(curvature)
        theta = theta - np.linalg.solve(hessian, A.T @ (p - y) / len(y) + ridge * theta)
    return theta[:-1], theta[-1]


def well_conditioned(result, X, y, lam, iterations=10):
    """The calls where a wrong Hessian still gives a result that rounding does not decide."""
    return result if lam >= 0.05 and np.ptp(y) and iterations <= 3 and X.shape[1] <= 2 else None


@mistake("Le biais b est pénalisé.", "Que contient la dernière case de D ?", view=well_conditioned)
def penalised_bias(X, y, lam, iterations=10):
    return steps(X, y, iterations, (2 * lam, 2 * lam), (2 * lam, 2 * lam))


@mistake(
    "La hessienne pénalise aussi le biais.",
    "D est-elle tout à fait l'identité ? Regardez sa dernière case.",
    view=well_conditioned,
)
def identity_in_hessian(X, y, lam, iterations=10):
    return steps(X, y, iterations, (2 * lam, 0), (2 * lam, 2 * lam))


@mistake(
    "Il manque un facteur devant la pénalité, dans la hessienne.",
    "Quelle est la dérivée seconde de λw² ?",
    view=well_conditioned,
)
def half_curvature(X, y, lam, iterations=10):
    return steps(X, y, iterations, (2 * lam, 0), (lam, 0))


@mistake(
    "La pénalité manque dans la hessienne.",
    "Le terme λ‖w‖² a-t-il une courbure ? C'est elle qui rend H inversible.",
    view=well_conditioned,
)
def no_curvature(X, y, lam, iterations=10):
    return steps(X, y, iterations, (2 * lam, 0), (0, 0))


@mistake(
    "La hessienne reste celle du point de départ.",
    "S dépend des probabilités : la recalculez-vous à chaque itération ?",
    view=well_conditioned,
)
def frozen_hessian(X, y, lam, iterations=10):
    return steps(X, y, iterations, (2 * lam, 0), (2 * lam, 0), lambda p: 0.25)


@mistake(
    "La boucle fait un pas de trop.",
    "Avec iterations = 0, combien de fois votre boucle tourne-t-elle ?",
    view=well_conditioned,
)
def one_step_more(X, y, lam, iterations=10):
    return reference.newton(X, y, lam, iterations + 1)


@mistake(
    "La hessienne est une somme, alors que le gradient est une moyenne.",
    "Si l'on recopie deux fois chaque ligne de X, le pas ne doit pas changer. Est-ce le cas ?",
    view=well_conditioned,
)
def summed_hessian(X, y, lam, iterations=10):
    return steps(X, y, iterations, (2 * lam, 0), (2 * lam, 0), lambda p: len(p) * p * (1 - p))


@mistake(
    "L'argument iterations ne fixe pas le nombre de pas.",
    "Votre résultat est-il le même avec iterations=1 et iterations=3 ?",
    view=well_conditioned,
)
def iterations_ignored(X, y, lam, iterations=10):
    return reference.newton(X, y, lam)


@mistake(
    "b est un tableau d'une case, et non un nombre.",
    "Quelle différence y a-t-il entre t[-1:] et t[-1] ?",
    view=well_conditioned,
)
def bias_in_an_array(X, y, lam, iterations=10):
    w, b = reference.newton(X, y, lam, iterations)
    return w, np.array([b])


@mistake(
    "w et b sont échangés.",
    "Dans quel ordre le contrat demande-t-il les deux résultats ?",
    view=well_conditioned,
)
def bias_first(X, y, lam, iterations=10):
    return reference.newton(X, y, lam, iterations)[::-1]


def accepts(answer, y, lam):
    """Whether an answer that is right on an ordinary call also goes through with this one."""
    arguments = *data([[1], [2], [3]], [0, 1, 1]), 0.1
    return close(answer(*arguments), reference.newton(*arguments)) and not refuses(answer, y, lam)


@mistake(
    "Un y qui ne contient qu'une classe n'est pas refusé.",
    "Vers quoi part b si tous les exemples sont de la même classe ? Que demande alors le contrat ?",
    shows=lambda answer: accepts(answer, [1, 1, 1], 0.1) or accepts(answer, [0, 0, 0], 0.1),
)
def accepts_one_class(X, y, lam, iterations=10):
    return reference.newton(X, y, lam, iterations) if np.ptp(y) else (np.zeros(X.shape[1]), 0.0)


@mistake(
    "lam = 0 n'est pas refusé.",
    "Sans pénalité, vers quoi part w quand une droite sépare les classes ? Relisez la condition du contrat.",
    shows=lambda answer: accepts(answer, [0, 1, 0], 0.0),
)
def accepts_no_penalty(X, y, lam, iterations=10):
    return reference.newton(X, y, lam or 1e-12, iterations)
