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


# %% wrong at_least_one: steps when epochs is 0
def logistique(X, y, lam, lr, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(max(1, epochs)):
        cout, gw, gb = logistique_cout_gradient(X, y, w, b, lam)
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
