# %% right plain
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * d + [0])
    theta = np.zeros(d + 1)
    for _ in range(iterations):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% right pseudo_inverse
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * d + [0])
    theta = np.zeros(d + 1)
    for _ in range(iterations):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D
        pas = np.linalg.pinv(H) @ np.append(gw, gb)
        theta = theta - pas
    return theta[:d], theta[d]


# %% right stops_early
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * d + [0])
    theta = np.zeros(d + 1)
    for _ in range(iterations):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
        if np.abs(pas).max() <= 1e-9:
            break
    return theta[:d], theta[d]


# %% right jitter
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * d + [0])
    theta = np.zeros(d + 1)
    for _ in range(iterations):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D + 1e-8 * np.eye(d + 1)
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong accepts_zero: lets lam be 0
def newton(X, y, lam, iterations=10):
    if lam < 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * d + [0])
    theta = np.zeros(d + 1)
    for _ in range(iterations):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong iterations_ignored: always takes ten steps
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * d + [0])
    theta = np.zeros(d + 1)
    for _ in range(10):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]
