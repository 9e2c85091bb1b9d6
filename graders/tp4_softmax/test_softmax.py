from contextlib import suppress

import numpy as np

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake, shrinks
from graders.tp4_softmax.cases import drawn
from reference import tp4_softmax as reference


def one_row(rng):
    yield np.array([[0.0, 2.0]])
    yield rng.uniform(-3, 3, (1, 4)).round(1)


def ordinary(rng):
    yield np.array([[0.0, 1.0], [2.0, 0.0]])
    yield np.array([[0.0, 1.0, 2.0], [1.0, 1.0, -1.0]])
    for shape in [(3, 3), (4, 2), (2, 5), (12, 4)]:
        yield rng.uniform(-3, 3, shape).round(1)


def every_shape(rng):
    yield np.array([[0.0, 1.0]])
    yield np.array([[2.0]])
    yield np.array([[1.0], [-2.0]])
    for shape in [(1, 7), (20, 20), (1, 260), (1031, 3)]:
        yield rng.normal(0, 2, shape)


def delicate(rng):
    yield np.array([[0.0, 0.0, 1.0], [1.0, 1.0, 0.0]])
    yield np.array([[1.0, 1.0, 0.0], [0.0, 0.0, 1.0]])
    yield np.array([[0.0, 0.0], [3.0, 3.0]])
    yield np.array([[0.25, 0.75], [1.0, 0.0]])
    yield np.array([[1.0, 2.0], [0.0, 5.0], [1.0, 2.0]])
    yield np.array([[0.0, 0.00002], [5.0, 5.00003]])
    yield np.array([[0.0, -10.0, -12.0], [0.0, 0.0, -13.0]])
    yield np.column_stack([np.zeros(30), np.linspace(-30, 30, 30)])
    # Each of these probabilities is negligible, but their sum is not.
    yield np.column_stack([np.zeros(4), rng.uniform(-1, 0, (4, 100)) - [[13], [15], [17], [40]]])
    yield rng.normal(size=(5, 3)) * 10.0 ** np.arange(-8, 2, 2)[:, None]
    yield rng.integers(-1, 2, (30, 4)).astype(float)


def far_from_zero(rng):
    for level in [1000, -1000, 100, -100, 709, -740, 9990, -9990]:
        yield np.array([[0.0, 1.0]]) + level
        yield rng.uniform(-1, 0.7, (1, 3)).round(4) + level
    yield np.full((1, 3), 709.0)
    yield np.array([[9999.99, 10000.0, 10000.0]])
    yield np.full((1, 3), -1e4)


def rows_apart(rng):
    for gap in [1000, -1000, 30, -30, 300]:
        yield np.array([[0.0, 1.0], [gap + 2.0, gap]])
    yield np.array([[1000.0, 1001.0], [1002.0, 1000.0]])
    yield np.array([[-1000.0, -1001.0], [-1002.0, -1000.0]])
    yield np.array([[-370.0, -371.0], [370.0, 372.0]])
    yield np.array([[1e4, 9999.0], [-1e4, -9998.0]])
    for n in [3, 300]:
        yield rng.normal(size=(n, 3)).round(3) + rng.uniform(-9990, 9990, (n, 1)).round()


def spread_rows(rng):
    yield np.array([[0.0, 2000.0]])
    yield np.array([[-1e4, 1e4, 9999.0]])
    yield np.array([[1.0, 0.0, -1e4], [-1e4, -5000.0, -5001.0]])
    yield np.array([[-600.0, 600.0, 599.0], [-600.0, -600.0, 600.0]])
    yield np.array([[1e4, -1e4, 1e4], [0.0, 1.0, 2.0]])
    yield rng.normal(size=(40, 6)) + rng.choice([-9990, 0, 9990], (40, 6))
    yield rng.uniform(-1e4, 1e4, (3, 40))


@shrinks(z="nk")
def expect_softmax(answer, z, squeeze=False):
    expect(answer(z), reference.softmax(z), squeeze=squeeze)


def expect_probabilities(answer, cases):
    for z in cases:
        expect_softmax(answer, z, squeeze=len(z) == 1)


def rotations(row):
    """A square whose rows and columns all hold the same scores, so that a slip of axis changes nothing."""
    return np.array([np.roll(row, -i) for i in range(len(row))])


@check(3.75)
@drawn(one_row)
def test_formula(answer, cases):
    """Les probabilités viennent de la formule, à une erreur d'axe près."""
    with suppress(AssertionError):
        if all(close(answer(z := rotations(row)), reference.softmax(z), atol=1e-3) for (row,) in cases):
            return
    for z in cases:
        expect(answer(z), reference.softmax(z), atol=1e-3, squeeze=True)


@check(0.5)
@drawn(ordinary)
def test_distribution(answer, cases):
    """Chaque ligne est positive, de somme 1, et range les classes comme leurs scores."""
    for z in cases:
        p = as_array(answer(z), z.shape)
        assert (p >= 0).all(), "Une probabilité ne peut pas être négative."
        expect(p.sum(axis=1), np.ones(len(z)), "la somme de chaque ligne", atol=1e-5)
        higher = z[:, :, None] > z[:, None, :]
        assert (p[:, :, None] > p[:, None, :])[higher].all(), (
            "Sur une ligne, un score plus grand doit recevoir une probabilité plus grande."
        )


@check(0.5)
@drawn(ordinary)
def test_values(answer, cases):
    """Pour plusieurs relevés, chaque ligne suit la formule."""
    for z in cases:
        expect(answer(z), reference.softmax(z), atol=1e-3)


@check(0.5)
@drawn(every_shape, examples=1)
def test_shapes(answer, cases):
    """Toutes les formes conviennent : une seule ligne, une seule colonne, un grand tableau."""
    for z in cases:
        expect_softmax(answer, z)


@check(0.5)
@drawn(delicate, examples=1)
def test_precision(answer, cases):
    """Le résultat est juste à 10⁻⁶ près : scores égaux ou presque, probabilités minuscules."""
    expect_probabilities(answer, cases)


@check(0.75)
@drawn(far_from_zero, examples=1)
def test_shift(answer, cases):
    """Ajouter une constante aux scores, jusqu'à ±10⁴, ne change pas les probabilités."""
    expect_probabilities(answer, cases)


@check(0.5)
@drawn(rows_apart, examples=1)
def test_rows_apart(answer, cases):
    """Chaque ligne est traitée à part, même si ses scores sont très loin de ceux des autres."""
    expect_probabilities(answer, cases)


@check(0.5)
@drawn(spread_rows, examples=1)
def test_spread(answer, cases):
    """Le résultat reste juste quand les scores d'une même ligne sont très écartés."""
    expect_probabilities(answer, cases)


@check(0.5, supporting=True)
def test_arguments(answer):
    """Le tableau z n'est pas modifié."""
    expect_unchanged(answer)


@mistake(
    "Ce sont les colonnes qui sont normalisées, et non les lignes.",
    "Le long de quel axe se trouvent les scores d'un même relevé ?",
)
def by_column(z):
    return reference.softmax(z.T).T


@mistake(
    "Les exponentielles sont divisées par la somme de leur colonne.",
    "Votre maximum et votre somme portent-ils sur le même axe ?",
)
def column_sums(z):
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=0)


@mistake(
    "Chaque score est décalé selon sa colonne, et non selon sa ligne.",
    "Retranchez-vous bien la même constante à tous les scores d'une ligne ? Regardez l'axe du maximum.",
)
def column_shift(z):
    e = np.exp(z - z.max(axis=0))
    return e / e.sum(axis=1, keepdims=True)


@mistake(
    "La division se fait par la somme du tableau entier.",
    "Est-ce le tableau, ou chacune de ses lignes, qui doit avoir une somme de 1 ?",
)
def global_sum(z):
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum()


@mistake(
    "Le tableau entier est traité comme une seule liste de scores.",
    "Sans argument axis, sur quoi portent np.max et np.sum ?",
)
def flattened(z):
    return reference.softmax(z.reshape(1, -1)).reshape(z.shape)


@mistake(
    "Les sommes des lignes sont appliquées aux colonnes.",
    "Quelle est la forme de vos sommes ? Comment NumPy aligne-t-il un tableau (n,) sur un tableau (n, K) ?",
)
def sums_misaligned(z):
    e = np.exp(z - z.max(axis=1, keepdims=True))
    return e / e.sum(axis=1)


@mistake(
    "Les maximums des lignes sont appliqués aux colonnes.",
    "Quelle est la forme de vos maximums ? Comment NumPy aligne-t-il un tableau (n,) sur un tableau (n, K) ?",
)
def maxima_misaligned(z):
    e = np.exp(z - z.max(axis=1))
    return e / e.sum(axis=1, keepdims=True)


@mistake(
    "Les scores sont divisés par leur plus grande valeur absolue.",
    "Les scores (0, 1) et (0, 10) ont-ils les mêmes probabilités ? Et (0, 1) et (10, 11) ?",
)
def rescaled(z):
    return reference.softmax(z / np.maximum(np.abs(z).max(axis=1, keepdims=True), 1))


@mistake(
    "Le résultat perd une dimension quand z n'a qu'une ligne ou qu'une colonne.",
    "Quelle forme doit avoir le résultat quand z est de forme (1, K) ?",
)
def squeezed(z):
    return reference.softmax(z).squeeze()


@mistake(
    "Les exponentielles ne sont pas normalisées.",
    "Que vaut la somme d'une ligne de votre résultat ? Que devrait-elle valoir ?",
)
def not_normalised(z):
    return np.exp(z - z.max(axis=1, keepdims=True))


# The mistakes below have many spellings, and end in NaN, zeros or an exception: they are told by where
# the answer stops being right.
def outcome(answer, z):
    try:
        return answer(np.array(z, dtype=float))
    except ArithmeticError:
        return np.full(np.shape(z), np.nan)


def handles(answer, *cases):
    return all(close(outcome(answer, z), reference.softmax(z)) for z in cases)


SMALL = [[0, 1, 2], [1, 1, -1]]
HIGH, LOW = [[1000, 1001]], [[-1000, -1001]]


@mistake(
    "Les grands scores font déborder l'exponentielle.",
    "Que vaut np.exp(1000) ? Que peut-on retrancher à une ligne sans changer ses probabilités ?",
    shows=lambda answer: handles(answer, SMALL) and np.isnan(outcome(answer, HIGH)).all(),
)
def no_shift(z):
    return np.exp(z) / np.exp(z).sum(axis=1, keepdims=True)


@mistake(
    "Les grands scores sont écrêtés : ils deviennent tous égaux.",
    "Les scores (1000, 1001) doivent donner le même résultat que (0, 1). Est-ce possible une fois bornés ?",
    shows=lambda answer: handles(answer, SMALL) and close(answer(np.array([[9000.0, 9001.0]])), [[0.5, 0.5]]),
)
def clipped(z):
    return reference.softmax(np.clip(z, -500, 500))


@mistake(
    "Le même décalage sert à toutes les lignes.",
    "Que deviennent les exponentielles d'une ligne dont les scores sont très loin de ceux des autres ?",
    shows=lambda answer: handles(answer, SMALL, HIGH, LOW) and not handles(answer, HIGH + LOW),
)
def global_shift(z):
    e = np.exp(z - z.max())
    return e / e.sum(axis=1, keepdims=True)


@mistake(
    "Les lignes dont tous les scores sont très négatifs ne sont pas ramenées près de zéro.",
    "Que vaut votre décalage pour la ligne (−1000, −1001) ? Et np.exp(−1000) ?",
    shows=lambda answer: handles(answer, SMALL, HIGH) and not handles(answer, LOW),
)
def shift_never_negative(z):
    e = np.exp(z - z.max(axis=1, keepdims=True, initial=0))
    return e / e.sum(axis=1, keepdims=True)


@mistake(
    "Le décalage choisi laisse déborder l'exponentielle quand une ligne est très étalée.",
    "Pour la ligne (0, 2000), quel décalage garantit qu'aucun exposant n'est positif ?",
    shows=lambda answer: (
        handles(answer, SMALL, HIGH + LOW) and np.isnan(outcome(answer, [[0, 2000, 0], [2000, 0, 0]])).any()
    ),
)
def mean_shift(z):
    e = np.exp(z - z.mean(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True)
