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


# %% right guarded_prior
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori + 1e-300) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores, axis=1)


# %% wrong back_to_probabilities: the exponential underflows
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(np.exp(scores), axis=1)


# %% wrong renumbered: drops absent classes and shifts the others
def bayes_predire(X, a_priori, probas):
    scores = np.log(a_priori) + X @ np.log(probas).T + (1 - X) @ np.log(1 - probas).T
    return np.argmax(scores[:, a_priori > 0], axis=1)
