"""What Formgrader's lists and buttons are told: nbgrader's answers, with the marks that the export gives."""

import contextlib
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any

from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.standing import Standing, standings
from .due_dates import Clock

Row = dict[str, Any]

BUTTONS = "generate_assignment release_assignment unrelease collect generate_feedback release_feedback"
# These end a failure whose cause is already in the log.
EXPLAINED = ("nbgrader.converters.base.NbGraderException", "nbgrader.exchange.abc.exchange.ExchangeError")
PROVISIONAL = {"waiting": "provisional: a manual mark is missing", "review": "provisional: held for review"}


def _brief(answer: Row) -> Row:
    log = answer.get("log", "").splitlines()
    answer["log"] = "\n".join(line for line in log if not line.startswith("[DEBUG]"))
    lines = answer.get("error", "").splitlines()
    if answer["log"] and any(line.startswith(EXPLAINED) for line in lines):
        del answer["error"]
    return answer


def _score(standing: Standing, notebook: str | None) -> float | None:
    if notebook is None or standing.score is None:
        return standing.score
    earned = sum(line.score or 0 for line in standing.lines if line.mark.notebook == notebook)
    return round(earned - standing.penalties.get(notebook, 0), 6)


def _remarks(standing: Standing, notebook: str | None) -> list[str]:
    if standing.score is None:
        return standing.attention()
    remarks = []
    is_whole = all(notebook in (None, line.mark.notebook) for line in standing.lines)
    if is_whole and standing.max_score != standing.scale:
        remarks.append(f"exported as {standing.scaled():g} / {standing.scale:g}")
    if penalty := standing.penalty if notebook is None else standing.penalties.get(notebook):
        remarks.append(f"after a late penalty of {round(penalty, 2):g}")
    return remarks + ([PROVISIONAL.get(standing.state, "provisional")] if standing.is_provisional else [])


class Lists:
    """Stands before nbgrader's API for one request. A score of None is no mark, and `remarks` say why."""

    def __init__(self, api: Any, folder: Path) -> None:
        self._api, self._folder = api, folder
        self._faults: dict[str, str] = {}

    def __getattr__(self, name: str) -> Any:
        stock = getattr(self._api, name)
        if name in BUTTONS.split():
            return lambda *words: _brief(stock(*words))
        return stock

    @cached_property
    def course(self) -> Course:
        return Course(self._folder)

    def _standings(self, name: str, student: str | None = None) -> dict[str, Standing]:
        """An assignment that cannot be read loses its marks, and leaves the rest of the list whole."""
        try:
            with Gradebook(self.course) as gradebook:
                graded = [each for each in gradebook.fingerprints(name) if student in (None, each)]
                found = standings(Assignment(self.course, name), gradebook, graded) if graded else []
                return {standing.student.id: standing for standing in found}
        except (Problem, OSError) as problem:
            self._faults[name] = str(problem)
            return {}

    def _no_mark(self, *names: str) -> list[str]:
        return list(dict.fromkeys(self._faults[name] for name in names if name in self._faults))

    def _dated(self, name: str, rows: list[Row], show: Callable[[Clock, Row], None]) -> None:
        # Settings that cannot be read are named beside the marks, and nbgrader's dates bear their zone.
        with contextlib.suppress(Problem):
            clock = Clock(self.course, name, self._api)
            for row in rows:
                show(clock, row)

    def _marked(self, row: Row, name: str, found: dict[str, Standing], notebook: str | None = None) -> Row:
        if not (standing := found.get(row["student"])):
            return row | {"score": None, "remarks": self._no_mark(name)}
        row |= {"score": _score(standing, notebook), "remarks": _remarks(standing, notebook)}
        if notebook is None:
            row["needs_manual_grade"] = standing.is_provisional
            row["autograded"] = row["autograded"] and standing.state != "ungraded"
        return row | {"state": standing.state}

    def _averaged(self, row: Row, name: str, found: dict[str, Standing], notebook: str | None = None) -> Row:
        scores = [score for each in found.values() if (score := _score(each, notebook)) is not None]
        return row | {"average_score": fmean(scores) if scores else None, "remarks": self._no_mark(name)}

    def _assignment(self, row: Row) -> Row:
        self._dated(row["name"], [row], Clock.show_due_date)
        return self._averaged(row, row["name"], self._standings(row["name"]))

    def _submissions(self, name: str, rows: list[Row], student: str | None = None) -> list[Row]:
        self._dated(name, rows, Clock.show_timestamp)
        found = self._standings(name, student)
        return [self._marked(row, name, found) for row in rows]

    def _students(self, rows: list[Row], student: str | None = None) -> list[Row]:
        by_name = {name: self._standings(name, student) for name in self._api.get_source_assignments()}
        for row in rows:
            own = {name: found[row["id"]] for name, found in sorted(by_name.items()) if row["id"] in found}
            row["score"] = round(sum(standing.score or 0 for standing in own.values()), 6)
            row["remarks"] = [f"{name}: {each.state}" for name, each in own.items() if each.state != "final"]
            row["remarks"] += self._no_mark(*by_name)
        return rows

    def get_assignment(self, name: str) -> Row | None:
        row = self._api.get_assignment(name)
        return self._assignment(row) if row else None

    def get_assignments(self) -> list[Row]:
        return [self._assignment(row) for row in self._api.get_assignments()]

    def get_notebooks(self, name: str) -> list[Row]:
        found = self._standings(name)
        return [self._averaged(row, name, found, row["name"]) for row in self._api.get_notebooks(name)]

    def get_submission(self, name: str, student: str) -> Row | None:
        row = self._api.get_submission(name, student)
        return self._submissions(name, [row], student)[0] if row else None

    def get_submissions(self, name: str) -> list[Row]:
        return self._submissions(name, self._api.get_submissions(name))

    def get_notebook_submissions(self, name: str, notebook: str) -> list[Row]:
        rows, found = self._api.get_notebook_submissions(name, notebook), self._standings(name)
        return [self._marked(row, name, found, notebook) for row in rows]

    def get_student(self, student: str) -> Row | None:
        row = self._api.get_student(student)
        return self._students([row], student)[0] if row else None

    def get_students(self) -> list[Row]:
        return self._students(self._api.get_students())

    def get_student_submissions(self, student: str) -> list[Row]:
        rows = self._api.get_student_submissions(student)
        return [self._submissions(row["name"], [row], student)[0] for row in rows]

    def get_student_notebook_submissions(self, student: str, name: str) -> list[Row]:
        rows, found = (
            self._api.get_student_notebook_submissions(student, name),
            self._standings(name, student),
        )
        return [self._marked(row, name, found, row["name"]) for row in rows]

    def why_no_mark(self, name: str, student: str) -> list[str]:
        standing = self._standings(name, student).get(student)
        return standing.attention() if standing and standing.score is None else self._no_mark(name)

    def autograde(self, name: str, student: str) -> Row:
        """Work that cannot be read is no failure of `bareme grade`, but it is of this button."""
        answer = _brief(self._api.autograde(name, student))
        if answer["success"] and (causes := self.why_no_mark(name, student)):
            return {"success": False, "log": "\n".join(causes)}
        return answer
