"""Runs the grading queue in a process of its own, so that it never keeps a page waiting."""

import contextlib
import multiprocessing
import os
import queue
import signal
import threading
from collections.abc import Callable
from ctypes import c_int
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Self

from ..course.current import CurrentCourse
from ..errors import Problem
from ..pipeline.executor import Executor
from ..pipeline.local_or_cluster import executor_for
from ..pipeline.queue import SPARE_WORKERS, GradingQueue
from ..records.gradebook import Gradebook
from ..records.standing import standings
from ..records.work.submission import Submission
from ..records.work.uploads import with_waiting_uploads
from ..sandbox.lifetime import die_with
from ..watch import headline

LOOK_EVERY, RESTART_AFTER, SECONDS_TO_STOP = 0.02, 5.0, 10
NICENESS = 5


@dataclass(frozen=True)
class Options:
    """`say` must be a module's own function, as it is sent to the other process."""

    folder: Path
    jobs: int | None
    scheduler: str | None
    confined: bool
    say: Callable[[str], None]


def _work(options: Options, executor: Executor, asks: Connection, backlog: c_int) -> None:
    told: dict[tuple[str, str], object] = {}

    def tell(submission: Submission, gradebook: Gradebook) -> None:
        """A page that waits asks again and again, and its last ask may come after the answer."""
        (standing,) = standings(submission.assignment, gradebook, [submission.student], just_graded=True)
        whose, news = (submission.assignment.name, submission.student), (standing.handed_in, standing.score)
        if told.get(whose) != news:
            told[whose] = news
            options.say(headline(submission, standing))

    current = CurrentCourse(options.folder)
    course, line = current.course(), GradingQueue(current, executor, options.confined, options.say, tell)
    released = [name for name in course.assignments() if (course.release / name).is_dir()]
    for name in released:
        for student in with_waiting_uploads(course, name):
            line.ask(name, student)
    preparations = line.preparations(released)
    while True:
        while asks.poll():
            line.ask(*asks.recv())
        backlog.value = len(line)
        if line:
            line.work(LOOK_EVERY)
        elif step := next(preparations, None):
            line.survives(step)
        else:
            asks.poll(None)


def _main(options: Options, asks: Connection, backlog: c_int, parent: int) -> None:
    die_with(parent)
    os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt, EOFError):
        try:
            with executor_for(options.jobs, options.scheduler, SPARE_WORKERS) as executor:
                _work(options, executor, asks, backlog)
        except Problem as problem:
            options.say(f"{problem} Uploads are still taken, and grading starts again by itself.")


class Grader:
    """If its process ends, another starts, and finds on disk the work that was waiting."""

    def __init__(self, options: Options) -> None:
        self._options, self._stopping = options, threading.Event()
        self._asks = queue.SimpleQueue[tuple[str, str]]()
        self._backlog = multiprocessing.RawValue(c_int)
        self._thread = threading.Thread(target=self._supervise, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopping.set()
        for process in multiprocessing.active_children():
            process.terminate()
        self._thread.join(SECONDS_TO_STOP)

    def ask(self, name: str, student: str) -> None:
        self._asks.put((name, student))

    def backlog(self) -> int:
        return int(self._backlog.value)

    def _supervise(self) -> None:
        context = multiprocessing.get_context("spawn")
        while not self._stopping.is_set():
            theirs, ours = context.Pipe(duplex=False)
            process = context.Process(target=_main, args=(self._options, theirs, self._backlog, os.getpid()))
            process.start()
            theirs.close()
            while process.is_alive() and not self._stopping.is_set():
                with contextlib.suppress(queue.Empty, BrokenPipeError):
                    ours.send(self._asks.get(timeout=0.2))
            process.join(SECONDS_TO_STOP / 2)
            process.kill()
            process.join()
            ours.close()
            self._stopping.wait(RESTART_AFTER)
