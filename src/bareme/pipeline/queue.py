"""Grades work as it comes, for `watch` and for the site.

Students take turns, with one attempt each under way, so neither an endless loop nor ten uploads hold up the
others. The course's lock is taken only to save. The queue itself need not last: its work is all on disk.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..course.assignment import Assignment
from ..course.current import CurrentCourse
from ..course.hooks import Hook
from ..course.nbgrader_settings import refuse_unsupported
from ..course.solutions import notebooks
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.work.outcomes import keep_outcome
from ..records.work.submission import Submission
from .contenders import task_for
from .executor import LOOK_EVERY, Executor, Task
from .job import GRADE, Job
from .planning import make_plans
from .settling import awaited, never_graded, settle

RETRY_EVERY, LONGEST_PAUSE = 2.0, 30.0
# Beyond one per core, so that an endless loop does not take a core's only worker.
SPARE_WORKERS = 1

Settled = Callable[[Submission, Gradebook], None]


@dataclass
class _Turn:
    """`asked` is when the gradebook began to owe this student a result, and None once it has it."""

    name: str
    student: str
    asked: float | None
    not_before: float = 0.0
    failures: int = 0


class GradingQueue:
    """`settled` is called, under the course's lock, when the gradebook has caught up with an `ask`."""

    def __init__(
        self,
        current: CurrentCourse,
        executor: Executor,
        confined: bool,
        say: Callable[[str], None],
        settled: Settled,
    ) -> None:
        self._current, self._executor, self._confined = current, executor, confined
        self._say, self._settled = say, settled
        self._line: dict[tuple[str, str], _Turn] = {}
        self._running: dict[Future[Any], tuple[_Turn, Task]] = {}
        self._plans: dict[str, tuple[Assignment, Any]] = {}
        self._told, self._problems, self._looked = set[str](), set[str](), time.monotonic()

    def __len__(self) -> int:
        return len(self._line)

    def tell_once(self, line: str) -> None:
        if line not in self._told:
            self._told.add(line)
            self._say(line)

    def survives(self, step: Callable[[], object]) -> bool:
        """A fault is told once, however often it comes back, until some work gets through."""
        try:
            step()
        except Exception as error:
            # One student's work must never stop the others', whatever it brings about.
            is_foreseen = isinstance(error, (Problem, OSError, sqlite3.Error))
            problem = str(error).rstrip(".") if is_foreseen else f"Barème failed ({error!r:.300})"
            if problem not in self._problems:
                self._problems.add(problem)
                self._say(f"{problem}. No work is lost: this will be tried again.")
            return False
        return True

    def assignment(self, name: str) -> Assignment:
        """Nothing is graded under settings that the teacher has since replaced, even by wrong ones."""
        assignment = self._current.assignment(name)
        if self._current.problem:
            raise Problem(str(self._current.problem))
        return assignment

    def ask(self, name: str, student: str) -> None:
        """Asking again keeps the student's place."""
        turn = self._line.setdefault((name, student), _Turn(name, student, None))
        turn.asked = turn.asked or time.time()

    def _shared_plan(self, assignment: Assignment) -> Any:
        if self._plans.get(assignment.name, (None,))[0] is not assignment:
            refuse_unsupported(assignment.course.config, "grade")
            (plan,) = make_plans([assignment], self._executor, self._confined)
            for fault in (*plan.faults.values(), *plan.calibration.faults.values()):
                self.tell_once(fault)
            self._plans[assignment.name] = assignment, self._executor.share(plan)
        return self._plans[assignment.name][1]

    def _warm_up(self, name: str) -> None:
        assignment = self.assignment(name)
        stub = Task(None, GRADE, self._shared_plan(assignment), Job(notebooks(assignment, {}), outputs=True))
        list(self._executor.run([stub] * self._executor.workers))

    def preparations(self, names: list[str]) -> Iterator[Callable[[], object]]:
        """Steps that start the sandboxes and draw the cases, so that the first student waits for neither."""
        course = self._current.course()
        # Preloaded libraries take seconds, which only an assignment that is alone is worth.
        names = [name for name in names if not (course.settings(name).preload and names[1:])]
        yield from (partial(self._warm_up, name) for name in names[:1])
        for name in names[1:]:
            yield partial(lambda name: self._shared_plan(self.assignment(name)), name)

    def _settle(self, turn: _Turn, submission: Submission) -> None:
        if turn.asked and not awaited(submission, turn.asked):
            course = submission.assignment.course
            with course.lock(), Gradebook(course) as gradebook:
                if settle(submission, gradebook, self.tell_once):
                    self._settled(submission, gradebook)
                    turn.asked = None
                    self._problems.clear()

    def _start(self, turn: _Turn) -> None:
        """Starts the student's next attempt, or ends their turn."""
        submission = Submission(assignment := self.assignment(turn.name), turn.student)
        self._settle(turn, submission)
        if work := awaited(submission, turn.asked) if turn.asked else never_graded(submission):
            shared = self._shared_plan(assignment)
            for failure in Hook(assignment.course, "pre_convert_hook").run(
                turn.name, turn.student, work.folder
            ):
                self.tell_once(failure)
            task = task_for(work, shared)
            self._running[self._executor.submit(task.function, task.shared, task.item)] = turn, task
        elif not turn.asked:
            del self._line[turn.name, turn.student]

    def _finish(self, future: Future[Any], turn: _Turn, task: Task) -> None:
        try:
            graded = self._executor.result(future)
        except BrokenProcessPool:
            raise Problem("A worker process was killed, perhaps for lack of memory") from None
        work, fingerprint = task.label
        keep_outcome(work, fingerprint, graded.result, graded.notebooks)
        turn.failures = 0
        # Any other attempt of theirs waits behind everyone else's.
        self._line[turn.name, turn.student] = self._line.pop((turn.name, turn.student))
        self._settle(turn, Submission(self.assignment(turn.name), turn.student))

    def _try(self, turn: _Turn, step: Callable[[], None]) -> None:
        if not self.survives(step):
            turn.failures += 1
            turn.not_before = time.monotonic() + min(RETRY_EVERY * turn.failures, LONGEST_PAUSE)

    def work(self, seconds: float) -> None:
        """Starts what can be started, then waits up to this long for something under way to end."""
        now = time.monotonic()
        for turn in list(self._line.values()):
            if len(self._running) >= self._executor.workers:
                break
            is_busy = any(other.student == turn.student for other, _ in self._running.values())
            if turn.not_before <= now and not is_busy:
                self._try(turn, partial(self._start, turn))
        if not self._running:
            time.sleep(seconds)
        for future in wait(self._running, seconds, FIRST_COMPLETED).done:
            turn, task = self._running.pop(future)
            self._try(turn, partial(self._finish, future, turn, task))
        if now - self._looked > LOOK_EVERY:
            self._executor.look_around(min(now - self._looked, 2 * LOOK_EVERY))
            self._looked = now
