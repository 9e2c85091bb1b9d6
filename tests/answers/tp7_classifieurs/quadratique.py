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


# %% wrong squares_only: no cross products
def quadratique(X):
    return np.hstack([X, X**2])


# %% wrong no_squares: pairs of different columns only
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i + 1, d)]
    return np.column_stack([X, *produits])


# %% wrong both_orders: each product twice
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(d)]
    return np.column_stack([X, *produits])


# %% wrong neighbours_only: multiplies adjacent columns only
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i, min(i + 2, d))]
    return np.column_stack([X, *produits])


# %% wrong constant: adds a column of ones
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i, d)]
    return np.column_stack([np.ones(len(X)), X, *produits])


# %% wrong products_only: drops X
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i, d)]
    return np.column_stack(produits)


# %% wrong two_columns: written for d = 2
def quadratique(X):
    a, b = X[:, 0], X[:, 1]
    return np.column_stack([a, b, a * a, a * b, b * b])


# %% wrong unique_columns: removes equal columns and sorts by value
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(d)]
    return np.unique(np.column_stack([X, *produits]), axis=1)


# %% wrong integers: truncates the values
def quadratique(X):
    d = X.shape[1]
    produits = [X[:, i] * X[:, j] for i in range(d) for j in range(i, d)]
    return np.column_stack([X, *produits]).astype(int)


# %% wrong doubled_products: cross products are doubled
def quadratique(X):
    d = X.shape[1]
    produits = [(1 + (i != j)) * X[:, i] * X[:, j] for i in range(d) for j in range(i, d)]
    return np.column_stack([X, *produits])


# %% wrong transposed: columns as rows
def quadratique(X):
    d = X.shape[1]
    C = [X[:, i] for i in range(d)]
    C += [X[:, i] * X[:, j] for i in range(d) for j in range(i, d)]
    return np.array(C)
