"""`bareme feedback` and `bareme report`."""

import os
from typing import TYPE_CHECKING

import click

from ..errors import Problem
from .options import assignments_argument, here, student_option

if TYPE_CHECKING:
    from ..course.folders import Course


def _with_work(course: "Course", chosen: tuple[str, ...]) -> list[str]:
    """The chosen assignments, or else those that were handed in or graded."""
    from ..records.gradebook import Gradebook

    names, graded = course.assignments(chosen), set()
    if course.gradebook.exists():
        with Gradebook(course) as gradebook:
            graded = set(filter(gradebook.fingerprints, names))
    return [name for name in names if chosen or name in graded or course.students_of(name)]


@click.command()
@assignments_argument
@student_option
@click.option("--no-return", is_flag=True, help="Write the pages, but do not put them on the exchange.")
def feedback(assignments: tuple[str, ...], student: str | None, no_return: bool) -> None:
    """Write each student's feedback page, and return it by the exchange."""
    from ..course.nbgrader_settings import refuse_unsupported
    from ..intake.exchange import return_feedback
    from ..pipeline.batch import chosen_students
    from ..reports.feedback import in_another_language, withheld_from, write_feedback
    from ..reports.terminal import NO_WORK, printable

    course = here()
    refuse_unsupported(course.config, "feedback")
    with course.lock():
        handed_in = {name: chosen_students(course, name, student) for name in _with_work(course, assignments)}
        if student is not None and not any(handed_in.values()):
            raise Problem(f"There is no work by {student!r} in {course.submitted}.")
        pages = 0
        for name, students in handed_in.items():
            if student is not None and not students:
                continue
            written = write_feedback(course, name, None if student is None else students)
            held = withheld_from(course, name, students)
            pages += len({*written, *held})
            said = f"{name}: feedback for {len(written)} student(s) in {os.path.relpath(course.feedback)}/"
            if not no_return and (returned := return_feedback(course, name, written)):
                said += f", {returned} returned by the exchange"
            click.echo(said)
            if held:
                click.echo(
                    f"  The policy holds back some or all of it for {len(held)} student(s): run this again "
                    f"after the deadline, or after `bareme return {name}`."
                )
            if ungraded := sorted(set(students) - {*written, *held}):
                click.echo(printable(f"  No new page until `make grade` has run: {', '.join(ungraded)}"))
            if mixed := in_another_language(course, name, written):
                click.echo(
                    f"  {len(mixed)} page(s) are partly in the former language until `make grade` has run."
                )
    if not pages and any(handed_in.values()):
        raise Problem("No page was written, since no mark is up to date: run `make grade` first.")
    if not pages:
        click.echo(NO_WORK)


@click.command()
@assignments_argument
def report(assignments: tuple[str, ...]) -> None:
    """Write the class report, and the feedback pages that it links to."""
    from ..reports.class_report import write_report
    from ..reports.terminal import NO_WORK

    course = here()
    with course.lock():
        paths = [os.path.relpath(write_report(course, name)) for name in _with_work(course, assignments)]
    click.echo("\n".join(paths) or NO_WORK)
