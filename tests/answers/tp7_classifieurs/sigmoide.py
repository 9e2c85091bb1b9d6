# %% right plain
def sigmoide(z):
    e = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + e), e / (1 + e))


# %% right python_loop
import math


def sigmoide(z):
    return [1 / (1 + math.exp(-v)) if v >= 0 else math.exp(v) / (1 + math.exp(v)) for v in z]


# %% right both_branches_with_a_warning
def sigmoide(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


# %% right masks
def sigmoide(z):
    p = np.empty_like(z)
    p[z >= 0] = 1 / (1 + np.exp(-z[z >= 0]))
    p[z < 0] = np.exp(z[z < 0]) / (1 + np.exp(z[z < 0]))
    return p


# %% wrong tanh: tiny probabilities cancel to 0
def sigmoide(z):
    return 0.5 * (1 + np.tanh(z / 2))


# %% wrong negates_in_place: changes its argument
def sigmoide(z):
    return np.exp(-np.logaddexp(0, np.negative(z, out=z)))
