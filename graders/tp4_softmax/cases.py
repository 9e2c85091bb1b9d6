"""Labelled rows, for the cost and for the training."""

import numpy as np
from hypothesis import strategies as st

from graders.common import tables


def labelled(X, y):
    return np.array(X, dtype=float), np.array(y)


@st.composite
def problems(draw):
    """X, y with every class present, their number, and a generator for what goes with them."""
    n_classes = draw(st.integers(2, 4))
    X, rng = draw(tables(rows=(n_classes, 8), columns=(1, 3)))
    return X, rng.permutation(len(X)) % n_classes, n_classes, rng
