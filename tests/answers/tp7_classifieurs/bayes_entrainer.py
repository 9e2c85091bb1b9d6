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


# %% wrong fixed_two: the denominator ignores alpha
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2)


# %% wrong classes_from_y: ignores n_classes
def bayes_entrainer(X, y, n_classes, alpha=1.0):
    n_classes = y.max() + 1
    effectifs = np.bincount(y, minlength=n_classes)
    allumes = np.array([X[y == k].sum(axis=0) for k in range(n_classes)])
    return effectifs / len(y), (allumes + alpha) / (effectifs[:, None] + 2 * alpha)
