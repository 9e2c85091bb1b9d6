"""A new course, a new exercise, and the slips that stop a release."""

import json
import subprocess

import pytest

from tests.support import SmallCourse, cell

GRADER, REFERENCE = "graders/stats/test_etendue.py", "reference/stats.py"


def test_a_new_exercise_in_an_empty_course_passes_verify(tmp_path):
    SmallCourse(tmp_path).run("init", "cours", "--empty")
    course = SmallCourse(tmp_path / "cours")
    course.run("new", "tp1")
    course.run("new", "tp1", "--function", "milieu")
    made = subprocess.run(
        ["make", "verify", "release"], cwd=course.root, capture_output=True, text=True, check=True
    )
    assert "2/2 known mistakes get their hint" in made.stdout
    assert "sorted" not in (course.root / "release/tp1/tp1.ipynb").read_text()
    assert ": 36 / 36" in course.run("check", "tp1", "solved/tp1/tp1.ipynb").stdout


def change(course, path, old, new):
    text = (course.root / path).read_text()
    assert old in text
    (course.root / path).write_text(text.replace(old, new))


def change_cell(course, grade_id, source):
    path = course.root / "source/stats/stats.ipynb"
    notebook = json.loads(path.read_text())
    cell(notebook, grade_id)["source"] = source
    path.write_text(json.dumps(notebook))


MARKERS = "\n    ### BEGIN SOLUTION\n    ### END SOLUTION"
SLIPS = {
    "has no check: write graders/stats/test_etendue.py": lambda c: (c.root / GRADER).unlink(),
    "add up to 5, but its cell is worth 6": lambda c: change(c, GRADER, "check(6)", "check(5)"),
    "add up to 20, not 10": lambda c: c.configure("c.Bareme.total = 10"),
    "test_values has no marks": lambda c: change(c, GRADER, "@check(6)", ""),
    "test_values has no docstring": lambda c: change(c, GRADER, '"""L', '# """L'),
    "cannot be imported (SyntaxError": lambda c: change(c, GRADER, "(answer, x):", "(answer, x)"),
    "test_pairs fails on the reference": lambda c: change(c, REFERENCE, "/ len(x)", "/ 3"),
    "rename the file, or the cell test_etendue": lambda c: (c.root / GRADER).rename(
        c.root / GRADER.replace("ue.", "u.")
    ),
    "The stub of moyenne holds lines of the solution": lambda c: change_cell(
        c, "moyenne", "def moyenne(x):\n    secret_of_the_reference = np.sum(x) / len(x)" + MARKERS
    ),
    "take the solution out of the stub": lambda c: change_cell(
        c, "etendue", "def etendue(x):\n    return np.ptp(x)" + MARKERS
    ),
    "fails the visible examples": lambda c: change_cell(c, "test_etendue", "assert etendue([1, 2]) == 9"),
    "test_sum of graders/stats/test_centrer.py is passed by an answer that does no work": lambda c: change(
        c, "graders/stats/test_centrer.py", "@check(1, supporting=True)\n@given", "@check(1)\n@given"
    ),
    "no end solution statement": lambda c: change_cell(c, "etendue", "### BEGIN SOLUTION"),
}


@pytest.mark.parametrize("sentence", SLIPS)
def test_a_slip_stops_the_release(course, sentence):
    before = (course.root / "release/stats/stats.ipynb").read_bytes()
    SLIPS[sentence](course)
    refusal = course.run("release", status=1).stderr
    assert sentence in refusal
    assert "Traceback" not in refusal
    assert (course.root / "release/stats/stats.ipynb").read_bytes() == before


def test_verify_finds_a_weak_grader(course):
    change(course, "graders/stats/test_centrer.py", "@check(1, supporting=True)\n@given", "@check(1)\n@given")
    change(course, "graders/stats/test_moyenne.py", "np.median(x)", "np.mean(x)")
    report = course.run("verify", status=1).stdout
    assert "centrer: idle “zeros of the right shape” earns" in report
    assert "moyenne: mistake “median” keeps all its marks" in report


def test_verify_lists_the_mutants_that_survive(course):
    change(course, REFERENCE, "np.max(x) - np.min(x))", "min(np.max(x) - np.min(x), 1000))")
    report = course.run("verify", "--mutants", "--function=etendue", "--seeds=2").stdout
    survivors = [line for line in report.splitlines() if line.startswith("SURVIVOR")]
    assert len(survivors) == 2
    assert all("999" in line or "1001" in line for line in survivors)
    assert "2/2 stub gets 0" in report
