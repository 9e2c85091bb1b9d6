# %% reference
def double(x):
    return 2 * x


# %% grader
@check(2)
@cases(1, 2, 5, -3, 10)
def test_values(answer, x):
    """The result is twice x."""
    expect(answer(x), 2 * x)


# %% idle_argument 0 line=none any
def double(x):
    return x


# %% idle_zero 0 line=none constant
def double(x):
    result = 0 * x
    return result


# %% idle_print 0 line=none prints
def double(x):
    print(x)


# %% triple 0.5 line=2 factor | multiplied by 1.5
def double(x):
    return 3 * x


# %% negated 0.5 line=2 negated
def double(x):
    return -2 * x


# %% no_return 0.5 line=2 no_return
def double(x):
    x * 2
