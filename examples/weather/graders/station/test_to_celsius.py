import pytest
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake
from reference import station as reference


@check(2.5)
@cases("212F", "21.5C", "50f", draw=st.builds("{}{}".format, st.integers(-99, 99), st.sampled_from("CFcf")))
def test_units(answer, text):
    """Celsius and Fahrenheit are both read, in upper or lower case."""
    expect(answer(text), reference.to_celsius(text))


@check(0.5, supporting=True)
def test_unknown_unit(answer):
    """Any other unit raises ValueError."""
    with pytest.raises(ValueError):
        answer("300K")


@mistake("The 32 degrees are taken off too late.", "What should 32F give?", keeps=0.6)
def scaled_first(text):
    celsius = reference.to_celsius(text)
    return float(text[:-1]) * 5 / 9 - 32 if text[-1] in "Ff" else celsius
