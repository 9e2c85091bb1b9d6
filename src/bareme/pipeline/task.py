"""The one way from the files handed in to a result. It runs in a worker."""

import contextlib
import math
import posixpath

from msgspec.structs import replace

from .. import files
from ..checks.failure import summary
from ..grading.losses import LOSSES
from ..grading.result import Mark, Note, Result
from ..notebook.choosing import choose
from ..notebook.reading import Unreadable
from ..notebook.repair import Repaired, repair, squeezed
from ..notebook.template import Slot, Template
from ..notebook.writing import write_notebook
from ..sandbox.host import Lost, PlatformFault, Unavailable
from ..sandbox.messages import Cell, CellRun, Program
from ..sandbox.session import Session
from . import worker
from .best_mark import BestMarks
from .job import Graded, Job
from .planning import NotebookPlan

BLANK = Note("Pas de réponse.", "")


def _open_marks(plan: NotebookPlan, notebook: str | None = None) -> list[Mark]:
    marks = (mark for mark in plan.open_marks if notebook in (None, mark.notebook))
    return [replace(mark, fault=plan.faults.get(mark.name, "")) for mark in marks]


def _assert_mark(mark: Mark, slot: Slot, run: CellRun) -> Mark:
    """As nbgrader scores it: a cell that ends on a number earns that many points."""
    if run.lost:
        return replace(mark, score=0.0, notes=[LOSSES.get(run.lost, LOSSES["died"])])
    if run.error:
        # The message of a hidden test may give that test away.
        said = summary(run.error) if slot.source == slot.released else run.error.name[:60]
        return replace(mark, score=0.0, notes=[Note(f"Un test de cette cellule échoue ({said}).", "")])
    points = mark.max_score if run.number is None else run.number
    return replace(mark, score=0.0 if math.isnan(points) else min(max(points, 0.0), mark.max_score))


def _answer_digest(mark: Mark, cells: list[Repaired]) -> str:
    """What a manual mark on this cell was given to: its own answer, or else the one above it."""
    position = next(i for i, cell in enumerate(cells) if cell.slot and cell.slot.grade_id == mark.cell)
    answers = [cell for cell in cells[: position + 1] if cell.slot and cell.slot.is_answer][-1:]
    if mark.kind == "manual" and cells[position] not in answers:
        answers = [cell for cell in cells if cell.rank]
    return files.digest([(squeezed(cell.source), cell.attachments) for cell in answers])


def _beside(plan: NotebookPlan, job: Job, notebook: str) -> dict[str, bytes]:
    """The files of the notebook's folder. The teacher's data prevails over the student's copy."""
    folder = posixpath.dirname(notebook)
    theirs = {
        posixpath.relpath(name, folder or "."): content
        for name, content in job.files.items()
        if name.startswith(folder + "/" if folder else "")
        and not name.endswith(".ipynb")
        and name != notebook
    }
    ours = {
        name: data for name, data in plan.data.items() if name not in plan.students_own or name not in theirs
    }
    clashing = [a for a in theirs for b in ours if a.startswith(b + "/") or b.startswith(a + "/")]
    return {name: content for name, content in theirs.items() if name not in clashing} | ours


def program_of(plan: NotebookPlan, cells: list[Repaired], data: dict[str, bytes]) -> Program:
    code = [Cell(cell.source if cell.type == "code" else "", cell.rank) for cell in cells]
    return Program(code, plan.functions, plan.forbidden, data)


def _grade_notebook(
    plan: NotebookPlan, job: Job, template: Template, cells: list[Repaired], data: dict[str, bytes]
) -> tuple[list[Mark], dict[int, CellRun], float]:
    zygote, program = worker.zygote_for(plan), program_of(plan, cells, data)
    marks = [mark for mark in _open_marks(plan, template.name) if mark.name in job.only or not job.only]
    checked = [mark for mark in marks if mark.kind == "checks" and not mark.fault]
    best = BestMarks(program, worker.examiners_for(plan), checked, job.hurried)
    best.run(zygote, plan.limits)
    with Session(zygote, program, plan.limits, "display", best.runaways) as shown:
        if job.outputs or any(mark.kind == "asserts" for mark in marks):
            with contextlib.suppress(Lost):
                shown.load()

    positions = {
        cell.slot.grade_id: (index, cell, cell.slot) for index, cell in enumerate(cells) if cell.slot
    }
    for number, mark in enumerate(marks):
        index, cell, slot = positions[mark.cell]
        if mark.kind == "asserts":
            mark = _assert_mark(mark, slot, shown.runs.get(index, CellRun(lost="died")))
        elif mark.kind == "manual" and slot.is_answer and cell.is_blank and not cell.attachments:
            mark = replace(mark, score=0.0, notes=[BLANK])
        marks[number] = replace(best.marks.get(mark.name, mark), answer_digest=_answer_digest(mark, cells))
    return marks, shown.runs, best.students_seconds + shown.students_seconds


def _grade(plan: NotebookPlan, job: Job) -> Graded:
    if huge := [name for name in job.too_large if name.lower().endswith(".ipynb")]:
        raise Unreadable(f"Le fichier {huge[0]} est trop volumineux.", f"{huge[0]} is too large")
    chosen, notes = choose(plan.assignment, plan.templates, job.files)
    notes += [
        Note(f"Le fichier {n}, trop volumineux, est ignoré.", f"{n} is too large, and ignored")
        for n in job.too_large[:5]
    ]
    graded = Graded(result := Result("graded", repairs=notes))
    for template in plan.templates:
        if template.name not in chosen:
            missing = Note(f"Le notebook {template.name} n'a pas été rendu.", f"{template.name} is missing")
            result.marks += [
                replace(mark, score=0.0, notes=[missing]) for mark in _open_marks(plan, template.name)
            ]
            continue
        name, written = chosen[template.name]
        cells, repairs = repair(template, written)
        marks, runs, seconds = _grade_notebook(plan, job, template, cells, _beside(plan, job, name))
        result.marks += marks
        result.repairs += [] if name.lower().endswith(".py") else repairs
        result.students_seconds += seconds
        if job.outputs:
            graded.notebooks[f"{template.name}.ipynb"] = write_notebook(template, cells, runs, marks)
    if faults := [mark.fault for mark in result.marks if mark.fault]:
        said = "Une partie de la note est en attente : le correcteur doit être réparé."
        result.status, result.cause = "error", Note(said, "; ".join(faults))
    return graded


def grade(plan: NotebookPlan, job: Job) -> Graded:
    """A fault of the platform's leaves every mark open: it is never the student's zero."""
    try:
        worker.zygote_for(plan)
        return _grade(plan, job)
    except Unavailable as error:
        raise worker.refusal(error) from None
    except Unreadable as problem:
        return Graded(Result("unreadable", _open_marks(plan), problem.note))
    except (Exception, PlatformFault) as error:
        cause = Note(
            "La correction n'a pas abouti ; la note est en attente.", f"grading failed ({error!r:.300})"
        )
        return Graded(Result("error", _open_marks(plan), cause))
