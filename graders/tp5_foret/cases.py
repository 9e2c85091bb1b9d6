"""What the graders of trees and forests share: reading a tree, walking it, and drawing cases."""

import math

import numpy as np
from hypothesis import strategies as st

from bareme.checks import fail

seeds = st.integers(0, 2**32 - 1)

# Increasing maps that break float32, np.isclose, round(), int() and added epsilons.
SCALES = {
    "plain": lambda values: values * 1.0,
    "tiny": lambda values: values * 1e-18,
    "offset": lambda values: values / 2**18 - 999_000,
}
# Too large for 16 bits, too close for np.isclose. A right answer may lack the room for a column per label.
BIG, BIGGER = 100_000, 100_001


def column(values):
    return np.array(values, dtype=float)[:, None]


def _is_index(value):
    return isinstance(value, (int, float)) and value >= 0 and value % 1 == 0


def read_tree(value, d):
    """A result as nested tuples with int leaves, if it is a tree over `d` columns."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if _is_index(value):
        return int(value)
    if not (isinstance(value, list) and len(value) == 4):
        fail(
            "Un arbre est une étiquette (un entier positif ou nul) ou un tuple (j, seuil, gauche, droite) ; "
            f"votre code donne {value!s:.60}."
        )
    j, threshold, left, right = value
    if not (_is_index(j) and j < d):
        fail(f"Dans un nœud, j est un numéro de colonne, de 0 à {d - 1} ; votre code donne {j!s:.40}.")
    if not isinstance(threshold, (int, float)) or math.isnan(threshold):
        fail(f"Dans un nœud, le seuil est un nombre ; votre code donne {threshold!s:.40}.")
    return int(j), threshold, read_tree(left, d), read_tree(right, d)


def is_leaf(tree):
    return not isinstance(tree, tuple)


def leaves(tree):
    return [tree] if is_leaf(tree) else leaves(tree[2]) + leaves(tree[3])


def splits(tree):
    return [] if is_leaf(tree) else [tree, *splits(tree[2]), *splits(tree[3])]


def depth(tree):
    return 0 if is_leaf(tree) else 1 + max(depth(tree[2]), depth(tree[3]))


def random_tree(rng, d, labels, levels):
    """An unbalanced tree, with whole thresholds from -2 to 2."""
    if not levels:
        return int(rng.choice(labels))
    children = [random_tree(rng, d, labels, below) for below in (levels - 1, rng.integers(levels))]
    return int(rng.integers(d)), float(rng.integers(-2, 3)), *children[:: rng.choice([1, -1])]


def rescaled(tree, scale):
    if is_leaf(tree):
        return tree
    j, threshold, left, right = tree
    return j, scale(threshold), rescaled(left, scale), rescaled(right, scale)


def staircase(low, high, j=0):
    """A balanced tree that answers the whole number in column `j`, from `low` to `high` excluded."""
    if high - low == 1:
        return low
    middle = (low + high) // 2
    return j, middle - 0.5, staircase(low, middle, j), staircase(middle, high, j)
