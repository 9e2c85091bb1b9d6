"""Marks the cells that have a grader: first for the names of each module, then for the notebook's own."""

from dataclasses import dataclass, field

from ...grading.result import Mark, Note
from ...language import _
from ...notebook.cells import Repaired
from ...notebook.modules import HandedModule
from ...notebook.needs import Needs
from ...notebook.shadowing import with_teachers_functions
from ...sandbox.host import Setup
from .. import worker
from ..job import Job
from ..planning import NotebookPlan
from .best_mark import BestMarks
from .holding import Holder


@dataclass
class Checked:
    """`runaways` are the functions that went past a limit."""

    marks: dict[str, Mark] = field(default_factory=dict)
    runaways: list[str] = field(default_factory=list)
    students_seconds: float = 0.0


def _say_where(mark: Mark, handed: HandedModule) -> None:
    if not handed.name and handed.note:
        mark.notes = [Note(handed.note.student, "")]
    elif not (mark.is_full or mark.fault or handed.source == handed.module.stub):
        said = _("This answer is read in your file {path}, as one cell.", path=handed.module.path)
        mark.notes = [*mark.notes, Note(said, "")]


def check_functions(
    plan: NotebookPlan,
    job: Job,
    cells: list[Repaired],
    modules: list[HandedModule],
    marks: list[Mark],
    setup: Setup,
) -> Checked:
    checked = Checked()
    blanks = [mark for mark in marks if mark.kind == "checks" and not mark.fault]

    def check(needs: Needs, wanted: list[Mark]) -> None:
        failed = [name for name, mark in checked.marks.items() if not mark.is_full]
        holder = Holder(needs, job.too_large)
        best = BestMarks(needs, holder, worker.examiners_for(plan), wanted, job.hurried, failed)
        best.run(setup, plan.forbidden, plan.slip_keeps, job.finds_slips)
        checked.marks |= best.marks
        checked.runaways += best.runaways
        checked.students_seconds += best.students_seconds

    marked = [cell.slot for cell in cells if cell.slot and cell.slot.is_marked]
    for handed in modules:
        if wanted := [blank for blank in blanks if blank.name in handed.module.graded]:
            check(Needs(handed.as_cells(marked), handed.module.graded), wanted)
            for blank in wanted:
                _say_where(checked.marks[blank.name], handed)
    if wanted := [blank for blank in blanks if blank.name not in checked.marks]:
        graded = plan.notebook_functions
        check(Needs(with_teachers_functions(cells, graded), graded), wanted)
    return checked
