import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged
from reference import tp3_evaluation as reference


def outcomes(pairs):
    return tuple(np.array(values) for values in zip(*pairs, strict=True))


# With a true positive, no denominator is 0.
pairs = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 1)), max_size=15)
ordinary = cases(
    outcomes([(1, 1), (1, 0), (1, 0), (0, 1), (0, 0), (0, 0), (0, 0), (0, 0)]),
    outcomes([(1, 1), (1, 0), (0, 1), (0, 0)]),
    draw=pairs.map(lambda more: outcomes([*more, (0, 0), (1, 1)])),
    count=6,
)


def expect_keys(answer, y, pred, *keys):
    right = reference.metriques(y, pred)
    expect(answer(y, pred), {key: right[key] for key in keys or right}, extra_keys=True)


@check(0.3)
@ordinary
def test_accuracy(answer, y, pred):
    """L’exactitude est la part des prédictions justes."""
    expect_keys(answer, y, pred, "exactitude")


@check(0.4)
@ordinary
def test_precision_and_recall(answer, y, pred):
    """La précision vaut VP / (VP + FP), et le rappel VP / (VP + FN)."""
    expect_keys(answer, y, pred, "precision", "rappel")


@check(0.35)
@ordinary
def test_f1(answer, y, pred):
    """Le F1 est la moyenne harmonique de la précision et du rappel."""
    expect_keys(answer, y, pred, "F1")


@check(0.45)
@ordinary
def test_matrix(answer, y, pred):
    """La matrice est [[VN, FP], [FN, VP]]."""
    expect_keys(answer, y, pred, "matrice")


@check(0.4)
@cases(([1, 0], [0, 0]), ([0, 0], [1, 0]), ([1, 0], [0, 1]), ([0], [0]), ([1, 1], [1, 1]))
def test_empty_cells(answer, y, pred):
    """Des cases de la matrice peuvent être vides ; un quotient dont le dénominateur est nul vaut 0."""
    expect_keys(answer, np.array(y), np.array(pred))


test_arguments = unchanged(0.1)


@mistake("Dans la matrice, FP et FN sont échangés.", "Que représente une ligne de la matrice ?", keeps=0.75)
def transposed(y, pred):
    return reference.metriques(y, pred) | {"matrice": reference.metriques(pred, y)["matrice"]}


@mistake("La précision et le rappel sont échangés.", "Lequel divise par le nombre d’alertes ?", keeps=0.6)
def precision_recall_swapped(y, pred):
    return reference.metriques(pred, y) | {"matrice": reference.metriques(y, pred)["matrice"]}


@mistake("Le F1 est une moyenne ordinaire.", "Avec P = 1 et R presque nul, doit-il valoir 0,5 ?", keeps=0.7)
def f1_arithmetic(y, pred):
    right = reference.metriques(y, pred)
    return right | {"F1": (right["precision"] + right["rappel"]) / 2}


@mistake("La matrice commence par les vrais positifs.", "Quelle case l’énoncé met-il en tête ?", keeps=0.75)
def positives_first(y, pred):
    return reference.metriques(y, pred) | {"matrice": reference.metriques(1 - y, 1 - pred)["matrice"]}
