"""`bareme roster`."""

from pathlib import Path

import click

from .options import here


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--tab", metavar="NAME", help="The tab to read, if several list students.")
def roster(file: Path, tab: str | None) -> None:
    """Enrol the students of a CSV file or a workbook."""
    from ..intake.enrolling import enrol
    from ..reports.terminal import printable

    course = here()
    with course.lock():
        lines = enrol(course, file, tab)
    for line in lines:
        click.echo(printable(line.replace("\n", " ")))
