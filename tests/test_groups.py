"""Wrong answers are grouped by what they do, and a group becomes a named mistake."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bareme.course import drafts
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.drafting import draft_mistake
from bareme.errors import Problem
from bareme.explain.behaviour_digest import fingerprint_of
from bareme.pipeline.batch import grade_course
from bareme.pipeline.executor import Executor
from bareme.proof import summary
from bareme.reports.class_report import write_report
from bareme.reports.groups import wrong_answer_groups
from bareme.scaffold.borrowing import as_mistake
from tests.support import MEDIAN, said

ONE_TOO_MANY = '''from math import *
def samples(x: Sequence):
    """Par Lovelace."""
    return fsum(x)  # un commentaire
def moyenne(x):
    print("Lovelace")
    return samples(x) / (len(x) + 1)'''
PADDING = "\n    # " + "long " * 40
ANSWERS = {
    "lovelace": {"moyenne": ONE_TOO_MANY},
    "bob": {"moyenne": f"def moyenne(x):{PADDING}\n    return sum(v / (1 + len(x)) for v in x)"},
    "cleo": {"moyenne": MEDIAN, "etendue": "def etendue(x):\n    return max(x) + min(x)"},
    "dan": {"moyenne": None, "etendue": "def etendue(x)\n    return max(x) - min(x)"},
}


@pytest.fixture(scope="module")
def executor():
    with Executor(1) as shared:
        yield shared


@pytest.fixture(scope="module")
def graded(released_course, tmp_path_factory, executor):
    course = released_course.copy(tmp_path_factory.mktemp("groups") / "course")
    for student, answers in ANSWERS.items():
        course.submit(student, course.notebook(**answers))
    grade_course(Course(course.root), ["stats"], executor)
    return course


def groups_of(course):
    found = wrong_answer_groups(course.standings().values())
    return {(group.sample.name, *(student.id for student in group.students)): group for group in found}


def test_the_same_results_make_one_group_and_right_answers_and_stubs_none(graded):
    first, *others = groups_of(graded)
    assert first == ("moyenne", "bob", "lovelace")
    assert sorted(others) == [("etendue", "cleo"), ("etendue", "dan"), ("moyenne", "cleo")]


@settings(derandomize=True, max_examples=30, database=None)
@given(st.lists(st.integers(-8000, 8000), min_size=1, max_size=20))
def test_rounding_and_containers_make_no_difference_but_a_value_does(eighths):
    exact = np.array(eighths) / 8
    assert fingerprint_of(exact) == fingerprint_of(list((exact + 0.1) * 3 / 3 - 0.1))
    assert fingerprint_of(exact) != fingerprint_of([*exact[:-1], exact[-1] + 0.01])


def test_the_report_shows_the_unnamed_groups_and_only_the_teacher_sees_the_edit(graded):
    groups, report = groups_of(graded), write_report(Course(graded.root), "stats").read_text()
    commands = re.findall(r"bareme mistake stats (\w+)", report)
    assert commands == [groups["moyenne", "bob", "lovelace"].id, groups["etendue", "cleo"].id]
    assert report.count('class="item group"') == 3
    assert "+     return max(x) - min(x)" in report
    page = (graded.root / "feedback/cleo/stats/stats.html").read_text()
    assert re.sub("<[^>]*>", "", re.findall("<mark>.*", page)[-1]) == "    return max(x) + min(x)"
    assert "max(x) - min(x)" not in re.sub("<[^>]*>", "", page)


def test_a_group_is_named_only_once_the_teacher_has_read_and_worded_it(graded, tmp_path, executor):
    course = graded.copy(tmp_path / "course")
    grader, group = (
        course.root / "graders/stats/test_moyenne.py",
        groups_of(course)["moyenne", "bob", "lovelace"],
    )
    before, key = grader.read_text(), Assignment(Course(course.root), "stats").key
    assert "outside the sandbox" in "".join(draft_mistake(Course(course.root), "stats", group.id, executor))
    draft = grader.read_text().removeprefix(before)
    assert all(line.startswith("#") for line in draft.strip().splitlines())
    assert "from math import fsum" in draft
    assert not re.search("(?i)lovelace|commentaire|Sequence|def samples\\(", draft)
    assignment = Assignment(Course(course.root), "stats")
    assert assignment.key == key
    assert "is a draft" in next(drafts.left_to_do(assignment, "moyenne"))
    with pytest.raises(Problem, match="already has"):
        draft_mistake(Course(course.root), "stats", group.id, executor)

    live = before + re.sub(r"(?m)^# ?", "", draft)
    grader.write_text(live.replace("TODO: say what is wrong.", "Une valeur de trop."))
    grade_course(Course(course.root), ["stats"], executor, student="bob")
    assert not re.search("TODO|Une valeur de trop", said(course.standings()["bob"], "moyenne"))
    assert "told to no student" in next(
        drafts.left_to_do(Assignment(Course(course.root), "stats"), "moyenne")
    )

    grader.write_text(re.sub(r"keeps=[\d.]+", "keeps=0.4", grader.read_text()).replace("TODO: ask", "Ask"))
    lines = []
    assert summary.verify(Course(course.root), "stats", summary.Scope(("moyenne",)), executor, lines.append)
    assert "2/2 known mistakes" in lines[-1]
    grade_course(Course(course.root), ["stats"], executor)
    named = groups_of(course)["moyenne", "bob", "lovelace"]
    assert {(mark.diagnosis.name, mark.score) for _, mark in named.answers} == {("Une valeur de trop.", 2.4)}


def test_a_group_that_cannot_be_named_is_refused_with_the_cause(graded, executor):
    groups = groups_of(graded)
    for group_id, cause in {
        "123456": "has no group",
        groups["moyenne", "cleo"].id: "already has a name",
        groups["etendue", "dan"].id: "does not run to a result",
    }.items():
        with pytest.raises(Problem, match=cause):
            draft_mistake(Course(graded.root), "stats", group_id, executor)


@pytest.mark.parametrize(
    "code",
    [
        "centrer = lambda x: [v + moyenne(x) for v in x]",
        "from operator import add as check\ndef centrer(x):\n    return [check(v, moyenne(x)) for v in x]",
        "def centrer(x, m=None):\n    m = m or moyenne(x)\n    return x and [x[0] + m, *centrer(x[1:], m)]",
    ],
)
def test_borrowed_code_stands_alone_and_replaces_no_name_of_the_grader(graded, code):
    statements = as_mistake(code, "centrer", Assignment(Course(graded.root), "stats"), "mistake_1", [])
    statements.remove("from reference.stats import moyenne")
    exec("\n".join(statements), names := {"moyenne": np.mean})
    assert names["mistake_1"]([1, 3]) == [3, 5]
    assert not names.keys() & {"check", "centrer"}
