import pandas as pd

from bareme.checks import check, expect, mistake, unchanged
from reference import station as reference

TABLE = pd.DataFrame({"city": ["York", "Bath", "York", "York"], "celsius": [4.0, 9.0, 5.0, 12.0]})


@check(2.5)
def test_means(answer):
    """Each city has the mean of its readings."""
    expect(answer(TABLE), reference.city_means(TABLE))


@check(1)
def test_gaps(answer):
    """A missing reading is left out of the mean."""
    table = TABLE.assign(celsius=[4.0, 9.0, None, 12.0])
    expect(answer(table), reference.city_means(table))


test_arguments = unchanged(0.5)


@mistake("A missing reading counts as 0 °C.", "What does mean do with NaN by itself?", keeps=0.7)
def gaps_as_zero(table):
    return reference.city_means(table.fillna(0))
