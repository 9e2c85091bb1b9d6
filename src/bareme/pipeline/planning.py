"""Draws the cases that are not yet kept, and makes each assignment's plan."""

import math
import pickle
from dataclasses import dataclass, field, replace

from .. import files
from ..course.assignment import Assignment
from ..grading.result import Mark
from ..notebook.template import Template
from .executor import Executor, Task
from .plan import Plan

RECORD = "bareme.pipeline.worker:record_grader"
Recording = tuple[bytes, float, str]


@dataclass(frozen=True)
class NotebookPlan(Plan):
    templates: list[Template] = field(default_factory=list)
    functions: tuple[str, ...] = ()
    open_marks: list[Mark] = field(default_factory=list)
    data: dict[str, bytes] = field(default_factory=dict)
    students_own: tuple[str, ...] = ()


def bare_plan(assignment: Assignment, confined: bool) -> NotebookPlan:
    settings = assignment.settings
    return NotebookPlan(
        root=assignment.course.root,
        private=assignment.course.root,
        assignment=assignment.name,
        sources=assignment.sources,
        seed=assignment.seed,
        limits=settings.limits,
        forbidden=settings.forbidden,
        preload=settings.preload,
        confined=confined,
        templates=assignment.templates,
        functions=tuple(assignment.functions),
        open_marks=assignment.open_marks,
        data=assignment.data,
        students_own=assignment.students_own,
    )


def _kept(assignment: Assignment) -> dict[str, Recording]:
    path = assignment.course.state / "cases" / f"{assignment.name}.pickle"
    key, recordings = pickle.loads(path.read_bytes()) if path.exists() else ("", {})
    return recordings if key == assignment.cases_key else {}


def _keep(assignment: Assignment, recordings: dict[str, Recording]) -> None:
    sound = {name: recording for name, recording in recordings.items() if not recording[2]}
    path = assignment.course.state / "cases" / f"{assignment.name}.pickle"
    files.write(path, pickle.dumps((assignment.cases_key, sound)))


def _fault(assignment: Assignment, function: str, recording: Recording | None) -> str:
    path, points = assignment.grader_path(function), assignment.functions[function]
    if recording is None:
        return f"The marked cell test_{function} has no check: write {path}"
    _, marks, fault = recording
    if not fault and not math.isclose(marks, points, abs_tol=1e-6):
        return f"The checks of {path} add up to {marks:g}, but its cell is worth {points:g}: change either"
    return fault


def make_plans(
    assignments: list[Assignment], executor: Executor, confined: bool = True, only: tuple[str, ...] = ()
) -> list[NotebookPlan]:
    """With `only`, the other functions get neither cases nor faults."""
    recordings = {assignment: _kept(assignment) for assignment in assignments}
    wanted = {a: [name for name in a.functions if name in only or not only] for a in assignments}
    tasks = []
    for assignment, kept in recordings.items():
        missing = [
            f for f in wanted[assignment] if f not in kept and assignment.grader_path(f) in assignment.sources
        ]
        shared = executor.share(bare_plan(assignment, confined)) if missing else None
        tasks += [Task((assignment, name), RECORD, shared, name) for name in missing]
    for (assignment, name), recording in executor.run(tasks):
        recordings[assignment][name] = recording
    for assignment in {task.label[0] for task in tasks}:
        if assignment.seed == assignment.course.seed:
            _keep(assignment, recordings[assignment])
    plans = []
    for assignment, kept in recordings.items():
        faults = {f: fault for f in wanted[assignment] if (fault := _fault(assignment, f, kept.get(f)))}
        graders = {name: kept[name][0] for name in wanted[assignment] if name not in faults}
        plans.append(replace(bare_plan(assignment, confined), graders=graders, faults=faults))
    return plans
