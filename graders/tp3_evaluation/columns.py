"""Columns for `colonnes_suspectes`, whose verdict is the same under every free choice.

A verdict hides small slips, unless one more or one fewer error overturns it. So most columns here are a copy
of `y` with just as many errors as 0.95 allows, or one more, and a few rare values that a slip misreads.
With folds of 5 or 6 rows, one error is allowed and two are not.
"""

from fractions import Fraction
from functools import lru_cache

import numpy as np

from graders.tp3_evaluation.cases import ladders

LIMIT = Fraction(95, 100)


def folds(n):
    return np.array_split(np.arange(n), 5)


def accuracy_ranges(x, y):
    """For each fold, bounds on the accuracy that a right answer can find."""
    for fold in folds(len(y)):
        seen, labels = np.delete(x, fold), np.delete(y, fold)
        edges = np.r_[-np.inf, np.unique(seen), np.inf]
        right = ((seen >= edges[1:, None]) == labels).sum(axis=1)
        correct = np.array([len(seen) - right, right])
        # The two outer gaps hold the one-class rules, which an answer may leave out.
        above, gap = np.nonzero(correct >= correct[:, 1:-1].max(initial=0))
        high, low = x[fold] >= edges[gap + 1, None], x[fold] <= edges[gap, None]
        wanted = y[fold] == above[:, None]
        worst = np.where(wanted, high, low).sum(axis=1).min()
        best = np.where(wanted, ~low, ~high).sum(axis=1).max()
        yield Fraction(int(worst), len(fold)), Fraction(int(best), len(fold))


def verdict(x, y):
    """Whether the column is kept, or None where a free choice or rounding decides."""
    return _verdict(tuple(x.tolist()), tuple(y.tolist()))


@lru_cache(512)
def _verdict(x, y):
    worst, best = np.mean(list(accuracy_ranges(np.array(x), np.array(y))), axis=0)
    if worst > LIMIT:
        return True
    return False if best < LIMIT or (best == LIMIT and len(y) == 20) else None


def balanced(y):
    rests = [np.delete(y, fold) for fold in folds(len(y))]
    return all(5 * np.bincount(rest, minlength=2).min() >= len(rest) for rest in rests)


def is_settled(X, y):
    return len(y) >= 20 and balanced(y) and all(verdict(x, y) is not None for x in X.T)


def to_keep(X, y, names):
    return [name for name, x in zip(names, X.T, strict=True) if verdict(x, y)]


def table(columns, y, names=("a",)):
    """A case: the three arguments, then the names to keep."""
    X = np.column_stack(columns).astype(float)
    if not is_settled(X, y):
        raise ValueError("the contract does not settle this case")
    return X, y, list(names), to_keep(X, y, names)


def single(x, y):
    return table([x], y)


def mirrored(x, y):
    """The column, and its mirror image: whichever way an answer settles a tie or a gap, one is against it."""
    return single(x, y), single(9 - x, 1 - y)


def alternating(n):
    return np.arange(n) % 2


def copy(y, errors=()):
    """9 for a failure and 0 otherwise, except on the rows `errors`."""
    return 9.0 * (y ^ np.isin(np.arange(len(y)), errors))


def with_rare(n, value, ones, zeros=(), errors=()):
    """A copy of alternating labels, but the rows `ones` and `zeros` have those labels and share `value`."""
    y = alternating(n)
    y[list(ones)], y[list(zeros)] = 1, 0
    x = copy(y, errors)
    x[[*ones, *zeros]] = value
    return x, y


def random_labels(rng, n, share):
    while not balanced(y := (rng.random(n) < share).astype(int)):
        pass
    return y


def ranked(rng, n, errors=0, share=0.4):
    """Whole values, nearly all distinct, of which exactly one cut is best in every fold."""
    while True:
        y = random_labels(rng, n, share)
        x = np.argsort(np.argsort(y + rng.random(n)))
        cut = np.sum(y == 0)
        # Each value beside the cut comes twice, so that training still has it when a fold takes one away.
        x[x == cut - 2], x[x == cut + 1] = cut - 1, cut
        y[rng.choice(np.flatnonzero(abs(x - cut) > n // 6), errors, replace=False)] ^= 1
        if balanced(y) and all(worst == best for worst, best in accuracy_ranges(x, y)):
            return x, y


def separated(y):
    """Distinct values, in two clusters far apart. Neighbouring values lie in different folds."""
    return np.argsort(np.lexsort((np.arange(len(y)) % (len(y) // 5), y))) + 50 * y


def roomy(x, y):
    """A perfect column of whole values, in a form that a slip in the folds or at the threshold cannot spoil.

    Every fold holds each row twice, no two values are equal, and the column is neither first nor last.
    """
    n = 10 * len(y)
    x = np.tile(np.repeat(x, 2), 5) + np.arange(n).reshape(-1, 5).T.ravel() / (2 * n)
    noise = np.arange(n) % 2
    return np.column_stack([noise, x, noise]), np.tile(np.repeat(y, 2), 5), ["b", "a", "c"]


def obvious(_):
    y = alternating(20)
    yield single(np.arange(20), y)
    yield single(copy(y), y)
    yield single(copy(y, [0, 5, 10, 15, 16]), y)
    y = alternating(45)
    yield single(separated(y), y)
    yield single(np.arange(45) % 7, y)
    y = 1 - alternating(60)
    yield single(separated(y), y)


def lopsided(_):
    """The classes part far from the median and from the middle of the range, and correlate loosely."""
    y = (np.arange(20) % 4 == 0).astype(int)
    yield single(np.arange(20), y)
    yield single(np.where(y, 20 + 70 * (np.arange(20) % 8 == 0), np.arange(20) % 3), y)
    y = 1 - y
    yield single(np.where(y, 90 + np.arange(20) % 3, 70 * (np.arange(20) % 8 == 0)), y)


def near_the_line(_):
    y = alternating(25)
    yield single(copy(y, [3]), y)
    yield single(copy(y, [3, 12]), y)
    yield single(copy(y, [6, 7]), y)
    # Folds of one class.
    y = np.repeat([0, 1], 15)
    yield single(copy(y), y)
    yield single(copy(y, [20]), y)
    yield single(copy(y, [1, 28]), y)
    # Errors on the rare class, then on the common one: they weigh the same.
    y = (np.arange(30) % 3 == 0).astype(int)
    yield single(copy(y, [3]), y)
    yield single(copy(y, [4, 13]), y)
    # One fold as bad as it can be: 16/21.
    y = alternating(105)
    yield single(copy(y, range(5)), y)
    # Means of 0.95005 and 0.94995.
    for n, errors in ((321, [0, *range(70, 310, 16)]), (319, [*range(0, 240, 16), 318])):
        y = alternating(n)
        yield single(copy(y, errors), y)
    # 31 errors are allowed. They sit at one end, for answers that read only some of the rows.
    y = alternating(635)
    yield single(copy(y, range(31)), y)
    yield single(copy(y, range(32)), y)
    yield single(copy(y, range(603, 635)), y)


def on_the_line(_):
    y = alternating(20)
    # With the error in the last two folds, a sum of fifths would round above 0.95.
    for errors in ([], [1], [10]):
        yield single(copy(y, errors), y)


def held_out(_):
    """Columns that look good only to a rule that has seen some of the fold."""
    y = alternating(20)
    yield single(y, y)
    yield single(copy(y, range(16, 20)) / 9, y)
    yield single(copy(y, range(4)) / 9, y)
    yield from mirrored(*with_rare(25, 5, ones=[5, 9], zeros=[17]))
    yield single(*with_rare(30, 5, ones=[0, 1, 4, 5], zeros=[20]))
    yield single(*with_rare(30, 5, ones=[24, 25, 28, 29], zeros=[8]))


def straddling(n, pair, errors=(0, 0)):
    """Columns that are kept only if each of the two rows is in training when the other is held out."""
    yield single(*with_rare(n, 1, ones=pair, errors=errors[0]))
    yield mirrored(*with_rare(n, 1, ones=pair, errors=errors[1]))[1]


def fold_edges(_):
    """Two rows on either side of each edge of 32 rows' folds, which start at 0, 7, 14, 20 and 26."""
    y = alternating(32)
    pairs = [(6, 7), (13, 14), (19, 20), (25, 26), (31, 0)]
    for pair, errors in zip(pairs, pairs[1:] + pairs[:1], strict=True):
        yield single(copy(y, pair), y)
        yield from straddling(32, pair, errors)


def criteria(_):
    """Columns that are kept only if the rule is the most accurate one."""
    # No threshold parts equal values, in whatever order their rows come.
    for zeros, ones in (([0, 6, 12], [23]), ([12, 18, 24], [1])):
        yield from mirrored(*with_rare(25, 5, ones, zeros))
    # A long tail lowers the correlation, and not the accuracy.
    y = alternating(20)
    yield single(np.where(np.arange(20) == 5, 90, y), y)
    # One outlier reverses the order of the two classes' means, or brings the correlation to zero.
    y = alternating(25)
    for row, value in ((4, 900), (7, -900), (4, 13)):
        yield single(np.where(np.arange(25) == row, value, y), y)
    # Accuracy sends the 5s to class 0. Gini, F1 and balanced accuracy send them to the rare class.
    fold = np.repeat([[0, 0], [5, 0], [5, 1], [9, 1]], [30, 2, 2, 7], axis=0)
    x, y = np.tile(fold, (5, 1)).T
    x[[0, 41]] = 5
    yield from mirrored(x, y)
    # Without the first fold, a rule with one error in 120 rows looks good enough, and is not the best.
    yield from mirrored(*with_rare(150, 5, ones=[], zeros=[*range(0, 20, 2), 70]))


def fine_cuts(rng):
    """Many distinct values, at the limit or just past it: a grid or a sample of thresholds misses the cut."""
    y = (np.arange(45) % 3 == 0).astype(int)
    yield single(separated(y) ** 3, y)
    yield single(*ranked(rng, 30, 2, 0.7))
    for n, share in ((25, 0.3), (65, 0.7), (125, 0.3), (345, 0.4)):
        x, y = ranked(rng, n, n // 20, share)
        yield single(x, y)
        yield single(-(x**2), 1 - y)
    # Plain loops are quadratic, so the longest columns come once: a cut near the top, one near the bottom.
    # Their draw is fixed, to one where the usual samples of 100 to 300 thresholds all miss a cut.
    fixed = np.random.default_rng(7)
    yield single(*ranked(fixed, 445, 22, 0.25))
    x, y = ranked(fixed, 425, 21, 0.25)
    yield single(-(x**2), 1 - y)


def obvious_reversed(_):
    y = alternating(20)
    yield single(1 - y, y)
    yield single(-np.arange(20), y)
    y = alternating(45)
    yield single(-separated(y), y)


def reversed_columns(rng):
    for X, y, *_ in (*criteria(rng), single(*ranked(rng, 25, 1)), single(*ranked(rng, 45, 2))):
        yield single(9 - X[:, 0], y)


def scaled_columns(rng):
    y = alternating(20)
    yield single(np.ones(20), y)
    # Constant on one training set only.
    yield single(np.arange(20) == 19, y)
    yield single(np.zeros(25), (np.arange(25) % 5 > 0).astype(int))
    # Four rows in five are equal, so the quartiles are too.
    rare = (np.arange(25) % 5 == 0).astype(int)
    yield from mirrored(copy(rare), rare)
    for ladder in ladders(25):
        x, y = ranked(rng, 25, 1, rng.choice([0.3, 0.7]))
        yield single(ladder[x], y)


def overlapping(rng):
    """Noisy columns of a few levels, picked for a mean close to 0.95 on either side."""
    for keep in [True, False] * 6:
        while True:
            n, levels = rng.integers(21, 80), rng.integers(3, 9)
            x = rng.integers(0, levels, n)
            y = (x + 0.3 * rng.standard_t(3, n) > rng.uniform(0, levels - 1)).astype(int) ^ rng.integers(2)
            if balanced(y) and verdict(x, y) is keep:
                bound = np.mean(list(accuracy_ranges(x, y)), axis=0)[int(keep)]
                if abs(bound - LIMIT) < 1.5 / n:
                    break
        yield single(x, y)


def tables(rng):
    y = alternating(20)
    yield table([np.arange(20)], y)
    yield table([y, 2 * y], y, ["b", "a"])
    yield table([np.arange(20), y], y, ["a", "b"])
    # The same table, with other names, then with other labels.
    yield table([np.arange(20), y], y, ["b", "a"])
    yield table([np.arange(20), y], np.arange(20) // 2 % 2, ["a", "b"])
    y = alternating(25)
    columns = [copy(y, [3]), y + 20, copy(y, [2, 9]), np.ones(25), copy(y, [8]) - 50, y + 20, y / 10]
    yield table(columns, y, ["vitesse", "atelier", "pente", "version", "facture", "copie", "usure"])
    # Nearly collinear, with opposite verdicts.
    base = 1000 * y - 1000 * np.isin(np.arange(25), [3, 11])
    yield table([base, base + y, base], y, ["a", "b", "c"])
    # As many columns as rows.
    y = random_labels(rng, 20, 0.5)
    columns = [y * (j + 1) - j if j % 3 < 2 else copy(y, [j, j - 2]) for j in range(20)]
    yield table(columns, y, [f"c{j}" for j in rng.permutation(20)])
