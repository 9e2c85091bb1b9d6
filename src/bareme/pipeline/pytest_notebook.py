"""`pytest graders/… --notebook FILE` runs the checks against a notebook, in the sandbox."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from ..checks.plugin import STUDENT
from ..checks.transport import Transport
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
    from ..notebook.modules import find_modules
    from ..notebook.needs import Needs
    from ..notebook.reading import Unreadable
    from ..notebook.repair import repair
    from ..notebook.shadowing import with_teachers_functions
    from ..sandbox.faults import Lost
    from ..sandbox.host import Setup
    from ..sandbox.messages import Call, still_to_make
    from ..sandbox.session import Functions, Session
    from . import worker
    from .checking import with_modules
    from .planning import bare_plan
    from .programs import answers_alone

    @contextmanager
    def student(root: Path, name: str, function: str) -> Iterator[Transport]:
        try:
            plan = bare_plan(assignment := Assignment(Course(root), name), confined=True)
            handed = {name: file.read_bytes() for name, file in with_modules(path, assignment)}
            modules = find_modules(plan.modules, handed, plan.data)
            template, slot = next(
                pair for pair in assignment.marked if pair[1].grade_id == f"test_{function}"
            )
            if home := next((each for each in modules if function in each.module.graded), None):
                needs = Needs(home.as_cells([slot]), home.module.graded)
            else:
                ((_, written),) = choose(name, [template], handed)[0].values()
                graded = plan.notebook_functions
                needs = Needs(with_teachers_functions(repair(template, written)[0], graded), graded)
        except (Problem, Unreadable) as problem:
            pytest.fail(problem.args[-1], pytrace=False)
        beside = plan.data | {each.module.path: each.content for each in modules}
        setup = Setup(worker.zygote_for(plan), name, plan.limits, beside, plan.links)

        def transport(chain: list[Call], using: Functions) -> bytes:
            try:
                return session.call(function, still_to_make(chain, session.last_call), using)[-1]
            except Lost as lost:
                pytest.fail(f"The answer {LOSSES[lost.reason].teacher}.", pytrace=False)

        with Session(setup, answers_alone(needs, plan.forbidden)) as session:
            yield transport

    config.stash[STUDENT] = student
