# %% reference
def has_twins(v):
    return len(set(v)) < len(v)
# %% grader
@check(1)
@cases(([1, 1], True), ([1, 2], False))
def test_value(answer, v, expected):
    "It finds a repeat."
    expect(answer(v), expected)

@check(1)
def test_cost(answer):
    "It takes about n steps."
    expect(answer.within(steps=20 * 1000)(list(range(1000))), False)
# %% right
def has_twins(v):
    seen = set()
    for item in v:
        if item in seen:
            return True
        seen.add(item)
    return False
# %% wrong too slow
def has_twins(v):
    return any(item in v[:i] for i, item in enumerate(v))
# %% wrong we expect False; your code gives True
def has_twins(v):
    return True
