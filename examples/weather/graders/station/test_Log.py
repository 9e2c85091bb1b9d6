import pytest
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake
from reference import station as reference


@check(3)
@cases([-5, -2, -9], draw=st.lists(st.integers(-40, 45), min_size=1))
def test_readings(answer, readings):
    """A log counts its readings, and knows the warmest."""
    log = answer()
    for reading in readings:
        log.add(reading)
    expect([len(log), log.warmest()], [len(readings), max(readings)])


@check(1)
def test_new_log(answer):
    """A new log has no warmest reading, whatever other logs hold."""
    answer().add(12)
    with pytest.raises(reference.NoReadingsError):
        answer().warmest()


@mistake("All the logs share one list.", "Is the list made in __init__, or once for the class?", keeps=0.5)
class SharedList(reference.Log):
    _readings = []  # noqa: RUF012

    def __init__(self):
        pass
