import numpy as np

from bareme.checks import cases, check, expect, mistake, unchanged
from graders.common import labels
from reference import tp5_foret as reference


@check(0.5)
@cases([0, 1], [0, 0, 0, 1], [1], [0, 0], draw=labels([0, 1]), count=5)
def test_two_classes(answer, y):
    """Avec deux classes, l’impureté vaut 1 − p² − (1 − p)²."""
    expect(answer(np.array(y)), reference.gini(y))


@check(0.4)
@cases([0, 1, 2], [2, 7, 7], [1, 0, 2, 1], draw=labels([0, 1, 2, 5, 12], max_size=30), count=5)
def test_any_classes(answer, y):
    """Il peut y avoir plus de deux classes, dont les numéros ne se suivent pas."""
    expect(answer(np.array(y)), reference.gini(y))


test_arguments = unchanged(0.1)


@mistake("La formule ne vaut que pour deux classes.", "Que représente la moyenne de [0, 1, 2] ?", keeps=0.6)
def two_classes(y):
    return 2 * np.mean(y) * (1 - np.mean(y))


@mistake("C’est la pureté qui est renvoyée.", "Que doit valoir l’impureté de [1, 1, 1] ?", keeps=0.5)
def purity(y):
    return 1 - reference.gini(y)


@mistake("Les classes sont supposées numérotées sans trou.", "Quelles sont celles de [2, 7, 7] ?", keeps=0.7)
def consecutive_labels(y):
    return 1 - sum(np.mean(y == label) ** 2 for label in range(len(set(y))))


@mistake("C’est l’entropie qui est calculée.", "Y a-t-il un logarithme dans la formule de Gini ?", keeps=0.3)
def entropy(y):
    return -np.mean(np.log2(np.bincount(y)[y] / len(y)))
