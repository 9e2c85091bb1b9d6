"""The generator is free, so the data is built for the trees to reveal what was drawn.

False alarms: this file runs fewer than 50 sequential tests, each of which fails a right answer with
probability 1e-9 or less, and its other chance assertions add up to under 1e-8. So a right answer fails with
probability under 1e-7. Each comment gives the true probability that a bound rests on, for any Free choice.
"""

import math
from contextlib import suppress
from itertools import tee

import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import check, expect_unchanged, fail, mistake
from graders.tp5_foret.cases import BIGGER, SCALES, column, depth, is_leaf, leaves, read_tree, seeds, splits
from graders.tp5_foret.sequential import expect_at_least, expect_at_most
from reference import tp5_foret as reference

STUMP = {"max_prof": 1, "min_feuille": 1}
FULL = {"max_prof": 40, "min_feuille": 1}
MOST_TREES = 600


def forest(answer, X, y, **options):
    result = answer(X, np.array(y), **options)
    if not isinstance(result, (list, np.ndarray)) or not len(result):
        fail(f"On attend une liste d'arbres ; votre code donne {result!s:.60}.")
    return [read_tree(tree, X.shape[1]) for tree in (result if isinstance(result, list) else result.tolist())]


def trees(answer, X, y, first=4, **options):
    """Independent trees, asked for in doubling batches for as long as they are read."""
    # Seeds are far apart, because a right answer may seed its t-th tree with graine + t.
    graine = 1
    while first <= MOST_TREES:
        yield from forest(answer, X, y, n_arbres=first, graine=graine, **options)
        first, graine = 2 * first, graine + MOST_TREES + 1


def named_rows(n):
    """One label per row: the leaves of a full tree are the rows that were drawn."""
    return column(range(n)), np.arange(n)


def grouped(*groups):
    """The i-th group of labels has the value i."""
    return column([i for i, group in enumerate(groups) for _ in group]), np.concatenate(groups)


def graded_columns(d, good):
    """The good columns equal y. The others have a gain too, but a smaller one.

    That fails only if two of the six values of a weak column go undrawn: probability under 3e-4.
    """
    y = np.arange(24) % 2
    X = np.tile(column(np.arange(24) % 6), d)
    X[:, list(good)] = y[:, None]
    return X, y


def twin_columns():
    """Two equal columns: which one a node takes is a coin toss, independent of the tree's shape."""
    X, y = grouped(*([label] * 4 for label in range(8)))
    return np.tile(X, 2), y


def root_column(tree):
    return None if is_leaf(tree) else tree[0]


@check(2)
@pytest.mark.parametrize("d", [1, 2])
def test_learns(answer, d):
    """Sur deux classes bien séparées, les arbres retrouvent les étiquettes."""
    X, y = np.tile(column(range(40)), d), np.repeat([0, 1], 20)
    F = forest(answer, X, y, n_arbres=5)
    poor = sum(np.sum(reference.predire_foret([tree], X) != y) > 8 for tree in F)
    # A tree is poor only if 8 rows in a row next to the border go undrawn (3e-4); three of five: 3e-10.
    assert poor < len(F) / 2, f"{poor} de vos {len(F)} arbres se trompent sur plus de 8 lignes sur 40."


def expect_own_rows(answer, X, y):
    for t, tree in enumerate(forest(answer, X, y, n_arbres=3, **FULL)):
        for label in leaves(tree):
            assert label in y, f"L'arbre {t} a une feuille {label}, qui n'est pas une étiquette de y."
            row = y.tolist().index(label)
            assert reference.predire_arbre(tree, X[row]) == label, (
                f"L'arbre {t} a une feuille {label}, mais la seule ligne de cette classe, X[{row}], "
                "n'y arrive pas."
            )


@check(0.5, supporting=True)
@pytest.mark.parametrize(("n", "d", "scale"), [(3, 4, "plain"), (8, 8, "tiny"), (8, 5, "offset")])
@settings(max_examples=2)
@given(seed=seeds)
def test_own_rows(answer, n, d, scale, seed):
    """Chaque arbre se lit sur les colonnes de X, et chaque ligne tirée y garde son étiquette."""
    rng = np.random.default_rng(seed)
    X = SCALES[scale](rng.random((n, d)).argsort(axis=0) + 10 * np.arange(d))
    y = rng.permutation(n) * (1 if scale == "plain" else 41)
    expect_own_rows(answer, X, y)
    if scale == "tiny":
        expect_own_rows(answer, X, np.roll(y, 1))
        expect_own_rows(answer, np.roll(X, 1, axis=0), y)


@check(0.75)
def test_grows_as_a_tree(answer):
    """Sur ses lignes, chaque arbre prend la coupe de plus petit Gini pondéré et des feuilles majoritaires."""
    # Inside a run of one class the weighted Gini is strictly concave, so it is never lowest there.
    # The only chance is that a whole class goes undrawn: under 1e-10 a tree.
    for scale, runs in ("tiny", [20] * 3), ("offset", [20] * 3), ("plain", [37, 71, 29, 63]):
        y = np.repeat(np.arange(len(runs)), runs)
        for tree in forest(answer, SCALES[scale](column(range(len(y)))), y, n_arbres=3, **FULL):
            assert (found := leaves(tree)) == list(range(len(runs))), (
                f"{len(runs)} classes se suivent le long d'une colonne dont les valeurs sont espacées de "
                f"{SCALES[scale](1) - SCALES[scale](0):.2g}. La meilleure coupe tombe toujours entre deux "
                f"classes : on attend une feuille par classe, dans l'ordre, et non {found!s:.60}."
            )
    # The other cut wins or ties in under 1 % of samples. Entropy prefers it in the first case and an
    # unweighted Gini in the second; the error rate cannot tell the two cuts apart in the last two.
    for groups, cut in (
        (([0] * 10, range(1, 16), range(16, 41)), 1),
        (([0] * 4, [1] * 16, [2, 3] * 10), 2),
        (([0] * 6, [0] * 10, [0, 0, 0, 1] * 6), 2),
        (([0, 0, 0, 1] * 6, [0] * 10, [0] * 6), 1),
    ):
        stumps = trees(answer, *grouped(*groups), **STUMP)
        expect_at_least(
            0.97,
            (not is_leaf(tree) and cut - 1 < tree[1] <= cut for tree in stumps),
            rival=0.4,
            claim="Entre deux coupes possibles, la racine prend celle de plus petit Gini pondéré",
        )
    # The gain is under 1e-6 in 2.4 % of samples, and under 1e-4 in 26 %.
    stumps = trees(answer, *grouped(*[([0] * 9 + [1]) * 10] * 2), first=12, **STUMP)
    expect_at_least(
        0.97,
        (not is_leaf(tree) for tree in stumps),
        rival=0.75,
        claim="Quand la seule coupe possible ne fait gagner que très peu, la racine la prend",
    )
    # The odd row is drawn with probability 0.632.
    stumps = trees(answer, *grouped([0] * 599, [1]), **STUMP)
    expect_at_least(
        0.63,
        (not is_leaf(tree) for tree in stumps),
        rival=0.05,
        claim="Un nœud presque pur n'est pas pur. Quand une ligne sur 600 diffère, la racine l'isole",
    )
    with suppress(MemoryError):
        F = forest(answer.greedy(), column([0]), [BIGGER], n_arbres=1, max_prof=0)
        assert set(F) == {BIGGER}, f"La seule étiquette est {BIGGER} : chaque arbre est cette feuille."
    # Another label wins or ties in 0.7 % of samples.
    stumps = trees(answer, *grouped([1, 0, 2] * 12 + [9] * 30), **STUMP)
    expect_at_least(
        0.97,
        (tree == 9 for tree in stumps),
        rival=0.5,
        claim="Avec une colonne constante et une classe 9 bien plus fréquente, l'arbre est la feuille 9",
    )


@check(0.5, supporting=True)
def test_limits(answer):
    """Les arbres poussent jusqu'aux limites max_prof et min_feuille, sans les dépasser."""
    for max_prof in 0, 1, 3:
        for tree in forest(answer, *named_rows(24), n_arbres=2, max_prof=max_prof, min_feuille=1):
            # Stopping short takes 4 distinct rows or fewer: probability under 1e-13.
            assert depth(tree) == max_prof, (
                f"Toutes les étiquettes diffèrent : on attend des arbres de profondeur {max_prof}, "
                f"et non {depth(tree)}."
            )
    for n, min_feuille in (15, 4), (15, 8), (49, 25):
        for tree in forest(answer, *named_rows(n), n_arbres=6, min_feuille=min_feuille):
            assert (count := len(leaves(tree))) <= n // min_feuille, (
                f"Un arbre a {count} feuilles : c'est trop pour {n} lignes, à {min_feuille} par feuille."
            )
    # A side has under 5 rows with probability 1e-12.
    assert not is_leaf(forest(answer, *grouped([0] * 30, [1] * 30), n_arbres=1)[0]), (
        "Chacune des deux valeurs est tirée bien plus de min_feuille fois : la racine doit les séparer."
    )
    # The 5th and 6th sorted draws differ with probability 0.624.
    expect_at_most(
        0.63,
        (not is_leaf(tree) for tree in trees(answer, *named_rows(10), first=8, max_prof=1, min_feuille=5)),
        rival=0.95,
        claim="Dix lignes tirées avec remise ne se partagent pas toujours en 5 et 5. Votre racine coupe",
    )
    # The sample is pure with probability 0.014, and has no admissible split with probability under 1e-3.
    stumps = trees(answer, column(range(30)), [1] * 4 + [0] * 26, max_prof=1, min_feuille=10)
    expect_at_least(
        0.97,
        (not is_leaf(tree) for tree in stumps),
        rival=0.3,
        claim="Quand la meilleure coupe n'est pas admissible, la racine en prend une autre",
    )


def samples(answer, n, **options):
    return [frozenset(leaves(tree)) for tree in forest(answer, *named_rows(n), **FULL, **options)]


@check(1)
@pytest.mark.parametrize("graine", [0, 7])
def test_bootstrap(answer, graine):
    """Chaque arbre pousse sur son propre tirage de lignes, fait avec remise."""
    drawn = samples(answer, 40, n_arbres=3, graine=graine)
    # A single row: 1e-62 a tree. 38 distinct rows or more: 2e-11. The same rows twice: 8e-12 a pair.
    assert min(map(len, drawn)) > 1, "Toutes les étiquettes diffèrent, et un de vos arbres ne coupe rien."
    assert (most := max(map(len, drawn))) < 38, (
        f"Avec une étiquette par ligne, les feuilles montrent les lignes tirées. Un arbre en a {most} "
        "sur 40, alors qu'un tirage avec remise en laisse de côté environ un tiers."
    )
    assert len(set(drawn)) == len(drawn) > 1, (
        "Avec une étiquette par ligne, les feuilles montrent les lignes tirées : "
        "elles doivent changer d'un arbre à l'autre."
    )


@check(0.5)
def test_sample(answer):
    """Un arbre tire n lignes, toutes aussi probables ; une ligne tirée deux fois compte deux fois."""
    # Two draws differ with probability 1/2.
    some, others = tee(trees(answer, *named_rows(2), **FULL))
    claim = "Sur deux lignes, vos arbres tirent"
    expect_at_least(0.5, (not is_leaf(tree) for tree in some), claim=f"{claim} les deux")
    expect_at_least(0.5, (is_leaf(tree) for tree in others), claim=f"{claim} deux fois la même")
    # A given row is among five draws with probability 0.672.
    streams = iter(tee(trees(answer, *named_rows(5), **FULL), 10))
    for row in range(5):
        claim = f"La ligne {row}"
        expect_at_least(0.67, (row in leaves(tree) for tree in next(streams)), claim=f"{claim} est tirée")
        expect_at_least(0.32, (row not in leaves(tree) for tree in next(streams)), claim=f"{claim} est omise")
    # Under 14 distinct rows: 2e-10 a tree.
    assert (fewest := min(map(len, samples(answer, 40, n_arbres=3, graine=0)))) >= 14, (
        f"Avec 40 lignes d'étiquettes différentes et min_feuille=1, un arbre n'a que {fewest} feuilles. "
        "On en attend une par ligne tirée, soit 25 environ."
    )
    # 38 distinct rows or more: 2e-11.
    assert (most := len(samples(answer, 40, n_arbres=1)[0])) < 38, (
        f"Avec n_arbres=1, votre arbre a vu {most} lignes sur 40. Un tirage avec remise en laisse de côté "
        "environ un tiers, quel que soit le nombre d'arbres."
    )
    # One row in three is drawn twice or more with probability 7/27; one in eight, 4 times or more: 0.012.
    claim = "La classe 1, qui n'a qu'une ligne, devient majoritaire dans le tirage"
    some, others = tee(trees(answer, column(range(3)), [0, 1, 0], first=64, max_prof=0, min_feuille=1))
    expect_at_least(0.25, (tree == 1 for tree in some), rival=0.05, claim=claim)
    expect_at_most(0.26, (tree == 1 for tree in others), rival=0.48, claim=claim)
    roots = trees(answer, column(range(8)), [0] * 7 + [1], first=24, max_prof=0, min_feuille=1)
    expect_at_most(0.02, (tree == 1 for tree in roots), rival=0.3, claim=claim)
    assert all(map(is_leaf, forest(answer, *named_rows(3), n_arbres=30, max_prof=1, min_feuille=2))), (
        "Un de vos arbres coupe, alors que trois lignes tirées ne peuvent pas en laisser deux de chaque côté."
    )
    # The two middle draws differ with probability over 0.62; they stray 60 rows with probability under 1e-4.
    for n in 10, 600:
        X, y = column(range(n)), np.repeat([0, 1], n // 2)
        stumps = trees(answer, X, y, first=2, min_feuille=n // 2)
        expect_at_least(
            0.6,
            (not is_leaf(tree) and abs(tree[1] - n / 2) < 60 for tree in stumps),
            claim=f"Avec min_feuille={n // 2}, votre racine partage ses {n} lignes en deux moitiés",
        )


def chance_of_good(d, good, m):
    return 1 - math.comb(d - len(good), m) / math.comb(d, m)


@check(0.75)
def test_number_of_columns(answer):
    """Un nœud choisit la meilleure coupe parmi ⌊√d⌋ colonnes distinctes, tirées au hasard."""
    # The root takes a good column exactly when it draws one, to within 3e-4: the bounds allow 2e-3.
    # Each line: d, the good columns, the chance of drawing one for some wrong draw, and the first batch.
    for d, good, rival, first in (
        (2, [0], 1, 4),
        (2, [1], 1, 4),
        (3, [0, 2], 1, 4),
        (4, [0, 1], 1, 8),
        (4, [1, 3], 1, 8),
        (4, [0, 3], 1, 8),
        (4, [2, 3], chance_of_good(4, [2, 3], 1), 12),
        (4, [0, 1, 3], 15 / 16, 112),
        (8, [1, 4, 7], chance_of_good(8, range(3), 3), 32),
        (9, [0, 5, 8], chance_of_good(9, range(3), 2), 40),
        (144, range(130, 144), chance_of_good(144, range(14), 6), 24),
    ):
        m = math.isqrt(d)
        chance = chance_of_good(d, good, m)
        stumps = trees(answer, *graded_columns(d, good), first, **STUMP)
        hits = (root_column(tree) in good for tree in stumps)
        claim = (
            f"Sur {d} colonnes, dont un nœud doit tirer {m}, seules celles de la liste {list(good)} séparent "
            "parfaitement les classes. Votre racine coupe l'une d'elles"
        )
        if rival > chance:
            expect_at_most(chance + 0.002, hits, rival=rival, claim=claim)
        else:
            expect_at_least(chance - 0.002, hits, rival=rival, claim=claim)
    # The weak column is drawn beside a constant one with probability 1/7. Without the constant ones, a draw
    # holds a good column, whether its size comes from all the columns or from those that are left.
    X, y = graded_columns(8, [1, 5, 7])
    expect_at_least(
        0.14,
        (root_column(tree) == 3 for tree in trees(answer, X * (np.arange(8) % 2), y, first=8, **STUMP)),
        claim="Les colonnes paires, constantes, participent au tirage. La colonne 3, médiocre, est coupée",
    )
    # A constant column counts in d: two of four columns hold a good one with probability 5/6.
    X, y = graded_columns(4, [2, 3])
    expect_at_least(
        0.83,
        (root_column(tree) in (2, 3) for tree in trees(answer, X * [0, 1, 1, 1], y, first=8, **STUMP)),
        rival=0.5,
        claim="Sur 4 colonnes, dont une constante, un nœud en tire 2. Votre racine coupe l'une des 2 bonnes",
    )


def kin(stream, first, second):
    """For each tree in which both nodes split, whether they take the same column."""
    for tree in stream:
        if not is_leaf(tree):
            nodes = {"root": tree, "left": tree[2], "right": tree[3]}
            if not (is_leaf(nodes[first]) or is_leaf(nodes[second])):
                yield nodes[first][0] == nodes[second][0]


@check(1)
def test_fresh_columns(answer):
    """Les colonnes sont tirées à nouveau à chaque nœud de chaque arbre."""
    # The root draws the weak column (1/2), then so does an impure child (1/2), to within 3e-4.
    stream = trees(answer, *graded_columns(2, [0]), first=8, max_prof=2, min_feuille=1)
    expect_at_least(
        0.24,
        (root_column(tree) == 1 and 1 in map(root_column, tree[2:]) for tree in stream),
        rival=0.04,
        claim="Sur deux colonnes, un nœud n'en tire qu'une. La racine et un enfant coupent la moins bonne",
    )
    # With twin columns, two nodes take the same one with probability 1/2.
    streams = tee(trees(answer, *twin_columns(), max_prof=2, min_feuille=1), 3)
    roots = trees(answer, *twin_columns(), **STUMP)
    comparisons = {
        "la racine et son enfant gauche": kin(streams[0], "root", "left"),
        "la racine et son enfant droit": kin(streams[1], "root", "right"),
        "les deux enfants de la racine": kin(streams[2], "left", "right"),
        "les racines de deux arbres voisins": (
            root_column(a) == root_column(b) for a, b in zip(roots, roots, strict=False)
        ),
    }
    for nodes, same in comparisons.items():
        some, others = tee(same)
        claim = f"Sur deux colonnes identiques, {nodes} coupent la même"
        expect_at_most(0.5, some, rival=1, claim=claim)
        expect_at_least(0.5, others, claim=claim)


def seeded(answer, d=1, **options):
    X, y = named_rows(40)
    return forest(answer, X * np.arange(1, d + 1), y, n_arbres=8, **STUMP, **options)


@check(0.5)
def test_seed(answer):
    """La même graine redonne la même forêt, une autre graine en donne une autre."""
    for graine in 3, 0:
        first = seeded(answer, 4, graine=graine)
        assert seeded(answer, 4, graine=graine) == first, "Le même appel, fait deux fois, donne deux forêts."
    assert seeded(answer, 4) == first, "Sans graine, on attend la même forêt qu'avec graine=0."
    # Two of these stumps are equal with probability under 0.02; eight in a row, for six pairs: 2e-13.
    seen = []
    for graine in (graines := [0, 1, 2, 42]):
        F = seeded(answer, graine=graine)
        assert F not in seen, f"Les graines {graines[seen.index(F)]} et {graine} donnent la même forêt."
        seen.append(F)


@check(0.25, supporting=True)
def test_count_and_defaults(answer):
    """La forêt compte n_arbres arbres ; par défaut, n_arbres=50, max_prof=6 et min_feuille=5."""
    for n, options in (1, {"n_arbres": 1}), (2, {"n_arbres": 4}), (1, {"n_arbres": 130}), (9, {}):
        F, count = forest(answer, *named_rows(n), **options), options.get("n_arbres", 50)
        assert len(F) == count, f"Votre forêt compte {len(F)} arbres au lieu de {count}."
        assert all(map(is_leaf, F)), f"Un arbre coupe, alors que min_feuille vaut 5 et qu'il y a {n} lignes."
    # The 5th and 6th sorted draws differ with probability 0.624.
    expect_at_least(
        0.62,
        (not is_leaf(tree) for tree in trees(answer, *named_rows(10))),
        claim="Par défaut, dix lignes peuvent se partager en 5 et 5. Votre racine coupe",
    )
    # Five levels hold 32 leaves, and more rows than that are drawn with probability 0.99.
    expect_at_least(
        0.98,
        (depth(tree) == 6 for tree in trees(answer, *named_rows(60), first=2, min_feuille=1)),
        rival=0.02,
        claim="Avec 60 étiquettes différentes et max_prof par défaut, la profondeur est 6",
    )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les données ne sont pas modifiées."""
    expect_unchanged(answer)


# The probes below only name a mistake: they never cost a mark.


def share_of_good(answer, d, good, n_arbres=60):
    F = forest(answer, *graded_columns(d, good), n_arbres=n_arbres, **STUMP)
    return np.mean([root_column(tree) in good for tree in F if not is_leaf(tree)] or [np.nan])


def uneven_draw(answer, low, high):
    """Whether a node sometimes sees one column of four, and a given one between `low` and `high` of the time.

    That share is 0.53 if each column has its own coin toss, 0.44 for two draws with replacement, and 0.38
    if the number of columns is itself drawn, from 1 to 2.
    """
    return (
        all(0.87 < share_of_good(answer, 4, good, 300) < 0.975 for good in ([0, 1, 2], [1, 2, 3]))
        and low < share_of_good(answer, 4, [1], 1500) < high
    )


def share_of_splits(answer, n, min_feuille):
    X, y = column(range(n)), np.repeat([0, 1], n // 2)
    F = forest(answer, X, y, n_arbres=40, max_prof=1, min_feuille=min_feuille)
    return np.mean([not is_leaf(tree) for tree in F])


def sizes(answer):
    return [len(rows) for rows in samples(answer, 16, n_arbres=20)]


def repeats(answer, graine):
    return seeded(answer, 4, graine=graine) == seeded(answer, 4, graine=graine)


def alike(answer, d):
    return len(set(F := seeded(answer, d))) == 1 < len(F) and max(leaves(F[0])) > 1 and not is_leaf(F[0])


def share_of_same_column(answer, first, second):
    F = forest(answer, *twin_columns(), n_arbres=60, max_prof=2, min_feuille=1)
    same = list(kin(F, first, second))
    return np.mean(same) if len(same) > 12 and {0, 1} <= set(map(root_column, F)) else np.nan


def thresholds_vary(answer):
    return len(set(forest(answer, column(range(24)), np.repeat([0, 1], 12), n_arbres=20, **STUMP))) > 1


def mislabelled(answer):
    F = forest(answer, *named_rows(12), n_arbres=10, **FULL)
    return sum(sorted(found) not in (found, found[::-1]) for found in map(leaves, F)) > 5


def numbers_drawn_columns(answer):
    X, y = named_rows(12)
    F = forest(answer, X + 100 * np.arange(9), y, n_arbres=10, **FULL)
    nodes = [node for tree in F for node in splits(tree)]
    return all(j < 3 for j, *_ in nodes) and any(threshold > 300 for _, threshold, *_ in nodes)


def depths(answer):
    X, y = named_rows(24)
    return [max(map(depth, forest(answer, X, y, n_arbres=2, max_prof=k, min_feuille=1))) for k in (1, 2)]


def stack_stumps(X, y, max_prof, min_feuille, draw):
    """A tree made of stumps. `draw` is given the number of levels left, and returns a node's columns."""
    columns = draw(max_prof)
    stump = reference.arbre(X[:, columns], y, max_prof=min(1, max_prof), min_feuille=min_feuille)
    if not isinstance(stump, (tuple, list)):
        return stump
    j, seuil = int(columns[stump[0]]), stump[1]
    sides = X[:, j] < seuil, X[:, j] >= seuil
    return j, seuil, *(stack_stumps(X[rows], y[rows], max_prof - 1, min_feuille, draw) for rows in sides)


def plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=None, columns=None):
    """A forest, with another way to draw the rows of a tree or the columns of a node."""
    rng = np.random.default_rng(graine)
    rows = rows or (lambda rng, n: rng.integers(n, size=n))
    columns = columns or (lambda rng, d: rng.permutation(d)[: math.isqrt(d)])
    drawn = [rows(rng, len(y)) for _ in range(n_arbres)]
    return [
        stack_stumps(X[i], y[i], max_prof, min_feuille, lambda _: columns(rng, X.shape[1])) for i in drawn
    ]


def plant_by_level(X, y, n_arbres, max_prof, min_feuille, graine, n_draws):
    rng = np.random.default_rng(graine)
    n, d = X.shape
    F = []
    for rows in rng.integers(n, size=(n_arbres, n)):
        draws = [rng.permutation(d)[: math.isqrt(d)] for _ in range(n_draws)]
        F.append(stack_stumps(X[rows], y[rows], max_prof, min_feuille, (draws * (max_prof + 1)).__getitem__))
    return F


@mistake(
    "Une partie du hasard ne dépend pas de graine.",
    "Tous vos tirages, lignes et colonnes, passent-ils par le générateur créé avec graine ?",
    shows=lambda answer: not repeats(answer, 3),
)
def columns_unseeded(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def columns(_, d):
        return np.random.permutation(d)[: math.isqrt(d)]

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, columns=columns)


@mistake(
    "La graine 0 est prise pour une absence de graine.",
    "Que vaut 0 dans un if, ou devant un or ?",
    shows=lambda answer: not repeats(answer, 0),
)
def zero_means_unseeded(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant(X, y, n_arbres, max_prof, min_feuille, graine or None)


@mistake(
    "Chaque arbre voit toutes les lignes : le tirage n'est pas fait avec remise.",
    "Que reste-t-il de hasard quand on tire n lignes parmi n sans les remettre ?",
    shows=lambda answer: set(sizes(answer)) == {16} and not thresholds_vary(answer),
)
def no_replacement(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=lambda rng, n: rng.permutation(n))


@mistake(
    "Les lignes sont tirées classe par classe.",
    "Dans un tirage de n lignes parmi n, l'effectif de chaque classe est-il fixé d'avance ?",
    shows=lambda answer: set(sizes(answer)) == {16},
)
def stratified(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def rows(rng, _):
        return np.concatenate([rng.choice(np.flatnonzero(y == c), np.sum(y == c)) for c in np.unique(y)])

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=rows)


@mistake(
    "Tous les arbres de la forêt sont identiques.",
    "Votre générateur repart-il du même état à chaque arbre ?",
    shows=lambda answer: alike(answer, 1) and alike(answer, 9),
)
def reseeds_each_tree(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, 1, max_prof, min_feuille, graine) * n_arbres


@mistake(
    "Tous les arbres partagent le même tirage de lignes.",
    "Le tirage des lignes est-il dans la boucle sur les arbres, ou avant elle ?",
    shows=lambda answer: alike(answer, 1),
)
def one_sample_for_all(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    rows = np.random.default_rng(graine).integers(len(y), size=len(y))
    return plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=lambda rng, n: rows)


@mistake(
    "Changer graine ne change pas la forêt.",
    "Avec quelle valeur votre générateur est-il créé ?",
    shows=lambda answer: (
        seeded(answer, 4, graine=1) == (F := seeded(answer, 4, graine=2)) and len(set(F)) > 1
    ),
)
def ignores_graine(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, n_arbres, max_prof, min_feuille)


@mistake(
    "Les lignes tirées sont séparées de leurs étiquettes.",
    "Appliquez-vous le même tirage à X et à y ?",
    shows=mislabelled,
)
def labels_not_resampled(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(
        X[np.random.default_rng(graine).permutation(len(y))], y, n_arbres, max_prof, min_feuille, graine
    )


@mistake(
    "j est un rang parmi les colonnes tirées, et non un numéro de colonne de X.",
    "Si un nœud tire les colonnes [5, 2] et retient la première, que doit valoir j ?",
    shows=numbers_drawn_columns,
)
def local_column_index(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    rng = np.random.default_rng(graine)
    n, d = X.shape
    return [
        reference.arbre(X[rows][:, rng.permutation(d)[: math.isqrt(d)]], y[rows], max_prof, min_feuille)
        for rows in rng.integers(n, size=(n_arbres, n))
    ]


@mistake(
    "Les arbres ont un niveau de trop.",
    "La racine est à la profondeur 0 : combien de coupes un arbre fait-il quand max_prof vaut 1 ?",
    shows=lambda answer: depths(answer) == [2, 3],
)
def one_level_too_deep(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, n_arbres, max_prof + 1, min_feuille, graine)


@mistake(
    "Les arbres s'arrêtent un niveau trop tôt.",
    "La racine est à la profondeur 0 : peut-elle couper quand max_prof vaut 1 ?",
    shows=lambda answer: depths(answer) == [0, 1],
)
def one_level_short(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, n_arbres, max(0, max_prof - 1), min_feuille, graine)


@mistake(
    "La valeur de min_feuille est ignorée.",
    "Est-elle transmise jusqu'à la fonction qui cherche la coupe ?",
    shows=lambda answer: (
        (F := forest(answer, *named_rows(24), n_arbres=4, min_feuille=1))
        == forest(answer, *named_rows(24), n_arbres=4, min_feuille=13)
        and not all(map(is_leaf, F))
    ),
)
def ignores_min_feuille(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return reference.foret(X, y, n_arbres, max_prof, graine=graine)


@mistake(
    "La dernière ligne n'est jamais tirée.",
    "La borne haute de votre tirage est-elle incluse ou exclue ?",
    shows=lambda answer: frozenset.union(*samples(answer, 6, n_arbres=30)) == set(range(5)),
)
def last_row_never_drawn(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def rows(rng, n):
        return rng.integers(max(1, n - 1), size=n)

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=rows)


@mistake(
    "Une ligne tirée plusieurs fois ne compte qu'une fois.",
    "Combien de lignes reste-t-il à un arbre après un masque, un set ou un np.unique ?",
    shows=lambda answer: (
        share_of_splits(answer, 2, 1) > 0.2
        and share_of_splits(answer, 24, 10) < 0.1 < share_of_splits(answer, 24, 6)
        and len(set(found := sizes(answer))) > 1
        and 9.3 < np.mean(found) < 11.3
    ),
)
def duplicates_dropped(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def rows(rng, n):
        return np.unique(rng.integers(n, size=n))

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=rows)


@mistake(
    "Chaque arbre reçoit moins de n lignes.",
    "Le tirage se fait avec remise : qu'est-ce qui empêche d'en tirer autant que X en compte ?",
    shows=lambda answer: (
        share_of_splits(answer, 40, 18) == 0 < share_of_splits(answer, 40, 8)
        and share_of_splits(answer, 2, 1) == 0
    ),
)
def half_sample(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def rows(rng, n):
        return rng.integers(n, size=max(1, n // 2))

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, rows=rows)


@mistake(
    "Les colonnes sont tirées une fois par arbre, et non à chaque nœud.",
    "Un arbre qui n'a tiré que des capteurs de bruit a-t-il une seconde chance ?",
    shows=lambda answer: all(share_of_same_column(answer, "root", side) == 1 for side in ("left", "right")),
)
def columns_per_tree(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant_by_level(X, y, n_arbres, max_prof, min_feuille, graine, n_draws=1)


@mistake(
    "Les deux enfants d'un nœud partagent le même tirage de colonnes.",
    "Le tirage est-il fait par le nœud lui-même, ou une fois pour tout un niveau ?",
    shows=lambda answer: (
        share_of_same_column(answer, "left", "right") == 1
        and share_of_same_column(answer, "root", "left") > 0
    ),
)
def columns_per_level(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant_by_level(X, y, n_arbres, max_prof, min_feuille, graine, n_draws=max_prof + 1)


@mistake(
    "Chaque nœud regarde toutes les colonnes.",
    "Qu'est-ce qui distingue une forêt aléatoire d'un simple bagging d'arbres ?",
    shows=lambda answer: all(share_of_good(answer, 9, [j], 15) == 1 for j in (0, 8)),
)
def bagging_only(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    return plant(X, y, n_arbres, max_prof, min_feuille, graine, columns=lambda rng, d: np.arange(d))


@mistake(
    "Un nœud tire trop de colonnes.",
    "Combien vaut ⌊√3⌋, la racine arrondie vers le bas ? Et dans votre code ?",
    shows=lambda answer: all(share_of_good(answer, 3, good, 30) == 1 for good in ([0, 1], [1, 2], [0, 2])),
)
def sqrt_rounded_up(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def columns(rng, d):
        return rng.permutation(d)[: math.ceil(d**0.5)]

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, columns=columns)


@mistake(
    "Un nœud peut tirer deux fois la même colonne.",
    "Votre tirage de colonnes se fait-il avec ou sans remise ?",
    shows=lambda answer: uneven_draw(answer, 0.405, 0.48),
)
def columns_with_replacement(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def columns(rng, d):
        return rng.integers(d, size=math.isqrt(d))

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, columns=columns)


@mistake(
    "Le nombre de colonnes tirées change d'un nœud à l'autre.",
    "Si chaque colonne est gardée ou écartée par son propre tirage, en reste-t-il toujours exactement m ?",
    shows=lambda answer: uneven_draw(answer, 0.49, 0.61),
)
def coin_toss_per_column(X, y, n_arbres=50, max_prof=6, min_feuille=5, graine=0):
    def columns(rng, d):
        kept = np.flatnonzero(rng.random(d) < math.isqrt(d) / d)
        return kept if len(kept) else columns(rng, d)

    return plant(X, y, n_arbres, max_prof, min_feuille, graine, columns=columns)
