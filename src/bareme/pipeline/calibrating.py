"""Runs the teacher's solved notebooks as a student's. A cell that they fail here can mark no one."""

import re
from dataclasses import replace

from ..errors import Problem
from ..grading.asserts import complaint
from ..grading.confirming import borne_out
from ..grading.losses import LOSSES
from ..grading.obstacles import causes_of
from ..grading.result import Mark
from ..grading.watched import Watched
from ..notebook.cells import Repaired, place_of
from ..notebook.confirmable import watched_cells
from ..notebook.modules import find_modules
from ..notebook.reading import read_cells
from ..notebook.repair import repair
from ..notebook.statements import parse
from ..sandbox.faults import PlatformFault
from ..sandbox.messages import CellRun
from . import worker
from .job import Job
from .planning import Calibration, NotebookPlan
from .running import Marked, Work, mark_all

EMPTY_SOLUTION = re.compile(
    r"BEGIN SOLUTION.*\n\s*((pass|\.\.\.|raise NotImplementedError.*)\s*)?#.*END SOLUTION"
)
CODE = re.compile(r"^[ \t]*(?!#|pass\b|raise NotImplementedError)\S", re.MULTILINE)


def _is_unsolved(cell: Repaired) -> bool:
    is_answer = cell.slot is not None and cell.slot.is_answer
    return is_answer and (
        cell.is_blank or bool(EMPTY_SOLUTION.search(cell.source)) or not CODE.search(cell.source)
    )


def _why(mark: Mark, run: CellRun, ignored_stderr: str) -> str:
    if causes := mark.review or causes_of(run):
        return "; ".join(causes)
    if mark.kind == "checks":
        failed = [f"it fails {check.name}" for check in mark.checks if check.status == "failed"]
        return (
            "; ".join([*(note.teacher for note in mark.notes if note.teacher), *failed[:1]])
            or "it is undefined"
        )
    if run.lost:
        return f"the cell {LOSSES.get(run.lost, LOSSES['died']).teacher}"
    if run.error:
        return f"{run.error.name}: {' '.join(run.error.message.split()):.150}".removesuffix(": ")
    if said := complaint(run, ignored_stderr):
        return f"the cell writes on stderr, which counts as a failure: {' '.join(said.split()):.60}"
    return "the cell ends on that number, which counts as its score"


def _judge(plan: NotebookPlan, marked: Marked, found: Calibration) -> None:
    cells, needs = marked.work.cells, marked.needs
    for mark in marked.marks:
        index = place_of(mark, cells)
        run = marked.runs.get(index, CellRun(lost="skipped"))
        if mark.kind == "asserts" and run.number == mark.max_score:
            found.scoring.append(mark.key)
        if mark.is_full and (watched := plan.calibration.watched.get(mark.notebook, {}).get(mark.cell)):
            found.watched.setdefault(mark.notebook, {})[mark.cell] = borne_out(watched, run.testimony)
        if mark.kind == "manual" or mark.is_full or mark.score is None:
            continue
        behind = needs.behind({index, *needs.answers_above(index)} & needs.parsed.keys(), index)
        meets_a_stub = plan.modules and run.error and run.error.name == "NotImplementedError"
        if mark.kind == "checks" or not (meets_a_stub or any(_is_unsolved(cells[place]) for place in behind)):
            why = _why(mark, run, plan.ignored_stderr)
            found.faults[mark.key] = (
                f"The cell {mark.cell} of {plan.assignment}/{mark.notebook} marks no one, since your own "
                f"solution earns {mark.score:g} of {mark.max_score:g} here ({why})"
            )


def _candidates(plan: NotebookPlan, work: Work) -> dict[str, Watched]:
    marked = [mark.cell for mark in plan.blank_marks(work.template.name) if mark.kind == "asserts"]
    in_modules = {name for each in work.modules for name in parse(each.source).binds}
    in_modules |= {each.module.path.partition("/")[0].removesuffix(".py") for each in work.modules}
    return watched_cells(work.cells, marked, in_modules) if marked else {}


def _run(plan: NotebookPlan, works: list[Work], watched: dict[str, dict[str, Watched]]) -> Calibration:
    plan, found = replace(plan, calibration=Calibration(watched=watched)), Calibration()
    try:
        for marked in worker.persist(plan, lambda: list(mark_all(plan, Job({}), works))):
            _judge(plan, marked, found)
    except PlatformFault as fault:
        raise Problem(f"Nothing was graded, since {fault}. Mend that, and try again.") from None
    return found


def calibrate(plan: NotebookPlan, solved: dict[str, bytes]) -> Calibration:
    """A task. Where the teacher wrote no solution there is nothing to go by, and the cell marks as it is."""
    modules = find_modules(plan.modules, solved, plan.data)
    works = [
        Work(template, name, repair(template, read_cells(name, solved[name]))[0], modules)
        for template in plan.templates
        if (name := f"{template.name}.ipynb")
    ]
    watched = {work.template.name: _candidates(plan, work) for work in works}
    found = _run(plan, works, watched)
    if any(f"{notebook}/{cell}" in found.faults for notebook, cells in watched.items() for cell in cells):
        # Being watched may be what made it fail, as when it sends its functions to another interpreter.
        unwatched = _run(plan, works, {})
        upset = {key.partition("/")[0] for key in found.faults.keys() - unwatched.faults.keys()}
        return replace(unwatched, watched={n: cells for n, cells in found.watched.items() if n not in upset})
    return found
