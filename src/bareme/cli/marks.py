"""`bareme collect`, `accept`, `rescale`, `history` and `export`."""

from pathlib import Path

import click

from ..errors import Problem
from .options import assignments_argument, here, say, student_option


@click.command()
@assignments_argument
@click.option(
    "--from",
    "source",
    metavar="ZIP_OR_DIR",
    type=click.Path(exists=True, path_type=Path),
    help="Moodle's zip, or a zip or folder of <student>.ipynb or <student>/…, instead of the exchange.",
)
@click.option(
    "--sheet",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Moodle's grading worksheet, as CSV or .xlsx.",
)
def collect(assignments: tuple[str, ...], source: Path | None, sheet: Path | None) -> None:
    """Fill submitted/ from the exchange, a zip or a folder."""
    course = here()
    names = course.assignments(assignments)
    if (source or sheet) and len(names) != 1:
        raise Problem("--from and --sheet need exactly one assignment: `make collect A=NAME FROM=… SHEET=…`.")
    with course.lock():
        if source or sheet:
            from ..intake.collecting import collect

            say(*collect(course, names[0], source, sheet))
        if not source:
            from ..intake import exchange

            new = {name: exchange.collect(course, name) for name in names}
            lines = [f"{name}: new work from {', '.join(new[name])}" for name in names if new[name]]
            say(*lines)
            if not (lines or sheet):
                say("Nothing new on the exchange. For a zip or a folder, use --from.")


@click.command()
@assignments_argument
@student_option
@click.option("--cause", metavar="TEXT", help="Only this cause, or those that contain this text.")
def accept(assignments: tuple[str, ...], student: str | None, cause: str | None) -> None:
    """Let marks that are held for review stand. With no option, list them."""
    from ..records.marking import accepting
    from ..reports.held import by_cause, listing, no_match
    from ..reports.terminal import printable

    if cause is not None and not accepting.one_line(cause):
        raise Problem("--cause needs some words of a cause: `bareme accept` lists them.")
    course = here()
    names = course.assignments(assignments)
    with course.lock():
        held = accepting.holds(course, names)
        if student is None and cause is None:
            say(*listing(held))
            return
        if not (chosen := accepting.matching(held, student, cause)):
            raise Problem(printable("\n".join([no_match(student, cause), *listing(held)])))
        accepting.accept(course, chosen)
    say("Accepted:", *by_cause(chosen))
    if rest := sorted(set(held) - set(chosen)):
        say("Still held:", *by_cause(rest))
    say("`make feedback` and `make export` bring the pages and the exports up to date.")


@click.command()
@assignments_argument
def rescale(assignments: tuple[str, ...]) -> None:
    """Scale manual marks to the points that their cell now has."""
    from ..records.marking.accepting import rescale

    course = here()
    with course.lock():
        done = rescale(course, course.assignments(assignments))
    say("Rescaled:" if done else "No manual mark needs rescaling.", *(f"  {line}" for line in done))


@click.command()
@click.argument("student")
@assignments_argument
def history(student: str, assignments: tuple[str, ...]) -> None:
    """Show each attempt of a student, by id, email or name, and each change to its mark."""
    from ..reports.history import history_of

    course = here()
    say(*history_of(course, student, course.assignments(assignments)))


@click.command()
@assignments_argument
@click.option(
    "--provisional",
    is_flag=True,
    help="Also give the marks that wait or are held for review, counting 0 for what is missing.",
)
def export(assignments: tuple[str, ...], provisional: bool) -> None:
    """Write the marks, and the files for Moodle, to export/."""
    from ..reports.exporting.exports import export

    course = here()
    names = course.assignments(assignments)
    with course.lock():
        say(*export(course, names, provisional))
