"""Collects, grades and returns work as it comes in by the exchange."""

import itertools
import os
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from .course.current import CurrentCourse
from .course.folders import Course
from .intake import exchange
from .intake.exchange.inbound import UNFINISHED
from .pipeline.executor import Executor
from .pipeline.queue import RETRY_EVERY, GradingQueue
from .records.access.policy import Sight, is_open, sight
from .records.deadlines.lateness import Deadlines
from .records.gradebook import Gradebook
from .records.standing import Standing, standings
from .records.work.counting import standing_of
from .records.work.outcomes import outcome_of
from .records.work.shelf import attempts_of
from .records.work.submission import SECRET, Submission
from .reports.feedback import FeedbackWriter, withheld_from
from .reports.terminal import printable

LOOK_EVERY = 0.1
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


def headline(submission: Submission, standing: Standing) -> str:
    """What the teacher reads as each student's work is graded."""
    now = datetime.now(submission.assignment.settings.zone)
    return f"{now:%H:%M:%S} {submission.assignment.name} {submission.student}: {_outcome(standing)}"


def _answer_later_attempts(submission: Submission, writer: FeedbackWriter, gradebook: Gradebook) -> None:
    """When an earlier attempt counts, those that followed it still get pages of their own."""
    for attempt in itertools.takewhile(lambda each: not each.stands, reversed(attempts_of(submission))):
        folder, outcome = attempt.work.folder, outcome_of(attempt.work)
        if outcome and (folder / SECRET).is_file():
            pages = writer.pages_seen(standing_of(attempt, outcome.result, gradebook), outcome.folder)
            exchange.return_pages(submission.assignment.course, (folder / SECRET).read_bytes(), folder, pages)


class Watch:
    def __init__(
        self,
        folder: Path,
        chosen: tuple[str, ...],
        executor: Executor,
        confined: bool,
        say: Callable[[str], None],
    ) -> None:
        self._current, self._chosen, self._say = CurrentCourse(folder), chosen, say
        self._queue = GradingQueue(self._current, executor, confined, say, self._answer)
        course = self._current.course()
        self._place = exchange.open_exchange(course)
        self._seen: dict[str, float] = {}
        self._due = dict.fromkeys(course.assignments(chosen), 0.0)
        # By assignment, those who are yet to see everything, and what they were last allowed to see.
        self._held: dict[str, dict[str, Sight | None]] = {
            name: dict.fromkeys(withheld_from(course, name, course.students_of(name))) for name in self._due
        }

    def _answer(self, submission: Submission, gradebook: Gradebook) -> None:
        assignment, student = submission.assignment, submission.student
        (standing,) = standings(assignment, gradebook, [student], just_graded=True)
        held, seen = self._held.setdefault(assignment.name, {}), sight(assignment, standing.deadline)
        writer = FeedbackWriter(assignment, is_by_hand=False)
        if writer.write(standing):
            exchange.return_feedback(assignment.course, assignment.name, [student])
        _answer_later_attempts(submission, writer, gradebook)
        held.pop(student, None)
        held |= {} if seen == "all" else {student: seen}
        self._say(headline(submission, standing))

    def _collect(self, name: str) -> None:
        course, lines = self._queue.assignment(name).course, list[str]()
        with course.lock():
            exchange.collect(course, name, lines.append)
        for line in lines:
            if UNFINISHED in line and time.monotonic() < max(self._seen.values(), default=0) + LONGEST_COPY:
                self._due[name] = 0
            else:
                self._queue.tell_once(line)
        for student in course.students_of(name):
            if _is_owed(course, name, student):
                self._queue.ask(name, student)

    def _look(self) -> None:
        now = time.monotonic()
        if arrivals := set(os.listdir(self._place / "inbound")) - self._seen.keys():
            self._seen |= dict.fromkeys(arrivals, now)
            for name in self._current.course().assignments(self._chosen):
                if any(f"+{name}+" in arrival for arrival in arrivals):
                    self._due[name] = 0
        for name in [name for name, moment in self._due.items() if moment <= now]:
            del self._due[name]
            if not self._queue.survives(partial(self._collect, name)):
                self._due[name] = time.monotonic() + RETRY_EVERY

    def _is_published(self, name: str) -> bool:
        return (self._place / "outbound" / name).is_dir()

    def _follow_the_calendar(self) -> None:
        """Publishes what has just opened, and returns what no longer waits."""
        course = self._current.course()
        for name in course.assignments(self._chosen):
            is_ready = course.settings(name).opens and (course.release / name).is_dir()
            if is_ready and not self._is_published(name) and is_open(self._current.assignment(name)):
                with course.lock():
                    exchange.publish(course, name)
            if held := self._held.get(name):
                assignment = self._current.assignment(name)
                with Gradebook(course) as gradebook:
                    deadlines = Deadlines(assignment, gradebook)
                    for student, seen in held.items():
                        if sight(assignment, deadlines.of(student)) != seen:
                            self._queue.ask(name, student)

    def run(self) -> None:
        """Until interrupted."""
        self._say("Starting the sandboxes…")
        for step in self._queue.preparations(list(filter(self._is_published, self._due))):
            self._queue.survives(step)
        watched = ", ".join(self._chosen) or "every assignment"
        self._say(f"Watching {watched} in {self._place / 'inbound'}. Ctrl-C stops.")
        next_look_at_the_calendar = 0.0
        while True:
            self._queue.survives(self._look)
            if time.monotonic() > next_look_at_the_calendar:
                self._queue.survives(self._follow_the_calendar)
                next_look_at_the_calendar = time.monotonic() + RETRY_EVERY
            self._queue.work(LOOK_EVERY)
