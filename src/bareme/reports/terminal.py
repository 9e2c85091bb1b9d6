"""Results as the terminal shows them."""

import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..course.assignment import Assignment
from ..grading.result import Result
from ..pipeline.batch import Progress
from ..pipeline.tally import Tally
from ..records.gradebook import Gradebook
from ..records.marking.accepting import Hold, one_line
from ..records.standing import HELD, Standing, standings
from .held import listing

NO_WORK = "Nothing has been handed in: `make collect` fills submitted/."
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A student's text must not drive the teacher's terminal."""
    return CONTROL.sub(" ", text)


def _totals(result: Result) -> tuple[float | None, float]:
    earned = round(sum(mark.score or 0 for mark in result.automatic), 6)
    return earned if result.status == "graded" else None, round(sum(m.max_score for m in result.automatic), 6)


def as_record(path: str, result: Result) -> dict[str, Any]:
    """An open mark is null, never 0."""
    score, max_score = _totals(result)
    cause = [result.cause.student] if result.cause else []
    functions = {
        mark.name: {
            "score": mark.score,
            "max_score": mark.max_score,
            "messages": mark.messages() if mark.score is not None else cause,
            "diagnosis": mark.diagnosis and mark.diagnosis.key,
            "slip": mark.slip and {"line": mark.slip.line, "text": mark.slip.text},
            "review": list(dict.fromkeys(mark.review)),
        }
        for mark in result.automatic
    }
    return {
        "file": path,
        "status": result.status,
        "score": score,
        "max_score": max_score,
        "functions": functions,
        "messages": cause + [note.student for note in result.repairs],
        "cause": result.cause and result.cause.teacher,
        "review": list(dict.fromkeys(cause for mark in result.marks for cause in mark.review)),
    }


def as_text(path: str, result: Result) -> str:
    score, max_score = _totals(result)
    lines = [
        f"{path}: {result.status}: {result.cause.teacher}"
        if result.cause
        else f"{path}: {score:g} / {max_score:g}"
    ]
    if not result.cause and any(mark.review for mark in result.marks):
        lines[0] += ", provisional"
    lines += [f"  {note.student}" for note in result.repairs]
    for mark in result.automatic:
        if mark.score is not None:
            lines.append(f"  {'✓' if mark.is_full else '✗'} {mark.name}: {mark.score:g} / {mark.max_score:g}")
            lines += [f"      {HELD}{one_line(cause)}" for cause in mark.review]
            said = [*mark.messages(), *([f"The edit, for you alone:\n{mark.slip.edit}"] if mark.slip else [])]
            lines += ["      " + textwrap.indent(message, " " * 8).lstrip() for message in said]
        elif mark.fault and not result.cause:
            lines.append(f"  ? {mark.name}: not marked: {mark.fault}")
    return printable("\n".join(lines))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, such as in a log, a line at each tenth."""
    if not sys.stderr.isatty():

        def log(done: int, total: int) -> None:
            if done and 10 * done // total > 10 * (done - 1) // total:
                print(f"Graded {done}/{total}", file=sys.stderr)

        yield log
        return
    from rich import progress
    from rich.console import Console

    columns = ("Grading", progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=4
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _set_holds_apart(tally: Tally) -> tuple[list[Hold], dict[str, list[str]]]:
    """One cause may hold a whole class, so it is told once, and not beside each student."""
    held, others = [], dict[str, list[str]]()
    for student, reasons in tally.attention.items():
        for reason in reasons:
            if reason.startswith(HELD):
                held.append(Hold(tally.assignment, reason.removeprefix(HELD), student))
            else:
                others.setdefault(student, []).append(reason)
    return held, others


def run_summary(tallies: list[Tally]) -> str:
    lines, all_held = [], []
    for tally in filter(lambda tally: tally.students, tallies):
        held, attention = _set_holds_apart(tally)
        all_held += held
        counts = {
            "graded": len(tally.graded),
            "unchanged": len(tally.students) - len(tally.graded),
            "waiting for a manual mark": tally.waiting,
            "held for review": len({hold.student for hold in held}),
            "left open": tally.open,
        }
        lines.append(f"{tally.assignment}: " + ", ".join(f"{n} {what}" for what, n in counts.items() if n))
        lines += [f"  Note: {notice}." for notice in tally.notices]
        moved = {s: [f"{old:g} → {new:g} ({new - old:+g})"] for s, (old, new) in tally.moves.items()}
        for title, reasons in (
            ("Marks that moved", moved),
            ("Repaired", tally.repairs),
            ("Needs your attention", attention),
        ):
            lines += [f"  {title}:"] if reasons else []
            lines += [
                f"    {student}: {'; '.join(said)}".replace("\n", " ") for student, said in reasons.items()
            ]
    if all_held:
        lines += listing(all_held)
    return printable("\n".join(lines)) or NO_WORK


def _table_cell(standing: Standing) -> str:
    if standing.score is None:
        return "-" if standing.state == "absent" else standing.state
    return f"{standing.scaled():.2f}" + {"waiting": "*", "review": "?"}.get(standing.state, " ")


def marks_table(assignments: list[Assignment]) -> str:
    with Gradebook(assignments[0].course) as gradebook:
        students = gradebook.students()
        columns = [["", *(student.name for student in students.values())]]
        for assignment in assignments:
            marks = map(_table_cell, standings(assignment, gradebook, students))
            columns.append([assignment.name.partition("_")[0] + " ", *marks])
    widths = [max(map(len, column)) for column in columns]
    rows = (
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
        for name, *cells in zip(*columns, strict=True)
    )
    legend = (
        f"Marks out of {assignments[0].settings.scale:g}. *: a written answer is not yet marked. -: absent."
    )
    if any(cell.endswith("?") for column in columns[1:] for cell in column[1:]):
        legend += " ?: held for review."
    return printable("\n".join([*rows, legend]))
