# %% right plain
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2 * alpha)


# %% right python_loops
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    a_priori, probas = [], []
    for k in range(n_classes):
        lignes = [x for x, classe in zip(X, y) if classe == k]
        a_priori.append(len(lignes) / len(y))
        probas.append([(sum(x[j] for x in lignes) + alpha) / (len(lignes) + 2 * alpha) for j in range(X.shape[1])])
    return a_priori, probas


# %% right lit_and_unlit
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    Y = np.eye(n_classes)[y]
    allumes, eteints = Y.T @ X + alpha, Y.T @ (1 - X) + alpha
    return Y.mean(axis=0), allumes / (allumes + eteints)


# %% wrong no_smoothing: plain frequencies
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes) / (effectifs[:, None])


# %% wrong one_alpha: alpha once in the denominator
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + alpha)


# %% wrong per_class: K alpha in the denominator
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + n_classes * alpha)


# %% wrong multinomial: normalises over the columns
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / ((allumes + alpha).sum(axis=1, keepdims=True))


# %% wrong fixed_two: the denominator ignores alpha
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2)


# %% wrong other_default: alpha is 0.5 by default
def bayes_entrainer(X, y, n_classes, alpha=0.5):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2 * alpha)


# %% wrong smoothed_priors: the priors are smoothed
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return (effectifs + alpha) / (len(y) + n_classes * alpha), (allumes + alpha) / (effectifs[:, None] + 2 * alpha)


# %% wrong counts_as_priors: the priors are counts
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs, (allumes + alpha) / (effectifs[:, None] + 2 * alpha)


# %% wrong classes_from_y: ignores n_classes
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    n_classes = y.max() + 1
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2 * alpha)


# %% wrong guarded_denominator: adds 1e-12, which shows when alpha is tiny
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2 * alpha + 1e-12)


# %% wrong bytes: counts overflow at 256
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].astype(np.uint8).sum(axis=0, dtype=np.uint8) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2 * alpha)


# %% wrong fancy_add: += on repeated indices
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    Y = np.eye(n_classes)[y]
    nk = Y.sum(axis=0)
    C = np.zeros((n_classes, X.shape[1])); C[y] += X
    q = (C + alpha) / (nk[:, None] + 2 * alpha)
    return nk / len(y), q


# %% wrong n: divides by n
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    Y = np.eye(n_classes)[y]
    nk = Y.sum(axis=0)
    q = (Y.T @ X + alpha) / (len(y) + 2 * alpha)
    return nk / len(y), q
