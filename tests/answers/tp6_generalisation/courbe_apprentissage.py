# %% right plain
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% right python_loops
def _erreur(c, xs, ys):
    total = 0
    for x, y in zip(xs, ys):
        p = 0
        for coefficient in reversed(list(c)):
            p = p * x + coefficient
        total += (p - y) ** 2
    return total / len(xs)


def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    modeles = {m: ajuster(x[:m], y[:m], degre, lam=lam) for m in set(tailles)}
    return [_erreur(modeles[m], x[:m], y[:m]) for m in tailles], [_erreur(modeles[m], x_val, y_val) for m in tailles]


# %% wrong on_all: training error on every point
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x, y))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong sorted_sizes: sorts the sizes
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in sorted(tailles):
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val
