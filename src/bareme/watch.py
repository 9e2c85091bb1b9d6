"""Collects, grades and returns work as it comes in by the exchange."""

import os
import sqlite3
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial

from .course.assignment import Assignment
from .course.folders import Course
from .course.solutions import notebooks
from .errors import Problem
from .intake import exchange
from .intake.inbound import UNFINISHED
from .pipeline.batch import grade_course
from .pipeline.executor import Executor, Task
from .pipeline.job import GRADE, Job
from .pipeline.planning import make_plans
from .records.gradebook import Gradebook
from .records.standing import Standing, standings
from .records.submission import SECRET
from .reports.feedback import write_feedback
from .reports.terminal import printable

LOOK_EVERY, RETRY_EVERY = 0.2, 2.0
# A copy that is still unfinished after this long was interrupted, and is no longer waited for.
LONGEST_COPY = 30.0


def _is_owed(course: Course, name: str, student: str) -> bool:
    """Whether this attempt came by the exchange and has had no page, whoever collected it."""
    sent, answered = (step / student / name / SECRET for step in (course.submitted, course.feedback))
    return sent.is_file() and not (answered.is_file() and answered.read_bytes() == sent.read_bytes())


def _outcome(standing: Standing) -> str:
    mark = standing.state if standing.score is None else f"{standing.scaled():g} / {standing.scale:g}"
    caveat = {"waiting": " before manual marks", "review": " for now"}.get(standing.state, "")
    return printable("; ".join([mark + caveat, *standing.attention()]).replace("\n", " "))


class Watch:
    def __init__(
        self,
        course: Course,
        chosen: tuple[str, ...],
        executor: Executor,
        confined: bool,
        say: Callable[[str], None],
    ) -> None:
        self._course, self._chosen, self._executor, self._confined = course, chosen, executor, confined
        self._inbound = exchange.open_exchange(course) / "inbound"
        self._say, self._told, self._problem = say, set[str](), ""
        self._seen: dict[str, float] = {}
        self._due = dict.fromkeys(course.assignments(chosen), 0.0)

    def warm_up(self) -> None:
        """Draw the cases and start each worker's sandbox, so that the first student waits for neither."""
        published = [name for name in self._due if (self._inbound.with_name("outbound") / name).is_dir()]
        with self._course.lock():
            plans = make_plans(
                [Assignment(self._course, n) for n in published], self._executor, self._confined
            )
        # Preloaded libraries take seconds, which only an assignment that was named is worth.
        for plan in {plan.preload: plan for plan in plans if self._chosen or not plan.preload}.values():
            stub = Job(notebooks(Assignment(self._course, plan.assignment), {}))
            task = Task(None, GRADE, self._executor.share(plan), stub)
            list(self._executor.run([task] * self._executor.workers))

    def _serve(self, name: str) -> None:
        # Read again each time, so that an extension or a mended grader needs no restart.
        course, lines = Course(self._course.folder), list[str]()
        with course.lock():
            exchange.collect(course, name, lines.append)
        for line in lines:
            if UNFINISHED in line and time.monotonic() < max(self._seen.values(), default=0) + LONGEST_COPY:
                self._due[name] = 0
            elif line not in self._told:
                self._told.add(line)
                self._say(line)
        if not (owed := [student for student in course.students_of(name) if _is_owed(course, name, student)]):
            return
        only = None if owed[1:] else owed[0]
        (tally,) = grade_course(course, [name], self._executor, student=only, confined=self._confined)
        for line in {*tally.refusals, *tally.failed_by_solution} - self._told:
            self._told.add(line)
            self._say(line)
        with course.lock():
            exchange.return_feedback(course, name, write_feedback(course, name, owed))
            assignment = Assignment(course, name)
            with Gradebook(course) as gradebook:
                now = datetime.now(assignment.settings.zone)
                for standing in standings(assignment, gradebook, owed):
                    self._say(f"{now:%H:%M:%S} {name} {standing.student.id}: {_outcome(standing)}")
        self._problem = ""

    def _look(self) -> None:
        now = time.monotonic()
        if arrivals := set(os.listdir(self._inbound)) - self._seen.keys():
            self._seen |= dict.fromkeys(arrivals, now)
            for name in self._course.assignments(self._chosen):
                if any(f"+{name}+" in arrival for arrival in arrivals):
                    self._due[name] = 0
        for name in [name for name, moment in self._due.items() if moment <= now]:
            del self._due[name]
            if not self._survives(partial(self._serve, name)):
                self._due[name] = time.monotonic() + RETRY_EVERY

    def _survives(self, step: Callable[[], None]) -> bool:
        try:
            step()
        except (Problem, OSError, sqlite3.Error) as error:
            if (problem := str(error).rstrip(".")) != self._problem:
                self._say(f"{problem}. Still watching: this will be tried again.")
            self._problem = problem
            return False
        return True

    def run(self) -> None:
        """Until interrupted."""
        self._say("Starting the sandboxes…")
        self._survives(self.warm_up)
        self._say(
            f"Watching {', '.join(self._chosen) or 'every assignment'} in {self._inbound}. Ctrl-C stops."
        )
        while True:
            self._survives(self._look)
            time.sleep(LOOK_EVERY)
