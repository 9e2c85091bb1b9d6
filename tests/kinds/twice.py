# %% reference
def twice(f):
    return lambda x: f(f(x))
# %% grader
@check(1)
@cases((lambda x: x + 1, 3, 5), (abs, -2, 2))
def test_value(answer, f, x, expected):
    "The function is applied twice."
    expect(answer(f)(x), expected)

@check(1)
def test_calls(answer):
    "It is called twice, and its errors go through."
    seen = []
    answer(lambda x: seen.append(x) or 7)(1)
    expect(seen, [1, 7])
    with pytest.raises(ZeroDivisionError):
        answer(lambda x: 1 / x)(0)

@mistake("It is applied once.", "What is f(f(x))?")
def once(f):
    return lambda x: f(x)
# %% right
def twice(f):
    def both(x):
        return f(f(x))
    return both
# %% wrong It is applied once. | function = twice(lambda x: x + 1) ⏎ function(3)  # 4
def twice(f):
    return lambda y: f(y)
