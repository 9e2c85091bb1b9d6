import numpy as np

from bareme.checks import cases, check, mistake, unchanged
from graders.tp7_classifieurs.cases import data, expect_model, runs
from reference import tp7_classifieurs as reference

PAIR = data([[-1], [3]], [0, 1])
# Every margin is a multiple of this rate, so none falls on 1, where rounding would decide.
RATE = 0.37


@check(0.85)
@cases((*PAIR, 0.25, 1), (*PAIR, 0.25, 2), draw=runs([RATE], range(2, 12)), count=5)
def test_hinge(answer, X, y, lr, epochs):
    """Sans pénalité, chaque pas suit les exemples dont la marge est inférieure à 1, et eux seuls."""
    expect_model(answer(X, y, 0.0, lr, epochs), reference.svm(X, y, 0.0, lr, epochs))


@check(0.6)
@cases((*PAIR, 0.5, 0.25, 3), draw=runs([0.1, 0.5], [RATE], range(2, 12)), count=5)
def test_penalty(answer, X, y, lam, lr, epochs):
    """La pénalité retient w, et pas b."""
    expect_model(answer(X, y, lam, lr, epochs), reference.svm(X, y, lam, lr, epochs))


@check(0.3)
@cases(1.0, 0.984375)
def test_corner(answer, lr):
    """Un exemple de marge exactement 1 ne tire pas ; en dessous, il tire."""
    X, y = data([[-1], [1]], [0, 1])  # After one step, both margins are exactly lr.
    expect_model(answer(X, y, 0.0, lr, 2), reference.svm(X, y, 0.0, lr, 2))


@check(0.35)
@cases(
    (*PAIR, 0.125, 0),
    (*data([[1], [2]], [0, 0]), 0.125, 2),
    (*data([[1, 2]], [1]), 0.125, 2),
    (*data([[-4], [4]], [0, 1]), 0.125, 3),
    (*data([[-4], [4]], [0, 1]), 5e-6, 10),
)
def test_every_epoch(answer, X, y, lam, epochs):
    """Il y a exactement epochs pas : même aucun, même avec une seule classe, même si plus rien ne tire."""
    expect_model(answer(X, y, lam, 0.5, epochs), reference.svm(X, y, lam, 0.5, epochs))


test_arguments = unchanged(0.4)


def descend(X, signs, lam, lr, epochs, pulls):
    """The descent, with `pulls(margins)` in the place of margins < 1."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        forces = signs * pulls(signs * (X @ w + b))
        w, b = w - lr * (2 * lam * w - forces @ X / len(X)), b + lr * forces.mean()
    return w, b


@mistake("Les étiquettes 0 et 1 servent de signes.", "Que vaut la marge quand y vaut 0 ?", keeps=0.4)
def labels_as_signs(X, y, lam, lr, epochs):
    return descend(X, y, lam, lr, epochs, lambda margins: margins < 1)


@mistake("La moyenne ne porte que sur les exemples qui tirent.", "Que désigne n dans g ?", keeps=0.6)
def mean_of_the_active(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda m: (m < 1) * len(m) / max((m < 1).sum(), 1))


@mistake("Les exemples de marge exactement 1 tirent.", "Votre inégalité est-elle stricte ?", keeps=0.85)
def corner_pulls(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda margins: margins <= 1)


@mistake("Seuls les exemples mal classés tirent.", "Que coûte une marge de 0,5 ?", keeps=0.5)
def perceptron(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda margins: margins <= 0)


@mistake("Les sommes ne sont pas divisées par n.", "Le coût est-il une somme ou une moyenne ?", keeps=0.6)
def summed(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda margins: (margins < 1) * len(margins))
