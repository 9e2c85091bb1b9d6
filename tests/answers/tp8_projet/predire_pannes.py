# %% right numpy_newton_and_bayes_threshold
def predire_pannes(Xtr, ytr, X):
    nombres = Xtr.select_dtypes("number")
    def colonnes(T):
        Z = ((T[nombres.columns] - nombres.mean()) / nombres.std()).fillna(0).to_numpy()
        Z = np.column_stack([np.ones(len(T)), Z, T.gamme == "L", T.gamme == "H", T.atelier == "nord"])
        i, j = np.triu_indices(Z.shape[1])
        return Z[:, i] * Z[:, j]
    A = colonnes(Xtr)
    w = np.zeros(A.shape[1])
    for _ in range(12):
        p = 0.5 + 0.5 * np.tanh(A @ w / 2)
        w -= np.linalg.solve(A.T * (p * (1 - p)) @ A + 0.3 * np.eye(len(w)), A.T @ (p - ytr) + 0.3 * w)
    return list(colonnes(X) @ w > -np.log(100))
