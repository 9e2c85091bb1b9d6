import numpy as np
import pytest
from hypothesis import given, settings
from numpy.polynomial.polynomial import polyval

from bareme.checks import as_array, check, close, expect, expect_unchanged, fail, mistake
from graders.tp6_generalisation.cases import REGIMES, SEEDS, curve, floats
from reference import tp6_generalisation as reference

WHAT = "les coefficients"
# Each case is (x, y, degre), then lam if there is one.
UNPENALISED = [
    floats([0, 1], [1, 3], 1),
    floats([0, 1, 2], [1, 0, 5], 1),
    floats([2, -1, 0, 1], [9, 6, 1, 2], 2),
]
PENALISED = [
    floats([-1, 1], [1, 5], 1, 1.0),
    floats([0, 1, 2], [1, 0, 5], 1, 2.0),
    floats([2, -1, 0, 1], [9, 6, 1, 2], 2, 0.5),
]
CORNERS = [
    floats([1, 2, 4], [1, 2, 6], 0, 0.0),
    floats([1, 2, 4], [1, 2, 6], 0, 5.0),
    floats([2], [3], 0, 0.0),
    floats([2], [3], 2, 1.0),
    floats([1, 1], [2, 4], 1, 0.5),
    floats([0, 1], [1, 3], 3, 0.5),
    floats([0, 1, 2], [4, 4, 4], 2, 1.0),
    floats([0, 1, 2], [0, 0, 0], 2, 0.0),
    # At this scale the least penalty or cut-off flattens the line.
    floats([-4e-7, 4e-7], [-1e-6, 1e-6], 1, 0.0),
    # A slope that is slight beside the targets, then a constant that single precision would blur.
    floats([-1, 1], [200000, 200000.5], 1, 0.0),
    floats([0.1, 0.7], [10000.1, 70000.7], 1, 0.0),
]
SINGULAR = [
    floats([2], [3], 1),
    floats([0, 0], [2, 4], 1),
    floats([1, 1], [2, 4], 1),
    floats([0, 1], [1, 3], 2),
    floats([-1, 1, 1, -1, 1], [0, 1, 2, 4, 9], 3),
]


def fit(answer, case):
    return answer(*case[:3], lam=case[3]) if len(case) == 4 else answer(*case)


def expect_any_order(found, fits):
    if not any(
        close(found, form, atol=1e-3, squeeze=True) for fitted in fits for form in (fitted, fitted[::-1])
    ):
        expect(found, fits[0], WHAT)


@check(1.25)
@pytest.mark.parametrize("case", UNPENALISED)
def test_least_squares(answer, case):
    """Sans pénalité, on reconnaît dans le résultat une solution des moindres carrés."""
    fits = [method(*case) for method in (reference.ajuster, one_power_short, mean_for_constant)]
    expect_any_order(answer(*case, lam=0.0), fits)


@check(1)
@pytest.mark.parametrize("case", PENALISED)
def test_shrinks(answer, case):
    """La pénalité réduit les coefficients à la manière d’une régression ridge."""
    x, y, degree, lam = case
    strengths = [lam, lam / len(x), lam / 2, lam * 2]
    fits = [
        ridge(x, y, degree, strength) for ridge in (reference.ajuster, shrink_all) for strength in strengths
    ]
    expect_any_order(fit(answer, case), [*fits, one_power_short(*case), mean_for_constant(*case)])


@check(0.25)
@pytest.mark.parametrize("case", UNPENALISED)
def test_order(answer, case):
    """Les coefficients vont de la constante au plus haut degré, et lam vaut 0 par défaut."""
    expect(fit(answer, case), reference.ajuster(*case), WHAT)


@check(0.5)
@pytest.mark.parametrize("case", PENALISED + CORNERS)
def test_penalty(answer, case):
    """Les coefficients minimisent le coût de l’énoncé, où la constante n’est pas pénalisée."""
    expect(fit(answer, case), reference.ajuster(*case), WHAT, squeeze=True)


@check(0.25)
@pytest.mark.parametrize("case", SINGULAR)
def test_singular(answer, case):
    """Quand plusieurs polynômes atteignent le coût minimal, la fonction renvoie l’un d’eux."""
    x, _, degree = case
    found = polyval(x, as_array(fit(answer, case), (degree + 1,), WHAT, squeeze=True))
    expect(found, polyval(x, reference.ajuster(*case)), "les valeurs du polynôme aux points x")


@check(0.25)
@pytest.mark.parametrize(
    ("n", "degree", "lam", "reach"),
    [(10, 9, None, 1), (12, 8, None, 3), (25, 14, None, 1), (25, 14, 1e-9, 1), (40, 20, 1e-5, 1)],
)
@settings(max_examples=2)
@given(seed=SEEDS)
def test_high_degree(answer, n, degree, lam, reach, seed):
    """Aux degrés élevés, le polynôme reste celui du coût minimal, sans pénalité ajoutée."""
    rng = np.random.default_rng(seed)
    x = rng.permutation(np.linspace(-reach, reach, n))
    case = (x, np.sin(np.pi * x) + rng.normal(0, 0.3, n), degree, *([lam] if lam else []))
    found, expected = as_array(fit(answer, case), (degree + 1,), WHAT, squeeze=True), reference.ajuster(*case)
    # Right methods agree on few digits of these coefficients, but on more of the polynomial's values.
    if not close(polyval(x, found), polyval(x, expected), atol=1e-4):
        gap = np.abs(polyval(x, found) - polyval(x, expected)).max()
        fail(f"Au degré {degree}, votre polynôme s’écarte du meilleur de {gap:.2g} en l’un des points x.")


@check(0.25)
@pytest.mark.parametrize("regime", REGIMES)
@settings(max_examples=3)
@given(seed=SEEDS)
def test_awkward_data(answer, regime, seed):
    """Tout reste juste quelles que soient la taille et l’échelle des données."""
    n, degree, lam = REGIMES[regime]
    x, _, y = curve(regime, n, np.random.default_rng(seed))
    expected = reference.ajuster(x, y, degree, lam)
    room = 1e-6 + 1e-10 * np.abs(expected).max()
    expect(answer(x, y, degree, lam=lam), expected, WHAT, atol=room, squeeze=True)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def shrink_all(x, y, degre, lam):
    powers = np.vander(x, degre + 1, increasing=True)
    return np.linalg.lstsq(powers.T @ powers + len(x) * lam * np.eye(degre + 1), powers.T @ y)[0]


def settled(result, x, y, degre, lam=0.0):
    """Leave out the calls where the coefficients depend on the solver."""
    return result if degre < 6 and (lam > 0 or len(set(x)) > degre) else None


@mistake(
    "La constante est pénalisée comme les autres coefficients.",
    "Avec un lam énorme, le polynôme doit tendre vers la moyenne de y. Vers quoi tend le vôtre ?",
    view=settled,
)
def constant_penalised(x, y, degre, lam=0.0):
    return shrink_all(x, y, degre, lam)


@mistake(
    "La pénalité est n fois trop faible.",
    "Le coût contient une moyenne. Que devient son 1/n dans les équations normales ?",
    view=settled,
)
def penalty_without_n(x, y, degre, lam=0.0):
    return reference.ajuster(x, y, degre, lam / len(x))


@mistake(
    "La pénalité est lam·I : elle touche la constante, et elle est n fois trop faible.",
    "Comparez votre matrice à celle de l’énoncé : quelles sont les deux différences ?",
    view=settled,
)
def textbook_formula(x, y, degre, lam=0.0):
    return shrink_all(x, y, degre, lam / len(x))


@mistake(
    "La pénalité est deux fois trop forte.",
    "En dérivant J, un facteur 2 sort des deux termes. En reste-t-il un dans les équations normales ?",
    view=settled,
)
def double_penalty(x, y, degre, lam=0.0):
    return reference.ajuster(x, y, degre, 2 * lam)


@mistake(
    "Les coefficients sont rangés en colonne.",
    "Quelle forme a la solution d’un système dont le second membre est de forme (n, 1) ?",
    view=settled,
)
def column(x, y, degre, lam=0.0):
    return np.reshape(reference.ajuster(x, y, degre, lam), (-1, 1))


@mistake("La pénalité est ignorée.", "Où lam intervient-il dans votre fonction ?", view=settled)
def no_penalty(x, y, degre, lam=0.0):
    return reference.ajuster(x, y, degre)


@mistake(
    "Les coefficients sont rangés du plus haut degré à la constante.",
    "Dans quel ordre np.vander et np.polyfit rangent-ils les puissances ?",
    view=settled,
)
def decreasing_powers(x, y, degre, lam=0.0):
    return reference.ajuster(x, y, degre, lam)[::-1]


@mistake(
    "La constante est toujours la moyenne de y.",
    "Si vous avez centré les colonnes pour résoudre, que faut-il corriger en revenant à x ?",
    view=settled,
)
def mean_for_constant(x, y, degre, lam=0.0):
    return np.append(np.mean(y), reference.ajuster(x, y, degre, lam)[1:])


def lacks_a_coefficient(answer):
    return all(np.shape(fit(answer, case)) == (case[2],) for case in UNPENALISED + PENALISED)


@mistake(
    "Il manque un coefficient.",
    "Combien de coefficients a une droite, de degré 1 ?",
    shows=lacks_a_coefficient,
)
def one_power_short(x, y, degre, lam=0.0):
    return reference.ajuster(x, y, degre - 1, lam) if degre else []


def raises_when_singular(answer):
    if not all(close(fit(answer, case), reference.ajuster(*case)) for case in UNPENALISED + PENALISED):
        return False
    try:
        fit(answer, SINGULAR[2])
    except Exception as error:
        return "singular" in str(error).lower()
    return False


@mistake(
    "La résolution échoue quand le système a plusieurs solutions.",
    "Combien de droites passent par un seul point ? Quelle fonction de np.linalg s’en accommode ?",
    shows=raises_when_singular,
)
def needs_an_inverse(x, y, degre, lam=0.0):
    powers = np.vander(x, degre + 1, increasing=True)
    return np.linalg.solve(powers.T @ powers + len(x) * lam * np.diag([0] + [1] * degre), powers.T @ y)


def shrinks_by_default(answer):
    x, y, degree = UNPENALISED[1]
    expected = reference.ajuster(x, y, degree)
    return close(answer(x, y, degree, lam=0.0), expected) and not close(answer(x, y, degree), expected)


@mistake(
    "Quand lam est omis, il ne vaut pas 0.",
    "Comparez la première ligne de votre fonction à celle de l’énoncé.",
    shows=shrinks_by_default,
)
def default_penalty(x, y, degre, lam=0.1):
    return reference.ajuster(x, y, degre, lam)
