"""How many real students' wrong functions get a line or a diagnosis: `python -m bench.slips FOLDER…`."""

import random
import resource
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import click
import psutil

from bareme.course.assignment import Assignment
from bareme.course.folders import Course
from bareme.course.solutions import notebooks
from bareme.grading.result import Mark, Result
from bareme.pipeline import task
from bareme.pipeline.executor import Executor, Task
from bareme.pipeline.job import Job
from bareme.pipeline.planning import NotebookPlan, make_plans

from .refactory import Question

HEADER = "| Question | Programs | Wrong functions | Line | Diagnosis | Either | CPU per wrong function |"


def _cpu() -> float:
    """This process and its sandboxes, which count once their zygote has reaped them."""
    zygotes = sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children())
    return time.process_time() + zygotes + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed(plan: NotebookPlan, job: Job) -> tuple[Result, float]:
    """A task."""
    started = _cpu()
    return task.grade(plan, job).result, _cpu() - started


def _wrong_marks(assignment: Assignment, programs: list[Path]) -> Iterator[tuple[Path, list[Mark], float]]:
    first, *others = assignment.functions

    def job(path: Path) -> Job:
        answers = {first: path.read_text(errors="replace"), **dict.fromkeys(others, "")}
        return Job(notebooks(assignment, answers))

    with Executor(1) as executor:
        plan = executor.share(make_plans([assignment], executor, confined=True)[0])
        tasks = (Task(path, "bench.slips:timed", plan, job(path)) for path in programs)
        for path, (result, seconds) in executor.run(tasks):
            if result.cause:
                raise click.ClickException(f"{path.name}: {result.cause.teacher}")
            yield path, [mark for mark in result.marks if not mark.is_full], seconds


def _account(path: Path, marks: list[Mark], seconds: float) -> str:
    lines = [f"# {path.name} ({seconds:.2f} s)", path.read_text(errors="replace").rstrip()]
    for mark in marks:
        lines += [f"## {mark.name}", *mark.messages(), mark.slip.edit if mark.slip else ""]
    return "\n".join([*lines, "", ""])


def _row(name: str, programs: int, marks: list[Mark], seconds: float) -> str:
    found = [(bool(m.slip), bool(m.diagnosis), bool(m.slip or m.diagnosis)) for m in marks]
    shares = " | ".join(f"{sum(column) / len(marks):.0%}" for column in zip(*found, strict=True))
    return f"| {name} | {programs} | {len(marks)} | {shares} | {seconds / max(len(marks), 1):.2f} s |"


@click.command()
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--sample", type=click.IntRange(1), help="Programs drawn from each question.  [default: all]")
@click.option("--seed", default=0, show_default=True)
@click.option("--cases", default=0, help="Add variations of the published cases, up to this many.")
@click.option("--seconds", default=1.0, show_default=True, help="The course's function_seconds.")
@click.option("--accounts", type=click.File("w"), help="Write there each program, with what it is told.")
def main(
    folders: tuple[Path, ...],
    sample: int | None,
    seed: int,
    cases: int,
    seconds: float,
    accounts: TextIO | None,
) -> None:
    """Each folder is a question of Refactory's data.zip, such as data/question_1. CPU is all of grading."""
    click.echo(f"{HEADER}\n|{' --- |' * 7}")
    everything, count, total = list[Mark](), 0, 0.0
    for question in map(Question, folders):
        programs = question.programs()
        programs = random.Random(seed).sample(programs, min(sample or len(programs), len(programs)))
        wrong, spent = list[Mark](), 0.0
        with tempfile.TemporaryDirectory() as scratch:
            question.write_course(root := Path(scratch), cases, seconds)
            for path, marks, cpu in _wrong_marks(Assignment(Course(root), question.name, "bench"), programs):
                wrong, spent = wrong + marks, spent + cpu
                if accounts:
                    accounts.write(_account(path, marks, cpu))
        click.echo(_row(question.name, len(programs), wrong, spent))
        everything, count, total = everything + wrong, count + len(programs), total + spent
    click.echo(_row("All", count, everything, total))


if __name__ == "__main__":
    main()
