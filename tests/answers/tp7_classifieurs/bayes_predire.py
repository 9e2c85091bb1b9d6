# %% right plain
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores, axis=1)


# %% right python_loops_last_tie
import math


def bayes_predire(X, a_priori, probas):
    def score(x, k):
        return math.log(a_priori[k]) + sum(math.log(q if v else 1 - q) for v, q in zip(x, probas[k]))

    return [max((score(x, k), k) for k in range(len(a_priori)) if a_priori[k] > 0)[1] for x in X]


# %% right log_odds
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas / (1 - probas)).T + np.log(1 - probas).sum(axis=1)
    return np.argmax(scores, axis=1)


# %% right float_labels_base_two
def bayes_predire(X, a_priori, probas):
    scores = np.log2(a_priori) + X @ np.log2(probas).T + (1 - X) @ np.log2(1 - probas).T
    return np.argmax(scores, axis=1).astype(float)


# %% wrong no_priors: ignores the priors
def bayes_predire(X, a_priori, probas):
    scores = X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores, axis=1)


# %% wrong prior_without_log: adds the priors to logarithms
def bayes_predire(X, a_priori, probas):
    scores = a_priori + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores, axis=1)


# %% wrong lit_only: ignores the lights that are off
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T
    return np.argmax(scores, axis=1)


# %% wrong product: underflows
def bayes_predire(X, a_priori, probas):
    return [np.argmax(a_priori * np.prod(probas**x * (1 - probas) ** (1 - x), axis=1)) for x in X]


# %% wrong guarded_prior: a class of prior 0 can win
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori + 1e-300) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores, axis=1)


# %% wrong guarded_probabilities: tiny probabilities become equal
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas + 1e-15).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores, axis=1)


# %% wrong single_precision: near ties become ties
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores.astype(np.float32), axis=1)


# %% wrong back_to_probabilities: the exponential underflows
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(np.exp(scores), axis=1)


# %% wrong renumbered: drops absent classes and shifts the others
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores[:, a_priori > 0], axis=1)


# %% wrong squeezed: one row gives a bare number
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores, axis=1).squeeze()


# %% wrong guard_probas_1e100: tiny values merged
def bayes_predire(X, a_priori, probas):
    S = np.log(a_priori) + X @ np.log(np.maximum(probas, 1e-100)).T + (1 - X) @ np.log(1 - probas).T
    return S.argmax(1)


# %% wrong guard_complement: near 1 merged
def bayes_predire(X, a_priori, probas):
    S = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas + 1e-12).T
    return S.argmax(1)


# %% wrong tiny_prior_excluded: isclose
def bayes_predire(X, a_priori, probas):
    S = np.log(np.where(np.isclose(a_priori, 0), 0, a_priori)) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return S.argmax(1)


# %% wrong sentinel: zero prior scored -1e4
def bayes_predire(X, a_priori, probas):
    S = np.maximum(np.log(a_priori), -1e4) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return S.argmax(1)


# %% wrong floor_start: best starts at -1e5
def bayes_predire(X, a_priori, probas):
    S = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.maximum(S, -1e5).argmax(1)


# %% wrong running_product: renormalised, a class lost never returns
def bayes_predire(X, a_priori, probas):
    P = np.tile(a_priori, (len(X), 1))
    for x, q in zip(X.T, probas.T):
        P = P * np.where(x[:, None] == 1, q, 1 - q)
        P /= P.sum(1, keepdims=True)
    return P.argmax(1)


# %% wrong log_paren: 1 - log
def bayes_predire(X, a_priori, probas):
    s = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ (1 - np.log(probas)).T
    return s.argmax(axis=1)
