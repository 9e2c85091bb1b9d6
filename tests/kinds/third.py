# %% reference
from fractions import Fraction

def third(n):
    if n < 0:
        raise ValueError("negative")
    print(f"{n / 3:.1f}")
    return Fraction(n, 3)
# %% grader
from fractions import Fraction

@check(1)
@cases(1, 2)
def test_exact(answer, n, capsys):
    "It is a fraction, and is printed with one decimal."
    assert answer(n) == Fraction(n, 3)
    assert capsys.readouterr().out == f"{n / 3:.1f}\n"

@check(1, supporting=True)
def test_negative(answer):
    "A negative number is refused."
    with pytest.raises(ValueError):
        answer(-1)
# %% right
from fractions import Fraction
def third(n):
    if n < 0: raise ValueError
    print(round(n / 3, 1))
    return Fraction(n) / 3
# %% wrong Your result: 0.333333333 ⏎ A right result: 1/3 | A right result: raise ValueError
def third(n):
    print(round(n / 3, 1))
    return n / 3
# %% wrong The result is right, but not the text | Your result: '0.33\n' ⏎ A right result: '0.3\n'
from fractions import Fraction
def third(n):
    if n < 0: raise ValueError
    print(f"{n / 3:.2f}")
    return Fraction(n, 3)
