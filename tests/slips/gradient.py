# %% reference
def gradient(X, w, lam):
    return X.T @ X @ w + 2 * lam * w
# %% grader
@check(2)
@cases(*[(np.array([[1.0, n], [3, 5], [2, 2]]), np.array([n, -2.0]), n / 8) for n in (1, 2, 3)])
def test_gradient(answer, X, w, lam):
    "It includes the penalty."
    expect(answer(X, w, lam), reference.gradient(X, w, lam))
# %% no_penalty 0.5 line=2 unread | lacks a factor or a term
def gradient(X, w, lam):
    return X.T @ X @ w
