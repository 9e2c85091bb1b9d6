"""What `expect` lets through, what it says, and what travels from the sandbox unchanged."""

import datetime
import math
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import pandas as frames

from bareme import language
from bareme.checks import close, expect
from bareme.checks.answer import Answer
from bareme.checks.failure import Failure
from bareme.checks.literals import exactly

DAYS = pd.date_range("2027-03-27", periods=3, tz="Europe/Paris")
TABLE = pd.DataFrame(
    {
        "n": pd.array([1, None, 3], dtype="Int64"),
        "size": pd.Categorical(["s", "l", None], categories=["s", "m", "l"], ordered=True),
        "day": DAYS,
        "name": ["a", None, "c"],
        "t": [0.5, np.nan, 2.0],
        "wait": pd.to_timedelta([1, 2, None], unit="h"),
    },
    index=pd.Index(["x", "y", "y"], name="key"),
)
MEANS = pd.Series({"Pau": 1.0, "Nice": 2.0})


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    monkeypatch.setattr(language, "_current", "en")


def returned(value):
    return Answer.of("f", lambda: value)()


@pytest.mark.parametrize(
    ("found", "expected", "leeway"),
    [
        (0.1 * 3 * 10, 3, {}),
        (1.0000001, 1.0, {}),
        (0.001, 0, {"atol": 0.01}),
        ([1, 0.5000001], np.array([1, 0.5]), {}),
        ([math.factorial(30)], (math.factorial(30),), {}),
        ({"a": 1, "": 2}, {"a": 1}, {"extra_keys": True}),
        (MEANS[::-1], MEANS, {}),
        (MEANS, {"Nice": 2, "Pau": 1}, {}),
        (TABLE.iloc[[1, 2, 0], ::-1], TABLE, {}),
        ([(1, np.float64(2))], [(1, 2.0)], {"same_type": True}),
        (1j, 1j + 1e-8, {}),
        ([np.inf, 1], [np.inf, 1], {}),
    ],
)
def test_what_is_right_passes(found, expected, leeway):
    assert close(returned(found), expected, **leeway)


@pytest.mark.parametrize(
    ("found", "expected", "leeway", "said"),
    [
        (3628801, 3628800, {}, "we expect 3628800; your code gives 3628801"),
        (1e6 + 1e-4, 10**6, {}, "we expect 1000000"),
        (float(3**40), 3**40, {}, f"we expect {3**40}"),
        (np.array([2**62 + 1]), np.array([2**62]), {}, "at index 0"),
        ([10**7 + 1, 0.5], [10**7, 0.5], {}, "at index 0"),
        ([10**400 + 1], [10**400], {}, "at index 0"),
        (np.nan, 1, {}, "gives nan"),
        ([1.0], [np.inf], {}, "we expect inf"),
        ({"a": 1, "": 2}, {"a": 1}, {}, "we expect the keys ['a']; your code gives the keys ['a', '']"),
        (True, False, {}, "we expect False; your code gives True"),
        ((1, 2, 3), [1, 2], {}, "we expect a list of 2 items; your code gives a tuple of 3 items"),
        ({}, set(), {}, "we expect a set; your code gives a dictionary"),
        (set(), {2, 1}, {}, "we expect {1, 2}; your code gives set()"),
        (range(2), [0, 1], {"same_type": True}, "we expect the type list; your code gives the type range"),
        (1, True, {"same_type": True}, "the type bool"),
        ("a\nb\n", "a\nc\n", {}, "on line 2"),
        (MEANS.set_axis(["Nice", "Pau"]), MEANS, {}, "at label 'Pau'"),
        (MEANS[::-1], MEANS, {"ordered": True}, "in that order"),
        (TABLE.drop(columns="t"), TABLE, {}, "the columns"),
        (TABLE.fillna({"t": 0}), TABLE, {}, "in column 't', at label 'y', we expect a missing value"),
        (TABLE.assign(day=DAYS.astype(str)), TABLE, {}, "in column 'day'"),
    ],
)
def test_what_is_wrong_is_named_as_in_a_notebook(found, expected, leeway, said):
    with pytest.raises(Failure) as failure:
        expect(returned(found), expected, **leeway)
    assert said in failure.value.reason


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.iloc[:0],
        TABLE.set_index(["size", "day"]),
        TABLE.groupby(pd.cut(TABLE.t, [0, 1, 2]), observed=False).agg({"t": ["min", "max"]}),
        TABLE.groupby(TABLE.day.dt.tz_localize(None).dt.to_period("M"))[["t"]].sum(),
        TABLE.assign(day=DAYS.date, pair=[(1, 2)] * 3),
    ],
)
def test_a_table_travels_whole(table):
    pd.testing.assert_frame_equal(returned(table), table, check_index_type=False)
    assert close(returned(table), table, ordered=True)


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(
    table=frames.data_frames(
        [
            frames.column("a", dtype=int),
            frames.column("b", st.floats(width=32)),
            frames.column("c", dtype=bool),
        ]
    )
)
def test_a_table_is_pasted_as_it_is(table):
    for each in (table, TABLE, TABLE["size"]):
        if text := exactly(each):
            assert close(eval(text, {"pd": pd}), each, ordered=True, rtol=0, atol=0)


def test_a_tuple_is_a_tuple_and_still_passes_for_a_list():
    pair = returned(namedtuple("Pair", "low high")(1, datetime.date(2027, 1, 4)))
    assert isinstance(pair, tuple) and isinstance(pair, list)
    assert pair == (1, pair.high) and pair == [pair.low, datetime.date(2027, 1, 4)]
    assert Answer.of("f", lambda value: type(value).__name__)(pair) == "tuple"
