"""`bareme similar`."""

import click

from .options import here

PAIRS_SHOWN, REASONS_SHOWN = 20, 4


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
        click.echo(f"{name}: {copies.compared} work(s) compared, {len(pairs)} pair(s) with something rare.")
        for rank, pair in enumerate(pairs[:PAIRS_SHOWN], 1):
            click.echo("\n" + printable(f"{rank}. {' and '.join(pair.students)}, score {pair.score:.1f}"))
            for reason in pair.evidence[:REASONS_SHOWN]:
                click.echo(printable(f"   {reason}"))
            if more := pair.evidence[REASONS_SHOWN:]:
                click.echo(f"   … and {len(more)} more.")
        click.echo(f"\n--json gives all {len(pairs)} pairs.\n" if pairs[PAIRS_SHOWN:] else "")
    if pairs:
        click.echo(NOT_PROOF, err=as_json)
