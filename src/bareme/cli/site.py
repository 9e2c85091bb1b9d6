"""`bareme serve`, `links` and `return`."""

import contextlib
import sys

import click

from ..errors import Problem
from .options import (
    assignments_argument,
    here,
    jobs_option,
    sandbox_option,
    say,
    scheduler_option,
    stop_on_signals,
)

port_option = click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="The site's port."
)


@click.command()
@port_option
@jobs_option
@scheduler_option
@sandbox_option
def serve(port: int, jobs: int | None, scheduler: str | None, no_sandbox: bool) -> None:
    """Start the course's site, on this machine only."""
    from ..records.access.links import TEACHER
    from ..reports.links import new_links, site_address
    from ..web import server
    from ..web.grading import Options

    course = here()

    def announce(port: int) -> None:
        click.echo(f"The site is at http://127.0.0.1:{port}/. Ctrl-C stops it.")
        # Anywhere but on a terminal, this would end up in a log.
        if sys.stdout.isatty():
            link = new_links(course, site_address(course, port), [TEACHER])[TEACHER]
            click.echo(f"Your own link, to keep private:\n    {link}")
        else:
            click.echo(f"`bareme links --teacher --port {port}` gives your own link.")

    stop_on_signals()
    with contextlib.suppress(KeyboardInterrupt):
        server.serve(course, port, Options(course.folder, jobs, scheduler, not no_sandbox, say), announce)
    click.echo("Stopped.")


@click.command()
@click.argument("students", nargs=-1, metavar="[STUDENT]...")
@click.option("--teacher", is_flag=True, help="Your own link.")
@click.option("--assistant", metavar="NAME", help="The link of an assistant, who marks under this name.")
@click.option("--revoke", is_flag=True, help="End these people's links and sessions instead.")
@port_option
def links(students: tuple[str, ...], teacher: bool, assistant: str | None, revoke: bool, port: int) -> None:
    """Print new personal links to the site: by default the whole class's, as CSV."""
    from ..records.access.links import TEACHER, Links, Person
    from ..records.gradebook import Gradebook
    from ..reports.history import find_student
    from ..reports.links import links_csv, new_links, site_address

    course = here()
    staff = [TEACHER] * teacher + ([Person("assistant", assistant)] if assistant else [])
    with Gradebook(course) as gradebook:
        named = [find_student(gradebook, words) for words in students]
        enrolled = list(gradebook.students().values())
    if revoke:
        if not (people := [*staff, *(Person("student", student.id) for student in named)]):
            raise Problem("Say whose links to revoke: some students, --teacher or --assistant NAME.")
        with Links(course) as kept:
            if assistant and staff[-1] not in kept.holders():
                raise Problem(f"No assistant named {assistant!r} has a link, so nothing was revoked.")
            kept.revoke(people)
        click.echo(f"Revoked, and signed out: {', '.join(person.id for person in people)}.")
        return
    if not (staff or enrolled):
        raise Problem("No student is enrolled: run `bareme roster FILE` first.")
    for link in new_links(course, site_address(course, port), staff).values():
        click.echo(link)
    if named or not staff:
        click.echo(links_csv(course, site_address(course, port), named or enrolled), nl=False)


@click.command("return")
@assignments_argument
@click.option("--undo", is_flag=True, help="Hide again what waited for the return.")
def return_(assignments: tuple[str, ...], undo: bool) -> None:
    """Let students see the marks and the feedback that were held back."""
    from ..records.access.returning import return_assignment, take_back

    if not assignments:
        raise Problem("Name the assignment to return: `make return A=NAME`.")
    course = here()
    for name in course.assignments(assignments):
        if undo:
            take_back(course, name)
            click.echo(f"{name} is no longer returned. Pages that are on the exchange stay there.")
        else:
            return_assignment(course, name)
            click.echo(
                f"{name} is returned on the site. `make feedback` or `make watch` does so on the exchange."
            )
