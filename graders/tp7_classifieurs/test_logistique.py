import numpy as np

from bareme.checks import check, close, expect, expect_unchanged, mistake, unpack
from graders.tp7_classifieurs.cases import data, drawn, expect_runs, expect_separation, overlapping, separable
from reference import tp7_classifieurs as reference


def run(X, y, lam, lr, epochs):
    """The arguments of a run, and where it ends."""
    arguments = *data(X, y), lam, lr, epochs
    return arguments, reference.logistique(*arguments)


def first_step(rng):
    yield run([[1], [2], [3]], [0, 1, 1], 0.0, 0.6, 1)
    yield run(*overlapping(rng, 7, 3), 0.1, 0.5, 1)


def short(rng):
    yield run([[1], [2], [3]], [0, 1, 1], 0.5, 0.6, 2)
    yield run(*overlapping(rng, 3, 3), 0.0, 0.3, 3)
    yield run(*overlapping(rng, 9, 2), 0.1, 1.0, 12)


def edges(rng):
    yield run([[1], [2]], [0, 1], 0.1, 0.5, 0)
    yield run([[1], [2]], [0, 0], 0.1, 0.5, 2)
    yield run([[1, 2]], [1], 0.0, 0.5, 3)
    yield run([[1, 0], [1, 0], [1, 0], [1, 2]], [0, 0, 1, 1], 0.1, 0.5, 3)
    yield run([[100], [300], [200]], [0, 1, 1], 0.1, 1e-5, 4)
    yield run([[-1000], [2000]], [0, 1], 0.001, 1.0, 3)
    yield run([[1e5], [9e5]], [0, 1], 0.0, 1e-6, 1)
    # Only b moves; then w alone, and very far.
    yield run([[0], [0], [0]], [0, 1, 1], 0.1, 0.5, 3)
    yield run([[-4e5], [8e5]], [0, 1], 0.1, 10.0, 1)
    # The penalty alone would carry w past zero.
    yield run([[-1], [2]], [0, 1], 3.0, 0.25, 3)
    # A minute penalty is all that still moves w.
    yield run([[-4], [4]], [0, 1], 1e-9, 1000.0, 20)
    # The cost is all but zero after the first step.
    yield run([[-1], [1]], [0, 1], 0.0, 30.0, 30)
    # Steps that are too long, so that the cost goes up.
    yield run([[1], [2], [3]], [0, 1, 0], 0.0, 4.0, 3)
    yield run([[100], [200], [400]], [0, 1, 0], 0.0, 1.0, 3)
    # The gradient is tiny and the cost all but flat, yet w keeps moving.
    yield run([[-1.5e-8], [1.5e-8]], [0, 1], 0.0, 4.0, 150)
    yield run([[-1], [1], [2]], [0, 1, 1], 0.0, 0.01, int(rng.integers(1010, 1050)))
    for n, d in [(4, 70), (rng.integers(520, 600), 2)]:
        yield run(*overlapping(rng, n, d), 0.1, 0.5, 3)


@check(1)
@drawn(separable)
def test_learns(answer, cases):
    """Sur des classes bien séparées, le modèle entraîné reconnaît tous ses exemples."""
    expect_separation(answer, cases)


@check(0.25)
@drawn(first_step)
def test_first_step(answer, cases):
    """Après une époque, w a fait un pas de −lr fois son gradient, en partant de zéro."""
    for arguments, (w, _) in cases:
        expect(unpack(answer(*arguments), "w", "b")[0], w, "w", squeeze=True)


@check(0.25)
@drawn(short)
def test_steps(answer, cases):
    """w et b bougent ensemble, d'un pas par époque, sur le coût pénalisé."""
    expect_runs(answer, cases)


@check(0.25)
@drawn(edges)
def test_edges(answer, cases):
    """Il y a exactement epochs pas : même aucun, même avec une seule classe, même si le coût remonte."""
    expect_runs(answer, cases, squeeze=False)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


@mistake("La boucle fait un pas de trop.", "Avec epochs = 0, combien de fois votre boucle tourne-t-elle ?")
def one_step_more(X, y, lam, lr, epochs):
    return reference.logistique(X, y, lam, lr, epochs + 1)


@mistake("Il manque un pas.", "Avec epochs = 1, les w et b que vous renvoyez ont-ils bougé ?")
def one_step_less(X, y, lam, lr, epochs):
    return reference.logistique(X, y, lam, lr, max(epochs - 1, 0))


@mistake(
    "Les pas font monter le coût.",
    "Le gradient indique la direction où le coût augmente : dans quel sens faut-il aller ?",
    view=lambda result, X, y, lam, lr, epochs: result if epochs <= 30 and X.max() < 10 else None,
)
def ascent(X, y, lam, lr, epochs):
    return reference.logistique(X, y, lam, -lr, epochs)


@mistake("La pénalité est ignorée.", "Votre résultat change-t-il quand lam change ?")
def no_penalty(X, y, lam, lr, epochs):
    return reference.logistique(X, y, 0.0, lr, epochs)


@mistake(
    "La pénalité est appliquée deux fois.",
    "Le gradient de l'étape 2 contient-il déjà le terme en λ ?",
)
def double_penalty(X, y, lam, lr, epochs):
    return reference.logistique(X, y, 2 * lam, lr, epochs)


@mistake("Le biais b reste à zéro.", "Que faites-vous de grad_b ?")
def frozen_bias(X, y, lam, lr, epochs):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        w = w - lr * np.asarray(reference.logistique_cout_gradient(X, y, w, 0.0, lam)[1])
    return w, 0.0


@mistake("Le pas de b n'est pas multiplié par lr.", "Avec un lr minuscule, de combien votre b bouge-t-il ?")
def bias_without_rate(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        _, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(grad_w), b - grad_b
    return w, b


@mistake("w et b sont échangés.", "Dans quel ordre le contrat demande-t-il les deux résultats ?")
def bias_first(X, y, lam, lr, epochs):
    return reference.logistique(X, y, lam, lr, epochs)[::-1]


@mistake(
    "Le gradient de b est calculé après que w a bougé.",
    "Combien de fois calculez-vous les probabilités au cours d'une époque ?",
)
def one_after_the_other(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        w = w - lr * np.asarray(reference.logistique_cout_gradient(X, y, w, b, lam)[1])
        b = b - lr * reference.logistique_cout_gradient(X, y, w, b, lam)[2]
    return w, b


@mistake(
    "La descente ne part pas de zéro.",
    "Que renvoie votre fonction avec epochs = 0 ? Le coût est convexe : le hasard n'apporte rien.",
    # The tiny lr rules out a step too many.
    shows=lambda answer: not close(np.hstack(answer(*data([[1], [2]], [0, 1]), 0.0, 1e-12, 0)), [0, 0]),
)
def random_start(X, y, lam, lr, epochs):
    w, b = np.random.default_rng(0).normal(0, 0.01, X.shape[1]), 0.0
    for _ in range(epochs):
        _, grad_w, grad_b = reference.logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(grad_w), b - lr * grad_b
    return w, b
