import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged
from graders.common import floats, measures, tables
from graders.tp6_generalisation.cases import expect_part
from reference import tp6_generalisation as reference

NAMES = "w", "b", "couts"
# X, y, lr, epochs
NO_STEP = floats([[1], [3]], [2, 4], 0.1, 0)
ONE_STEP = floats([[1], [3]], [2, 4], 0.1, 1)
TWO_STEPS = floats([[1], [3]], [2, 4], 0.1, 2)
STALLS = floats([[1], [-1]], [5, 1], 0.5, 4)
CRAWLS = floats([[0.001], [-0.001]], [5, -5], 0.5, 4)
DIVERGES = floats([[1], [-1]], [5, 1], 2.0, 12)


@st.composite
def descents(draw):
    X, rng = draw(tables())
    return X, measures(rng, len(X)), draw(st.sampled_from([0.01, 0.001])), draw(st.integers(1, 12))


on_descents = cases(ONE_STEP, TWO_STEPS, draw=descents(), count=6)


@check(1.25)
@on_descents
def test_model(answer, descent):
    """En partant de zéro, w et b font ensemble epochs pas de gradient, sur X tel quel."""
    found, expected = answer(*descent), reference.entrainer(*descent)
    expect_part(found, expected, NAMES, "w")
    expect_part(found, expected, NAMES, "b")


@check(0.75)
@on_descents
def test_history(answer, descent):
    """couts contient le coût de départ, puis celui qui suit chaque pas."""
    expect_part(answer(*descent), reference.entrainer(*descent), NAMES, "couts")


@check(0.5)
@cases(NO_STEP)
def test_no_step(answer, descent):
    """Avec epochs = 0, le modèle est nul et il y a un seul coût."""
    expect(answer(*descent), reference.entrainer(*descent))


@check(0.25)
@cases(STALLS, CRAWLS, DIVERGES)
def test_every_step(answer, descent):
    """Si le coût stagne ou monte, la descente continue, avec le même taux."""
    expect(answer(*descent), reference.entrainer(*descent))


test_arguments = unchanged(0.25)


@mistake("Il manque le coût après le dernier pas.", "Quel est le coût du modèle renvoyé ?", keeps=0.7)
def no_last_cost(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, costs[:-1]


@mistake("Il manque le coût de départ.", "Que doit contenir couts quand epochs vaut 0 ?", keeps=0.7)
def no_first_cost(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, costs[1:]


@mistake(
    "Les coûts ont une époque de retard.",
    "Quand vous notez un coût, les écarts ont-ils été recalculés depuis le dernier pas ?",
    keeps=0.7,
)
def stale_costs(X, y, lr, epochs):
    w, b, costs = reference.entrainer(X, y, lr, epochs)
    return w, b, np.append(costs[0], costs[:-1])


@mistake("Les pas sont deux fois trop courts.", "Quelle est la dérivée de u² ?", keeps=0.65)
def half_steps(X, y, lr, epochs):
    return reference.entrainer(X, y, lr / 2, epochs)
