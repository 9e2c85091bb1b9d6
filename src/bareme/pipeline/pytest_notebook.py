"""`pytest graders/… --notebook FILE` runs the checks against a notebook, in the sandbox."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from ..checks.answer import Transport
from ..checks.plugin import STUDENT
from ..errors import Problem


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--notebook", type=Path, help="run Barème's graders against this .ipynb or .py file")


def pytest_configure(config: pytest.Config) -> None:
    if (path := config.getoption("notebook")) is None:
        return
    if not path.is_file():
        raise pytest.UsageError(f"There is no file named {path}.")

    from ..course.assignment import Assignment
    from ..course.folders import Course
    from ..notebook.choosing import choose
    from ..notebook.reading import Unreadable
    from ..notebook.repair import repair
    from ..sandbox.host import Zygote
    from ..sandbox.session import Session
    from .planning import bare_plan
    from .task import program_of

    @contextmanager
    def student(root: Path, name: str, function: str) -> Iterator[Transport]:
        try:
            assignment = Assignment(Course(root), name)
            templates = [
                template for template, slot in assignment.marked if slot.grade_id == f"test_{function}"
            ]
            ((_, written),) = choose(name, templates, {path.name: path.read_bytes()})[0].values()
        except (Problem, Unreadable) as problem:
            pytest.fail(problem.args[-1], pytrace=False)
        plan = bare_plan(assignment, confined=True)
        program = program_of(plan, repair(templates[0], written)[0], plan.data)
        with (
            closing(Zygote(True, (root, Path.home()), plan.preload)) as zygote,
            Session(zygote, program, plan.limits, "definitions") as session,
        ):
            yield lambda call, using: session.call(function, [call], using)[0]

    config.stash[STUDENT] = student
