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
