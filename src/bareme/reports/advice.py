"""What a student should look at first, and which of the failed checks come from one cause."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ..grading.result import Mark, Verdict
from ..language import _
from ..records.standing import Line

# As `grading.verdicts.quote` writes it: the code, then a comment whose first number is that of its line.
QUOTE = re.compile(r"^(.+)    # \D*(\d+)", re.MULTILINE)


def smallest_case(mark: Mark) -> Verdict | None:
    """Of the failed checks, the quickest to try. It shows the error that the diagnosis names, if any."""

    def effort(check: Verdict) -> tuple[bool, bool, bool, int]:
        is_diagnosed = bool(mark.diagnosis and check.line and mark.diagnosis.key in check.reason)
        return (
            not is_diagnosed,
            not check.call,
            not (check.expected or check.line),
            len(check.call + check.found),
        )

    return min((check for check in mark.checks if check.status == "failed"), key=effort, default=None)


@dataclass(frozen=True)
class Advice:
    mark: Mark

    @property
    def case(self) -> Verdict | None:
        return smallest_case(self.mark)

    @property
    def causes(self) -> list[list[Verdict]]:
        """The failed checks, `case` first. Those that one slip mends, or one line stops, are together."""
        found, case = defaultdict[object, list[Verdict]](list), self.case
        failed = (check for check in self.mark.checks if check.status == "failed")
        for check in sorted(failed, key=lambda check: check is not case):
            found[self.mark.slip or check.line or (check.reason, check.found)].append(check)
        return list(found.values())

    @property
    def headline(self) -> str:
        mark = self.mark
        if mark.diagnosis:
            return mark.diagnosis.name
        if mark.slip:
            return mark.slip.text
        if self.case:
            return _("Not met: {label}", label=self.case.label)
        return next((note.student.partition("\n")[0] for note in mark.notes if note.student), "")

    @property
    def cell_errors(self) -> list[str]:
        """Python's own words, where a cell could not define the answer."""
        return [note.student for note in self.mark.notes if QUOTE.search(note.student)]

    @property
    def basis(self) -> str:
        is_unrun = self.mark.score == 0 and self.cell_errors
        return self.mark.basis or (_("This answer cannot run, so it earns no points.") if is_unrun else "")

    def faulty_lines(self, source: str) -> frozenset[int]:
        """Those of the slip, or else that of the error, if they are in this cell."""
        if self.mark.slip:
            places = list(self.mark.slip.places)
        else:
            quotes = [self.case.line] if self.case else self.cell_errors
            places = [(int(number), code) for quote in quotes for code, number in QUOTE.findall(quote)]
        lines = dict(enumerate((line.strip() for line in source.split("\n")), 1))
        return frozenset(n for n, code in places if lines.get(n) and code.rstrip().endswith(lines[n]))


def first_to_mend(lines: Iterable[Line], notebook: str) -> Line | None:
    """In the notebook's order, since an answer may use those above it. Manual marks are left out."""
    for line in lines:
        is_automatic = line.grade.manual is None and not line.held_by
        has_lost = line.score is not None and not line.mark.is_full
        if line.mark.notebook == notebook and is_automatic and has_lost and Advice(line.mark).headline:
            return line
    return None
