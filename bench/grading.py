"""`bareme grade` against stock nbgrader, Otter, and the time of the students' own code."""

import json
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from bareme import files
from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.records.gradebook import Gradebook
from bareme.records.standing import standings

from .classes import make_class, stock_course, student
from .measure import Cost, measure

OTTER_TEST = """from otter.test_files import test_case
OK_FORMAT, name, points = False, {function!r}, {points}

@test_case(points={points}, hidden=True)
def test({function}):
    import in_kernel
    assert in_kernel.score({root!r}, {assignment!r}, {function!r}, {function}) == {points}
"""


def _ours(assignment: Assignment, copy: Path, *options: str) -> Cost:
    shutil.copytree(assignment.course.root, copy)
    return measure(copy, "bareme", "grade", assignment.name, *options)


def scaled_stock(folder: Path, assignment: Assignment, size: int, sample: int, hidden_checks: bool) -> Cost:
    """The sample's cost, scaled to the class. Start-up is counted once, not scaled."""
    stock_course(folder, assignment, sample, hidden_checks)
    whole = measure(folder, "nbgrader", "autograde", assignment.name)
    start_up = measure(folder, "nbgrader", "autograde", assignment.name)
    return (whole + start_up.times(-1)).times(size / sample) + start_up


def _otter(folder: Path, assignment: Assignment, size: int, sample: int) -> Cost:
    root, name = assignment.course.root, assignment.name
    for function, points in assignment.functions.items():
        test = OTTER_TEST.format(function=function, points=points, root=str(root), assignment=name)
        files.write(folder / "tests" / f"{function}.py", test)
    measure(folder, "otter", "generate")
    cost = Cost(0, 0, 0)
    for number in range(sample):
        notebook = root / "submitted" / student(number) / name / f"{name}.ipynb"
        cost += measure(folder, "otter", "run", "--autograder", "autograder.zip", notebook)
        earned = sum(
            test.get("score", 0) for test in json.loads((folder / "results.json").read_bytes())["tests"]
        )
        if number == 0 and earned != sum(assignment.functions.values()):
            raise SystemExit(
                "Otter did not give a right submission full marks, so it is not running the checks."
            )
    return cost.times(size / sample)


def compare(folder: Path, name: str, size: int, sample: int, with_otter: bool) -> Iterator[str]:
    assignment = make_class(folder / "class", name, size)
    everyone = _ours(assignment, folder / "all")
    yield f"| {name} | Barème, all cores | {everyone} | |"
    yield f"| | Barème, one worker | {_ours(assignment, folder / 'one', '--jobs=1')} | |"
    graded = Assignment(Course(folder / "all"), name)
    with Gradebook(graded.course) as gradebook:
        floor = sum(
            s.result.students_seconds for s in standings(graded, gradebook, just_graded=True) if s.result
        )
    yield f"| | Students' own code | | {floor:.2f} s | | CPU is {everyone.cpu / floor:.2f}× this |"
    peers: dict[str, Callable[[], Cost]] = {
        "nbgrader, same checks": lambda: scaled_stock(folder / "hidden", assignment, size, sample, True),
        "nbgrader, no hidden check": lambda: scaled_stock(folder / "bare", assignment, size, sample, False),
        "otter run, same checks": lambda: _otter(folder / "otter", assignment, size, sample),
    }
    for title, run in list(peers.items())[: (2 + with_otter) if sample else 0]:
        cost = run()
        yield f"| | {title} | {cost} | {cost.wall / everyone.wall:.1f}× slower |"
