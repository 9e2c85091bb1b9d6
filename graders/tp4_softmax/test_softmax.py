import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, expect, mistake, unchanged
from graders.common import floats, tables
from reference import tp4_softmax as reference

scores = tables(rows=(2, 6), columns=(2, 5)).map(lambda drawn: drawn[0])
on_scores = cases(*floats([[0, 1], [2, 0]], [[0, 1, 2], [-12, 0, 0]]), draw=scores, count=6)


def expect_softmax(answer, z):
    expect(answer(z), reference.softmax(z), "les probabilités")


@check(2.5)
@on_scores
def test_formula(answer, z):
    """Chaque probabilité est l’exponentielle du score, divisée par le total de sa ligne."""
    expect_softmax(answer, z)


@check(1.5)
@on_scores
def test_distribution(answer, z):
    """Les probabilités d’une ligne ont pour somme 1, et le meilleur score reçoit la plus grande."""
    found = as_array(answer(z), z.shape)
    expect(found.sum(axis=1), np.ones(len(z)), "les sommes des lignes")
    expect(z[np.arange(len(z)), found.argmax(axis=1)], z.max(axis=1), "les scores les plus probables")


@check(1, supporting=True)
@cases(
    floats([[0, 1]], 1000.0),
    floats([[0, 1]], -1000.0),
    draw=st.tuples(scores, st.sampled_from([800.0, -800.0, 9900.0, -9900.0])),
    count=4,
)
def test_shift(answer, z, shift):
    """Ajouter une même constante à tous les scores ne change rien, même si elle est très grande."""
    before = as_array(answer(z))
    expect(answer(z + shift), before, f"les scores décalés de {shift:g}")


@check(1)
@cases(*floats([[0, 1], [1000, 1002]], [[1e4, 9999.3], [0, 1], [-1e4, -9998.1]]))
def test_distant_rows(answer, z):
    """Chaque ligne est traitée à part, même très loin des autres."""
    expect_softmax(answer, z)


@check(1)
@cases(*floats([[0, 2000], [1, 0]], [[-1e4, 0, 1], [1e4, -1e4, 9999]]))
def test_distant_scores(answer, z):
    """Les scores d’une même ligne peuvent être très éloignés."""
    expect_softmax(answer, z)


@check(0.5, supporting=True)
@cases(*floats([[0, 1]], [[3], [-1]]))
def test_shape(answer, z):
    """Le résultat a la forme de z, même pour une seule ligne ou une seule colonne."""
    expect_softmax(answer, z)


test_arguments = unchanged(0.5)


def normalised(z):
    return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)


@mistake(
    "Les grands scores font déborder l’exponentielle.",
    "Que vaut np.exp(1000) ? Que peut-on retrancher à une ligne sans changer ses probabilités ?",
    keeps=0.55,
)
def no_shift(z):
    return normalised(z)


@mistake(
    "Le même décalage sert à toutes les lignes.",
    "Que deviennent les exponentielles d’une ligne dont les scores sont très loin de ceux des autres ?",
    keeps=0.75,
)
def global_shift(z):
    return normalised(z - np.max(z))


@mistake(
    "Ce sont les colonnes qui sont normalisées, et non les lignes.",
    "Le long de quel axe se trouvent les scores d’un même relevé ?",
    keeps=0.5,
)
def by_column(z):
    return reference.softmax(z.T).T


@mistake(
    "Le décalage choisi laisse déborder l’exponentielle quand une ligne est très étalée.",
    "Pour la ligne (0, 2000), quel décalage garantit qu’aucun exposant n’est positif ?",
    keeps=0.75,
)
def mean_shift(z):
    return normalised(z - z.mean(axis=1, keepdims=True))


@mistake(
    "Les grands scores sont écrêtés : ils deviennent tous égaux.",
    "Les scores (1000, 1001) doivent donner le même résultat que (0, 1). Est-ce possible une fois bornés ?",
    view=lambda result, z: result if np.abs(z).max() < 20 or np.abs(z).min() > 750 else None,
    keeps=0.6,
)
def clipped(z):
    return normalised(np.clip(z, -500, 500))
