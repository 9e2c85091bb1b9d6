import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import check, close, expect, expect_unchanged, mistake
from graders.tp5_foret.cases import SCALES, random_tree, rescaled, seeds
from reference import tp5_foret as reference

STUMP = (0, 2.0, 1, 2)
TREE = (1, 5.0, (0, 2.0, 1, 2), (0, 7.0, 3, 4))


def expect_label(answer, tree, x, squeeze=False):
    x = np.array(x, dtype=float)
    expect(answer(tree, x), reference.predire_arbre(tree, x), "l'étiquette", squeeze=squeeze)


def expect_descents(answer, cases):
    cases = [(tree, np.array(x, dtype=float)) for tree, x in cases]
    # Swapping the two sides everywhere costs the check on thresholds, not these.
    if not all(close(answer(*case), sides_swapped(*case)) for case in cases):
        for tree, x in cases:
            expect_label(answer, tree, x, squeeze=True)


@check(0.35)
def test_stump(answer):
    """Un nœud envoie la ligne d'un côté ou de l'autre de son seuil."""
    expect_descents(answer, [(STUMP, [1]), (STUMP, [3]), ((0, 6.0, 4, 7), [5]), ((0, 6.0, 4, 7), [9])])


@check(0.15)
def test_descent(answer):
    """La ligne descend de nœud en nœud, jusqu'à une feuille."""
    expect_descents(answer, [(TREE, [1, 4]), (TREE, [3, 4]), (TREE, [3, 6]), (TREE, [6, 3]), (TREE, [8, 6])])


@check(0.2)
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize(("threshold", "value"), [(2, 1), (2, 2), (2, 3), (0, -1), (0, 0), (-1, -2), (1, 0)])
def test_threshold(answer, scale, threshold, value):
    """Une valeur égale au seuil part à droite ; une valeur plus petite, même de très peu, à gauche."""
    stump = (0, SCALES[scale](threshold), 0, 1)
    expect_label(answer, stump, [SCALES[scale](value)])
    for outer in (1, 0.5, stump, 2), (1, -0.5, 2, stump):
        expect_label(answer, outer, [SCALES[scale](value), 0])


@check(0.1, supporting=True)
@pytest.mark.parametrize("tree", [0, 1, 300, 100_001])
def test_single_leaf(answer, tree):
    """Un arbre réduit à une feuille répond son étiquette."""
    expect_label(answer, tree, [1])


@check(0.1)
@pytest.mark.parametrize(("scale", "trunk"), [("plain", 0), ("tiny", 0), ("offset", 0), ("plain", 120)])
@settings(max_examples=3)
@given(seed=seeds)
def test_any_tree(answer, scale, trunk, seed):
    """L'arbre peut être profond ou déséquilibré, et porter n'importe quelles étiquettes."""
    rng = np.random.default_rng(seed)
    tree = random_tree(rng, 4, [0, 1, 2, 7, 300], 3)
    for level in range(trunk):
        tree = (level % 4, 9.0, tree, 5) if level % 2 else (level % 4, -9.0, 5, tree)
    for x in rng.integers(-3, 3, (2, 4)) + 0.5:
        expect_label(answer, rescaled(tree, SCALES[scale]), SCALES[scale](x))


@check(0.1, supporting=True)
def test_arguments(answer):
    """La ligne n'est pas modifiée."""
    expect_unchanged(answer)


@mistake("Une valeur égale au seuil part à gauche.", "L'inégalité de l'énoncé est-elle stricte ou large ?")
def less_or_equal(a, x):
    while isinstance(a, (tuple, list)):
        a = a[2] if x[a[0]] <= a[1] else a[3]
    return a


@mistake("La gauche et la droite sont inversées.", "De quel côté partent les petites valeurs ?")
def sides_swapped(a, x):
    while isinstance(a, (tuple, list)):
        a = a[3] if x[a[0]] < a[1] else a[2]
    return a


@mistake("La descente s'arrête au premier niveau.", "Que faire quand l'enfant choisi est lui-même un nœud ?")
def one_level(a, x):
    if isinstance(a, (tuple, list)):
        return a[2] if x[a[0]] < a[1] else a[3]
    return a


@mistake("La racine est supposée être un nœud.", "Que fait votre code quand l'arbre entier est l'entier 1 ?")
def root_must_split(a, x):
    j, seuil, gauche, droite = a
    return reference.predire_arbre(gauche if x[j] < seuil else droite, x)
