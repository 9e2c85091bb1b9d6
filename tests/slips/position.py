# %% reference
def position(x, items):
    return sum(item < x for item in items)


# %% grader
@check(2)
@cases(
    (1, []),
    draw=st.tuples(st.integers(0, 9), st.lists(st.integers(0, 9), max_size=6, unique=True).map(sorted)),
    count=100,
)
def test_values(answer, x, items):
    """It is the first place at which x keeps the list in order."""
    expect(answer(x, items), reference.position(x, items))


# %% strict 0.5 line=3 only_present | only when x is in items | too large by 1
def position(x, items):
    for i, item in enumerate(items):
        if x < item:
            return i
    return len(items)


# %% no_last_return 0.5 line=4 only_above | returns None
def position(x, items):
    for i, item in enumerate(items):
        if x <= item:
            return i


# %% empty 0.5 line=2 only_empty | An index is out of range
def position(x, items):
    if x > items[-1]:
        return len(items)
    return min(i for i in range(len(items)) if x <= items[i])


# %% two_slips 0.25 line=3 any | Line 6
def position(x, items):
    for i, item in enumerate(items):
        if x < item:
            return i
        else:
            return len(items)


# %% endless 0.5 line=4 endless
def position(x, items):
    i = 0
    while i < len(items) and items[i] < x:
        i + 1
    return i


# %% out_of_memory 0.5 line=5 none | The memory allowed
def position(x, items):
    smaller = []
    for item in items:
        if item < x:
            items.extend([item] * 100)
    return len(smaller) // 100


# %% hopeless 0 line=none unread | never uses its parameter x
def position(x, items):
    return sum(items) % 5 + len(set(items)) // 2
