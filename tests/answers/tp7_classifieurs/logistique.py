# %% right plain
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% right python_lists
import math


def logistique(X, y, lam, lr, epochs):
    lignes, n = X.tolist(), len(y)
    w, b = [0.0] * X.shape[1], 0.0
    for _ in range(epochs):
        scores = [sum(u * v for u, v in zip(x, w)) + b for x in lignes]
        ecarts = [(1 + math.tanh(z / 2)) / 2 - t for z, t in zip(scores, y.tolist())]
        w = [v - lr * (sum(e * x[j] for e, x in zip(ecarts, lignes)) / n + 2 * lam * v) for j, v in enumerate(w)]
        b -= lr * sum(ecarts) / n
    return w, b


# %% right weight_decay
def logistique(X, y, lam, lr, epochs):
    A = np.c_[np.ones(len(X)), X]
    theta = np.zeros(A.shape[1])
    for _ in range(epochs):
        ecarts = y - sigmoide(A @ theta)
        theta[1:] *= 1 - 2 * lr * lam
        theta += lr * ecarts @ A / len(y)
    return theta[1:], theta[0]


# %% wrong one_more: one step too many
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs + 1):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong one_less: one step too few
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(1, epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong at_least_one: steps when epochs is 0
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(max(1, epochs)):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong capped: 1000 steps at most
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(min(1000, epochs)):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong no_penalty: passes 0 for lam
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, 0)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong frozen_bias: b stays 0
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b
    return w, b


# %% wrong ascent: climbs
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w + lr * np.asarray(gw), b + lr * gb
    return w, b


# %% wrong random_start: starts from noise
def logistique(X, y, lam, lr, epochs):
    w, b = np.random.default_rng(0).normal(0, 0.01, X.shape[1]), 0.0
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong stops_on_small_gradient: stops when the gradient is close to 0
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        if np.allclose(gw, 0) and np.isclose(gb, 0):
            break
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong stops_when_cost_rises: stops at the first rise
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    avant = np.inf
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        if cout > avant + 1e-9:
            break
        avant = cout
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong bias_as_array: b has shape (1,)
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), np.zeros(1)
    for _ in range(epochs):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong stops_on_low_cost: under 1e-4
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(epochs):
        c, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        if c < 1e-4:
            break
        w, b = w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong clips_gradient: at 1000
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(epochs):
        c, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w, b = w - lr * np.clip(gw, -1e3, 1e3), b - lr * gb
    return w, b


# %% wrong decay_floor: shrink factor at least 0
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(epochs):
        c, gw, gb = logistique_cout_gradient(X, y, w, b, 0.0)
        w, b = max(0, 1 - 2 * lr * lam) * w - lr * np.asarray(gw), b - lr * gb
    return w, b


# %% wrong watches_only_the_weights: stops when the gradient of the weights is zero, though the bias still moves
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(epochs):
        c, g, h = logistique_cout_gradient(X, y, w, b, lam)
        if not g.any():
            break
        w, b = w - lr * g, b - lr * h
    return w, b


# %% wrong bounded_weights: clips the weights
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(epochs):
        c, g, h = logistique_cout_gradient(X, y, w, b, lam)
        w, b = np.clip(w - lr * g, -1e3, 1e3), b - lr * h
    return w, b


# %% wrong b_no_lr: bias step without lr
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for t in range(epochs):
        _, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
        w = w - lr * gw
        b = b - gb
    return w, b
