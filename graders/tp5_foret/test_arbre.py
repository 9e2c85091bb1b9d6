"""Ties and thresholds are free, so a tree is never compared with the reference's: each node is audited."""

from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import check, expect_unchanged, mistake, passes, shrinks
from graders.tp5_foret.cases import BIG, BIGGER, SCALES, column, is_leaf, read_tree, rescaled, seeds
from reference import tp5_foret as reference

TOLERANCE = 1e-6


class Node(NamedTuple):
    tree: object
    X: np.ndarray
    y: np.ndarray
    max_prof: int
    min_feuille: int
    path: tuple[str, ...] = ()

    @property
    def left(self):
        return self.X[:, self.tree[0]] < self.tree[1]

    @property
    def place(self):
        where = f"Au nœud racine → {' → '.join(self.path)}" if self.path else "À la racine"
        return f"{where} (étiquettes {self.y.tolist()})" if len(self.y) <= 12 else where

    def walk(self):
        yield self
        if not is_leaf(self.tree):
            for side, tree, rows in ("gauche", self.tree[2], self.left), ("droite", self.tree[3], ~self.left):
                if rows.any():
                    child = self._replace(tree=tree, X=self.X[rows], y=self.y[rows], path=(*self.path, side))
                    yield from child.walk()


def nodes_of(result, X, y, max_prof=5, min_feuille=5):
    return list(Node(read_tree(result, X.shape[1]), X, y, max_prof, min_feuille).walk())


def impurity(counts):
    return 1 - (counts**2).sum(axis=-1) / counts.sum(axis=-1) ** 2


def weighted_gini(left, right):
    n_left, n_right = left.sum(axis=-1), right.sum(axis=-1)
    return (n_left * impurity(left) + n_right * impurity(right)) / (n_left + n_right)


def best_split(node, score=weighted_gini):
    """The lowest score of an admissible split, and that split in words."""
    one_hot = node.y[:, None] == np.unique(node.y)
    values = np.sort(node.X, axis=0)
    allowed = slice(node.min_feuille - 1, max(0, len(values) - node.min_feuille))
    left = one_hot[node.X.argsort(axis=0)].cumsum(axis=0)[allowed]
    low, high = values[allowed], values[1:][allowed]
    scores = np.where(low < high, score(left, one_hot.sum(axis=0) - left), np.inf)
    if not scores.size:
        return np.inf, ""
    i, j = np.unravel_index(scores.argmin(), scores.shape)
    return scores[i, j], f"couper la colonne {j} entre {low[i, j]:.12g} et {high[i, j]:.12g}"


# Each rule returns what is wrong with a node, or None.


def too_deep(node):
    if not is_leaf(node.tree) and len(node.path) >= node.max_prof:
        return f"la profondeur est {len(node.path)} et max_prof vaut {node.max_prof} : on attend une feuille."
    return None


def small_side(node):
    if not is_leaf(node.tree) and min(left := node.left.sum(), len(node.y) - left) < node.min_feuille:
        sizes = f"{left} à gauche et {len(node.y) - left} à droite"
        return f"votre coupe partage les lignes en {sizes}, alors que min_feuille vaut {node.min_feuille}."
    return None


def pure_split(node):
    if not is_leaf(node.tree) and (node.y == node.y[0]).all():
        return "toutes les lignes ont la même étiquette : on attend une feuille."
    return None


def minority_leaf(node):
    if is_leaf(node.tree) and (node.y == node.tree).sum() < (counts := np.bincount(node.y)).max():
        return f"votre feuille porte {node.tree}, alors que l'étiquette {counts.argmax()} est plus fréquente."
    return None


def early_leaf(node):
    if is_leaf(node.tree) and len(node.path) < node.max_prof and (node.y != node.y[0]).any():
        best, words = best_split(node)
        if best < (own := impurity(np.bincount(node.y))) - TOLERANCE:
            return f"vous posez une feuille, alors que {words} ramène le Gini de {own:.6g} à {best:.6g}."
    return None


def poor_split(node, score=weighted_gini):
    if is_leaf(node.tree) or (left := node.left).all() or not left.any():
        return None
    one_hot = node.y[:, None] == np.unique(node.y)
    own = score(one_hot[left].sum(axis=0), one_hot[~left].sum(axis=0))
    if own > 0 and own > (found := best_split(node, score))[0] + TOLERANCE:
        return f"votre coupe a un Gini pondéré de {own:.6g}, alors que {found[1]} donne {found[0]:.6g}."
    return None


RULES = {too_deep, small_side, pure_split, minority_leaf, early_leaf, poor_split}


def case(X, y, **options):
    X = np.array(X, dtype=float)
    return X.reshape(len(y), -1), np.array(y), options


def counted(*groups, **options):
    """From (row, number of zeros, number of ones) triples."""
    rows = [(x, label) for x, *counts in groups for label in (0, 1) for _ in range(counts[label])]
    return case(*zip(*rows, strict=True), **options)


def noisy(seed, n, d, labels, **options):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    ranks = (X[:, -1] + rng.normal(size=n)).argsort().argsort()
    return case(X.round(3), np.take(labels, ranks * len(labels) // n), **options)


def grid(seed, scale, **options):
    """Equal values, duplicate rows and a constant column."""
    rng = np.random.default_rng(seed)
    X = rng.integers(-3, 3, (24, 3)) * [0, 1, 1]
    return case(SCALES[scale](X), rng.choice([0, 1, 2, 2], 24), **options)


def skewed(seed):
    X, y, options = noisy(seed, 50, 2, [0, 0, 0, 0, 0, 0, 0, 1], max_prof=3, min_feuille=2)
    return np.exp(4 * X).clip(max=1e6), y, options


STUMP = {"max_prof": 1, "min_feuille": 1}
FULL = {"max_prof": 40, "min_feuille": 1}
CASES = {
    "one_row": case([1], [2], min_feuille=1),
    "pure": case([1, 2], [1, 1], min_feuille=1),
    "two_rows": case([1, 2], [0, 1], **STUMP),
    "depth_zero": case([1, 2, 3], [0, 1, 1], max_prof=0, min_feuille=1),
    "depth_one": case([1, 2, 3], [0, 1, 2], **STUMP),
    "depth_two": case([1, 2, 3], [0, 1, 0], max_prof=2, min_feuille=1),
    # depth_one, with one argument changed.
    "other_depth": case([1, 2, 3], [0, 1, 2], max_prof=2, min_feuille=1),
    "other_leaf_size": case([1, 2, 3], [0, 1, 2], max_prof=1, min_feuille=2),
    "other_rows": case([3, 1, 2], [0, 1, 2], max_prof=2, min_feuille=1),
    "other_labels": case([1, 2, 3], [2, 0, 1], max_prof=2, min_feuille=1),
    "constant": case([1] * 5, [5, 0, 7, 2, 7], min_feuille=1),
    "large_labels": case([1, 2, 2, 2], [44, 1000, 300, 300], **STUMP),
    "equal_values": case([1, 1, 2], [0, 1, 1], **STUMP),
    "equal_values_hide_a_split": case([1, 1, 1, 2, 2], [0, 0, 1, 1, 1], **STUMP),
    "small_left": case([1, 2, 3, 4], [1, 0, 0, 0], min_feuille=2),
    "small_right": case([1, 2, 3, 4], [0, 0, 0, 1], min_feuille=2),
    "too_few_rows": case([1, 2, 3], [0, 1, 1], min_feuille=2),
    "small_below": case([1, 2, 3, 4, 5, 6], [0, 0, 0, 1, 1, 2], min_feuille=2),
    # min_feuille puts the best cut inside a run of one label, though a cut between two runs is admissible.
    "inside_a_run": case(range(12), [1, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0], max_prof=1, min_feuille=3),
    "inside_a_run_mirrored": case(range(12), [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1], max_prof=1, min_feuille=3),
    "nine_rows": case(range(9), [0] * 4 + [1] * 5),
    "ten_rows": case(range(10), [0] * 5 + [1] * 5),
    "ten_rows_two_values": counted((0, 5, 0), (1, 0, 5)),
    "sizes_matter": case(range(6), [0, 1, 0, 0, 1, 1], **STUMP),
    "gini_not_entropy": case(range(6), [0, 0, 1, 2, 3, 4], **STUMP),
    "same_majority": case([1, 2, 2, 2], [0, 0, 1, 0], **STUMP),
    "zero_gain": case([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], **FULL),
    "duplicates_count": counted((0, 1, 0), (1, 1, 5), (2, 4, 0), **STUMP),
    "deep": case(range(24), [0, 1] * 12, **FULL),
    "default_depth": case(range(10), [0, 1] * 5, min_feuille=1),
    # A gain, then gaps between two splits, of 3e-6.
    "tiny_gain": counted((0, 10, 9), (1, 11, 10), **STUMP),
    "near_tie_first": counted((0, 5, 16), (1, 1, 1), (2, 19, 6), **STUMP),
    "near_tie_last": counted((2, 5, 16), (1, 1, 1), (0, 19, 6), **STUMP),
    "near_tie_first_column": counted(([0, 0], 5, 16), ([1, 0], 1, 1), ([1, 1], 19, 6), **STUMP),
    "near_tie_last_column": counted(([0, 0], 5, 16), ([0, 1], 1, 1), ([1, 1], 19, 6), **STUMP),
    "nearly_collinear": case([[0, 0], [0, 1], [1000, 1000], [1000, 1001]], [0, 1, 0, 1], **STUMP),
    "narrow_beside_an_outlier": case([0, 1e-8, 2e-8, 1e6], [0, 1, 1, 1], **STUMP),
    "large_leaves": case(range(230), [1] * 3 + [0] * 227, max_prof=1, min_feuille=110),
    "one_odd_row": counted((0, 1100, 0), (1, 0, 1), **STUMP),
    "nearly_perfect_columns": counted(([0, 0, 0], 118, 0), ([1, 0, 1], 1, 0), ([1, 1, 1], 0, 1), **STUMP),
    # Two neighbouring cuts: no sample of the thresholds holds both.
    "long_step": case(range(600), [0] * 237 + [1] * 363, **STUMP),
    "long_step_moved": case(range(600), [0] * 238 + [1] * 362, **STUMP),
    "many_classes": case(range(120), range(120), **STUMP),
    "large_counts": counted((0, 200, 300), (1, 40, 30), **STUMP),
}
REGIMES = {
    "defaults": partial(noisy, n=80, d=2, labels=[0, 1]),
    "classes": partial(noisy, n=40, d=3, labels=[9, 2, 300, 0, 5], max_prof=3, min_feuille=3),
    "wide": partial(noisy, n=12, d=24, labels=[0, 1, 2], max_prof=2, min_feuille=1),
    "square": partial(noisy, n=6, d=6, labels=[1, 2], **FULL),
    "long": partial(noisy, n=600, d=1, labels=[0, 1], max_prof=1, min_feuille=20),
    "skewed": skewed,
    "grid": partial(grid, scale="plain", max_prof=4, min_feuille=2),
    "tiny": partial(grid, scale="tiny", max_prof=2, min_feuille=1),
    "offset": partial(grid, scale="offset", max_prof=2, min_feuille=3),
}


@cache
def build(name, seed):
    return CASES[name] if name in CASES else REGIMES[name](seed)


def on_every_case(test):
    # A hand-made case ignores the seed: its second call is the same call, and is not run again.
    drawn = settings(max_examples=2)(given(seed=seeds)(test))
    return pytest.mark.parametrize("name", [*CASES, *REGIMES])(drawn)


@shrinks(X="nd", y="n")
def audit(answer, X, y, options, rules):
    for node in nodes_of(answer(X, y, **options), X, y, **options):
        for rule in rules:
            assert not (fault := rule(node)), f"{node.place}, {fault}"


def mirrored(tree):
    return tree if is_leaf(tree) else (*tree[:2], mirrored(tree[3]), mirrored(tree[2]))


def expect_learnt(answer, X, y):
    tree = read_tree(answer(X, y), X.shape[1])
    # Swapping the two sides everywhere costs the check on leaves, not this one.
    wrong = min(np.sum(reference.predire_foret([a], X) != y) for a in (tree, mirrored(tree)))
    assert wrong <= len(y) / 8, f"Votre arbre se trompe sur {wrong} de ses {len(y)} lignes d'entraînement."


@check(1.25)
@pytest.mark.parametrize("y", [[0] * 10 + [1] * 10, [1] * 12 + [0] * 16 + [1] * 12], ids=len)
def test_learns(answer, y):
    """Sur des classes bien séparées, l'arbre retrouve les étiquettes."""
    X, y = column(range(len(y))), np.array(y)
    # The same column in second place will do: a slip about column 0 costs the next check, not this one.
    if not passes(expect_learnt, answer, X * [0, 1], y):
        expect_learnt(answer, X, y)


@check(0.75)
@pytest.mark.parametrize("j", range(3))
def test_column(answer, j):
    """La racine coupe la colonne qui sépare le mieux les classes."""
    y = np.repeat([0, 1], 6)
    X = np.tile(column([1, 2] * 6), 3)
    X[:, j] = np.arange(12)
    tree = read_tree(answer(X, y, **STUMP), 3)
    assert not is_leaf(tree) and tree[0] == j, f"Seule la colonne {j} sépare les classes : il faut la couper."


@check(0.5, supporting=True)
@on_every_case
def test_best_split(answer, name, seed):
    """Chaque nœud prend une coupe admissible de plus petit Gini pondéré."""
    audit(answer, *build(name, seed), [poor_split])


@check(0.5, supporting=True)
@on_every_case
def test_limits(answer, name, seed):
    """Aucune coupe ne dépasse max_prof, ne laisse moins de min_feuille lignes ni ne partage un nœud pur."""
    audit(answer, *build(name, seed), [too_deep, small_side, pure_split])


@check(0.5)
@on_every_case
def test_growth(answer, name, seed):
    """L'arbre pousse tant qu'une coupe admissible fait baisser l'impureté."""
    audit(answer, *build(name, seed), [early_leaf])


@check(0.25, supporting=True)
@on_every_case
def test_leaves(answer, name, seed):
    """Chaque feuille porte une étiquette majoritaire parmi ses lignes."""
    audit(answer, *build(name, seed), [minority_leaf])
    if name == "large_labels":
        with suppress(MemoryError):
            audit(answer.greedy(), *case([1, 1, 1], [BIG, BIGGER, BIGGER], max_prof=0), [minority_leaf])


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les données ne sont pas modifiées."""
    expect_unchanged(answer)


def audited(answer):
    for X, y, options in [*CASES.values(), *(build(name, 0) for name in REGIMES)]:
        yield from nodes_of(answer(X, y, **options), X, y, **options)


def is_right(answer, X, y, options):
    nodes = nodes_of(answer(X, y, **options), X, y, **options)
    return not any(rule(node) for node in nodes for rule in RULES)


def right_but(change=lambda node: node, rules=RULES):
    """Whether trees break the contract, yet keep it once each node, or the set of rules, is changed."""

    def shows(answer):
        broken = False
        for node in audited(answer):
            if any(rule(change(node)) for rule in rules):
                return False
            broken = broken or any(rule(node) for rule in RULES)
        return broken

    return shows


def scored_by(score):
    return right_but(rules=RULES - {poor_split} | {partial(poor_split, score=score)})


def unweighted(left, right):
    return (impurity(left) + impurity(right)) / 2


def entropy(left, right):
    sides = np.array([left, right])
    logs = np.log(np.maximum(sides, 1) / sides.sum(axis=-1, keepdims=True))
    return -(sides * logs).sum(axis=(0, -1))


def grow(X, y, max_prof, min_feuille, cost=None, thresholds=np.unique, fewest_classes=2):
    """A plain tree, with another cost for one side of a split, or other candidate thresholds."""
    cost = cost or (lambda labels: len(labels) * reference.gini(labels))
    candidates = [
        (cost(y[left]) + cost(y[~left]), j, float(seuil))
        for j in range(X.shape[1] if max_prof and len(set(y)) >= fewest_classes else 0)
        for seuil in thresholds(X[:, j])
        if min_feuille <= (left := X[:, j] < seuil).sum() <= len(y) - min_feuille
    ]
    if not candidates:
        return int(np.bincount(y).argmax())
    _, j, seuil = min(candidates)
    sides = X[:, j] < seuil, X[:, j] >= seuil
    rules = max_prof - 1, min_feuille, cost, thresholds, fewest_classes
    return j, seuil, *(grow(X[rows], y[rows], *rules) for rows in sides)


def rebuilt(tree, X, y, leaf=None, threshold=None):
    """The same tree, with each leaf or each threshold worked out anew from its rows."""
    if not isinstance(tree, (tuple, list)):
        return leaf(X, y) if leaf else tree
    j, seuil, gauche, droite = tree
    left = X[:, j] < seuil
    return (
        j,
        threshold(X[left, j]) if threshold else seuil,
        rebuilt(gauche, X[left], y[left], leaf, threshold),
        rebuilt(droite, X[~left], y[~left], leaf, threshold),
    )


@mistake(
    "L'arbre a un niveau de trop.",
    "La racine est à la profondeur 0 : que doit renvoyer votre code quand max_prof vaut 0 ?",
    shows=right_but(lambda node: node._replace(max_prof=node.max_prof + 1)),
)
def one_level_too_deep(X, y, max_prof=5, min_feuille=5):
    return reference.arbre(X, y, max_prof=max_prof + 1, min_feuille=min_feuille)


@mistake(
    "L'arbre s'arrête un niveau trop tôt.",
    "La racine est à la profondeur 0 : peut-elle couper quand max_prof vaut 1 ?",
    shows=right_but(lambda node: node._replace(max_prof=node.max_prof - 1)),
)
def one_level_short(X, y, max_prof=5, min_feuille=5):
    return reference.arbre(X, y, max_prof=max(0, max_prof - 1), min_feuille=min_feuille)


@mistake(
    "Un côté d'exactement min_feuille lignes est refusé.",
    "« Au moins min_feuille lignes » : l'inégalité est-elle stricte ?",
    shows=right_but(lambda node: node._replace(min_feuille=node.min_feuille + 1)),
)
def strict_min_feuille(X, y, max_prof=5, min_feuille=5):
    return reference.arbre(X, y, max_prof=max_prof, min_feuille=min_feuille + 1)


@mistake(
    "min_feuille n'est pas imposé à chacun des deux côtés de la coupe.",
    "Un nœud assez grand peut-il tout de même envoyer une seule ligne à gauche, ou à droite ?",
    shows=lambda answer: (
        not all(is_right(answer, *CASES[name]) for name in ("small_left", "small_right"))
        and right_but(rules=RULES - {small_side})(answer)
    ),
)
def min_feuille_on_parent(X, y, max_prof=5, min_feuille=5):
    return reference.arbre(X, y, max_prof=max_prof if len(y) >= 2 * min_feuille else 0, min_feuille=1)


@mistake(
    "Sous la racine, min_feuille reprend sa valeur par défaut.",
    "Quels arguments vos appels récursifs reçoivent-ils ?",
    shows=right_but(lambda node: node._replace(min_feuille=5) if node.path else node),
)
def min_feuille_not_passed(X, y, max_prof=5, min_feuille=5):
    stump = reference.arbre(X, y, max_prof=min(1, max_prof), min_feuille=min_feuille)
    return rebuilt(stump, X, y, leaf=lambda X, y: reference.arbre(X, y, max_prof=max(0, max_prof - 1)))


@mistake(
    "Les impuretés des deux côtés ne sont pas pondérées par leur taille.",
    "Un côté d'une ligne doit-il peser autant qu'un côté de cent ?",
    shows=scored_by(unweighted),
)
def unweighted_gini(X, y, max_prof=5, min_feuille=5):
    return grow(X, y, max_prof, min_feuille, cost=reference.gini)


@mistake(
    "Les coupes sont choisies par l'entropie.",
    "C'est un critère courant, mais lequel l'énoncé demande-t-il ?",
    shows=scored_by(entropy),
)
def entropy_criterion(X, y, max_prof=5, min_feuille=5):
    return grow(X, y, max_prof, min_feuille, cost=lambda y: -np.log(np.bincount(y)[y] / len(y)).sum())


@mistake(
    "Un nœud pur est encore coupé.",
    "Que gagne-t-on à partager des lignes qui ont toutes la même étiquette ?",
    shows=right_but(rules=RULES - {pure_split}),
)
def splits_pure_nodes(X, y, max_prof=5, min_feuille=5):
    return grow(X, y, max_prof, min_feuille, fewest_classes=1)


def leaf_of(answer, labels):
    return answer(column([1] * len(labels)), np.array(labels))


@mistake(
    "Une feuille compare la moyenne des étiquettes à 0,5.",
    "Que vaut votre feuille quand toutes ses étiquettes valent 2 ?",
    shows=lambda answer: [leaf_of(answer, y) for y in ([0, 0, 1], [2, 2, 3], [0, 0, 5])] == [0, 1, 1],
)
def binary_leaf(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, max_prof=max_prof, min_feuille=min_feuille)
    return rebuilt(tree, X, y, leaf=lambda X, y: int(y.mean() > 0.5))


@mistake(
    "Une feuille porte l'étiquette médiane.",
    "Dans [0, 0, 2, 5, 7], quelle étiquette revient le plus souvent ?",
    shows=lambda answer: (
        [leaf_of(answer, y) for y in ([7, 0, 0, 2, 5], [1, 9, 9, 2, 4], [3, 3, 8])] == [2, 4, 3]
    ),
)
def median_leaf(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, max_prof=max_prof, min_feuille=min_feuille)
    return rebuilt(tree, X, y, leaf=lambda X, y: int(np.median(y)))


@mistake(
    "Une feuille porte la moyenne arrondie des étiquettes.",
    "Dans [0, 0, 6], quelqu'un est-il de la classe 2 ?",
    shows=lambda answer: [leaf_of(answer, y) for y in ([0, 0, 6], [1, 7, 7], [3, 3, 12])] == [2, 5, 6],
)
def mean_leaf(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, max_prof=max_prof, min_feuille=min_feuille)
    return rebuilt(tree, X, y, leaf=lambda X, y: round(y.mean()))


@mistake(
    "Une feuille porte le rang de la classe majoritaire, pas son étiquette.",
    "Dans quel tableau argmax donne-t-il une position ?",
    shows=lambda answer: [leaf_of(answer, y) for y in ([5, 5, 7], [5, 7, 7], [2, 4, 6, 6])] == [0, 1, 2],
)
def class_index(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, max_prof=max_prof, min_feuille=min_feuille)
    return rebuilt(tree, X, y, leaf=lambda X, y: np.unique(y, return_counts=True)[1].argmax())


def stump_of(answer, values, labels):
    return answer(column(values), np.array(labels), **STUMP)


@mistake(
    "Le seuil retenu suppose x[j] <= seuil, alors qu'une ligne part à gauche si x[j] < seuil.",
    "De quel côté predire_arbre enverra-t-elle la ligne dont la valeur est égale à votre seuil ?",
    shows=lambda answer: all(
        stump_of(answer, range(1, 7), [0] * k + [1] * (6 - k)) == [0, k, 0, 1] for k in (2, 3, 4)
    ),
)
def less_or_equal(X, y, max_prof=5, min_feuille=5):
    tree = reference.arbre(X, y, max_prof=max_prof, min_feuille=min_feuille)
    return rebuilt(tree, X, y, threshold=np.max)


@mistake(
    "Les sous-arbres gauche et droit sont inversés.",
    "Dans (j, seuil, gauche, droite), lequel reçoit les lignes où x[j] < seuil ?",
    shows=lambda answer: all(stump_of(answer, [1, 2], y)[2:] == y[::-1] for y in ([0, 1], [1, 0])),
)
def sides_swapped(X, y, max_prof=5, min_feuille=5):
    return mirrored(reference.arbre(X, y, max_prof=max_prof, min_feuille=min_feuille))


def finds_step(answer, n, k):
    # X moves with k, so that a tree remembered from an earlier call is not taken for a missed threshold.
    tree = stump_of(answer, range(k, k + n), [0] * k + [1] * (n - k))
    return 2 * k - 1 < tree[1] <= 2 * k


@mistake(
    "Seuls quelques seuils sont essayés dans chaque colonne.",
    "La meilleure coupe peut tomber entre deux valeurs voisines quelconques : les essayez-vous toutes ?",
    shows=lambda answer: (
        any(finds_step(answer, 4, k) for k in (1, 2, 3))
        and sum(not finds_step(answer, 300, k) for k in range(131, 143)) >= 4
    ),
)
def quantile_thresholds(X, y, max_prof=5, min_feuille=5):
    return grow(X, y, max_prof, min_feuille, thresholds=lambda x: np.percentile(x, range(10, 100, 10)))


def cuts_between_equals(answer):
    """Whether the split follows the order of rows that have the same value, as no threshold can."""

    def right(values, labels):
        return is_right(answer, *case(values, labels, **STUMP))

    values = [1, 2, 2, 2, 2, 3, 3, 3]
    return (
        right(range(8), [0, 0, 0, 1, 1, 1, 1, 1])
        and right(values, [0, 1, 0, 1, 0, 1, 1, 1])
        and not right(values, [0, 0, 0, 1, 1, 1, 1, 1])
        and not is_leaf(read_tree(stump_of(answer, values, [0, 0, 0, 1, 1, 1, 1, 1]), 1))
    )


@mistake(
    "Des coupes sont évaluées entre deux valeurs égales.",
    "Un seuil peut-il séparer deux lignes qui ont la même valeur dans la colonne ?",
    shows=cuts_between_equals,
)
def cuts_inside_ties(X, y, max_prof=5, min_feuille=5):
    nudged = X + np.arange(len(y))[:, None] * 1e-13
    tree = reference.arbre(nudged, y, max_prof=max_prof, min_feuille=min_feuille)
    return rescaled(tree, lambda seuil: round(seuil, 10))
