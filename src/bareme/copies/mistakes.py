"""How a student's answers failed, as the stored result tells it."""

from collections.abc import Iterator

from ..grading.result import Mark, Result
from .shapes import Trait, trait
from .works import Mistake, Work

SAME_VALUES, SAME_KIND = 1.2, 0.3


def _mistakes(mark: Mark) -> Iterator[tuple[object, Mistake]]:
    failed = [check for check in mark.checks if check.status == "failed"]
    if failed:
        # A result may have been stored without a `behaviour`, and then only holds the cases that it shows.
        shown = [(check.name, check.reason, check.call, check.outline, check.found) for check in failed]
        how = f"fail the same {len(failed)} check(s) in the same way"
        yield mark.behaviour or shown, Mistake(mark.name, how, SAME_VALUES)
    if mark.diagnosis:
        yield mark.diagnosis.key, Mistake(mark.name, f"get the diagnosis `{mark.diagnosis.key}`", SAME_KIND)
    said = [note.student for note in mark.notes]
    if mark.kind == "asserts" and said and "NotImplementedError" not in "".join(said):
        yield said, Mistake(mark.name, "fail this test with the same message", SAME_KIND)


def mistakes_of(work: Work, result: Result) -> dict[Trait, Mistake]:
    """To leave a question unanswered is no mistake to share."""
    answered = {text.title for text in work.texts} | {part.name for part in work.parts}
    return {
        trait(mark.key, how): mistake
        for mark in result.automatic
        if not (mark.is_full or mark.review or mark.fault)
        and (mark.name in answered if mark.kind == "checks" else work.parts)
        for how, mistake in _mistakes(mark)
    }
