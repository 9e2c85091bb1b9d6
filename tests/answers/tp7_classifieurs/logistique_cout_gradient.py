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


# %% right linear_tail
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.where(z > 30, z, np.log(1 + np.exp(z))) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong guarded: the cost has a ceiling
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


# %% wrong overflowing_softplus: infinite on large scores
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.log1p(np.exp(z)) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong clipped_scores: clips at 500
def logistique_cout_gradient(X, y, w, b, lam):
    z = np.clip(X @ w + b, -500, 500)
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong early_tail: drops the logarithm from 10 up
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.where(z > 10, z, np.log(1 + np.exp(z))) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong half_gradient: lam w for 2 lam w
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + lam * w, np.mean(p - y)


# %% wrong penalised_bias: b is in the penalty
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * (np.sum(w**2) + b**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y) + 2 * lam * b


# %% wrong norm_not_squared: penalises the norm
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.linalg.norm(w)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong mean_penalty: averages the squared weights
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.mean(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong summed_cost: the cost is a sum
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.sum(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong summed_gradients: the gradients are sums
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) + 2 * lam * w, np.sum(p - y)


# %% wrong bias_forgotten: the scores leave out b
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong single_precision: the scores are float32
def logistique_cout_gradient(X, y, w, b, lam):
    z = X.astype(np.float32) @ w.astype(np.float32) + b
    p = np.asarray(sigmoide(z))
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * np.sum(w**2)
    return cout, X.T @ (p - y) / len(y) + 2 * lam * w, np.mean(p - y)


# %% wrong softplus_at_710: gap
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    r = np.asarray(sigmoide(z)) - y
    c = np.mean(np.where(z > 710, z, np.log1p(np.exp(z))) - y * z)
    return c + lam * w @ w, X.T @ r / len(y) + 2 * lam * w, r.mean()


# %% wrong fallback_on_inf: 1 - p loses digits near 35
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    r = np.asarray(sigmoide(z)) - y
    c = np.mean(np.where(np.isfinite(q := -np.log(np.where(y == 1, sigmoide(z), 1 - np.asarray(sigmoide(z))))), q, abs(z)))
    return c + lam * w @ w, X.T @ r / len(y) + 2 * lam * w, r.mean()


# %% wrong log_of_product: overflow on many rows
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    r = np.asarray(sigmoide(z)) - y
    c = np.mean(np.maximum(z, 0) - y * z) + np.log(np.prod(1 + np.exp(-abs(z)))) / len(y)
    return c + lam * w @ w, X.T @ r / len(y) + 2 * lam * w, r.mean()


# %% wrong square: X for X.T when square
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = sigmoide(z)
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * w @ w
    gw = (X if X.shape[0] == X.shape[1] else X.T) @ (p - y) / len(y) + 2 * lam * w
    gb = np.mean(p - y)
    return cout, gw, gb


# %% wrong sum_b: grad_b summed
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = sigmoide(z)
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * w @ w
    gw = X.T @ (p - y) / len(y) + 2 * lam * w
    gb = np.sum(p - y)
    return cout, gw, gb


# %% wrong no_n: grad_w not divided
def logistique_cout_gradient(X, y, w, b, lam):
    z = X @ w + b
    p = sigmoide(z)
    cout = np.mean(np.logaddexp(0, z) - y * z) + lam * w @ w
    gw = X.T @ (p - y) + 2 * lam * w
    gb = np.mean(p - y)
    return cout, gw, gb
