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


# %% right inverse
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
        pas = np.linalg.inv(H) @ np.append(gw, gb)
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


# %% right least_squares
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
        pas = np.linalg.lstsq(H, np.append(gw, gb))[0]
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


# %% right python_loops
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
        H = [
            [sum(p[i] * (1 - p[i]) * A[i, j] * A[i, k] for i in range(n)) / n + 2 * lam * D[j, k] for k in range(d + 1)]
            for j in range(d + 1)
        ]
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong identity: the Hessian penalises b
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * (d + 1))
    theta = np.zeros(d + 1)
    for _ in range(iterations):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong half_curvature: lam for 2 lam in the Hessian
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
        H = A.T @ np.diag(p * (1 - p)) @ A / n + lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong no_curvature: no penalty in the Hessian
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
        H = A.T @ np.diag(p * (1 - p)) @ A / n
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong summed_hessian: the Hessian is not averaged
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
        H = A.T @ np.diag(p * (1 - p)) @ A + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong jitter: adds 1e-8 to the diagonal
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


# %% wrong damped: takes 90% of each step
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
        theta = theta - 0.9 * pas
    return theta[:d], theta[d]


# %% wrong bounded_step: clips each step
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
        theta = theta - np.clip(pas, -10, 10)
    return theta[:d], theta[d]


# %% wrong other_default: 20 iterations by default
def newton(X, y, lam, iterations=20):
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


# %% wrong stops_on_small_gradient: stops when the gradient is under 1e-5
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum garanti")
    n, d = X.shape
    A = np.hstack([X, np.ones((n, 1))])
    D = np.diag([1] * d + [0])
    theta = np.zeros(d + 1)
    for _ in range(iterations):
        _, gw, gb = logistique_cout_gradient(X, y, theta[:d], theta[d], lam)
        if np.abs(np.append(gw, gb)).max() < 1e-5:
            break
        p = np.asarray(sigmoide(A @ theta))
        H = A.T @ np.diag(p * (1 - p)) @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong floored_weights: floors p(1 - p) at 1e-5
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
        H = A.T @ np.diag(np.maximum(p * (1 - p), 1e-5)) @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, np.append(gw, gb))
        theta = theta - pas
    return theta[:d], theta[d]


# %% wrong accepts_one_class: checks lam only
def newton(X, y, lam, iterations=10):
    if lam <= 0:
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


# %% wrong wrong_exception: raises another type
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise RuntimeError("pas de minimum garanti")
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


# %% wrong floors_curvature: at 1e-6
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum")
    n, d = X.shape
    A, th, D = np.c_[X, np.ones(n)], np.zeros(d + 1), np.diag([1.0] * d + [0.0])
    for t in range(iterations):
        p = np.asarray(sigmoide(A @ th))
        s = np.maximum(p * (1 - p), 1e-6)
        g = A.T @ (p - y) / n + 2 * lam * D @ th
        H = A.T * s @ A / n + 2 * lam * D
        step = np.linalg.solve(H, g)
        th = th - step
    return th[:-1], th[-1]


# %% wrong tiny_lam_refused: isclose
def newton(X, y, lam, iterations=10):
    if lam < 1e-8 or len(set(y)) < 2:
        raise ValueError("pas de minimum")
    n, d = X.shape
    A, th, D = np.c_[X, np.ones(n)], np.zeros(d + 1), np.diag([1.0] * d + [0.0])
    for t in range(iterations):
        p = np.asarray(sigmoide(A @ th))
        s = p * (1 - p)
        g = A.T @ (p - y) / n + 2 * lam * D @ th
        H = A.T * s @ A / n + 2 * lam * D
        step = np.linalg.solve(H, g)
        th = th - step
    return th[:-1], th[-1]


# %% wrong checks_in_loop: no error with zero iterations
def newton(X, y, lam, iterations=10):
    if iterations and (lam <= 0 or len(set(y)) < 2):
        raise ValueError("pas de minimum")
    n, d = X.shape
    A, th, D = np.c_[X, np.ones(n)], np.zeros(d + 1), np.diag([1.0] * d + [0.0])
    for t in range(iterations):
        p = np.asarray(sigmoide(A @ th))
        s = p * (1 - p)
        g = A.T @ (p - y) / n + 2 * lam * D @ th
        H = A.T * s @ A / n + 2 * lam * D
        step = np.linalg.solve(H, g)
        th = th - step
    return th[:-1], th[-1]


# %% wrong backtracks: halves when the cost rises
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum")
    n, d = X.shape
    A, th, D = np.c_[X, np.ones(n)], np.zeros(d + 1), np.diag([1.0] * d + [0.0])
    for t in range(iterations):
        p = np.asarray(sigmoide(A @ th))
        s = p * (1 - p)
        g = A.T @ (p - y) / n + 2 * lam * D @ th
        H = A.T * s @ A / n + 2 * lam * D
        step = np.linalg.solve(H, g)
        J = lambda v: logistique_cout_gradient(X, y, v[:-1], v[-1], lam)[0]
        while J(th - step) > J(th) + 1e-12:
            step = step / 2
        th = th - step
    return th[:-1], th[-1]


# %% wrong det_guard: small determinant stops
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum")
    n, d = X.shape
    A, th, D = np.c_[X, np.ones(n)], np.zeros(d + 1), np.diag([1.0] * d + [0.0])
    for t in range(iterations):
        p = np.asarray(sigmoide(A @ th))
        s = p * (1 - p)
        g = A.T @ (p - y) / n + 2 * lam * D @ th
        H = A.T * s @ A / n + 2 * lam * D
        if abs(np.linalg.det(H)) < 1e-30:
            break
        step = np.linalg.solve(H, g)
        th = th - step
    return th[:-1], th[-1]


# %% wrong twenty_steps_at_most: caps the iterations
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError
    n, d = X.shape
    A, t, D = np.c_[X, np.ones(n)], np.zeros(d + 1), np.diag([1.0] * d + [0])
    for _ in range(min(20, iterations)):
        p = np.asarray(sigmoide(A @ t))
        g = A.T @ (p - y) / n + 2 * lam * D @ t
        H = A.T * (p * (1 - p)) @ A / n + 2 * lam * D
        t = t - np.linalg.solve(H, g)
    return t[:-1], t[-1]


# %% wrong rcond: pinv cut at 1e-8
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum")
    n, d = X.shape
    A = np.c_[X, np.ones(n)]
    D = np.diag([1.0] * d + [0.0])
    th = np.zeros(d + 1)
    for k in range(iterations):
        p = sigmoide(A @ th)
        g = A.T @ (p - y) / n + 2 * lam * D @ th
        S = p * (1 - p)
        H = A.T * S @ A / n + 2 * lam * D
        pas = np.linalg.pinv(H, rcond=1e-8) @ g
        th = th - pas
    return th[:-1], th[-1]


# %% wrong theta: theta returned whole
def newton(X, y, lam, iterations=10):
    if lam <= 0 or len(set(y)) < 2:
        raise ValueError("pas de minimum")
    n, d = X.shape
    A = np.c_[X, np.ones(n)]
    D = np.diag([1.0] * d + [0.0])
    th = np.zeros(d + 1)
    for k in range(iterations):
        p = sigmoide(A @ th)
        g = A.T @ (p - y) / n + 2 * lam * D @ th
        S = p * (1 - p)
        H = A.T * S @ A / n + 2 * lam * D
        pas = np.linalg.solve(H, g)
        th = th - pas
    return th[:-1], th[-1:]
