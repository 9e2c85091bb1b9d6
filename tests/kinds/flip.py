# %% reference
def flip(v):
    v.reverse()
# %% grader
@check(1.5)
def test_flipped(answer):
    "The list itself is reversed."
    v = [1, 2]
    answer.in_place()(v)
    expect(v, [2, 1])

test_arguments = unchanged(0.5)
# %% right
def flip(v):
    v[:] = v[::-1]
    return v
# %% wrong x = [1, 2] ⏎ flip(x) ⏎ x
def flip(v):
    return v[::-1]
