import numpy as np

from bareme.checks import check, expect_unchanged, mistake
from graders.tp7_classifieurs.cases import data, drawn, expect_runs, expect_separation, overlapping, separable
from reference import tp7_classifieurs as reference


def run(X, y, lam, lr, epochs):
    """The arguments of a run, and where it ends."""
    arguments = *data(X, y), lam, lr, epochs
    return arguments, reference.svm(*arguments)


def unpenalised(rng):
    yield run([[-1], [3]], [0, 1], 0.0, 0.25, 2)
    yield run(*overlapping(rng, 3, 3), 0.0, 0.7, 4)
    yield run(*overlapping(rng, 9, 2), 0.0, 0.7, 15)


def penalised(rng):
    yield run([[-1], [3]], [0, 1], 0.5, 0.25, 2)
    yield run([[-1], [3], [2], [2]], [0, 1, 1, 1], 0.5, 0.125, 2)
    yield run(*overlapping(rng, 9, 2), 0.1, 0.7, 15)


def at_the_corner(rng):
    """Powers of two keep the arithmetic exact: after one step the margins are `lr`."""
    for lr in [1.0, 1 - 2**-30, 1 + 2**-30]:
        yield run([[-1], [1]], [0, 1], 0.0, lr, 2)
    yield run([[-1], [1]], [0, 1], 0.25, 1.0, 2)


def edges(rng):
    yield run([[1], [2]], [0, 1], 0.5, 0.5, 0)
    yield run([[1], [2]], [0, 0], 0.5, 0.125, 2)
    yield run([[1, 2]], [1], 0.0, 0.125, 3)
    # No example pulls any more, but the penalty does.
    yield run([[-4], [4]], [0, 1], 0.125, 0.5, 3)
    yield run([[-4], [4]], [0, 1], 1e-9, 1000.0, 20)
    # A constant column has its own weight, beside the bias.
    yield run([[1, -1], [1, 2], [1, 2]], [0, 1, 1], 0.25, 0.125, 2)
    # Only b moves; then w alone, and very far.
    yield run([[0], [0], [0]], [0, 1, 1], 0.5, 0.5, 3)
    yield run([[-4e5], [8e5]], [0, 1], 0.5, 10.0, 1)
    # The penalty alone would carry w past zero.
    yield run([[-1], [2]], [0, 1], 3.0, 0.25, 3)
    yield run([[100], [200], [300], [300]], [0, 1, 0, 0], 0.0, 1.0, 4)
    yield run([[-1e-8], [1e-8]], [0, 1], 0.0, 1000.0, 5)
    yield run(*overlapping(rng, 5, 2), 0.01, 0.01, int(rng.integers(1010, 1050)))
    for n, d in [(4, 70), (rng.integers(520, 600), 2)]:
        yield run(*overlapping(rng, n, d), 0.1, 1.3, 6)
    yield run(rng.normal(size=(300, 1)), np.arange(300) // 290, 0.1, 0.3, 2)


@check(1.25)
@drawn(separable)
def test_learns(answer, cases):
    """Sur des classes bien séparées, le modèle entraîné reconnaît tous ses exemples."""
    expect_separation(answer, cases)


@check(0.25)
@drawn(unpenalised)
def test_hinge(answer, cases):
    """Sans pénalité, chaque pas suit les exemples dont la marge est inférieure à 1, et eux seuls."""
    expect_runs(answer, cases)


@check(0.25)
@drawn(penalised)
def test_penalty(answer, cases):
    """La pénalité retient w, et pas b."""
    expect_runs(answer, cases)


@check(0.25)
@drawn(at_the_corner)
def test_corner(answer, cases):
    """Un exemple de marge exactement 1 ne tire pas ; juste en dessous, il tire."""
    expect_runs(answer, cases)


@check(0.25)
@drawn(edges)
def test_edges(answer, cases):
    """Il y a exactement epochs pas : même aucun, même avec une seule classe, même si plus rien ne tire."""
    expect_runs(answer, cases, squeeze=False)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def descend(X, signs, lam, lr, epochs, pulls=lambda margins: margins < 1, bias_lam=0, bias_lr=None):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        forces = signs * pulls(signs * (X @ w + b))
        w = w - lr * (2 * lam * w - forces @ X / len(X))
        b = b - (lr if bias_lr is None else bias_lr) * (2 * bias_lam * b - forces.mean())
    return w, b


@mistake(
    "Les étiquettes 0 et 1 servent telles quelles de signes.",
    "Que vaut la marge d'un exemple de classe 0 si on multiplie son score par 0 ?",
)
def labels_as_signs(X, y, lam, lr, epochs):
    return descend(X, y, lam, lr, epochs)


@mistake("Les exemples de marge exactement 1 tirent.", "Votre inégalité est-elle stricte ?")
def corner_pulls(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda margins: margins <= 1)


@mistake(
    "Seuls les exemples mal classés tirent : c'est le perceptron.",
    "Un exemple bien classé, de marge 0,5, a-t-il une perte charnière nulle ?",
)
def perceptron(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda margins: margins <= 0)


@mistake(
    "La moyenne ne porte que sur les exemples qui tirent.",
    "Par quel nombre la formule divise-t-elle, quand un seul exemple sur dix tire ?",
)
def mean_of_the_active(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda m: (m < 1) * len(m) / max((m < 1).sum(), 1))


@mistake(
    "Les contributions des exemples sont additionnées sans être divisées par n.",
    "Si l'on recopie deux fois chaque ligne de X, le coût ne change pas. Et votre résultat ?",
)
def summed(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, lambda margins: (margins < 1) * len(margins))


@mistake("Le biais b est pénalisé.", "λ apparaît-il dans la formule du sous-gradient par rapport à b ?")
def penalised_bias(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, bias_lam=lam)


@mistake("Il manque un facteur dans le gradient de la pénalité.", "Quelle est la dérivée de λw² ?")
def half_penalty(X, y, lam, lr, epochs):
    return reference.svm(X, y, lam / 2, lr, epochs)


@mistake("La pénalité est ignorée.", "Votre résultat change-t-il quand lam change ?")
def no_penalty(X, y, lam, lr, epochs):
    return reference.svm(X, y, 0.0, lr, epochs)


@mistake("Le biais b reste à zéro.", "Où votre boucle met-elle b à jour ?")
def frozen_bias(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, bias_lr=0)


@mistake(
    "Le biais b part dans le mauvais sens.", "Si seuls des exemples de classe 1 tirent, b doit-il baisser ?"
)
def bias_ascends(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, bias_lr=-lr)


@mistake("Le pas de b n'est pas multiplié par lr.", "Avec un lr minuscule, de combien votre b bouge-t-il ?")
def bias_without_rate(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, bias_lr=1)


@mistake("Le sous-gradient de b n'est pas divisé par n.", "Comparez les deux formules : où figure le 1/n ?")
def summed_bias(X, y, lam, lr, epochs):
    return descend(X, 2 * y - 1, lam, lr, epochs, bias_lr=lr * len(y))


@mistake("La boucle fait un pas de trop.", "Avec epochs = 0, combien de fois votre boucle tourne-t-elle ?")
def one_step_more(X, y, lam, lr, epochs):
    return reference.svm(X, y, lam, lr, epochs + 1)


@mistake("Il manque un pas.", "Avec epochs = 1, les w et b que vous renvoyez ont-ils bougé ?")
def one_step_less(X, y, lam, lr, epochs):
    return reference.svm(X, y, lam, lr, max(epochs - 1, 0))


@mistake("w et b sont échangés.", "Dans quel ordre le contrat demande-t-il les deux résultats ?")
def bias_first(X, y, lam, lr, epochs):
    return reference.svm(X, y, lam, lr, epochs)[::-1]
