import numpy as np

from bareme.checks import as_array, check, expect_unchanged, fail, mistake
from graders.tp7_classifieurs.cases import drawn
from reference import tp7_classifieurs as reference


def case(*arguments):
    return tuple(np.array(argument, dtype=float) for argument in arguments)


def random_case(rng, m, d, n_classes):
    probas = rng.uniform(0.05, 0.95, (n_classes, d))
    return case(rng.random((m, d)) < 0.5, rng.dirichlet(np.ones(n_classes)), probas)


def obvious(rng):
    yield case([[0, 1], [1, 0], [0, 1]], [0.5, 0.5], [[0.9, 0.1], [0.1, 0.9]])
    lights = np.eye(4)[rng.permutation(4)]
    yield case(lights[[2, 0, 3, 3, 1]], np.full(4, 0.25), np.where(lights, 0.9, 0.1))


def close_calls(rng):
    yield case([[1], [0]], [0.5, 0.5], [[0.9], [0.2]])
    yield case([[1], [0]], [0.1, 0.9], [[0.9], [0.2]])
    yield case([[1, 0], [1, 1]], [0.5, 0.5], [[0.9, 0.9], [0.6, 0.1]])
    for sizes in [(3, 3, 3), (40, 5, 3), (300, 8, 4)]:
        yield random_case(rng, *sizes)


def edges(rng):
    yield case([[1], [0]], [0, 1], [[0.5], [0.1]])
    yield case([[1], [0]], [0.5, 0, 0.5], [[0.9], [0.5], [0.1]])
    yield case([[1, 0]], [1], [[0.5, 0.5]])
    yield case([[1], [0]], [0.25, 0.5, 0.25], [[0.8], [0.4], [0.1]])
    yield case([[1], [0]], [0.5, 0.5], [[0.5], [0.50000001]])
    yield case([[1, 0], [0, 1]], [0.5, 0.5], [[1e-40, 1e-30], [1e-30, 1e-40]])
    yield case([[0, 1], [1, 0]], [0.5, 0.5], 1 - np.array([[1e-13, 1e-11], [1e-11, 1e-13]]))
    yield case([[1, 1, 1, 1]], [0, 1], [[0.5] * 4, [1e-100] * 4])
    yield case([[1, 1, 1, 1]], [0.5, 0.5], [[1e-100] * 4, [1e-90] * 4])
    # Class 1 wins narrowly, unless a guard lifts the smallest factor of class 0.
    yield case([[1, 1]], [0.5, 0.5], [[1e-305, 0.5], [1e-152, 1e-153]])
    yield case([[0, 0]], [0.5, 0.5], 1 - np.array([[2**-50, 0.5], [2**-25, 1.5 * 2**-26]]))
    yield case([[1], [0]], [1, 1e-20], [[1e-30], [0.5]])
    # Class 1 falls further behind than a float can tell, then catches up.
    yield case([[1, 1, 1, 1]], [0.5, 0.5], [[0.5, 0.5, 1e-250, 1e-250], [1e-200, 1e-200, 0.5, 0.5]])
    # Scores lower than the finite values that are often written for minus infinity.
    yield case(np.ones((1, 500)), [0, 0.5, 0.5], np.repeat([[0.5], [1e-100], [1e-99]], 500, axis=1))
    yield case(np.eye(2), np.full(300, 1 / 300), np.linspace([0.1, 0.9], [0.9, 0.1], 300))
    yield random_case(rng, 6, 2500, 3)


def expect_best_classes(answer, cases, *, squeeze=True):
    for X, priors, probas in cases:
        found = as_array(answer(X, priors, probas), (len(X),), squeeze=squeeze)
        with np.errstate(divide="ignore"):
            scores = np.log(priors) + np.log(np.where(X[:, None], probas, 1 - probas)).sum(axis=2)
        for i, (label, row) in enumerate(zip(found, scores, strict=True)):
            if label not in np.flatnonzero(row >= row.max() - 1e-10 * (1 - row.max())):
                fail(f"À la ligne {i}, la classe la plus probable est {row.argmax()}, et non {label:g}.")


@check(0.75)
@drawn(obvious)
def test_obvious(answer, cases):
    """Quand les voyants désignent nettement une classe, c'est elle qui est choisie."""
    expect_best_classes(answer, cases)


@check(0.25)
@drawn(close_calls)
def test_close_calls(answer, cases):
    """Tout compte : la probabilité a priori, les voyants allumés et les voyants éteints."""
    expect_best_classes(answer, cases)


@check(0.25)
@drawn(edges)
def test_edges(answer, cases):
    """Le choix reste juste : a priori nul, probabilités minuscules ou voisines, milliers de voyants."""
    expect_best_classes(answer, cases, squeeze=False)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


@mistake(
    "Les probabilités a priori sont ignorées.",
    "À indices égaux, une panne rare est-elle aussi probable qu'une panne courante ?",
)
def no_priors(X, a_priori, probas):
    return reference.bayes_predire(X, np.full(len(a_priori), 1 / len(a_priori)), probas)


@mistake(
    "Les voyants éteints sont ignorés.",
    "Un voyant qui s'allume neuf fois sur dix pour une panne est éteint : qu'en conclure ?",
)
def lit_lights_only(X, a_priori, probas):
    return np.argmax(np.log(a_priori) + X @ np.log(probas).T, axis=1)


@mistake(
    "La probabilité a priori est ajoutée à des logarithmes sans en être un.",
    "Que devient le facteur π quand on prend le logarithme du produit ?",
)
def prior_without_log(X, a_priori, probas):
    return np.argmax(a_priori + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T, axis=1)


@mistake(
    "Le produit des probabilités est arrondi à 0 pour toutes les classes.",
    "Que vaut 0.5 ** 2000 en Python ? Quelle fonction croissante change un produit en somme ?",
)
def underflow(X, a_priori, probas):
    return np.argmax(a_priori * np.where(X[:, None], probas, 1 - probas).prod(axis=2), axis=1)


@mistake(
    "Un garde-fou laisse gagner une classe de probabilité a priori nulle.",
    "np.log(0 + 1e-12) ne vaut que −28 : assez d'indices peuvent-ils combler ce retard ?",
)
def guarded_prior(X, a_priori, probas):
    return reference.bayes_predire(X, a_priori + 1e-12, probas)


@mistake(
    "Pour un voyant éteint, 1 − ln q remplace ln(1 − q).",
    "Quelle est la probabilité qu'un voyant soit éteint ? Regardez vos parenthèses.",
)
def misplaced_log(X, a_priori, probas):
    return np.argmax(np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ (1 - np.log(probas)).T, axis=1)


@mistake("Les classes sont rangées en colonne.", "Le contrat demande-t-il la forme (m,) ou (m, 1) ?")
def column(X, a_priori, probas):
    return np.reshape(reference.bayes_predire(X, a_priori, probas), (-1, 1))
