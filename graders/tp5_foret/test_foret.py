"""The generator is free, so the data is built for the trees to reveal what was drawn.

Comments give the true chances, under any free choice. In all, a right answer fails under once in 10⁶.
"""

import math
from itertools import islice

import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, mistake, unchanged
from graders.common import seeds
from graders.tp5_foret.cases import FULL, STUMP, column, depth, is_leaf, leaves, read_tree
from graders.tp5_foret.sequential import expect_at_least, expect_at_most
from reference import tp5_foret as reference


def forest(answer, X, y, **options):
    F = answer(X, np.array(y), **options)
    assert isinstance(F, (list, tuple, np.ndarray)) and len(F), "On attend une liste d’arbres."
    return [read_tree(tree, X.shape[1]) for tree in F]


def trees(answer, X, y, batch=6, **options):
    """Trees for as long as they are read. Seeds lie far apart, since tree t may be seeded with graine + t."""
    for rank in range(7):
        yield from forest(answer, X, y, n_arbres=batch * 2**rank, graine=10_000 * rank, **options)


def named_rows(n, d=1):
    """One label per row: the leaves of a full tree are the rows that were drawn."""
    return column(range(n)) + 100 * np.arange(d), np.arange(n)


def samples(answer):
    return (set(leaves(tree)) for tree in trees(answer, *named_rows(5), **FULL))


def grouped(*groups):
    """One column, which is i on the i-th group of labels."""
    return column([i for i, group in enumerate(groups) for _ in group]), np.concatenate(groups)


def roots(answer, d, poor, batch=6):
    """The column of each root. The `poor` ones are wrong on a third of the rows, and the others equal y."""
    y = np.arange(48) % 2
    X = np.tile(column(y), d)
    X[:16, poor] = 1 - X[:16, poor]
    return (None if is_leaf(tree) else tree[0] for tree in trees(answer, X, y, batch, **STUMP))


def same_columns(answer, first, second):
    """On two equal columns, whether two of the root (0) and its children (1, 2) take the same one."""
    for tree in trees(answer, *named_rows(8, d=2), max_prof=2, min_feuille=1):
        family = [tree] * 3 if is_leaf(tree) else [tree, *tree[2:]]
        if not (is_leaf(family[first]) or is_leaf(family[second])):
            yield family[first][0] == family[second][0]


def seeded(answer, **options):
    return forest(answer, *named_rows(12, d=2), n_arbres=10, **STUMP, **options)


@check(0.75)
@cases((6, 4, 0), draw=st.tuples(st.integers(6, 9), st.integers(1, 5), seeds), count=2)
def test_own_rows(answer, n, d, seed):
    """Chaque arbre se lit sur les colonnes de X, et y retrouve l’étiquette des lignes qu’il a tirées."""
    X, y = named_rows(n, d)
    X = np.random.default_rng(seed).permuted(X, axis=0)
    F = forest(answer, X, y, n_arbres=3, **FULL)
    assert any(len(set(leaves(tree))) > 1 for tree in F), "Chacun de vos arbres ne prédit qu’une étiquette."
    for t, tree in enumerate(F):
        for label in leaves(tree):
            arrives = label < n and reference.predire_arbre(tree, X[label]) == label
            assert arrives, f"L’arbre {t} a une feuille {label}, où n’arrive aucune ligne de cette classe."


def expect_best_split(answer, groups, cut):
    # The other cut wins or ties in under 1 % of samples.
    stumps = trees(answer, *grouped(*groups), batch=3, **STUMP)
    best = (not is_leaf(tree) and cut - 1 < tree[1] <= cut for tree in stumps)
    expect_at_least(0.97, best, f"La racine prend le plus petit Gini, entre {cut - 1} et {cut},", rival=0.4)


def expect_majority_leaves(answer):
    F = forest(answer, column(range(6)), [2] * 6, n_arbres=2, **FULL)
    assert set(F) == {2}, "Toutes les étiquettes valent 2 : chaque arbre est la feuille 2."
    # Another label wins or ties in 0.7 % of samples.
    stumps = trees(answer, *grouped([1, 0, 2] * 12 + [9] * 30), batch=3, **STUMP)
    expect_at_least(0.97, (tree == 9 for tree in stumps), "L’arbre est la feuille 9", rival=0.4)


def expect_limits(answer):
    for max_prof in 0, 1, 2:
        F = forest(answer, *named_rows(16), n_arbres=2, max_prof=max_prof, min_feuille=1)
        assert list(map(depth, F)) == [max_prof] * 2, f"On attend deux arbres de profondeur {max_prof}."
    for tree in forest(answer, *named_rows(11), n_arbres=6, min_feuille=3):
        assert len(leaves(tree)) <= 3, "Avec 11 lignes et min_feuille=3, un arbre a trois feuilles au plus."
    F = forest(answer, *named_rows(9))
    assert len(F) == 50 and all(map(is_leaf, F)), "Par défaut, 9 lignes donnent 50 arbres sans coupe."
    (tree, *_) = forest(answer, *named_rows(80), n_arbres=1, min_feuille=1)
    assert depth(tree) == 6, f"Par défaut, la profondeur est limitée à 6 ; la vôtre est {depth(tree)}."


@check(2.25)
def test_growth(answer):
    """Les n_arbres arbres poussent comme dans arbre : mêmes limites, mêmes coupes, mêmes feuilles."""
    expect_limits(answer)
    expect_best_split(answer, ([0] * 10, range(1, 16), range(16, 41)), cut=1)
    expect_best_split(answer, ([0] * 4, [1] * 16, [2, 3] * 10), cut=2)
    expect_best_split(answer, ([0] * 6, [0] * 10, [0, 0, 0, 1] * 6), cut=2)
    expect_majority_leaves(answer)


def expect_replacement(answer):
    # A row is among five draws with probability 0.672; two samples hold the same rows with 0.055.
    for row in 0, 4:
        expect_at_least(0.67, (row in rows for rows in samples(answer)), f"La ligne {row} est tirée")
        expect_at_least(0.32, (row not in rows for rows in samples(answer)), f"La ligne {row} est omise")
    drawn = samples(answer)
    expect_at_most(0.06, (rows == next(drawn, None) for rows in drawn), "Deux arbres ont les mêmes lignes")


def expect_n_rows(answer):
    # The 5th and 6th of ten sorted draws differ with probability 0.624.
    halved = (not is_leaf(tree) for tree in trees(answer, *named_rows(10)))
    expect_at_least(0.62, halved, "Avec dix lignes et min_feuille=5, la racine coupe")
    # Sixteen draws hold nine different rows or more with probability 0.92.
    ample = (len(set(leaves(tree))) >= 9 for tree in trees(answer, *named_rows(16), batch=4, **FULL))
    expect_at_least(0.9, ample, "Les feuilles d’un arbre montrent au moins 9 des 16 lignes", rival=0.3)


@check(2)
def test_bootstrap(answer):
    """Chaque arbre tire ses propres n lignes, avec remise ; une ligne tirée deux fois compte deux fois."""
    expect_replacement(answer)
    expect_n_rows(answer)


def expect_few_columns(answer, d, poor, rival):
    m = math.isqrt(d)
    chance = math.comb(len(poor), m) / math.comb(d, m)
    claim = f"En tirant {m} colonne(s) sur {d}, la racine doit parfois se contenter de {poor}. Cela arrive"
    # A poor column has no gain in under 1 % of samples.
    expect_at_least(0.98 * chance, (j in poor for j in roots(answer, d, poor, batch=16)), claim, rival)


def expect_distinct_columns(answer):
    # The poor column ties in 4 samples out of 10⁹.
    assert 2 not in islice(roots(answer, 4, [2], batch=100), 100), (
        "Une racine coupe la colonne 2, la moins bonne : un tirage de deux colonnes en offre une meilleure."
    )


def expect_fresh_columns(answer, first, second):
    claim = "Entre deux colonnes qui se valent, deux nœuds voisins coupent la même"
    expect_at_most(0.5, same_columns(answer, first, second), claim)
    expect_at_least(0.5, same_columns(answer, first, second), claim)


@check(2)
def test_columns(answer):
    """Chaque nœud tire à nouveau ⌊√d⌋ colonnes distinctes, et ne regarde qu’elles."""
    expect_few_columns(answer, d=3, poor=[1], rival=0)
    expect_few_columns(answer, d=8, poor=[0, 2, 3, 5, 6], rival=0.18)
    expect_distinct_columns(answer)
    for pair in (0, 1), (0, 2), (1, 2):
        expect_fresh_columns(answer, *pair)


@check(0.75)
def test_seed(answer):
    """La même graine redonne la même forêt, une autre graine en donne une autre."""
    first, other = seeded(answer, graine=0), seeded(answer, graine=3)
    assert seeded(answer, graine=3) == other, "Le même appel, fait deux fois, donne deux forêts."
    assert seeded(answer) == first, "Deux appels avec graine=0, la valeur par défaut, donnent deux forêts."
    assert first != other, "Les graines 0 et 3 donnent la même forêt."


test_arguments = unchanged(0.25)


def always(observations, count=30):
    return sum(islice(observations, count)) == count


def plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=None, m=None, per_tree=False):
    """A forest with its `rows` fixed, or `m` columns to a node, or one draw of them to a tree."""
    rng = np.random.default_rng(graine)
    n, d = X.shape

    def draw():
        return rng.permutation(d)[: m or math.isqrt(d)]

    F = []
    for _ in range(n_arbres):
        i = rng.integers(n, size=n) if rows is None else rows
        F.append(reference._pousser(X[i], y[i], max_prof, min_feuille, draw().copy if per_tree else draw))
    return F


@mistake(
    "Les colonnes sont tirées une fois par arbre, et non à chaque nœud.",
    "Un arbre qui n’a tiré que des capteurs de bruit a-t-il une seconde chance ?",
    shows=lambda answer: (
        always(same_columns(answer, 0, 1)) and set(islice(roots(answer, 2, [1], batch=30), 30)) >= {0, 1}
    ),
    keeps=0.6,
)
def columns_per_tree(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant(X, y, n_arbres, max_prof, min_feuille, graine, per_tree=True)


@mistake(
    "Chaque nœud regarde toutes les colonnes.",
    "Qu’est-ce qui distingue une forêt aléatoire d’un simple bagging d’arbres ?",
    shows=lambda answer: all(
        always(root == j for root in roots(answer, 9, [k for k in range(9) if k != j])) for j in (0, 8)
    ),
    keeps=0.5,
)
def bagging_only(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant(X, y, n_arbres, max_prof, min_feuille, graine, m=X.shape[1])


@mistake(
    "Chaque arbre voit toutes les lignes : le tirage n’est pas fait avec remise parmi les n.",
    "Que reste-t-il de hasard quand on tire n lignes parmi n sans les remettre ?",
    shows=lambda answer: always(len(rows) == 5 for rows in samples(answer)),
    keeps=0.6,
)
def no_replacement(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=np.arange(len(y)))


def shares_one_sample(answer):
    F = forest(answer, *named_rows(12), n_arbres=4, **FULL)
    return len(set(F)) == 1 < len(F) and 3 < len(leaves(F[0])) < 12


@mistake(
    "Tous les arbres partagent le même tirage de lignes.",
    "Le tirage est-il refait pour chaque arbre ? Le générateur repart-il chaque fois de la même graine ?",
    shows=shares_one_sample,
    keeps=0.55,
)
def one_sample_for_all(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, 1, max_prof, min_feuille, graine) * n_arbres


@mistake(
    "Une partie du hasard ne dépend pas de graine.",
    "Lignes et colonnes sont-elles toutes tirées par le générateur créé avec graine, même si elle vaut 0 ?",
    shows=lambda answer: seeded(answer, graine=0) != seeded(answer, graine=0),
    keeps=0.8,
)
def unseeded(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, n_arbres, max_prof, min_feuille, None)


@mistake(
    "j est un rang parmi les colonnes tirées, et non un numéro de colonne de X.",
    "Si un nœud tire les colonnes [5, 2] et retient la première, que doit valoir j ?",
    shows=lambda answer: any(
        j < 3 and seuil > 300 for j, seuil, *_ in forest(answer, *named_rows(12, d=9), n_arbres=20, **STUMP)
    ),
    keeps=0.55,
)
def local_column_index(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X[:, -math.isqrt(X.shape[1]) :], y, n_arbres, max_prof, min_feuille, graine)


@mistake(
    "Un nœud tire trop de colonnes.",
    "Combien vaut ⌊√3⌋, la racine arrondie vers le bas ? Et dans votre code ?",
    shows=lambda answer: all(
        always(root not in (j, None) for root in roots(answer, 3, [j])) for j in range(3)
    ),
    keeps=0.8,
)
def sqrt_rounded_up(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant(X, y, n_arbres, max_prof, min_feuille, graine, m=math.ceil(X.shape[1] ** 0.5))


def ignores_the_seed(answer):
    F = seeded(answer, graine=0)
    return seeded(answer, graine=3) == F and len({tree for tree in F if not is_leaf(tree)}) > 1


@mistake(
    "Changer graine ne change pas la forêt.",
    "Avec quelle valeur votre générateur est-il créé ?",
    shows=ignores_the_seed,
    keeps=0.8,
)
def ignores_graine(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, n_arbres, max_prof, min_feuille)


def ignores_the_leaf_size(answer):
    fine, coarse = (forest(answer, *named_rows(30), n_arbres=3, min_feuille=size) for size in (1, 8))
    return fine == coarse and all(len(set(leaves(tree))) > 3 for tree in coarse)


@mistake(
    "Changer min_feuille ne change pas la forêt.",
    "Cet argument arrive-t-il jusqu’à la recherche de la coupe ?",
    shows=ignores_the_leaf_size,
    keeps=0.7,
)
def ignores_min_feuille(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, n_arbres, max_prof, 5, graine)


def scrambles_the_labels(answer):
    """The labels grow with the column, so the leaves are in order, even if left and right are swapped."""
    steps = (np.diff(leaves(tree)) for tree in forest(answer, *named_rows(16), n_arbres=4, **FULL))
    return all(any(step > 0) and any(step < 0) for step in steps)


@mistake(
    "Les lignes d’un arbre sont séparées de leurs étiquettes.",
    "Quand vous tirez ou triez les lignes de X, les mêmes indices servent-ils pour y ?",
    shows=scrambles_the_labels,
    keeps=0.5,
)
def labels_left_behind(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(
        X, np.random.default_rng(0).permutation(y), n_arbres, max_prof, min_feuille, graine
    )
