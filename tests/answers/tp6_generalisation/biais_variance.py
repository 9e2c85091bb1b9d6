# %% right plain
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% right expanded_squares
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = np.mean((P ** 2).mean(axis=0) - P.mean(axis=0) ** 2)
    return biais2, variance, np.mean((P - f_test) ** 2) + sigma ** 2


# %% wrong pooled: variance of all predictions
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var()
    return biais2, variance, biais2 + variance + sigma ** 2


# %% wrong sigma: adds sigma, not its square
def biais_variance(jeux, x_test, f_test, sigma, degre, lam=0.0):
    P = np.array([np.polynomial.polynomial.polyval(x_test, ajuster(x, y, degre, lam)) for x, y in jeux])
    biais2 = np.mean((P.mean(axis=0) - f_test) ** 2)
    variance = P.var(axis=0).mean()
    return biais2, variance, biais2 + variance + sigma
