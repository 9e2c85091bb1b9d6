"""The commands of whoever writes a course."""

from pathlib import Path

import click

from .. import language
from ..errors import Problem
from .options import assignments_argument, here, jobs_option, sandbox_option


@click.command()
@assignments_argument
@jobs_option
@sandbox_option
def release(assignments: tuple[str, ...], jobs: int | None, no_sandbox: bool) -> None:
    """Write the stubs to release/, and publish them on the exchange."""
    from ..pipeline.executor import Executor
    from ..release import release

    course = here()
    with Executor(jobs) as executor:
        for assignment in release(course, course.assignments(assignments), executor, not no_sandbox):
            stubs = click.format_filename(course.release.relative_to(course.root) / assignment.name)
            click.echo(f"{assignment.name}: stubs in {stubs}/, solutions in solved/{assignment.name}/")


@click.command()
@assignments_argument
@click.option("--seeds", default=1, type=click.IntRange(1), help="Repeat under this many seeds.")
@click.option(
    "--mutants", is_flag=True, help="List the small changes to the reference that no check notices."
)
@click.option(
    "--answers",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of labelled answers.",
)
@click.option("--no-slips", is_flag=True, help="Save time by not searching wrong answers for a slip.")
@click.option("--function", "functions", multiple=True, help="Only this function.")
@jobs_option
@sandbox_option
def verify(
    assignments: tuple[str, ...],
    seeds: int,
    mutants: bool,
    answers: Path | None,
    no_slips: bool,
    functions: tuple[str, ...],
    jobs: int | None,
    no_sandbox: bool,
) -> None:
    """Test the graders themselves."""
    from ..pipeline.executor import Executor
    from ..proof import summary

    course, scope = here(), summary.Scope(functions, seeds, answers, mutants, not no_sandbox, not no_slips)
    with Executor(jobs) as executor:
        sound = [
            summary.verify(course, name, scope, executor, click.echo)
            for name in course.assignments(assignments)
        ]
    if not all(sound):
        raise Problem("Some graders are at fault: see the lines marked FAULT.")


@click.command()
@click.argument("assignment")
@click.argument("group")
@sandbox_option
def mistake(assignment: str, group: str, no_sandbox: bool) -> None:
    """Draft a named mistake from a group of the class report."""
    from ..drafting import draft_mistake
    from ..pipeline.executor import Executor

    course = here()
    (name,) = course.assignments((assignment,))
    with course.lock(), Executor(1) as executor:
        click.echo("\n".join(draft_mistake(course, name, group, executor, not no_sandbox)))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), metavar="DIR")
@click.option("--empty", is_flag=True, help="Leave out the supervised-learning assignments.")
@click.option(
    "--language",
    "code",
    type=click.Choice(language.available()),
    default=language.DEFAULT,
    show_default=True,
    help="What students read. The assignments are in French, so another language implies --empty.",
)
def init(folder: Path, empty: bool, code: str) -> None:
    """Lay out a new course."""
    from ..scaffold.layout import lay_out, shipped_course

    language.use(code)
    empty = empty or code != language.DEFAULT
    lay_out(folder, None if empty else shipped_course())
    click.echo(f"The course is in {folder}. There, run `{'bareme new NAME' if empty else 'make release'}`.")


@click.command()
@click.argument("assignment")
@click.option("--function", help="The name of the graded function; by default median, or mediane in French.")
def new(assignment: str, function: str | None) -> None:
    """Add an exercise to rewrite, in a new assignment or an existing one."""
    from ..scaffold.exercise import add_exercise

    course = here()
    function = language.pgettext("in code", "median") if function is None else function
    written = [f"  {path.relative_to(course.root)}" for path in add_exercise(course, assignment, function)]
    click.echo(
        "\n".join([f"Rewrite {function} in these files, then run `make verify A={assignment}`:", *written])
    )
