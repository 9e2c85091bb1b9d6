import numpy as np

from bareme.checks import as_array, check, close, expect_unchanged, fail, mistake
from graders.tp7_classifieurs.cases import drawn
from reference import tp7_classifieurs as reference

# On a row of primes no two products are equal, so each value tells which column it is.
PRIMES = np.array([[2.0, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]])


def pairs(rng):
    yield np.array([[2.0, 3.0], [5.0, 1.0]])
    yield rng.uniform(1, 3, (5, 2)).round(1)


def edges(rng):
    for X in [[[-2], [1]], [[3, 2]], [[1, 1], [2, 2]], [[0, 1], [0, -1]], [[0, 1], [1, 0], [0, 1]]]:
        yield np.array(X, dtype=float)
    for shape in [(3, 3), (2, 5), (3, 12), (rng.integers(520, 600), 2)]:
        yield rng.normal(size=shape)
    yield rng.uniform(-1, 1, (4, 3)) * [1e6, 1e-6, 1]


@check(0.75)
@drawn(pairs)
def test_products(answer, cases):
    """Le résultat contient des termes de degré 2."""
    for X in cases:
        found, products = as_array(answer(X), (None, None)), reference.quadratique(X)[:, 2:]
        # A transposition is paid for in the checks below.
        if not any(close(line, product, atol=0.01) for line in [*found.T, *found] for product in products.T):
            fail("Aucune colonne du résultat n'est le carré d'une colonne de X, ni le produit des deux.")


@check(0.25)
@drawn(lambda rng: [PRIMES[:, :d] for d in (2, 1, 3, 4, 12)])
def test_each_once(answer, cases):
    """Chaque colonne, chaque carré et chaque produit figure une fois, et rien d'autre."""
    for X in cases:
        expected = reference.quadratique(X)
        if not close(np.sort(as_array(answer(X), expected.shape)), np.sort(expected)):
            fail("Même dans un autre ordre, ce ne sont pas les valeurs attendues.")


@check(0.25)
@drawn(edges)
def test_same_order(answer, cases):
    """L'ordre des colonnes ne dépend que de d, quelles que soient les valeurs et le nombre de lignes."""
    for X in cases:
        probe = PRIMES[:, : X.shape[1]]
        columns = reference.quadratique(probe)
        ranks = as_array(answer(probe), columns.shape)[0].argsort().argsort()
        expected = reference.quadratique(X)[:, columns[0].argsort()[ranks]]
        found = as_array(answer(X), expected.shape)
        if not close(found, expected):
            fail(
                f"Ce ne sont pas les colonnes attendues, dans l'ordre que vous suivez pour {probe.tolist()}.",
                expected,
            )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Le tableau X n'est pas modifié."""
    expect_unchanged(answer)


def in_any_order(result, X):
    return np.sort(result)


@mistake(
    "Les produits de deux colonnes différentes manquent.",
    "Sans le terme x₁x₂, une ellipse peut-elle être penchée ?",
    view=in_any_order,
)
def squares_only(X):
    return np.hstack([X, X**2])


@mistake("Les carrés manquent.", "Dans vos paires (i, j), j peut-il être égal à i ?", view=in_any_order)
def no_squares(X):
    left, right = np.triu_indices(X.shape[1], 1)
    return np.hstack([X, X[:, left] * X[:, right]])


@mistake(
    "Chaque produit de deux colonnes figure deux fois.",
    "x₁x₂ et x₂x₁ apportent-ils deux informations différentes ?",
    view=in_any_order,
)
def both_orders(X):
    return np.hstack([X, (X[:, :, None] * X[:, None, :]).reshape(len(X), -1)])


@mistake("Il y a une colonne de 1.", "Quel paramètre du modèle joue déjà ce rôle ?", view=in_any_order)
def constant_column(X):
    return np.column_stack([np.ones(len(X)), reference.quadratique(X)])


@mistake(
    "Les colonnes de X elles-mêmes manquent.",
    "Sans termes de degré 1, une ellipse peut-elle être centrée ailleurs qu'à l'origine ?",
    view=in_any_order,
)
def products_only(X):
    return reference.quadratique(X)[:, X.shape[1] :]


@mistake(
    "Le résultat est transposé : chaque exemple y occupe une colonne.",
    "Quelle forme a np.array d'une liste de colonnes ?",
    view=lambda result, X: np.sort(result, axis=0),
)
def transposed(X):
    return np.transpose(reference.quadratique(X))
