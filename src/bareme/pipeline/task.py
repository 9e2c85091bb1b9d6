"""The one way from the files handed in to a result. It runs in a worker."""

from msgspec.structs import replace

from ..errors import Problem
from ..grading.result import Note, Result
from ..language import _
from ..notebook.choosing import choose
from ..notebook.modules import find_modules, notebook_files
from ..notebook.reading import Unreadable
from ..notebook.repair import repair
from ..sandbox.faults import PlatformFault
from . import worker
from .job import Graded, Job
from .planning import NotebookPlan
from .running import Work, mark_all


def _grade(plan: NotebookPlan, job: Job) -> Graded:
    if huge := [name for name in job.too_large if name.lower().endswith(".ipynb")]:
        raise Unreadable(_("The file {name} is too large.", name=huge[0]), f"{huge[0]} is too large")
    theirs = {name: content for name, content in job.files.items() if plan.data.get(name) != content}
    chosen, notes = choose(
        plan.assignment, plan.templates, notebook_files(plan.templates, plan.modules, theirs)
    )
    modules = find_modules(plan.modules, job.files, plan.data)
    notes += [each.note for each in modules if each.note]
    notes += [
        Note(_("The file {name} is too large, and is ignored.", name=n), f"{n} is too large, and ignored")
        for n in job.too_large[:5]
    ]
    graded, works = Graded(result := Result("graded", repairs=notes)), []
    for template in plan.templates:
        if template.name in chosen:
            name, written = chosen[template.name]
            cells, repairs = repair(template, written)
            works.append(Work(template, name, cells, modules))
            result.repairs += [] if name.lower().endswith(".py") else repairs
    found = {}
    for marked in mark_all(plan, job, works):
        template = marked.work.template
        found[template.name] = marked.marks
        result.students_seconds += marked.students_seconds
        if job.outputs:
            graded.notebooks[f"{template.name}.ipynb"] = marked.notebook()
            graded.modules.update({each.module.path: each.content for each in modules})
    for name in (template.name for template in plan.templates):
        missing = Note(_("The notebook {name} was not handed in.", name=name), f"{name} is missing")
        result.marks += found.get(
            name, [replace(m, score=0.0, notes=[missing]) for m in plan.blank_marks(name)]
        )
    known = plan.calibration.faults.values()
    if faults := [mark.fault for mark in result.marks if mark.fault and mark.fault not in known]:
        said = _("Part of the mark is pending: the autograder needs mending.")
        result.status, result.cause = "error", Note(said, "; ".join(faults))
    return graded


def grade(plan: NotebookPlan, job: Job) -> Graded:
    """A fault of the platform's leaves every mark open: it is never the student's zero."""
    try:
        return worker.persist(plan, lambda: _grade(plan, job))
    except Unreadable as problem:
        return Graded(Result("unreadable", plan.blank_marks(), problem.note))
    except Problem:
        raise
    except (Exception, PlatformFault) as error:
        said = str(error) if isinstance(error, PlatformFault) else f"grading failed ({error!r:.300})"
        cause = Note(_("Marking did not finish; the mark is pending."), said)
        return Graded(Result("error", plan.blank_marks(), cause))
