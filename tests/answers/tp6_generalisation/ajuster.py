# %% right plain
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% right gauss_loops
def ajuster(x, y, degre, lam=0):
    if lam == 0 and len(set(x)) <= degre:
        plus_bas = ajuster(x, y, len(set(x)) - 1)
        return plus_bas + [0] * (degre + 1 - len(plus_bas))
    k = degre + 1
    M = [[sum(a ** (i + j) for a in x) for j in range(k)] + [sum(a ** i * t for a, t in zip(x, y))] for i in range(k)]
    for i in range(1, k):
        M[i][i] += len(x) * lam
    for i in range(k):
        M[i] = [v / M[i][i] for v in M[i]]
        for j in range(k):
            if j != i:
                M[j] = [v - M[j][i] * u for u, v in zip(M[i], M[j])]
    return [ligne[-1] for ligne in M]


# %% right jitter
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P + 1e-10 * np.eye(degre + 1)
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong inverse: raises on a singular system
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.inv(A) @ Phi.T @ y


# %% wrong textbook: adds lam times the identity
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([1] + [1] * degre)
    A = Phi.T @ Phi + lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong sorts_x: sorts x in place
def ajuster(x, y, degre, lam=0.0):
    y = y[np.argsort(x)]
    x.sort()
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]
