"""`bareme similar`, and what a page is given."""

import json
import random

import pytest

from bareme.copies.finding import Copies
from bareme.copies.likeness import Likeness
from bareme.copies.works import REFERENCE, Given, Text
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.errors import Problem
from bareme.intake.layouts import Sender
from bareme.intake.moodle import MoodleClass, Participant
from bench.disguises import disguised
from tests.support import REPOSITORY, RIGHT

ODD = """def etendue(x):
    low = x[0]
    high = x[-1]
    for value in sorted(x):
        if value < low:
            low = value
        elif not value <= high:
            high = value
    return abs(low - high)"""
PROSE = "Un seul milliardaire dans le village suffit à rendre tous ses habitants riches en moyenne."


def copies_of(course):
    return Copies(Assignment(Course(course.root), "stats"))


def pairs_of(course):
    return [pair.students for pair in copies_of(course).pairs()]


@pytest.fixture
def honest(course):
    for number in range(9):
        course.submit(f"s{number}")
    for name in ("blank", "idle"):
        course.submit(name, course.notebook(**dict.fromkeys(RIGHT)))
    return course


def test_stubs_and_common_answers_count_for_nothing(honest):
    for name in ("ada", "bob"):
        honest.submit(name, honest.notebook(moyenne="def moyenne(x):\n    return float(np.mean(x))"))
    assert pairs_of(honest) == []


def test_the_command_finds_a_disguised_script_before_any_grading(honest):
    honest.submit("ada", honest.notebook(etendue=ODD))
    honest.submit("bob", disguised(ODD, RIGHT, random.Random(0)).encode(), "mine.py")
    honest.submit("cut", b'{"cells": [')
    done = honest.run("similar", "stats", "--json")
    (pair,) = map(json.loads, done.stdout.splitlines())
    assert pair["students"] == ["ada", "bob"]
    assert pair["evidence"] == [
        "etendue: the same code, names and layout aside; shared with no other student."
    ]
    assert "not proof" in done.stderr
    assert "cut: stats.ipynb is cut off" in done.stderr


def test_two_works_are_shown_with_their_matching_lines(honest):
    honest.submit("ada", honest.notebook(etendue=ODD, question=PROSE))
    reworded = f"Voici mon avis.\n\n{PROSE.upper().replace(' SUFFIT', chr(10) + 'SUFFIT')}"
    honest.submit("bob", honest.notebook(etendue=f"{ODD}\n    print('fini')", question=reworded))
    copies = copies_of(honest)
    _, bob = copies.compare("ada", "bob").works
    passages = {shown.title: [line.passage for line in shown.lines] for shown in bob}
    assert passages["moyenne"] == [0, 0]
    assert passages["etendue"] == [0, *[1] * 8, 0]
    assert passages["question"] == [0, 0, 2, 2]
    with pytest.raises(Problem, match="no work by 'zoe'"):
        copies.compare("ada", "zoe")


def test_a_rare_shared_mistake_counts_once_graded_and_while_the_work_stands(honest):
    honest.submit("ada", honest.notebook(etendue="def etendue(x):\n    return max(x) - min(x) + 7"))
    honest.submit("bob", honest.notebook(etendue="def etendue(x):\n    return 7 + np.ptp(x)"))
    honest.submit("eve", honest.notebook(etendue="def etendue(x):\n    return 8 + sorted(x)[-1]"))
    assert pairs_of(honest) == []
    honest.run("grade")
    (pair,) = copies_of(honest).pairs()
    assert pair.students == ("ada", "bob")
    assert pair.evidence[0].startswith("etendue: both fail the same")
    honest.submit("bob")
    assert pairs_of(honest) == []


def test_the_reference_is_pointed_out_even_if_many_took_it(honest):
    with open(honest.root / "reference/stats.py", "a") as reference:
        reference.write(f"\n\n{ODD}\n")
    for number in range(8):
        honest.submit(f"s{number}", honest.notebook(etendue=disguised(ODD, RIGHT, random.Random(number))))
    assert sorted(pairs_of(honest)) == [(f"s{number}", REFERENCE) for number in range(8)]


def test_a_team_does_not_copy_from_itself(honest):
    for name in ("ada", "bob"):
        honest.submit(name, honest.notebook(etendue=ODD))
    team = Sender("Groupe 1", 7)
    record = MoodleClass([], [Participant(team, "ada")], {"ada": team, "bob": team})
    record.save(Course(honest.root), "stats")
    assert pairs_of(honest) == []


def work_of(*sources):
    return Given([]).work("zoe", [Text("", source, True) for source in sources])


@pytest.mark.parametrize("path", sorted(REPOSITORY.glob("reference/*.py")), ids=lambda path: path.stem)
def test_no_disguise_changes_what_is_compared(path):
    source = path.read_text()
    copy = disguised(source, (), random.Random(path.stem))
    original, found = ({p.traits for p in work_of(s).parts if p.kind == "code"} for s in (source, copy))
    assert original == found != set()


def test_code_that_cannot_run_is_still_compared():
    broken, other = ODD.replace("sorted(x):", "sorted(x)"), "y = " + "+".join("1" * 900)
    works = [work_of(ODD), work_of(broken), *(work_of(other, "%%bash\nls", "\\") for _ in range(8))]
    ((_, *pair),) = Likeness(works, work_of()).ranked()
    assert pair == works[:2]
