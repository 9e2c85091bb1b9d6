"""The class report: what to teach again, and whom to help."""

import math
import os
import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from .. import files
from ..course.assignment import Assignment
from ..course.folders import Course
from ..grading.result import Diagnosis, Mark
from ..records.gradebook import Gradebook
from ..records.rows import Student
from ..records.standing import HELD, PASS, PROVISIONAL, Standing, State, require_current, standings
from . import pages
from .causes import retold
from .feedback import FeedbackWriter
from .groups import wrong_answer_groups
from .held import accept_command

MOST_GROUPS, MOST_BARS = 60, 20


@dataclass(frozen=True)
class Row:
    """What is kept of a standing. `links` lead to the feedback pages, by notebook."""

    student: Student
    state: State
    mark: float | None
    scores: dict[tuple[str, str], float | None]
    links: dict[str, str]
    held: set[tuple[str, str]]

    @property
    def is_waiting(self) -> bool:
        """For a manual mark, whether or not it is also held."""
        return self.mark is not None and None in self.scores.values()


@dataclass
class Column:
    """How the class did on one marked cell. Checks are counted by label, for those on whom they ran."""

    mark: Mark
    scores: list[float] = field(default_factory=list)
    tried: Counter[str] = field(default_factory=Counter)
    failed: Counter[str] = field(default_factory=Counter)
    mistakes: dict[Diagnosis, list[Row]] = field(default_factory=lambda: defaultdict(list))

    @property
    def key(self) -> tuple[str, str]:
        return self.mark.notebook, self.mark.cell

    @property
    def spread(self) -> Counter[str]:
        return Counter(pages.level(score, self.mark.max_score) for score in self.scores)


def _cannot_pass(standing: Standing) -> bool:
    """Even if every manual mark that is still to come, and every held mark, turns out full."""
    return standing.score is not None and standing.score + standing.to_come < PASS * standing.max_score


class Overview:
    def __init__(self, assignment: Assignment) -> None:
        self.scale = assignment.settings.scale
        self.pass_mark = PASS * self.scale
        self.bar_width = math.ceil(self.scale / MOST_BARS)
        self.rows: list[Row] = []
        self.columns = [Column(mark) for mark in assignment.open_marks]
        self.reasons: dict[str, list[Row]] = defaultdict(list)
        self.held: dict[str, list[Row]] = defaultdict(list)
        self.struggling: list[Row] = []

    def add(self, standing: Standing, links: dict[str, str]) -> None:
        lines = {line.cell: line for line in standing.lines}
        scores = {key: line.score for key, line in lines.items()}
        held = {key for key, line in lines.items() if line.held_by}
        self.rows.append(row := Row(standing.student, standing.state, standing.scaled(), scores, links, held))
        for reason in dict.fromkeys(standing.attention()):
            group = self.held if reason.startswith(HELD) else self.reasons
            group[reason.removeprefix(HELD)].append(row)
        if _cannot_pass(standing):
            self.struggling.append(row)
        for column in self.columns:
            if (line := lines.get(column.key)) and line.score is not None:
                column.scores.append(line.score)
                column.tried.update({c.label for c in line.mark.checks if c.status != "not checked"})
                column.failed.update({c.label for c in line.mark.checks if c.status == "failed"})
                if line.mark.diagnosis and not (line.mark.diagnosis.is_automatic and line.mark.behaviour):
                    column.mistakes[line.mark.diagnosis].append(row)

    def with_state(self, *states: State) -> list[Row]:
        return [row for row in self.rows if row.state in states]

    @property
    def ranked(self) -> list[Row]:
        """Those who have a mark, from the lowest."""
        return sorted(self.with_state(*PROVISIONAL, "final"), key=lambda row: row.mark or 0)

    @property
    def summary(self) -> dict[str, float]:
        marks = [row.mark or 0 for row in self.ranked]
        return {"mean": statistics.fmean(marks), "median": statistics.median(marks)} if marks else {}

    @property
    def histogram(self) -> dict[int, int]:
        """How many have a mark in each bar, by its lowest mark."""
        top, width = int(self.scale), self.bar_width
        counts = Counter(min(max(int(row.mark or 0), 0), top) // width * width for row in self.ranked)
        return {mark: counts[mark] for mark in range(0, top + 1, width)}

    @property
    def urgent_reasons_first(self) -> list[tuple[str, list[Row]]]:
        """Work that has no mark comes before work that is merely late or odd."""
        reasons = [(retold(reason), rows) for reason, rows in self.reasons.items()]
        return sorted(reasons, key=lambda item: (item[1][0].mark is not None, -len(item[1])))

    @property
    def commonest_causes(self) -> list[tuple[str, list[Row]]]:
        return sorted(self.held.items(), key=lambda item: -len(item[1]))

    @property
    def hardest_checks(self) -> list[tuple[Column, str]]:
        checks = [(column, label) for column in self.columns for label in sorted(column.failed)]
        return sorted(checks, key=lambda check: -check[0].failed[check[1]])

    @property
    def commonest_mistakes(self) -> list[tuple[Column, Diagnosis, list[Row]]]:
        made = [(column, *mistake) for column in self.columns for mistake in column.mistakes.items()]
        return sorted(made, key=lambda mistake: -len(mistake[2]))


def report_page(assignment: Assignment, found: list[Standing], links: dict[str, dict[str, str]]) -> bytes:
    """`links` lead to the feedback pages, by student and then by notebook."""
    overview = Overview(assignment)
    for standing in found:
        overview.add(standing, links.get(standing.student.id, {}))
    return pages.render(
        "report.html",
        title=pages.title(assignment, assignment.templates[0]),
        assignment=assignment,
        overview=overview,
        unnamed=[group for group in wrong_answer_groups(found) if not group.is_named],
        rows={row.student.id: row for row in overview.rows},
        MOST_GROUPS=MOST_GROUPS,
        accept_command=accept_command,
        retold=retold,
    )


def write_report(course: Course, assignment_name: str) -> Path:
    """The feedback pages that it links to are refreshed, but not returned. Hold the course's lock."""
    assignment, path = Assignment(course, assignment_name), course.root / "report" / f"{assignment_name}.html"
    feedback = FeedbackWriter(assignment)
    with Gradebook(course) as gradebook:
        found = list(standings(assignment, gradebook))
    require_current(assignment_name, found, "Its report was left as it is.")
    links = {
        standing.student.id: {
            page.stem: quote(os.fsencode(os.path.relpath(page, path.parent)))
            for page in feedback.write_for_teacher(standing)
        }
        for standing in found
    }
    files.write(path, report_page(assignment, found, links))
    return path
