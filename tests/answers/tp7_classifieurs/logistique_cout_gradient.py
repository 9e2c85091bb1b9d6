# %% right plain
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% right python_loops
import math


def logistique_cout_gradient(X, y, w, b, lam):
    n = len(y)
    cout, grad_w, grad_b = lam * sum(v * v for v in w), [2 * lam * v for v in w], 0.0
    for x, etiquette in zip(X, y):
        z = sum(u * v for u, v in zip(x, w)) + b
        cout += (max(z, 0) + math.log1p(math.exp(-abs(z))) - etiquette * z) / n
        ecart = ((1 + math.tanh(z / 2)) / 2 - etiquette) / n
        grad_w = [g + ecart * u for g, u in zip(grad_w, x)]
        grad_b += ecart
    return [cout, grad_w, grad_b]


# %% right signed_margins
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, -(2 * y - 1) * z)) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% right guarded
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = -np.mean(y * np.log(p + 1e-12) + (1 - y) * np.log(1 - p + 1e-12)) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong from_probabilities: NaN on large scores
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong half_gradient: lam w for 2 lam w
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + lam * w, np.mean(p - y)
