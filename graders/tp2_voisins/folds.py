"""Watches cv_score through its calls to knn_predire, and works out the folds that it made."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from bareme.checks import close
from reference.tp2_voisins import knn_predire


def examples_of(X, y):
    """Rows with their labels, in any order. A duplicate counts twice."""
    return Counter(zip(map(tuple, np.asarray(X).tolist()), np.ravel(y).tolist(), strict=False))


@dataclass
class Fold:
    """All the calls made with one training set. The fold is what that set leaves out."""

    training: Counter
    held_out: Counter
    predictions: dict = field(default_factory=dict)

    @property
    def hits(self):
        held_out = self.held_out.elements()
        return [self.predictions[row] == label for row, label in held_out if row in self.predictions]


class Validation:
    def __init__(self, answer, X, y, k, plis, form):
        self.data, self.rows = examples_of(X, y), list(map(tuple, X.tolist()))
        self.ks, self._folds, self._form = set(), {}, form
        options = {} if plis == 5 else {"plis": plis}
        self.result = answer.using(knn_predire=self._predict)(X, y, k, **options)
        assert self._folds, "cv_score doit prédire chaque pli en appelant le knn_predire du notebook."
        # A model of all the rows may also serve to print a training accuracy.
        self.folds = [fold for fold in self._folds.values() if fold.held_out]
        self.hits = [fold.hits for fold in self.folds if fold.hits]
        self.score = np.mean([np.mean(hits) for hits in self.hits]) if self.hits else None
        self.is_miscounted = bool(self.hits) and not close(self.result, self.score)
        self.held_out = sum((fold.held_out for fold in self.folds), Counter())
        self.unpredicted = set(self.rows).difference(*(fold.predictions for fold in self._folds.values()))

    def _predict(self, Xtr, ytr, X, k, *_, **__):
        assert np.ndim(Xtr) == np.ndim(X) == 2, "knn_predire attend deux tableaux de lignes, non vides."
        predictions, training = knn_predire(Xtr, ytr, X, k), examples_of(Xtr, ytr)
        fold = self._folds.setdefault(frozenset(training.items()), Fold(training, self.data - training))
        fold.predictions.update(examples_of(X, predictions).keys())
        self.ks.add(k)
        return self._form(predictions)

    @property
    def is_mislabelled(self):
        """The rows that it learns are intact, but not with their own labels."""
        strays = [row for fold in self.folds for row, _ in fold.training - self.data]
        return bool(strays) and set(strays) <= set(self.rows)

    def leaked(self, fold):
        """The rows both learnt and predicted. To predict every row, then pick out the fold, is fair."""
        predicted = fold.predictions.keys() & self.rows
        return set() if predicted == set(self.rows) else predicted - {row for row, _ in fold.held_out}

    def name(self, rows):
        return f"La ligne Xtr[{min(map(self.rows.index, rows))}]"


def watch(answer, X, y, k, plis):
    """The student's own knn_predire may return an array or a list, and cv_score may count on either."""
    for form in np.asarray, list:
        with suppress(AssertionError):
            if not (run := Validation(answer, X, y, k, plis, form)).is_miscounted:
                return run
    return Validation(answer, X, y, k, plis, np.asarray)
