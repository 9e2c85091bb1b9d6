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


# %% wrong labels_as_signs: t is 0 or 1
def svm(X, y, lam, lr, epochs):
    t = y
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong corner_pulls: a margin of 1 pulls
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) <= 1
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong corner_slack: margins just under 1 do not pull
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1 - 1e-8
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong perceptron: only errors pull
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) <= 0
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong mean_of_active: divides by the number of active rows
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] / max(actifs.sum(), 1) + 2 * lam * w
        gb = -t[actifs].sum() / max(actifs.sum(), 1)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong summed: does not divide by n
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] + 2 * lam * w
        gb = -t[actifs].sum()
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong half_penalty: lam w for 2 lam w
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] / len(y) + lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong penalised_bias: b decays
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y) + 2 * lam * b
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong margin_without_bias: margins leave out b
def svm(X, y, lam, lr, epochs):
    t = np.where(y == 1, 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w) < 1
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


# %% wrong signs_from_maximum: a lone class 0 becomes +1
def svm(X, y, lam, lr, epochs):
    t = np.where(y == y.max(), 1, -1)
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        actifs = t * (X @ w + b) < 1
        gw = -t[actifs] @ X[actifs] / len(y) + 2 * lam * w
        gb = -t[actifs].sum() / len(y)
        w, b = w - lr * gw, b - lr * gb
    return w, b


# %% wrong decay_floor: shrink factor at least 0
def svm(X, y, lam, lr, epochs):
    w, b, t, n = np.zeros(X.shape[1]), 0.0, 2 * y - 1, len(y)
    for k in range(epochs):
        m = t * (X @ w + b)
        a = t * (m < 1)
        w, b = max(0, 1 - 2 * lr * lam) * w + lr * a @ X / n, b + lr * a.sum() / n
    return w, b


# %% wrong int8_sum: wraps with many rows
def svm(X, y, lam, lr, epochs):
    w, b, t, n = np.zeros(X.shape[1]), 0.0, 2 * y - 1, len(y)
    for k in range(epochs):
        m = t * (X @ w + b)
        a = t * (m < 1)
        w, b = w - lr * (2 * lam * w - a @ X / n), b + lr * a.sum(dtype=np.int8) / n
    return w, b


# %% wrong projected_weights: projects w on a ball, as Pegasos does
def svm(X, y, lam, lr, epochs):
    w, b, t, n = np.zeros(X.shape[1]), 0.0, 2 * y - 1, len(y)
    for _ in range(epochs):
        a = t * (t * (X @ w + b) < 1)
        w, b = w + lr * (a @ X / n - 2 * lam * w), b + lr * a.sum() / n
        if lam > 0 and w @ w > 1 / lam:
            w = w / np.sqrt(lam * w @ w)
    return w, b


# %% wrong stop_both: stops when all is close
def svm(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    s = 2 * y - 1
    for t in range(epochs):
        m = s * (X @ w + b)
        a = s * (m < 1)
        gw, gb = -a @ X / len(y) + 2 * lam * w, -a.sum() / len(y)
        if np.allclose(np.r_[w, b], np.r_[w - lr * gw, b - lr * gb]): break
        w = w - lr * gw
        b = b - lr * gb
    return w, b


# %% wrong const: constant columns frozen
def svm(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    s = 2 * y - 1
    for t in range(epochs):
        m = s * (X @ w + b)
        a = s * (m < 1)
        gw, gb = -a @ X / len(y) + 2 * lam * w, -a.sum() / len(y)
        w = w - lr * gw * ((np.ptp(X, axis=0) > 0) | (len(y) == 1))
        b = b - lr * gb
    return w, b


# %% wrong b_sign: sign of g_b
def svm(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    s = 2 * y - 1
    for t in range(epochs):
        m = s * (X @ w + b)
        a = s * (m < 1)
        gw, gb = -a @ X / len(y) + 2 * lam * w, a.sum() / len(y)
        w = w - lr * gw
        b = b - lr * gb
    return w, b


# %% wrong one_more: one step too many
def svm(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    s = 2 * y - 1
    for t in range(epochs + 1):
        m = s * (X @ w + b)
        a = s * (m < 1)
        gw, gb = -a @ X / len(y) + 2 * lam * w, -a.sum() / len(y)
        w = w - lr * gw
        b = b - lr * gb
    return w, b
