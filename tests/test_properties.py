"""Seeded properties of repair and of the sandbox's codec."""

import contextlib
import copy
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from bareme.checks import close
from bareme.checks.answer import Answer
from bareme.checks.literals import show
from bareme.checks.scripts import paste_line
from bareme.checks.transport import read
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.notebook.reading import Unreadable, read_cells
from bareme.notebook.repair import repair
from bareme.sandbox.calls import pack
from bareme.sandbox.codec import Garbled, decode, plain
from bareme.sandbox.messages import Call, Callback, CellRun, Done, Outcome, freeze
from tests.support import MEDIAN, RIGHT, code

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
numbers = st.integers() | st.floats(allow_nan=False) | st.booleans()
tables = arrays.arrays(st.sampled_from([float, int, bool]), arrays.array_shapes(max_side=3)).map(
    np.nan_to_num
)
values = st.recursive(
    numbers | st.text(max_size=5) | st.none() | tables,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)
EDITS = ["move", "duplicate", "strip", "retype", "delete", "note", "scratch", "crlf", "tamper"]
edit_lists = st.lists(st.tuples(st.sampled_from(EDITS), st.integers(0, 99), st.integers(0, 99)), max_size=8)


def edited(notebook, edits):
    """The notebook after edits that leave the student's code alone."""
    cells = [
        {**cell, "ours": cell["metadata"]["nbgrader"]["locked"]} for cell in copy.deepcopy(notebook["cells"])
    ]
    for kind, first, second in edits:
        cell, place = cells[first % len(cells)], second % len(cells)
        if kind in ("move", "delete") and (kind == "move" or cell["ours"]):
            cells.remove(cell)
        if kind in ("move", "duplicate"):
            cells.insert(place, dict(cell))
        elif kind == "strip":
            cell["metadata"] = {}
        elif kind == "retype":
            cell["cell_type"] = ["markdown", "raw"][second % 2]
        elif kind in ("note", "scratch"):
            cells.insert(
                place, {**code("print(1)"), "ours": True, "cell_type": "code" if kind == "scratch" else "raw"}
            )
        elif kind == "crlf":
            cell["source"] = "".join(cell["source"]).replace("\r\n", "\n").replace("\n", "\r\n")
        elif kind == "tamper" and cell["ours"]:
            cell["source"] = "# rien"
    return json.dumps({**notebook, "cells": cells}).encode()


@pytest.fixture(scope="module")
def template(released_course):
    return Assignment(Course(released_course.root), "stats").templates[0]


@seeded
@given(edits=edit_lists)
def test_repair_finds_every_answer_and_restores_every_locked_cell(released_course, template, edits):
    cells, _ = repair(template, read_cells("a.ipynb", edited(released_course.notebook(), edits)))
    placed = [cell for cell in cells if cell.slot]
    assert [cell.slot for cell in placed] == template.slots
    assert [cell.source for cell in placed] == [RIGHT.get(s.grade_id, s.source) for s in template.slots]
    assert [cell.type for cell in placed] == [slot.type for slot in template.slots]


def test_random_edits_never_change_the_grade(course):
    notebook, paths = course.notebook(moyenne=MEDIAN), []

    @settings(seeded, max_examples=40)
    @given(edits=edit_lists)
    def write(edits):
        paths.append(course.root / f"{len(paths)}.ipynb")
        paths[-1].write_bytes(edited(notebook, edits))

    write()
    records = map(json.loads, course.run("check", "stats", "--json", *paths).stdout.splitlines())
    assert [record["score"] for record in records] == [16] * len(paths)


@seeded
@given(
    content=st.binary(max_size=40) | values.map(lambda v: json.dumps({"cells": [v]}, default=str).encode())
)
def test_any_file_is_cells_or_unreadable(template, content):
    with contextlib.suppress(Unreadable):
        cells, _ = repair(template, read_cells("a.ipynb", content))
        assert len(cells) >= len(template.slots)


@seeded
@given(value=values)
def test_plain_data_comes_back_equal(value):
    assert close(read(pack(Outcome(plain(value)), 10**6)).value, value, rtol=0, atol=0)


@seeded
@given(value=values, noise=st.binary(max_size=12), place=st.integers(0, 999), cut=st.integers(0, 4))
def test_the_decoder_survives_any_bytes(value, noise, place, cut):
    body = pack(Outcome(plain(value)), 10**6)
    place %= len(body)
    for data in (noise, body[:place] + noise + body[place + cut :]):
        assert len(show(read(data).value)) < 500
        for kind in (Callback, CellRun, Done):
            with contextlib.suppress(Garbled):
                assert isinstance(decode(data, kind), kind)


@pytest.mark.parametrize("value", [b"\x91" * 100_000, b"\xdd\xff\xff\xff\xff", b"\xc6\xff\xff\xff\xff"])
def test_depths_and_lengths_that_are_only_claimed_are_refused(value):
    assert read(b"\x81\xa5value" + value).refused


@seeded
@given(value=values)
def test_a_line_to_paste_makes_the_same_call(value):
    if line := paste_line("f", Call(freeze((value,), {"k": 1}))):
        assert close(eval(line, {"np": np, "f": lambda x, k: [x, k]}), [value, 1], rtol=0, atol=0)


def test_an_array_passed_twice_is_one_array_in_the_call_and_in_its_line():
    def same(a, k, b):
        return a is b

    answer, x = Answer.of("same", same), np.ones(2)
    assert (answer(x, 1, x), answer(x, 1, x.copy())) == (True, False)
    lines = [paste_line("same", call) for call, _ in answer.history.case.calls]
    assert [eval(line, {"np": np, "same": same}) for line in lines] == [True, False]
