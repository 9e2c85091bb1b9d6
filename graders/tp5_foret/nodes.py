"""A tree is never compared with the reference's, since ties are free: each node is judged on its rows."""

from typing import NamedTuple

import numpy as np

from graders.tp5_foret.cases import is_leaf, read_tree


def impurity(counts):
    return 1 - (counts**2).sum(axis=-1) / counts.sum(axis=-1) ** 2


def weighted_gini(left, right):
    n_left, n_right = left.sum(axis=-1), right.sum(axis=-1)
    return (n_left * impurity(left) + n_right * impurity(right)) / (n_left + n_right)


class Node(NamedTuple):
    tree: object
    X: np.ndarray
    y: np.ndarray
    max_prof: int = 5
    min_feuille: int = 5
    path: tuple = ()
    score: object = weighted_gini

    @property
    def left(self):
        return self.X[:, self.tree[0]] < self.tree[1]

    def scores(self, lefts):
        one_hot = (self.y[:, None] == np.unique(self.y)).astype(int)
        return self.score(lefts @ one_hot, ~lefts @ one_hot)

    def best_score(self):
        lefts = np.vstack([x < np.unique(x)[:, None] for x in self.X.T])
        admissible = np.minimum(lefts.sum(axis=1), (~lefts).sum(axis=1)) >= self.min_feuille
        return self.scores(lefts[admissible]).min(initial=np.inf)

    def walk(self):
        yield self
        if not is_leaf(self.tree):
            for side, tree, rows in ("gauche", self.tree[2], self.left), ("droite", self.tree[3], ~self.left):
                if rows.any():
                    child = self._replace(tree=tree, X=self.X[rows], y=self.y[rows], path=(*self.path, side))
                    yield from child.walk()


def nodes(answer, X, y, options):
    X, y = np.array(X, dtype=float).reshape(len(y), -1), np.array(y)
    return Node(read_tree(answer(X, y, **options), X.shape[1]), X, y, **options).walk()
