"""`bareme lab` and `bareme watch`."""

import contextlib
from pathlib import Path

import click

from .options import assignments_argument, here, jobs_option, sandbox_option, say, stop_on_signals


@click.command()
@click.option("--student", metavar="NAME", help="Show the student's side, as this student.")
@click.option("--port", type=click.IntRange(1, 65535), help="By default, the first free one from 8888.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def lab(student: str | None, port: int | None, no_browser: bool) -> None:
    """Start JupyterLab with Formgrader, on this machine only."""
    from ..bridge.lab import serve, students_side, teachers_side

    side = teachers_side(here()) if student is None else students_side(here(), student)

    def announce(address: str) -> None:
        click.echo(f"JupyterLab shows {side.root} at\n    {address}\nCtrl-C stops it.")

    stop_on_signals()
    serve(side, port, not no_browser, announce)


@click.command()
@assignments_argument
@jobs_option
@sandbox_option
def watch(assignments: tuple[str, ...], jobs: int | None, no_sandbox: bool) -> None:
    """Collect, grade and return each submission as it comes in by the exchange."""
    from ..pipeline.local_or_cluster import executor_for
    from ..pipeline.queue import SPARE_WORKERS
    from ..watch import Watch

    stop_on_signals()
    with contextlib.suppress(KeyboardInterrupt), executor_for(jobs, None, SPARE_WORKERS) as executor:
        Watch(Path.cwd(), assignments, executor, not no_sandbox, say).run()
    click.echo("Stopped.")
