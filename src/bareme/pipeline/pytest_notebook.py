"""`pytest graders/… --notebook FILE` runs the checks against a notebook, in the sandbox."""

from collections.abc import Iterator
from contextlib import contextmanager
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
    from ..grading.losses import LOSSES
    from ..notebook.choosing import choose
    from ..notebook.needs import Needs
    from ..notebook.reading import Unreadable
    from ..notebook.repair import repair
    from ..sandbox.faults import Lost
    from ..sandbox.host import Setup
    from ..sandbox.messages import Call
    from ..sandbox.session import Functions, Session
    from . import worker
    from .planning import bare_plan
    from .programs import answers_alone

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
        setup = Setup(worker.zygote_for(plan), name, plan.limits, plan.data, plan.links)
        needs = Needs(repair(templates[0], written)[0], plan.functions)

        def transport(call: Call, using: Functions) -> bytes:
            try:
                return session.call(function, [call], using)[0]
            except Lost as lost:
                pytest.fail(f"The answer {LOSSES[lost.reason].teacher}.", pytrace=False)

        with Session(setup, answers_alone(needs, plan.forbidden)) as session:
            yield transport

    config.stash[STUDENT] = student
