"""`bareme similar`."""

from typing import TYPE_CHECKING

import click

from .options import here

if TYPE_CHECKING:
    from ..copies.finding import Pair

PAIRS_SHOWN, REASONS_SHOWN = 15, 4


def _show(title: str, pairs: list["Pair"]) -> None:
    from ..reports.terminal import printable

    rest = f"; here are the first {PAIRS_SHOWN}, and --json gives them all" if pairs[PAIRS_SHOWN:] else ""
    lines = ["", f"{len(pairs)} {title}{rest}."]
    for rank, pair in enumerate(pairs[:PAIRS_SHOWN], 1):
        lines.append(f"{rank:2}. {' and '.join(pair.students)}, score {pair.score:.1f}")
        lines += [f"      {reason}" for reason in pair.evidence[:REASONS_SHOWN]]
        if more := pair.evidence[REASONS_SHOWN:]:
            lines.append(f"      … and {len(more)} more.")
    click.echo(printable("\n".join(lines)))


@click.command()
@click.argument("assignment")
@click.option("--json", "as_json", is_flag=True, help="Every pair, as one JSON object a line.")
def similar(assignment: str, as_json: bool) -> None:
    """List the works that are most alike, with the evidence. No mark changes."""
    import msgspec

    from ..copies.finding import NOT_PROOF, Copies
    from ..course.assignment import Assignment
    from ..reports.terminal import NO_WORK, printable

    course = here()
    (name,) = course.assignments([assignment])
    copies = Copies(Assignment(course, name))
    pairs = copies.pairs()
    for problem in copies.unread:
        click.echo(printable(f"Not compared, {problem}"), err=True)
    if not copies.compared:
        click.echo(NO_WORK, err=as_json)
        return
    if as_json:
        click.echo(msgspec.json.Encoder().encode_lines(pairs), nl=False)
    else:
        click.echo(f"{name}: {copies.compared} work(s) compared.")
        _show("pair(s) share something rare", [pair for pair in pairs if not pair.reference])
        _show("work(s) are like your own solution", [pair for pair in pairs if pair.reference])
    if pairs:
        click.echo(f"\n{NOT_PROOF}", err=as_json)
