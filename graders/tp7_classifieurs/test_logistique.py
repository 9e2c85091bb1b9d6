import numpy as np

from bareme.checks import cases, check, expect, mistake, unchanged, unpack
from graders.tp7_classifieurs.cases import data, expect_model, runs
from reference import tp7_classifieurs as reference

LINE = data([[1], [2], [3]], [0, 1, 1])


@check(0.7)
@cases((*LINE, 0.0, 0.6), draw=runs([0.0, 0.1], [0.5]), count=3)
def test_first_step(answer, X, y, lam, lr):
    """Parti de zéro, w fait un pas de −lr fois son gradient."""
    w, _ = unpack(answer(X, y, lam, lr, 1), "w", "b")
    expect(w, reference.logistique(X, y, lam, lr, 1)[0], "w")


@check(0.6)
@cases((*LINE, 0.5, 0.6, 2), draw=runs([0.1, 0.0], [0.3, 1.0], range(2, 12)), count=5)
def test_steps(answer, X, y, lam, lr, epochs):
    """À chaque époque, w et b font ensemble un pas, sur le coût pénalisé."""
    expect_model(answer(X, y, lam, lr, epochs), reference.logistique(X, y, lam, lr, epochs))


@check(0.45)
@cases(
    (*LINE, 0.1, 0.5, 0),
    (*data([[1, 2]], [0]), 0.1, 0.5, 2),
    (*data([[0], [0], [0]], [0, 1, 1]), 0.1, 0.5, 3),
    (*data([[10], [20], [40]], [0, 1, 0]), 0.0, 1.0, 3),
    (*data([[-1], [1]], [0, 1]), 0.0, 30.0, 20),
)
def test_every_epoch(answer, X, y, lam, lr, epochs):
    """Il y a exactement epochs pas : même aucun, même avec une classe, même si le coût ne baisse plus."""
    expect_model(answer(X, y, lam, lr, epochs), reference.logistique(X, y, lam, lr, epochs))


test_arguments = unchanged(0.25)


@mistake("Il manque un pas.", "Avec epochs = 1, les w et b que vous renvoyez ont-ils bougé ?", keeps=0.7)
def one_step_less(X, y, lam, lr, epochs):
    return reference.logistique(X, y, lam, lr, max(epochs - 1, 0))


@mistake("Les pas font monter le coût.", "Le gradient indique-t-il la montée ou la descente ?", keeps=0.45)
def ascent(X, y, lam, lr, epochs):
    return reference.logistique(X, y, lam, -lr, epochs)


@mistake(
    "Le gradient de b est calculé après que w a bougé.",
    "Combien de fois calculez-vous les probabilités au cours d’une époque ?",
    keeps=0.65,
)
def one_after_the_other(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        w = w - lr * np.asarray(reference.logistique_cout_gradient(X, y, w, b, lam)[1])
        b = b - lr * reference.logistique_cout_gradient(X, y, w, b, lam)[2]
    return w, b
