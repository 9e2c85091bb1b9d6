"""Runs the notebooks of one submission in turn, in one folder, and marks their cells."""

import itertools
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import msgspec

from .. import files
from ..grading.asserts import mark_asserts
from ..grading.confirming import disagreements
from ..grading.result import Mark, Note
from ..language import _
from ..notebook.cells import Repaired, place_of, squeezed
from ..notebook.modules import HandedModule
from ..notebook.needs import Needs
from ..notebook.template import Template
from ..notebook.writing import as_released, write_notebook
from ..sandbox.host import Setup
from ..sandbox.messages import CellRun
from ..sandbox.session import Session
from . import worker
from .answers.functions import check_functions
from .answers.holding import Holder
from .job import Job
from .planning import NotebookPlan
from .programs import PLOTTING, whole_notebook

LARGEST_SIBLING = 2**21


@dataclass(frozen=True)
class Work:
    """One notebook, repaired. `name` is that of the file that was handed in."""

    template: Template
    name: str
    cells: list[Repaired]
    modules: list[HandedModule]


@dataclass(frozen=True)
class Marked:
    work: Work
    needs: Needs
    marks: list[Mark]
    runs: dict[int, CellRun]
    students_seconds: float

    def notebook(self) -> bytes:
        """As Formgrader and the feedback show it, with each of the student's modules among its cells."""
        shown = [(cell, self.runs.get(index)) for index, cell in enumerate(self.work.cells)]
        places = [(each.place_among(self.work.cells), each) for each in self.work.modules if each.name]
        for place, each in sorted(places, key=lambda pair: pair[0], reverse=True):
            title = Repaired("markdown", f"`{each.module.path}`", 1)
            shown[place:place] = [(title, None), (Repaired("code", each.source, 1), None)]
        runs = {index: run for index, (cell, run) in enumerate(shown) if run}
        return write_notebook(self.work.template, [cell for cell, run in shown], runs, self.marks)


def _answer_digest(mark: Mark, work: Work) -> str:
    """What a manual mark was given to: its answer with the cells added below, or the answer above."""
    cells, position = work.cells, place_of(mark, work.cells)
    answers = [cell for cell in cells[: position + 1] if cell.slot and cell.slot.is_answer][-1:]
    if mark.kind == "manual" and (cells[position] not in answers or cells[position].may_be_elsewhere):
        answers = [cell for cell in cells if cell.rank]
    elif mark.kind == "manual":
        added = itertools.takewhile(lambda cell: not cell.slot, cells[position + 1 :])
        answers += (cell for cell in added if cell.type == cells[position].type)
    modules = [] if cells[position] in answers else [squeezed(each.source) for each in work.modules]
    return files.digest([(squeezed(cell.source), cell.attachments) for cell in answers], *modules)


def _beside(plan: NotebookPlan, job: Job, work: Work, everything: list[Work]) -> dict[str, bytes]:
    """The files of the notebook's folder. The teacher's data prevails over the student's copy."""
    folder = posixpath.dirname(work.name)
    theirs = {
        posixpath.relpath(name, folder or "."): content
        for name, content in job.files.items()
        if name.startswith(folder + "/" if folder else "")
        and not (name.endswith(".ipynb") and len(content) > LARGEST_SIBLING)
        and name != work.name
    }
    ours = {
        name: data for name, data in plan.data.items() if name not in plan.students_own or name not in theirs
    }
    ours |= {each.module.path: each.content for each in work.modules}
    return _merged(
        theirs, ours | {f"{w.template.name}.ipynb": as_released(w.template, w.cells) for w in everything}
    )


def _merged(under: Mapping[str, bytes], over: Mapping[str, bytes]) -> dict[str, bytes]:
    """A file cannot stay where the other side has a folder, nor a folder where it has a file."""
    folders = {name[:end] for name in over for end, letter in enumerate(name) if letter == "/"}
    kept = {
        name: content
        for name, content in under.items()
        if name not in folders
        and not any(name[:end] in over for end, letter in enumerate(name) if letter == "/")
    }
    return kept | dict(over)


def _mark_notebook(
    plan: NotebookPlan, job: Job, work: Work, setup: Setup, is_last: bool
) -> tuple[Marked, Mapping[str, bytes]]:
    cells, needs = work.cells, Needs(work.cells, plan.notebook_functions)
    holder = Holder(needs, job.too_large)
    marks = [mark for mark in plan.blank_marks(work.template.name) if mark.name in job.only or not job.only]
    best = check_functions(plan, job, cells, work.modules, marks, setup)

    # An assert may call a function that ran away on our cases, and see it succeed.
    last_assert = max((place_of(mark, cells) for mark in marks if mark.kind == "asserts"), default=-1)
    plots = any(PLOTTING.search(each.source) for each in work.modules)
    watched = plan.calibration.watched.get(work.template.name, {})
    program = whole_notebook(needs, plots, watched.values())
    program = replace(program, draws=job.outputs, disabled=best.runaways, disabled_from=last_assert + 1)
    with Session(setup, program) as session:
        if is_last and not job.outputs:
            session.stop = last_assert + 1
        sandbox = session.load() if session.stop else None
    left = sandbox.files_left() if sandbox and not is_last else {}

    for number, mark in enumerate(marks):
        cell = cells[index := place_of(mark, cells)]
        if mark.kind == "asserts" and not mark.fault:
            run = session.runs.get(index, CellRun(lost="" if cell.is_run else "skipped"))
            is_hidden, gives_a_score = cell.source != cell.released, mark.key in plan.calibration.scoring
            mark = mark_asserts(mark, run, is_hidden, gives_a_score, plan.ignored_stderr)
            mark.review = [] if mark.is_full else holder.of_asserts(index, session.runs)
            if mark.score and mark.cell in watched:
                mark.review += disagreements(mark.cell, watched[mark.cell], run.testimony)
        elif mark.kind == "manual" and cell.is_unanswered:
            mark = msgspec.structs.replace(mark, score=0.0, notes=[Note(_("No answer."), "")])
        mark = best.marks.get(mark.name, mark) if mark.kind == "checks" else mark
        marks[number] = msgspec.structs.replace(mark, answer_digest=_answer_digest(mark, work))
    return Marked(work, needs, marks, session.runs, best.students_seconds + session.students_seconds), left


def mark_all(plan: NotebookPlan, job: Job, works: list[Work]) -> Iterator[Marked]:
    """As under nbgrader, a notebook finds the files that the earlier ones have left."""
    left: Mapping[str, bytes] = {}
    for work in works:
        beside = _merged(_beside(plan, job, work, works), left)
        setup = Setup(worker.zygote_for(plan), plan.assignment, plan.limits, beside, plan.links)
        marked, left = _mark_notebook(plan, job, work, setup, work is works[-1])
        yield marked
