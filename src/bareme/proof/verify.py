"""Grades trial answers, as a student's would be."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..course.assignment import Assignment
from ..course.solutions import notebooks
from ..errors import Problem
from ..grading.result import Result
from ..pipeline.executor import Executor, Task
from ..pipeline.job import GRADE, Job
from ..pipeline.planning import NotebookPlan
from .trials import Trial


@dataclass(frozen=True)
class Tried:
    trial: Trial
    result: Result
    notebooks: dict[str, bytes]

    @property
    def complaint(self) -> str:
        if self.result.cause:
            return f"is not graded: {self.result.cause.teacher}"
        return self.trial.complaint(self.result.automatic) or next(self._failed_examples(), "")

    def _failed_examples(self) -> Iterator[str]:
        """The visible examples above a grader must pass on a right answer too."""
        checked = {mark.cell for mark in self.result.marks if mark.kind == "checks"}
        for cell in (cell for text in self.notebooks.values() for cell in json.loads(text)["cells"]):
            if (name := cell["metadata"].get("nbgrader", {}).get("grade_id")) in checked:
                errors = (output["ename"] for output in cell["outputs"] if output["output_type"] == "error")
                yield from (f"fails the visible examples of the cell {name} ({error})" for error in errors)

    @property
    def title(self) -> str:
        where = f"{self.trial.functions[0]}: " if self.trial.functions else ""
        return f"{where}{self.trial.kind} “{self.trial.name}”"


def try_all(
    assignment: Assignment,
    plan: NotebookPlan,
    trials: Iterable[Trial],
    executor: Executor,
    slips: bool = False,
) -> Iterator[Tried]:
    """With `slips`, labelled wrong answers are searched for one, as a student's is."""
    if plan.faults:
        raise Problem(f"{next(iter(plan.faults.values()))}.")
    shared = executor.share(plan)

    def task(trial: Trial) -> Task:
        files = notebooks(assignment, trial.answers)
        job = Job(
            files,
            outputs=trial.kind == "reference",
            only=trial.functions,
            hurried=trial.kind == "mutant",
            finds_slips=slips and trial.kind == "wrong",
        )
        return Task(trial, GRADE, shared, job)

    return (
        Tried(trial, graded.result, graded.notebooks) for trial, graded in executor.run(map(task, trials))
    )
