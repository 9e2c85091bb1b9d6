import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged, unpack
from graders.common import tables
from graders.tp7_classifieurs.cases import data
from reference import tp7_classifieurs as reference

PARTS = "a_priori", "probas"
BY_HAND = *data([[1, 0, 1], [1, 1, 0], [1, 0, 0], [0, 1, 1]], [0, 0, 0, 1]), 2


@st.composite
def archives(draw):
    """Lights, and labels in which every class is present."""
    n_classes = draw(st.integers(1, 4))
    X, rng = draw(tables(rows=(n_classes, 12)))
    y = rng.permutation(np.r_[0:n_classes, rng.integers(n_classes, size=len(X) - n_classes)])
    return (X > 0.5).astype(float), y, n_classes


on_archives = cases(BY_HAND, draw=archives(), count=6)


@check(0.4)
@on_archives
def test_priors(answer, X, y, n_classes):
    """La probabilité a priori d’une classe est sa part des exemples, sans lissage."""
    priors, _ = unpack(answer(X, y, n_classes), *PARTS)
    expect(priors, reference.bayes_entrainer(X, y, n_classes)[0], "a_priori")


@check(0.4)
@on_archives
def test_lights(answer, X, y, n_classes):
    """Chaque voyant reçoit sa fréquence dans la classe, lissée avec alpha = 1 par défaut."""
    _, probas = unpack(answer(X, y, n_classes), *PARTS)
    expect(probas, reference.bayes_entrainer(X, y, n_classes)[1], "probas")


@check(0.25)
@cases(0.5, 3.0)
def test_alpha(answer, alpha):
    """Le lissage ajoute alpha aux allumés comme aux éteints."""
    _, probas = unpack(answer(*BY_HAND, alpha=alpha), *PARTS)
    expect(probas, reference.bayes_entrainer(*BY_HAND, alpha)[1], "probas")


@check(0.3)
@cases([0, 1], [2, 0], [1, 1])
def test_absent_class(answer, y):
    """Une classe absente de y garde sa place, avec un a priori de 0 et des probabilités de 1/2."""
    X, y = data([[1, 0], [1, 1]], y)
    expect(answer(X, y, 3), reference.bayes_entrainer(X, y, 3))


test_arguments = unchanged(0.15)


def smoothed(X, y, n_classes, above, below):
    members = np.arange(n_classes)[:, None] == y
    return members.mean(axis=1), (members @ X + above) / (members.sum(axis=1, keepdims=True) + below)


@mistake("Le dénominateur ne reçoit qu’une fois alpha.", "Combien d’états un voyant a-t-il ?", keeps=0.65)
def one_alpha(X, y, n_classes, alpha=1.0):
    return smoothed(X, y, n_classes, alpha, alpha)


@mistake("Le lissage dépend du nombre de classes.", "Combien d’états un voyant a-t-il ?", keeps=0.65)
def alpha_per_class(X, y, n_classes, alpha=1.0):
    return smoothed(X, y, n_classes, alpha, n_classes * alpha)


@mistake("Les a priori sont lissés, eux aussi.", "Que doit valoir celui d’une classe absente ?", keeps=0.7)
def smoothed_priors(X, y, n_classes, alpha=1.0):
    priors, probas = reference.bayes_entrainer(X, y, n_classes, alpha)
    return (np.asarray(priors) * len(y) + alpha) / (len(y) + n_classes * alpha), probas
