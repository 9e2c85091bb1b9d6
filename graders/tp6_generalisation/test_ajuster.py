import numpy as np
from hypothesis import strategies as st
from numpy.polynomial.polynomial import polyval

from bareme.checks import as_array, cases, check, expect, mistake, unchanged
from graders.common import floats, seeds
from graders.tp6_generalisation.cases import curve, degrees, penalties
from reference import tp6_generalisation as reference

WHAT = "les coefficients"
ANGLES = np.linspace(-1, 1, 11).round(1)


@st.composite
def fits(draw):
    degree = draw(degrees)
    return *curve(np.random.default_rng(draw(seeds)), degree + draw(st.integers(1, 10))), degree


@check(1.5)
@cases(floats([0, 1], [1, 3], 1), floats([2, 0, 2, 2], [5, 1, 2, 2], 1), draw=fits(), count=6)
def test_least_squares(answer, x, y, degre):
    """Sans pénalité, ce sont les coefficients des moindres carrés, de la constante au plus haut degré."""
    expect(answer(x, y, degre), reference.ajuster(x, y, degre), WHAT)


@check(1)
@cases(
    (floats([0, 1], [1, 5], 1), 1.0),
    (floats([2], [3], 2), 1.0),
    draw=st.tuples(fits(), penalties),
    count=6,
)
def test_penalty(answer, fit, lam):
    """Avec une pénalité, les coefficients minimisent le coût de l’énoncé."""
    expect(answer(*fit, lam=lam), reference.ajuster(*fit, lam), WHAT, squeeze=True)


@check(0.5)
@cases(floats([1, 2, 4], [1, 2, 6], 5.0))
def test_constant(answer, x, y, lam):
    """La constante n’est pas pénalisée : au degré 0, c’est la moyenne de y."""
    expect(answer(x, y, 0, lam=lam), [y.mean()], WHAT, squeeze=True)


def expect_values(answer, x, y, degre):
    found = polyval(x, as_array(answer(x, y, degre), (degre + 1,), WHAT, squeeze=True))
    expect(found, polyval(x, reference.ajuster(x, y, degre)), "les valeurs du polynôme en x", atol=1e-4)


@check(0.25)
@cases((ANGLES, np.sin(np.pi * ANGLES).round(1), 7))
def test_high_degree(answer, fit):
    """Le degré peut être élevé."""
    expect_values(answer, *fit)


@check(0.5)
@cases(floats([1, 1], [2, 4], 1), floats([0, 0], [2, 4], 1), floats([0, 1], [1, 3], 2))
def test_several_solutions(answer, fit):
    """Quand plusieurs polynômes atteignent le minimum, la fonction renvoie l’un d’eux."""
    expect_values(answer, *fit)


test_arguments = unchanged(0.25)


def if_unique(result, x, y, degre, lam=0.0):
    return result if 0 < degre < 4 and (lam > 0 or len(set(x)) > degre) else None


def with_identity(x, y, degre, strength):
    powers = np.vander(x, degre + 1, increasing=True)
    return np.linalg.lstsq(powers.T @ powers + strength * np.eye(degre + 1), powers.T @ y)[0]


@mistake(
    "La pénalité est n fois trop faible.",
    "Le coût contient une moyenne. Que devient son 1/n dans les équations normales ?",
    view=if_unique,
    keeps=0.7,
)
def penalty_without_n(x, y, degre, lam=0.0):
    return reference.ajuster(x, y, degre, lam / len(x))


@mistake(
    "La constante est pénalisée comme les autres coefficients.",
    "Avec un lam énorme, le polynôme doit tendre vers la moyenne de y. Vers quoi tend le vôtre ?",
    view=if_unique,
    keeps=0.65,
)
def constant_penalised(x, y, degre, lam=0.0):
    return with_identity(x, y, degre, len(x) * lam)


@mistake(
    "La pénalité est lam·I : elle touche la constante, et elle est n fois trop faible.",
    "Comparez votre matrice à celle de l’énoncé : quelles sont les deux différences ?",
    view=if_unique,
    keeps=0.55,
)
def textbook_formula(x, y, degre, lam=0.0):
    return with_identity(x, y, degre, lam)


@mistake(
    "La résolution échoue quand le système a plusieurs solutions.",
    "Combien de droites passent par un seul point ? Quelle fonction de np.linalg s’en accommode ?",
    keeps=0.8,
)
def needs_an_inverse(x, y, degre, lam=0.0):
    powers, penalty = np.vander(x, degre + 1, increasing=True), np.diag([0] + [len(x) * lam] * degre)
    return np.linalg.solve(powers.T @ powers + penalty, powers.T @ y)


@mistake("Il manque un coefficient.", "Combien de coefficients a une droite ?", view=if_unique, keeps=0.55)
def one_power_short(x, y, degre, lam=0.0):
    return reference.ajuster(x, y, degre - 1, lam) if degre else []
