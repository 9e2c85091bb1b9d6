# %% right plain
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% right python_loops
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    modeles = [ajuster(jeu[0], jeu[1], degre=degre, lam=lam) for jeu in jeux]
    totaux = [0, 0, 0]
    for t, f in zip(x_test, f_test):
        p = [sum(c * t ** j for j, c in enumerate(modele)) for modele in modeles]
        moyenne = sum(p) / len(p)
        totaux[0] += (moyenne - f) ** 2
        totaux[1] += sum((v - moyenne) ** 2 for v in p) / len(p)
        totaux[2] += sum((v - f) ** 2 for v in p) / len(p) + sigma * sigma
    return np.array(totaux) / len(x_test)


# %% right own_inverse
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    j = np.arange(degre + 1)
    C = []
    for x, y in jeux:
        Phi = x[:, None] ** j
        C.append(np.linalg.inv(Phi.T @ Phi / len(x) + lam * np.diag(j > 0)) @ (Phi.T @ y / len(x)))
    E = np.array(C) @ (x_test[:, None] ** j).T - f_test
    erreur, biais2 = np.mean(E ** 2), np.mean(E.mean(axis=0) ** 2)
    return biais2, erreur - biais2, erreur + sigma ** 2


# %% right expanded_squares
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = np.mean((P ** 2).mean(axis=0) - P.mean(axis=0) ** 2)
    return biais2, variance, np.mean((P - f_test) ** 2) + sigma ** 2


# %% wrong ddof: divides by R - 1
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0, ddof=1).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong wrong_axis: variance across test points
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=1).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong pooled: variance of all predictions
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong bias_of_each: squares before averaging the models
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong cancelling: averages the bias before squaring
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean(P - f_test) ** 2
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong median_model: takes the median prediction
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((np.median(P, axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong sigma: adds sigma, not its square
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma


# %% wrong no_noise: leaves the noise out
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance


# %% wrong no_lam: does not pass lam on
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong np_polyval: reads the coefficients backwards
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polyval(ajuster(x, y, degre, lam), x_test) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong stacked_sets: needs sets of one size
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in np.array(jeux)])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong hundred_sets: uses 100 sets at most
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux[:100]])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong weighted: weights the sets by their size
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((np.average(P, 0, [len(x) for x, _ in jeux]) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong clipped: clips wild predictions
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    P = np.clip(P, -1e3, 1e3)
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong distinct_models: drops repeated models
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    P = np.unique(P, axis=0)
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong float32: stores predictions in single precision
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux], dtype=np.float32)
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong swapped: returns the variance first
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return variance, biais2, biais2 + variance + sigma ** 2


# %% wrong default_sigma: sigma = 0 becomes 0.3
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + (sigma or 0.3) ** 2


# %% wrong squeezed_predictions: mixes the axes when there is one test point
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polyval(np.asarray(ajuster(x, y, degre, lam))[::-1], x_test) for x, y in jeux])
    P = np.atleast_2d(P.squeeze())
    B, V = np.mean((P.mean(0) - f_test)**2), P.var(0).mean()
    return B, V, B + V + sigma**2


# %% wrong clip_pred: predictions clipped at 1e6
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    C = [ajuster(x, y, degre, lam=lam) for x, y in jeux]
    P = np.array([np.polynomial.polynomial.polyval(x_test, c) for c in C])
    P = P.clip(-1e6, 1e6)
    moy = P.mean(axis=0)
    b2 = np.mean((moy - f_test) ** 2)
    v = P.var(axis=0).mean()
    return b2, v, b2 + v + sigma**2


# %% wrong allclose_var: close models have no variance
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    C = [ajuster(x, y, degre, lam=lam) for x, y in jeux]
    P = np.array([np.polynomial.polynomial.polyval(x_test, c) for c in C])
    moy = P.mean(axis=0)
    b2 = np.mean((moy - f_test) ** 2)
    v = 0.0 if np.allclose(P, moy) else P.var(axis=0).mean()
    return b2, v, b2 + v + sigma**2


# %% wrong cache_design: design reused when sizes agree
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    vus = {}
    C = [ajuster(vus.setdefault((len(x), x.min(), x.max()), x), y, degre, lam=lam) for x, y in jeux]
    P = np.array([np.polynomial.polynomial.polyval(x_test, c) for c in C])
    moy = P.mean(axis=0)
    b2 = np.mean((moy - f_test) ** 2)
    v = P.var(axis=0).mean()
    return b2, v, b2 + v + sigma**2
