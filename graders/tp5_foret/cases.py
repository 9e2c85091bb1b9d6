"""What the graders of trees and forests share: reading a tree, and drawing one."""

from numbers import Real

import numpy as np
from hypothesis import strategies as st

from bareme.checks import fail

STUMP = {"max_prof": 1, "min_feuille": 1}
FULL = {"max_prof": 20, "min_feuille": 1}

# Trees and rows over three columns. Values often fall on a threshold.
values = st.sampled_from([0.0, 1.0, 0.5, -1.5, 2.0])
rows = st.lists(values, min_size=3, max_size=3).map(np.array)


def trees(levels):
    leaf = st.sampled_from([0, 1, 2, 7])
    if not levels:
        return leaf
    return leaf | st.tuples(st.integers(0, 2), values, trees(levels - 1), trees(levels - 1))


def column(values):
    return np.array(values, dtype=float)[:, None]


def _is_index(value):
    return isinstance(value, Real) and value >= 0 and value % 1 == 0


def read_tree(value, d):
    """A result as nested tuples with int leaves, if it is a tree over `d` columns."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if _is_index(value):
        return int(value)
    if not (isinstance(value, (list, tuple)) and len(value) == 4):
        fail(f"Un arbre est une étiquette ou un tuple (j, seuil, gauche, droite), et non {value!s:.60}.")
    j, threshold, left, right = value
    assert _is_index(j) and j < d, f"Dans un nœud, j est un numéro de colonne de X, et non {j!s:.40}."
    assert isinstance(threshold, Real), f"Dans un nœud, le seuil est un nombre, et non {threshold!s:.40}."
    return int(j), threshold, read_tree(left, d), read_tree(right, d)


def is_leaf(tree):
    return not isinstance(tree, tuple)


def leaves(tree):
    return [tree] if is_leaf(tree) else leaves(tree[2]) + leaves(tree[3])


def depth(tree):
    return 0 if is_leaf(tree) else 1 + max(depth(tree[2]), depth(tree[3]))
