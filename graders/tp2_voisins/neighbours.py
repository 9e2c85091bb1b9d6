"""Cases for knn_predire, and the labels that its contract allows."""

import numpy as np

from reference import tp2_voisins as reference


def case(Xtr, ytr, X, k):
    """Arguments written by hand. A flat list stands for a single column."""
    Xtr, X = (np.array(rows, dtype=float).reshape(len(rows), -1) for rows in (Xtr, X))
    return Xtr, np.array(ytr), X, k


def distance_bounds(Xtr, X):
    """The lowest and highest distances that rounding gives, even through |a|² - 2ab + |b|² once centred."""
    points, epsilon = np.vstack([Xtr, X]), np.finfo(float).eps
    squares = ((X[:, None] - Xtr) ** 2).sum(axis=2)
    slack = 32 * epsilon * ((np.ptp(points, axis=0) ** 2).sum() + np.abs(points).max() * np.sqrt(squares))
    return np.sqrt(np.maximum(squares - slack, 0)), np.sqrt(squares + slack)


def can_win(label, ytr, low, high, k):
    """Whether some way of settling ties and rounding elects `label`, given one query's distance bounds."""
    sure = high < np.sort(np.append(low, np.inf))[k]
    tied = ~sure & (low <= np.sort(high)[k - 1])
    own, seats = ytr == label, k - sure.sum()
    best, worst = 1 / (low + 1e-6), 1 / (high + 1e-6)
    vote = best[sure & own].sum() + np.sort(best[tied & own])[::-1][:seats].sum()
    for rival in np.unique(ytr[~own]):
        theirs = ytr == rival
        forced = max(0, seats - (tied & ~theirs).sum())
        if worst[sure & theirs].sum() + np.sort(worst[tied & theirs])[:forced].sum() > vote:
            return False
    return vote > 0


def scatter(rng, n=14, d=2, m=16, k=4, labels=(0, 1), scale=1.0, offset=0.0):
    """Rows and queries from one cloud, with labels that owe nothing to position."""
    points = rng.uniform(-1, 1, (n + m, d)) * scale + offset
    return points[:n], rng.permutation(np.resize(labels, n)), points[n:], k


def border(rng, steps, pairs=6, **options):
    """Pairs of queries 2^-steps apart across a class border, which any change of formula moves."""
    while True:
        Xtr, ytr, X, k = scatter(rng, m=4 * pairs, **options)
        labels = reference.knn_predire(Xtr, ytr, X, k)
        starts = np.flatnonzero(labels[:-1] != labels[1:])[:pairs]
        if len(starts) == pairs:
            break
    inside, outside = X[starts], X[starts + 1]
    for _ in range(steps):
        middle = (inside + outside) / 2
        same = reference.knn_predire(Xtr, ytr, middle, k) == labels[starts]
        inside[same], outside[~same] = middle[same], middle[~same]
    return Xtr, ytr, np.vstack([inside, outside]), k


def aligned(rng, k):
    """Rows on a line, where all distances agree, and queries where weights of 1, 1/d and 1/d² agree too."""
    while True:
        Xtr, ytr, X, _ = scatter(rng, n=15, d=1, m=40)
        gaps = np.abs(X - Xtr.T)
        nearest = gaps.argsort(axis=1)[:, :k]
        gaps = np.take_along_axis(gaps, nearest, axis=1)
        votes = np.array([((2 * ytr[nearest] - 1) / gaps**power).sum(axis=1) for power in (0, 1, 2)])
        zeros, ones = X[(votes < 0).all(axis=0)], X[(votes > 0).all(axis=0)]
        if len(zeros) and len(ones):
            return Xtr * [3, 4], ytr, np.vstack([zeros[:5], ones[:5]]) * [3, 4], k


def grid(rng, **options):
    """Whole coordinates: duplicate rows and ties of every kind."""
    Xtr, ytr, X, k = scatter(rng, n=24, m=24, scale=2.4, **options)
    return Xtr.round(), ytr, X.round(), k


def own_rows(rng, k):
    Xtr, ytr, _, _ = scatter(rng, n=30, d=5, scale=3.0)
    return Xtr, ytr, Xtr.copy(), k


def outlier(rng):
    Xtr, ytr, X, k = border(rng, 6, scale=100.0)
    return np.vstack([Xtr, [9e5, -9e5]]), np.append(ytr, 1), np.vstack([X, [8e5, -7e5], [-3e3, 2e3]]), k
