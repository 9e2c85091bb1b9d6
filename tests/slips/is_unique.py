# %% reference
def is_unique(x, items):
    return items.count(x) == 1


# %% grader
@check(2)
@cases((1, [1, 1]), (2, [1, 2]), (3, [1, 2]), (4, [4, 5, 4]), (5, [4, 5, 6]))
def test_values(answer, x, items):
    """x is there exactly once."""
    expect(answer(x, items), reference.is_unique(x, items))


# %% at_most_once 0.5 line=2 any
def is_unique(x, items):
    return items.count(x) < 2


# %% right_by_luck_at_index_0 0 line=none any
def is_unique(x, items):
    return x in items and x != items[1]
