"""`bareme grade` and `bareme check`."""

import json

import click

from ..errors import Problem
from .options import assignments_argument, here, jobs_option, sandbox_option, scheduler_option, student_option


@click.command()
@assignments_argument
@student_option
@jobs_option
@click.option("--force", is_flag=True, help="Grade again even what has not changed.")
@scheduler_option
@sandbox_option
def grade(
    assignments: tuple[str, ...],
    student: str | None,
    jobs: int | None,
    force: bool,
    scheduler: str | None,
    no_sandbox: bool,
) -> None:
    """Grade what is new or changed in submitted/."""
    from ..pipeline.batch import grade_course
    from ..pipeline.local_or_cluster import executor_for
    from ..reports import terminal

    course = here()
    names = course.assignments(assignments)
    with executor_for(jobs, scheduler) as executor, terminal.progress_bar() as progress:
        tallies = grade_course(
            course, names, executor, student=student, force=force, confined=not no_sandbox, progress=progress
        )
    click.echo(terminal.run_summary(tallies))
    for fault in (fault for tally in tallies for fault in tally.failed_by_solution):
        click.echo(terminal.printable(f"{fault}. Mend that, or mark the cell by hand."))
    problems = [refusal for tally in tallies for refusal in tally.refusals]
    if left_open := sum(tally.open for tally in tallies):
        problems += [f"{fault}." for tally in tallies for fault in tally.faults]
        problems.append(f"{left_open} grade(s) are left open: mend the cause, then grade again.")
    if problems:
        raise Problem("\n".join(problems))


@click.command()
@click.argument("assignment")
@click.argument("paths", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per file.")
@click.option("--seed", help="Draw the cases from this seed instead of the course's.")
@jobs_option
@sandbox_option
def check(
    assignment: str,
    paths: tuple[str, ...],
    as_json: bool,
    seed: str | None,
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Grade .ipynb or .py files, without the gradebook."""
    from ..course.nbgrader_settings import refuse_unsupported
    from ..pipeline.checking import check_files
    from ..pipeline.executor import Executor
    from ..reports import terminal

    course, fault = here(), None
    refuse_unsupported(course.config, "grade")
    with Executor(jobs) as executor:
        for path, result in check_files(course, assignment, paths, executor, seed, not no_sandbox):
            click.echo(
                json.dumps(terminal.as_record(path, result)) if as_json else terminal.as_text(path, result)
            )
            fault = result.cause if result.status == "error" else fault
    if fault:
        raise Problem(f"Some marks are left open: {fault.teacher}.")
