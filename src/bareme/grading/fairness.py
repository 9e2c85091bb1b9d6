"""What a wrong answer keeps, and the sentence that says why."""

from msgspec.structs import replace

from ..language import _, ngettext, number
from .result import Mark


def _keeping(mark: Mark, share: float, basis: str) -> Mark:
    return replace(mark, score=round(share * mark.max_score, 6), basis=basis)


def settled(mark: Mark, mistake_keeps: float | None, slip_keeps: float) -> Mark:
    """A named mistake's share decides. Otherwise each edit that the answer needs keeps `slip_keeps`."""
    if mistake_keeps is not None:
        said = _(
            "Your teacher leaves {percent}% of the points to this mistake.",
            percent=number(100 * mistake_keeps),
        )
        return _keeping(mark, mistake_keeps, said)
    if mark.slip and (share := slip_keeps**mark.slip.edits) * mark.max_score > (mark.score or 0):
        said = ngettext(
            "One small change would mend this answer, so it keeps {percent}% of the points.",
            "Two small changes would mend this answer, so it keeps {percent}% of the points.",
            mark.slip.edits,
            percent=number(100 * share),
        )
        return _keeping(mark, share, said)
    if mark.score:
        return replace(mark, basis=_("The points are those of the checks that pass."))
    if any(check.status == "failed" for check in mark.checks):
        return replace(mark, basis=_("No main check passes, so this answer earns no points."))
    return mark
