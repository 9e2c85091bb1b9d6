"""What several commands share."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ..course.folders import Course

assignments_argument = click.argument("assignments", nargs=-1, metavar="[ASSIGNMENT]...")
student_option = click.option("--student", metavar="ID", help="Only this student.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1), help="Worker processes; by default one per core."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Grade on the Dask cluster at this address."
)
sandbox_option = click.option(
    "--no-sandbox", is_flag=True, help="Run student code unconfined, with all your rights."
)


def here() -> "Course":
    from ..course.folders import Course

    return Course(Path.cwd())


def stop_on_signals() -> None:
    """A service manager sends SIGTERM, and a shell starts its background jobs with SIGINT ignored."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)


def say(*lines: str) -> None:
    """Lines that may hold a student's words."""
    from ..reports.terminal import printable

    for line in lines:
        click.echo(printable(line.replace("\n", " ")))
