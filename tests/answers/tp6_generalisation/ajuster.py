# %% right plain
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% right centred_columns
def ajuster(x, y, degre, lam=0.0):
    Z = x[:, None] ** np.arange(1, degre + 1)
    C = Z - Z.mean(axis=0)
    w = np.linalg.pinv(C.T @ C / len(x) + lam * np.eye(degre)) @ (C.T @ (y - y.mean()) / len(x))
    return [y.mean() - Z.mean(axis=0) @ w, *w]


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


# %% right pseudo_inverse
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.pinv(A) @ Phi.T @ y


# %% right pseudo_inverse_last
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.pinv(A, hermitian=True) @ (Phi.T @ y)


# %% right inverse_when_there_is_one
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    if lam > 0 or len(set(x)) > degre:
        return np.linalg.inv(A) @ (Phi.T @ y)
    return np.linalg.pinv(Phi) @ y


# %% right solve_then_lstsq
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    try:
        return np.linalg.solve(A, Phi.T @ y)
    except np.linalg.LinAlgError:
        return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong solve: raises on a singular system
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.solve(A, Phi.T @ y)


# %% wrong inverse: raises on a singular system
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.inv(A) @ Phi.T @ y


# %% wrong constant_penalised: penalises the constant
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([1] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong no_n: the penalty is not multiplied by n
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong textbook: adds lam times the identity
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([1] + [1] * degre)
    A = Phi.T @ Phi + lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong decreasing: highest power first
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0][::-1]


# %% wrong one_short: has degre coefficients
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre, increasing=True)
    P = np.diag([0] + [1] * (degre - 1))
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong jitter: always adds a tiny penalty
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P + 1e-10 * np.eye(degre + 1)
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong default_penalty: lam defaults to 1e-3
def ajuster(x, y, degre, lam=1e-3):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong tiny_lam_dropped: a tiny lam counts as none
def ajuster(x, y, degre, lam=0.0):
    lam = 0 if np.isclose(lam, 0) else lam
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong truncated: drops small singular values
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y, rcond=1e-8)[0]


# %% wrong float32: solves in single precision
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A.astype(np.float32), (Phi.T @ y).astype(np.float32))[0]


# %% wrong deduplicated: keeps one point per x
def ajuster(x, y, degre, lam=0.0):
    x, premiers = np.unique(x, return_index=True)
    y = y[premiers]
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong sorts_x: sorts x in place
def ajuster(x, y, degre, lam=0.0):
    y = y[np.argsort(x)]
    x.sort()
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong degree_lowered: lowers the degree to the number of points
def ajuster(x, y, degre, lam=0.0):
    degre = min(degre, len(x) - 1)
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0]


# %% wrong centred_y_only: takes the mean of y for the constant
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.r_[y.mean(), np.linalg.lstsq(A, Phi.T @ y)[0][1:]]


# %% wrong rounded: rounds the coefficients
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0].round(5)


# %% wrong column: returns a column
def ajuster(x, y, degre, lam=0.0):
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0] + [1] * degre)
    A = Phi.T @ Phi + len(x) * lam * P
    return np.linalg.lstsq(A, Phi.T @ y)[0][:, None]


# %% wrong lam_floor: lam at least 1e-15
def ajuster(x, y, degre, lam=0.0):
    V = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0.0] + [1.0] * degre)
    lam = max(lam, 1e-15)
    n = len(x)
    return np.linalg.lstsq(np.vstack([V, np.sqrt(n * lam) * P]), np.r_[y, np.zeros(degre + 1)], rcond=None)[0]


# %% wrong coarse_rcond: 1e-6
def ajuster(x, y, degre, lam=0.0):
    V = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0.0] + [1.0] * degre)
    n = len(x)
    return np.linalg.lstsq(np.vstack([V, np.sqrt(n * lam) * P]), np.r_[y, np.zeros(degre + 1)], rcond=1e-6)[0]


# %% wrong rounded_distinct: counts distinct x to 6 decimals
def ajuster(x, y, degre, lam=0.0):
    V = np.vander(x, degre + 1, increasing=True)
    P = np.diag([0.0] + [1.0] * degre)
    if lam == 0:
        V[:, len(set(x.round(3))):] = 0
    n = len(x)
    return np.linalg.lstsq(np.vstack([V, np.sqrt(n * lam) * P]), np.r_[y, np.zeros(degre + 1)], rcond=None)[0]


# %% wrong round6: coefficients rounded to 6 places
def ajuster(x, y, degre, lam=0.0):
    n = len(x)
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.eye(degre + 1)
    P[0, 0] = 0
    M = np.vstack([Phi, np.sqrt(n * lam) * P])
    s = np.linalg.norm(M, axis=0)
    s[s == 0] = 1
    c = np.linalg.lstsq(M / s, np.r_[y, np.zeros(degre + 1)], rcond=None)[0] / s
    return c.round(6)


# %% wrong flat_y: allclose y treated as constant
def ajuster(x, y, degre, lam=0.0):
    n = len(x)
    if np.allclose(y, y[0]): return np.r_[y.mean(), np.zeros(degre)]
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.eye(degre + 1)
    P[0, 0] = 0
    M = np.vstack([Phi, np.sqrt(n * lam) * P])
    s = np.linalg.norm(M, axis=0)
    s[s == 0] = 1
    c = np.linalg.lstsq(M / s, np.r_[y, np.zeros(degre + 1)], rcond=None)[0] / s
    return c


# %% wrong f32: design in float32
def ajuster(x, y, degre, lam=0.0):
    n = len(x)
    Phi = np.vander(x.astype(np.float32).astype(float), degre + 1, increasing=True)
    P = np.eye(degre + 1)
    P[0, 0] = 0
    M = np.vstack([Phi, np.sqrt(n * lam) * P])
    s = np.linalg.norm(M, axis=0)
    s[s == 0] = 1
    c = np.linalg.lstsq(M / s, np.r_[y, np.zeros(degre + 1)], rcond=None)[0] / s
    return c


# %% wrong 2lam: penalty doubled
def ajuster(x, y, degre, lam=0.0):
    n = len(x)
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.eye(degre + 1)
    P[0, 0] = 0
    M = np.vstack([Phi, np.sqrt(2 * n * lam) * P])
    s = np.linalg.norm(M, axis=0)
    s[s == 0] = 1
    c = np.linalg.lstsq(M / s, np.r_[y, np.zeros(degre + 1)], rcond=None)[0] / s
    return c


# %% wrong column_variant: column returned
def ajuster(x, y, degre, lam=0.0):
    n = len(x)
    Phi = np.vander(x, degre + 1, increasing=True)
    P = np.eye(degre + 1)
    P[0, 0] = 0
    M = np.vstack([Phi, np.sqrt(n * lam) * P])
    s = np.linalg.norm(M, axis=0)
    s[s == 0] = 1
    c = np.linalg.lstsq(M / s, np.r_[y, np.zeros(degre + 1)], rcond=None)[0] / s
    return c[:, None]
