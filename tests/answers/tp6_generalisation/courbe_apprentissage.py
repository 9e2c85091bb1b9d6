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


# %% right one_array
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    Phi, Psi = (np.vander(v, degre + 1)[:, ::-1] for v in (x, x_val))
    courbes = np.empty((2, len(tailles)))
    for i, m in enumerate(tailles):
        A = Phi[:m].T @ Phi[:m] + m * lam * np.diag([0] + [1] * degre)
        c = np.linalg.inv(A) @ (Phi[:m].T @ y[:m])
        courbes[:, i] = np.mean((Phi[:m] @ c - y[:m]) ** 2), np.mean((Psi @ c - y_val) ** 2)
    return courbes


# %% wrong on_all: training error on every point
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x, y))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong validation_cut: validates on m points
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val[:m], y_val[:m]))
    return train, val


# %% wrong validation_cut_to_n: validates on no more points than x has
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val[:len(x)], y_val[:len(x)]))
    return train, val


# %% wrong one_fit: fits on every point
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x, y, degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong last_points: takes the last m points
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[-m:], y[-m:], degre, lam)
        train.append(erreur(c, x[-m:], y[-m:]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong one_more: takes m + 1 points
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m + 1], y[:m + 1], degre, lam)
        train.append(erreur(c, x[:m + 1], y[:m + 1]))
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


# %% wrong distinct_sizes: drops repeated sizes
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in dict.fromkeys(tailles):
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong sorted_points: sorts the points by x
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    x, y = np.sort(x), y[np.argsort(x)]
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong no_lam: does not pass lam on
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong penalised: the errors include the penalty
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2) + lam * np.sum(np.square(c[1:]))
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong root: returns root errors
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return np.sqrt(train), np.sqrt(val)


# %% wrong swapped: validation first
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return val, train


# %% wrong degree_lowered: lowers the degree on few points
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], min(degre, m - 1), lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong capped: caps the validation error
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]))
        val.append(erreur(c, x_val, y_val))
    return train, np.minimum(val, 1e6)


# %% wrong zero_when_few: takes the training error for 0 on few points
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    erreur = lambda c, x, y: np.mean((np.polynomial.polynomial.polyval(x, c) - y) ** 2)
    train, val = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam)
        train.append(erreur(c, x[:m], y[:m]) * (m > degre + 1))
        val.append(erreur(c, x_val, y_val))
    return train, val


# %% wrong drops_seen_validation: removes shared x
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    T, V = [], []
    for m in tailles:
        c = np.asarray(ajuster(x[:m], y[:m], degre, lam))[::-1]
        T.append(np.mean((np.polyval(c, x[:m]) - y[:m]) ** 2))
        V.append(np.mean((np.polyval(c, x_val) - y_val)[~np.isin(x_val, x[:m])] ** 2))
    return T, V


# %% wrong fractions: size 1 read as 100 %
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    pv = np.polynomial.polynomial.polyval
    tr, va = [], []
    for m in tailles:
        if max(tailles) <= 1: m = int(m * len(x))
        c = ajuster(x[:m], y[:m], degre, lam=lam)
        tr.append(np.mean((pv(x[:m], c) - y[:m]) ** 2))
        va.append(np.mean((pv(x_val, c) - y_val) ** 2))
    return tr, va


# %% wrong sum: sums
def courbe_apprentissage(x, y, x_val, y_val, tailles, degre, lam=0.0):
    pv = np.polynomial.polynomial.polyval
    tr, va = [], []
    for m in tailles:
        c = ajuster(x[:m], y[:m], degre, lam=lam)
        tr.append(np.sum((pv(x[:m], c) - y[:m]) ** 2))
        va.append(np.sum((pv(x_val, c) - y_val) ** 2))
    return tr, va
