import os
import tempfile
from collections.abc import Iterable
from pathlib import Path

import click

from . import commands, grading, other_courses, rush

CORE = ("tp1_regression", "tp2_voisins", "tp3_evaluation", "tp4_softmax", "tp5_foret")
PARTS = ("grading", "courses", "commands", "growth", "rush")


def _table(header: str, rows: Iterable[str]) -> None:
    click.echo(f"\n| {header} |\n|{' --- |' * (header.count('|') + 1)}")
    for row in rows:
        click.echo(row)


@click.command()
@click.argument("assignments", nargs=-1)
@click.option("--part", "parts", multiple=True, default=PARTS, type=click.Choice(PARTS))
@click.option("--students", default=100, show_default=True)
@click.option("--otter", is_flag=True, help="Time Otter too, which takes long.")
@click.option("--sample", default=20, show_default=True, help="Submissions that the peers really grade.")
@click.option("--rush-students", default=500, show_default=True, type=click.IntRange(10))
@click.option("--rush-seconds", default=60.0, show_default=True)
def main(
    assignments: tuple[str, ...],
    parts: tuple[str, ...],
    students: int,
    sample: int,
    otter: bool,
    rush_students: int,
    rush_seconds: float,
) -> None:
    """Print Markdown tables. Otter, `courses`, `commands`, `growth` and `rush` use the first assignment."""
    names = assignments or CORE
    click.echo(f"{len(os.sched_getaffinity(0))} cores; {students} submissions; peers scaled from {sample}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if "grading" in parts:
            rows = (
                row
                for n in names
                for row in grading.compare(folder / n, n, students, sample, otter and n == names[0])
            )
            _table("Assignment | Command | Wall | CPU | Peak memory | Against Barème on all cores", rows)
        if "courses" in parts:
            others = other_courses.beside_nbgrader(folder / "courses", names[0], students, sample)
            _table("Course | Barème | nbgrader | Ratio", others)
        if "commands" in parts:
            header = f"Command, {commands.CLASS} students | Barème | nbgrader | Ratio"
            _table(header, commands.beside_nbgrader(folder / "commands", names[0]))
        if "growth" in parts:
            header = "Submissions | Wall | CPU | Peak memory | Each | Again, unchanged"
            _table(header, commands.growth(folder / "growth", names[0]))
        if "rush" in parts:
            header = (
                f"{rush_students} students in {rush_seconds:g} s | Count | Median | 95th percentile | Slowest"
            )
            _table(header, rush.rush(folder / "rush", names[0], rush_students, rush_seconds))


main()
