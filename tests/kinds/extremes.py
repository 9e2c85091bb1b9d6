# %% reference
def extremes(v):
    return min(v), max(v)
# %% grader
@check(2)
def test_pair(answer):
    "It is a tuple."
    expect(answer([3, 1]), (1, 3), same_type=True)
# %% right
def extremes(v):
    def sorted(v):
        return min(v), max(v)
    return sorted(v)
# %% wrong we expect the type tuple; your code gives the type list
def extremes(v):
    return [min(v), max(v)]
# %% wrong sorted
def extremes(v):
    return tuple(next(map(sorted, [v])))
# %% wrong list.sort
def extremes(v):
    w = v[:]
    order = w.sort
    order()
    return tuple(w)
# %% wrong math.factorial
from math import factorial
def extremes(v):
    return factorial(1), 3
# %% wrong frozenset
def extremes(v):
    return min(frozenset(v)), max(v)
# %% right
import statistics
def extremes(v):
    assert not isinstance(v, frozenset)
    return statistics.median_low(v), statistics.median_high(v)
