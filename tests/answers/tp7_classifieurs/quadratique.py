# %% right plain
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i, d)]
    return np.column_stack([X, *produits])


# %% right python_lists
def quadratique(X):
    return [[u * v for i, u in enumerate(x) for v in [1, *x[: i + 1]]] for x in X.tolist()]


# %% right squares_first
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d)]
    return np.column_stack([X**2, *produits, X])


# %% wrong unique_columns: removes equal columns and sorts by value
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(d)]
    return np.unique(np.column_stack([X, *produits]), axis=1)


# %% wrong neighbours_only: multiplies adjacent columns only
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i, min(i + 2, d))]
    return np.column_stack([X, *produits])
