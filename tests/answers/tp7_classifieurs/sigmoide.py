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


# %% right capped_above
def sigmoide(z):
    e = np.exp(np.minimum(z, 40))
    return e / (1 + e)


# %% right masks
def sigmoide(z):
    p = np.empty_like(z)
    p[z >= 0] = 1 / (1 + np.exp(-z[z >= 0]))
    p[z < 0] = np.exp(z[z < 0]) / (1 + np.exp(z[z < 0]))
    return p


# %% wrong textbook: overflows on very negative scores
def sigmoide(z):
    return 1 / (1 + np.exp(-z))


# %% wrong tanh: tiny probabilities cancel to 0
def sigmoide(z):
    return 0.5 * (1 + np.tanh(z / 2))


# %% wrong math_overflow: math.exp raises
import math


def sigmoide(z):
    return [1 / (1 + math.exp(-v)) for v in z]


# %% wrong other_formula: NaN on large scores
def sigmoide(z):
    return np.exp(z) / (1 + np.exp(z))


# %% wrong tight_clip: clips at 10
def sigmoide(z):
    return 1 / (1 + np.exp(-np.clip(z, -10, 10)))


# %% wrong loose_clip: exp(750) still overflows
def sigmoide(z):
    return 1 / (1 + np.exp(-np.clip(z, -750, 750)))


# %% wrong zero_forgotten: neither mask holds 0
def sigmoide(z):
    p = np.zeros_like(z)
    p[z > 0] = 1 / (1 + np.exp(-z[z > 0]))
    p[z < 0] = np.exp(z[z < 0]) / (1 + np.exp(z[z < 0]))
    return p


# %% wrong tanh_not_halved: gives the sigmoid of 2z
def sigmoide(z):
    return 0.5 * (1 + np.tanh(z))


# %% wrong negates_in_place: changes its argument
def sigmoide(z):
    return np.exp(-np.logaddexp(0, np.negative(z, out=z)))


# %% wrong mirrored: the branches are swapped
def sigmoide(z):
    e = np.exp(-np.abs(z))
    return np.where(z < 0, 1 / (1 + e), e / (1 + e))


# %% wrong scalar_if: tests the whole array
def sigmoide(z):
    return 1 / (1 + np.exp(-z)) if z >= 0 else np.exp(z) / (1 + np.exp(z))


# %% wrong tanh_middle: loses digits between -30 and -24
def sigmoide(z):
    return np.where(z < -30, np.exp(z), 0.5 + 0.5 * np.tanh(z / 2))


# %% wrong tail_at_10: exp(z) too early
def sigmoide(z):
    return np.where(z < -10, np.exp(z), 1 / (1 + np.exp(-z)))


# %% wrong switch_at_710: a gap of overflow
def sigmoide(z):
    return np.where(z < -710, np.exp(z), 1 / (1 + np.exp(-z)))


# %% wrong vectorize_int: output type from the first element
def sigmoide(z):
    return np.vectorize(lambda t: 0 if t < -720 else np.exp(-np.logaddexp(0, -t)))(z)


# %% right asymptote
def sigmoide(z):
    return np.array([np.exp(t) if t < -15 else 1.0 if t > 15 else 1 / (1 + np.exp(-t)) for t in z])
