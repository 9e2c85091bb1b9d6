import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged
from graders.common import floats, seeds
from graders.tp6_generalisation.cases import curve, degrees, expect_part, penalties
from reference import tp6_generalisation as reference

NAMES = "erreurs_train", "erreurs_val"
# x, y, x_val, y_val
POINTS = floats([2, 0, 1], [1, 5, 12], [3, 1, 0, -1], [10, 2, 4, 7])


@st.composite
def studies(draw):
    degree, rng = draw(degrees), np.random.default_rng(draw(seeds))
    n = degree + draw(st.integers(2, 8))
    sizes = sorted(draw(st.sets(st.integers(degree + 1, n), min_size=1, max_size=3)))
    return *curve(rng, n), *curve(rng, draw(st.integers(1, 10))), sizes, degree


on_studies = cases((*POINTS, [1, 2], 0), (*POINTS, [2, 3], 1), draw=studies(), count=5)


@check(1)
@cases((*POINTS, [3], 0))
def test_squared_errors(answer, study):
    """Les deux erreurs sont des moyennes de carrés, sans racine."""
    expect(answer(*study), reference.courbe_apprentissage(*study))


@check(0.5)
@on_studies
def test_training(answer, study):
    """L’erreur d’apprentissage porte sur les m premiers points, les seuls que le polynôme apprend."""
    expect_part(answer(*study), reference.courbe_apprentissage(*study), NAMES, "erreurs_train")


@check(0.5)
@on_studies
def test_validation(answer, study):
    """L’erreur de validation est celle du même polynôme, sur tous les points de validation."""
    expect_part(answer(*study), reference.courbe_apprentissage(*study), NAMES, "erreurs_val")


@check(0.5)
@cases(((*POINTS, [2, 3], 2), 1.0), draw=st.tuples(studies(), penalties), count=2)
def test_penalty(answer, study, lam):
    """lam sert aux ajustements, et n’entre pas dans les erreurs."""
    expect(answer(*study, lam=lam), reference.courbe_apprentissage(*study, lam))


@check(0.25)
@cases((*POINTS, [3, 1, 3], 0))
def test_order(answer, study):
    """Il y a une valeur par élément de tailles, dans le même ordre."""
    expect(answer(*study), reference.courbe_apprentissage(*study))


test_arguments = unchanged(0.25)


@mistake(
    "L’erreur d’apprentissage est mesurée sur tous les points de x.",
    "Quels points le modèle de taille m a-t-il vus ?",
    keeps=0.55,
)
def training_error_on_all(x, y, x_val, y_val, tailles, degre, lam=0.0):
    _, on_all = reference.courbe_apprentissage(x, y, x, y, tailles, degre, lam)
    return on_all, reference.courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam)[1]


@mistake(
    "Le jeu de validation est tronqué, lui aussi.",
    "Pour comparer deux tailles, ne faut-il pas les juger sur les mêmes points ?",
    keeps=0.6,
)
def validation_cut(x, y, x_val, y_val, tailles, degre, lam=0.0):
    return np.hstack(
        [reference.courbe_apprentissage(x, y, x_val[:m], y_val[:m], [m], degre, lam) for m in tailles]
    )
