import numpy as np

from bareme.checks import cases, check, fail, mistake, unchanged
from graders.tp7_classifieurs.cases import data, expect_model, runs
from reference import tp7_classifieurs as reference

LINE = data([[1], [2], [3]], [0, 1, 1])


@check(1)
@cases((*LINE, 0.1, 0), (*LINE, 0.1, 1), (*LINE, 0.1, 2), draw=runs([0.1, 0.5], [1, 2, 3]), count=5)
def test_steps(answer, X, y, lam, iterations):
    """Chaque itération est un pas de Newton entier, en partant de zéro."""
    expect_model(answer(X, y, lam, iterations=iterations), reference.newton(X, y, lam, iterations))


@check(0.9)
@cases([0, 1, 0, 1], [1, 1, 0, 1])
def test_minimum(answer, y):
    """Les dix itérations par défaut mènent près du minimum du coût pénalisé."""
    X, y = data([[-4], [-2], [2], [6]], y)
    expect_model(answer(X, y, 0.01), reference.newton(X, y, 0.01), atol=0.01, squeeze=True)


@check(0.3)
@cases(data([[1, 1], [2, 2], [3, 3]], [0, 1, 1]), data([[1, 0, 2], [1, 0, -1]], [0, 1]))
def test_any_table(answer, X, y):
    """Les classes peuvent être séparables, et les colonnes identiques, constantes ou nombreuses."""
    expect_model(answer(X, y, 0.001), reference.newton(X, y, 0.001))


@check(0.55, supporting=True)
@cases(([1, 1, 1], 0.1, 2), ([0, 0, 0], 0.1, 2), ([0, 1, 0], 0.0, 2), ([0, 1, 0], -0.01, 0))
def test_refusals(answer, y, lam, iterations):
    """ValueError est levée si lam ≤ 0 ou si y ne contient qu’une classe."""
    try:
        answer(*data([[1], [2], [3]], y), lam, iterations=iterations)
    except ValueError:
        return
    fail("Cet appel aurait dû lever ValueError : rien n’y garantit un minimum unique.")


test_arguments = unchanged(0.25)


def steps(X, y, lam, iterations, hessian):
    """Newton's loop, with `hessian(curvature, D)` in the place of curvature + 2·lam·D."""
    if lam <= 0 or np.ptp(y) == 0:
        raise ValueError
    A, D = np.column_stack([X, np.ones(len(y))]), np.diag([1] * X.shape[1] + [0])
    theta = np.zeros(len(D))
    for _ in range(iterations):
        p = np.asarray(reference.sigmoide(A @ theta))
        gradient = A.T @ (p - y) / len(y) + 2 * lam * D @ theta
        theta = theta - np.linalg.solve(hessian((A.T * p * (1 - p)) @ A / len(y), D), gradient)
    return theta[:-1], theta[-1]


def accepted(result, X, y, lam, iterations=10):
    return result if lam > 0 and np.ptp(y) else None


@mistake("La hessienne pénalise le biais.", "Que vaut la dernière case de D ?", view=accepted, keeps=0.7)
def identity_in_hessian(X, y, lam, iterations=10):
    return steps(X, y, lam, iterations, lambda curvature, D: curvature + 2 * lam * np.eye(len(D)))


@mistake("La hessienne n’est pas divisée par n.", "Le gradient, lui, l’est-il ?", view=accepted, keeps=0.6)
def summed_hessian(X, y, lam, iterations=10):
    return steps(X, y, lam, iterations, lambda curvature, D: len(y) * curvature + 2 * lam * D)


@mistake("La pénalité est fausse dans H.", "Que vaut la dérivée seconde de λw² ?", view=accepted, keeps=0.65)
def half_curvature(X, y, lam, iterations=10):
    return steps(X, y, lam, iterations, lambda curvature, D: curvature + lam * D)


@mistake("θ est renvoyé d’un seul bloc.", "Où sont w et b dans θ ?", view=accepted, keeps=0.7)
def whole_theta(X, y, lam, iterations=10):
    return np.append(*reference.newton(X, y, lam, iterations))
