# %% right plain
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% right python_loops
def entrainer(X, y, lr, epochs):
    X, y = X.tolist(), y.tolist()
    n, d = len(X), len(X[0])
    w, b, couts = [0] * d, 0, []
    for epoque in range(epochs + 1):
        e = [sum(X[i][j] * w[j] for j in range(d)) + b - y[i] for i in range(n)]
        couts.append(sum(v * v for v in e) / n)
        if epoque < epochs:
            w = [w[j] - 2 * lr / n * sum(e[i] * X[i][j] for i in range(n)) for j in range(d)]
            b -= 2 * lr / n * sum(e)
    return [w, b, tuple(couts)]


# %% right gram_matrix
def entrainer(X, y, lr, epochs):
    A = np.c_[X, np.ones(len(X))]
    G, c = A.T @ A / len(y), A.T @ y / len(y)
    chemin = np.zeros((epochs + 1, len(c)))
    for t in range(epochs):
        chemin[t + 1] = chemin[t] - 2 * lr * (G @ chemin[t] - c)
    return chemin[-1, :-1], chemin[-1, -1], (chemin @ G * chemin).sum(1) - 2 * chemin @ c + y @ y / len(y)


# %% wrong no_first_cost: the history lacks the starting cost
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = []
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong no_last_cost: records the cost before each step only
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = []
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean(e ** 2))
    return w, b, couts


# %% wrong stale_costs: records the cost from before the step
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean(e ** 2))
    return w, b, couts


# %% wrong no_factor_two: steps are half as long
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * X.T @ e / len(y)
        b -= lr * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong sequential: b moves after w
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * (X @ w + b - y).mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong standardises: standardises X
def entrainer(X, y, lr, epochs):
    X = (X - X.mean(0)) / (X.std(0) + 1e-12)
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong stops_when_flat: stops once the cost no longer moves
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
        if couts[-1] == couts[-2]:
            break
    return w, b, couts


# %% wrong stops_when_huge: stops once the cost is huge
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
        if couts[-1] > 1e30:
            break
    return w, b, couts


# %% wrong halves_the_rate: halves lr when the cost rises
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
        if couts[-1] > couts[-2]:
            lr /= 2
    return w, b, couts


# %% wrong at_least_one_step: makes a step when asked for none
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(max(1, epochs)):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong capped: makes 1000 steps at most
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(min(1000, epochs)):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong shared_history: keeps the history in a default argument
def entrainer(X, y, lr, epochs, couts=[]):
    w, b = np.zeros(X.shape[1]), 0.0
    couts.append(np.mean(y ** 2))
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong first_rows: looks at 512 rows at most
def entrainer(X, y, lr, epochs):
    X, y = X[:512], y[:512]
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong rounded_costs: rounds the history
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, np.round(couts, 4)


# %% wrong column_weights: w has shape (d, 1)
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w[:, None], b, couts


# %% wrong clipped: clips the bias gradient
def entrainer(X, y, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    couts = [np.mean(y ** 2)]
    for _ in range(epochs):
        e = X @ w + b - y
        w -= lr * 2 * X.T @ e / len(y)
        b -= lr * 2 * np.clip(e.mean(), -1e6, 1e6)
        couts.append(np.mean((X @ w + b - y) ** 2))
    return w, b, couts


# %% wrong pads_on_plateau: stops when isclose and repeats the cost
def entrainer(X, y, lr, epochs):
    w, b, c = np.zeros(X.shape[1]), 0.0, [np.mean(y**2)]
    for t in range(epochs):
        e = X @ w + b - y
        w, b = w - lr * 2 * X.T @ e / len(y), b - lr * 2 * e.mean()
        c.append(np.mean((X @ w + b - y) ** 2))
        if abs(c[-1] - c[-2]) < 1e-12:
            c += [c[-1]] * (epochs - t - 1)
            break
    return w, b, c


# %% wrong watches_only_the_weights: stops when the gradient of the weights is zero, though the bias still moves
def entrainer(X, y, lr, epochs):
    w, b, n = np.zeros(X.shape[1]), 0.0, len(y)
    couts = [np.mean(y**2)]
    for t in range(epochs):
        e = X @ w + b - y
        lr = lr * (X.T @ e).any()
        w, b = w - lr * 2 * X.T @ e / n, b - lr * 2 * e.mean()
        couts.append(np.mean((X @ w + b - y)**2))
    return w, b, couts


# %% wrong cap_lr: rate capped at 1
def entrainer(X, y, lr, epochs):
    n, d = X.shape
    lr = min(lr, 1.0)
    w, b = np.zeros(d), 0.0
    e = X @ w + b - y
    couts = [np.mean(e**2)]
    for t in range(epochs):
        gw, gb = 2 / n * X.T @ e, 2 * e.mean()
        w = w - lr * gw
        b = b - lr * gb
        e = X @ w + b - y
        couts.append(np.mean(e**2))
    return w, b, couts


# %% wrong half_cost: cost halved
def entrainer(X, y, lr, epochs):
    n, d = X.shape
    w, b = np.zeros(d), 0.0
    e = X @ w + b - y
    couts = [np.mean(e**2) / 2]
    for t in range(epochs):
        gw, gb = 2 / n * X.T @ e, 2 * e.mean()
        w = w - lr * gw
        b = b - lr * gb
        e = X @ w + b - y
        couts.append(np.mean(e**2) / 2)
    return w, b, couts


# %% wrong order: b before w
def entrainer(X, y, lr, epochs):
    n, d = X.shape
    w, b = np.zeros(d), 0.0
    e = X @ w + b - y
    couts = [np.mean(e**2)]
    for t in range(epochs):
        gw, gb = 2 / n * X.T @ e, 2 * e.mean()
        w = w - lr * gw
        b = b - lr * gb
        e = X @ w + b - y
        couts.append(np.mean(e**2))
    return b, w, couts


# %% wrong f32_target: y in float32
def entrainer(X, y, lr, epochs):
    n, d = X.shape
    y = y.astype(np.float32)
    w, b = np.zeros(d), 0.0
    e = X @ w + b - y
    couts = [np.mean(e**2)]
    for t in range(epochs):
        gw, gb = 2 / n * X.T @ e, 2 * e.mean()
        w = w - lr * gw
        b = b - lr * gb
        e = X @ w + b - y
        couts.append(np.mean(e**2))
    return w, b, couts


# %% wrong round_w: weights rounded at each step
def entrainer(X, y, lr, epochs):
    n, d = X.shape
    w, b = np.zeros(d), 0.0
    e = X @ w + b - y
    couts = [np.mean(e**2)]
    for t in range(epochs):
        gw, gb = 2 / n * X.T @ e, 2 * e.mean()
        w = np.round(w - lr * gw, 8)
        b = b - lr * gb
        e = X @ w + b - y
        couts.append(np.mean(e**2))
    return w, b, couts
