"""Grades loose files, with no gradebook and no earlier step."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..grading.result import Result
from ..records.work.submission import LARGEST_NOTEBOOKS, read_files
from .executor import Executor, Task
from .job import GRADE, Job
from .planning import make_plans


def _name_of(path: Path) -> str:
    return path.name if path.suffix.lower() in (".py", ".ipynb") else f"{path.name}.ipynb"


def with_modules(path: Path, assignment: Assignment) -> list[tuple[str, Path]]:
    """A notebook comes with the modules that stand beside it."""
    beside = [(module.path, path.parent / module.path) for module in assignment.modules]
    found = [(name, file) for name, file in beside if file.is_file() and path.suffix.lower() != ".py"]
    return [(_name_of(path), path), *found]


def check_files(
    course: Course, name: str, given: Sequence[str], executor: Executor, seed: str | None, confined: bool
) -> Iterator[tuple[str, Result]]:
    """Each file with its result, in the order given."""
    assignment = Assignment(course, course.assignments([name])[0], seed)
    paths = [Path(path) for path in given]
    for path in paths:
        if not path.is_file():
            raise Problem(f"There is no file named {path}.")
    shared = executor.share(make_plans([assignment], executor, confined)[0])
    works = (read_files(with_modules(path, assignment), LARGEST_NOTEBOOKS) for path in paths)
    jobs = (Job(work.files, work.too_large) for work in works)
    results, printed = {}, 0
    for number, graded in executor.run(Task(number, GRADE, shared, job) for number, job in enumerate(jobs)):
        results[number] = graded.result
        while printed in results:
            yield given[printed], results.pop(printed)
            printed += 1
