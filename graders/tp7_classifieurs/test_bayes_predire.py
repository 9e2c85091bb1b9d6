import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, fail, mistake, unchanged
from graders.common import floats, tables
from reference import tp7_classifieurs as reference


@st.composite
def diagnoses(draw):
    X, rng = draw(tables(rows=(1, 16), columns=(1, 6)))
    n_classes = draw(st.integers(2, 4))
    counts = rng.integers(1, 10, n_classes)
    probas = rng.uniform(0.05, 0.95, (n_classes, X.shape[1])).round(2)
    return (X > 0.5).astype(float), counts / counts.sum(), probas


def expect_likeliest(answer, X, priors, probas):
    found = as_array(answer(X, priors, probas), (len(X),))
    with np.errstate(divide="ignore"):
        scores = np.log(priors) + np.log(np.where(X[:, None], probas, 1 - probas)).sum(axis=2)
    for i, (label, row) in enumerate(zip(found, scores, strict=True)):
        if label not in np.flatnonzero(row >= row.max() - 1e-5):
            said = f"À la ligne {i}, la classe la plus probable est {row.argmax()}, et non {label:g}."
            fail(said, scores.argmax(axis=1))


@check(0.75)
@cases(
    floats([[1], [0]], [0.5, 0.5], [[0.9], [0.2]]),
    floats([[1]], [0.1, 0.9], [[0.9], [0.2]]),
    floats([[1]], [0.1, 0.9], [[0.6], [0.5]]),
    floats([[1], [0]], [0.6, 0.4], [[0.2], [0.4]]),
    floats([[1, 0], [1, 1]], [0.5, 0.5], [[0.9, 0.9], [0.6, 0.1]]),
    floats([[1], [0]], [0.25, 0.5, 0.25], [[0.8], [0.4], [0.1]]),
    draw=diagnoses(),
    count=8,
)
def test_likeliest(answer, X, a_priori, probas):
    """La classe choisie est la plus probable, d’après l’a priori et les voyants, allumés ou éteints."""
    expect_likeliest(answer, X, a_priori, probas)


@check(0.4)
def test_many_lights(answer):
    """Le choix reste juste avec deux mille voyants, dont le produit des probabilités est arrondi à 0."""
    X, probas = np.repeat([[1.0], [0.0]], 2000, axis=1), np.repeat([[0.5], [0.6], [0.4]], 2000, axis=1)
    expect_likeliest(answer, X, np.full(3, 1 / 3), probas)


@check(0.2)
@cases(floats([[1], [0]], [0, 1], [[0.9], [0.1]]), floats([[1], [0]], [0.5, 0, 0.5], [[0.9], [0.5], [0.1]]))
def test_absent_class(answer, X, a_priori, probas):
    """Une classe de probabilité a priori nulle garde son numéro, mais n’est pas choisie."""
    expect_likeliest(answer, X, a_priori, probas)


test_arguments = unchanged(0.15)


@mistake("Le produit est arrondi à 0.", "Que vaut 0.5 ** 2000 ? Et son logarithme ?", keeps=0.6)
def underflow(X, a_priori, probas):
    return np.argmax(a_priori * np.where(X[:, None], probas, 1 - probas).prod(axis=2), axis=1)


@mistake("Les voyants éteints sont ignorés.", "Que devient le facteur 1 − q ?", keeps=0.45)
def lit_lights_only(X, a_priori, probas):
    return np.argmax(np.log(a_priori) + X @ np.log(probas).T, axis=1)


@mistake("Les a priori sont ignorés.", "Une panne rare est-elle aussi probable qu’une autre ?", keeps=0.5)
def no_priors(X, a_priori, probas):
    return reference.bayes_predire(X, np.full(len(a_priori), 1 / len(a_priori)), probas)


@mistake("L’a priori est ajouté sans son logarithme.", "Que devient le facteur π dans la somme ?", keeps=0.6)
def prior_without_log(X, a_priori, probas):
    return np.argmax(a_priori + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T, axis=1)
