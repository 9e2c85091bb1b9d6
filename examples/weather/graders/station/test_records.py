from itertools import islice

from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake
from reference import station as reference


@check(2)
@cases([3, 3, 5], [5, 1, 2], [-4, -2], draw=st.lists(st.integers(-40, 45)))
def test_records(answer, readings):
    """It yields each reading that is above all the earlier ones."""
    expect(list(answer(readings)), list(reference.records(readings)))


@check(1, supporting=True)
def test_lazy(answer):
    """It reads no further than it needs to, so the readings may never end."""
    expect(list(islice(answer.within(steps=1000)(range(10**12)), 3)), [0, 1, 2])


@mistake("Each reading is compared with the last one only.", "Is 2 a record in [5, 1, 2]?", keeps=0.4)
def rises(readings):
    yield from (now for i, now in enumerate(readings) if i == 0 or now > readings[i - 1])
