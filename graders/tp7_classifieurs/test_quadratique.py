import numpy as np

from bareme.checks import as_array, cases, check, close, expect, fail, mistake, unchanged
from graders.common import floats, tables
from reference import tp7_classifieurs as reference

# On a row of primes no two products are equal, so each value tells which column it is.
PRIMES = np.array([[2.0, 3, 5, 7, 11]])


def expect_terms(found, X):
    expected = reference.quadratique(X)
    if not close(np.sort(as_array(found, expected.shape)), np.sort(expected)):
        fail("Même dans un autre ordre, ce ne sont pas les valeurs attendues.", expected)


@check(0.45)
@cases(*floats([[2, 3]], [[0.5, -3], [5, 1], [-1, 4]]))
def test_two_columns(answer, X):
    """Deux colonnes en donnent cinq : elles-mêmes, leurs carrés et leur produit."""
    expect_terms(answer(X), X)


@check(0.5)
@cases(*(PRIMES[:, :d] for d in (1, 3, 4, 5)))
def test_any_width(answer, X):
    """Quel que soit d, chaque colonne, chaque carré et chaque produit figure une fois, et rien d’autre."""
    expect_terms(answer(X), X)


@check(0.35)
@cases(*floats([[3, 2]], [[1, 1, 0], [2, 2, 0]]), draw=tables().map(lambda drawn: drawn[0]), count=5)
def test_same_order(answer, X):
    """L’ordre des colonnes ne dépend que de d, même si des colonnes sont égales ou nulles."""
    primes = PRIMES[:, : X.shape[1]]
    terms = reference.quadratique(primes)
    ranks = as_array(answer(primes), terms.shape)[0].argsort().argsort()
    expect(answer(X), reference.quadratique(X)[:, terms[0].argsort()[ranks]])


test_arguments = unchanged(0.2)


def any_order(result, X):
    return np.sort(result)


@mistake("Chaque produit figure deux fois.", "x₁x₂ et x₂x₁ diffèrent-ils ?", view=any_order, keeps=0.55)
def both_orders(X):
    return np.hstack([X, (X[:, :, None] * X[:, None, :]).reshape(len(X), -1)])


@mistake("Les carrés manquent.", "Dans vos paires (i, j), j peut-il valoir i ?", view=any_order, keeps=0.5)
def no_squares(X):
    left, right = np.triu_indices(X.shape[1], 1)
    return np.hstack([X, X[:, left] * X[:, right]])


@mistake("Les produits de deux colonnes manquent.", "Où est le terme x₁x₂ ?", view=any_order, keeps=0.4)
def squares_only(X):
    return np.hstack([X, X**2])


@mistake("Les colonnes de X manquent.", "Où sont les termes de degré 1 ?", view=any_order, keeps=0.5)
def products_only(X):
    return np.asarray(reference.quadratique(X))[:, X.shape[1] :]


@mistake("Il y a une colonne de 1.", "Quel paramètre joue déjà ce rôle ?", view=any_order, keeps=0.7)
def constant_column(X):
    return np.column_stack([np.ones(len(X)), reference.quadratique(X)])
