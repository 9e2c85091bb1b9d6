# %% reference
def total(v):
    return sum(v)
# %% grader
@check(1)
@given(v=st.lists(st.integers(-10**6, 10**6), min_size=3, max_size=60))
def test_sum(answer, v):
    "It is the sum."
    expect(answer(v), reference.total(v))

@check(1)
def test_several(answer):
    "Several calls are made before any is compared."
    found = [answer(v) for v in ([1], [2, -3], [4])]
    expect(found[1], -1)
# %% right
def total(v):
    return v[0] + total(v[1:]) if v else 0
# %% wrong total([0, 0, -1]) | total([2, -3]) ⏎ Your result: 5
def total(v):
    return sum(map(abs, v))
