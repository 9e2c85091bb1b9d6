"""Makes each assignment's plan: draws the cases and runs the teacher's solution, unless they are kept."""

import math
import pickle
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from .. import files
from ..course.assignment import Assignment
from ..course.solutions import notebooks, teachers_answers
from ..grading.result import Mark
from ..grading.watched import Watched
from ..notebook.modules import Module
from ..notebook.template import Template
from .executor import Executor, Task
from .plan import Plan
from .preloading import likely_imports

RECORD = "bareme.pipeline.worker:record_grader"
CALIBRATE = "bareme.pipeline.calibrating:calibrate"
Recording = tuple[bytes, float, str]


@dataclass(frozen=True)
class Calibration:
    """By `Mark.key`, the cells that the teacher's solution fails, and those where it ends on a score.

    `watched` are by notebook, then by grade id: the cells whose assertions are judged again outside.
    """

    faults: dict[str, str] = field(default_factory=dict)
    scoring: list[str] = field(default_factory=list)
    watched: dict[str, dict[str, Watched]] = field(default_factory=dict)


@dataclass(frozen=True)
class NotebookPlan(Plan):
    templates: list[Template] = field(default_factory=list)
    functions: tuple[str, ...] = ()
    open_marks: list[Mark] = field(default_factory=list)
    data: dict[str, bytes] = field(default_factory=dict)
    modules: list[Module] = field(default_factory=list)
    students_own: tuple[str, ...] = ()
    links: dict[str, Path] = field(default_factory=dict)
    ignored_stderr: str = ""
    slip_keeps: float = 0
    calibration: Calibration = field(default_factory=Calibration)

    @property
    def notebook_functions(self) -> list[str]:
        return [name for name in self.functions if not any(name in module.graded for module in self.modules)]

    def blank_marks(self, notebook: str | None = None) -> list[Mark]:
        faults = self.calibration.faults | self.faults
        return [
            msgspec.structs.replace(mark, fault=faults.get(mark.name) or faults.get(mark.key, ""))
            for mark in self.open_marks
            if notebook in (None, mark.notebook)
        ]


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
        likely_imports=likely_imports(assignment),
        confined=confined,
        language=assignment.course.language,
        templates=assignment.templates,
        functions=tuple(assignment.functions),
        open_marks=assignment.open_marks,
        data=assignment.data,
        modules=assignment.modules,
        students_own=assignment.students_own,
        readable=tuple(assignment.readable.values()),
        links={name: path for name, path in assignment.readable.items() if not name.startswith(("/", ".."))},
        ignored_stderr=settings.ignored_stderr,
        slip_keeps=settings.slip_keeps,
    )


def _place(assignment: Assignment, kind: str) -> Path:
    return assignment.course.state / "cases" / f"{assignment.name}.{kind}"


def _kept(assignment: Assignment, kind: str, key: str) -> Any:
    """None if it is missing, stale or damaged: it is then made again."""
    try:
        its_key, value = pickle.loads(_place(assignment, kind).read_bytes())
    except Exception:
        return None
    return value if its_key == key else None


def _keep(assignment: Assignment, kind: str, key: str, value: object) -> None:
    if assignment.seed == assignment.course.seed:
        files.write(_place(assignment, kind), pickle.dumps((key, value)))


def _fault(assignment: Assignment, function: str, recording: Recording | None) -> str:
    path, points = assignment.grader_path(function), assignment.functions[function]
    if recording is None:
        return f"The marked cell test_{function} has no check: write {path}"
    _, marks, fault = recording
    if not fault and not math.isclose(marks, points, abs_tol=1e-6):
        return f"The checks of {path} add up to {marks:g}, but its cell is worth {points:g}: change either"
    return fault


def uncalibrated_plans(
    assignments: list[Assignment], executor: Executor, confined: bool = True, only: tuple[str, ...] = ()
) -> list[NotebookPlan]:
    """With `only`, the other functions get neither cases nor faults."""
    recordings = {a: _kept(a, "pickle", a.cases_key) or {} for a in assignments}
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
        sound = {name: recording for name, recording in recordings[assignment].items() if not recording[2]}
        _keep(assignment, "pickle", assignment.cases_key, sound)
    plans = []
    for assignment, kept in recordings.items():
        faults = {f: fault for f in wanted[assignment] if (fault := _fault(assignment, f, kept.get(f)))}
        graders = {name: kept[name][0] for name in wanted[assignment] if name not in faults}
        plans.append(replace(bare_plan(assignment, confined), graders=graders, faults=faults))
    return plans


def make_plans(
    assignments: list[Assignment], executor: Executor, confined: bool = True
) -> list[NotebookPlan]:
    """A failure of the teacher's solution is not kept: the machine may be mended before the next run."""
    plans = dict(zip(assignments, uncalibrated_plans(assignments, executor, confined), strict=True))
    keys = {assignment: f"{assignment.calibration_key} {confined}" for assignment in assignments}
    found = {assignment: _kept(assignment, "solved", keys[assignment]) for assignment in assignments}
    tasks = (
        Task(assignment, CALIBRATE, executor.share(plan), notebooks(assignment, teachers_answers(assignment)))
        for assignment, plan in plans.items()
        if not found[assignment]
    )
    for assignment, calibration in executor.run(tasks):
        found[assignment] = calibration
        if not calibration.faults and not plans[assignment].faults:
            _keep(assignment, "solved", keys[assignment], calibration)
    return [replace(plan, calibration=found[assignment]) for assignment, plan in plans.items()]
