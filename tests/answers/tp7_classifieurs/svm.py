# %% right plain
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% right python_loops
def svm(X, y, lam, lr, epochs):
    w, b, n = [0.0] * X.shape[1], 0.0, len(y)
    for _ in range(epochs):
        gw, gb = [2 * lam * v for v in w], 0.0
        for x, etiquette in zip(X.tolist(), y.tolist()):
            t = 1 if etiquette else -1
            if t * (sum(u * v for u, v in zip(x, w)) + b) < 1:
                gw = [g - t * u / n for g, u in zip(gw, x)]
                gb -= t / n
        w, b = [v - lr * g for v, g in zip(w, gw)], b - lr * gb
    return w, b


# %% right positive_loss
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = np.maximum(0, 1 - t * (X @ w) - t * b) > 0
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong relabels_in_place: writes -1 into y
def svm(X, y, lam, lr, epochs):
    t = y
    t[t == 0] = -1
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong stops_when_satisfied: stops when no row pulls
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        if not actifs.any():
            break
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b
