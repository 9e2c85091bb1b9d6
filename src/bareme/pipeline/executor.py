"""Runs tasks in worker processes. Tasks go by name, so the process that hands them out stays light."""

import atexit
import gc
import itertools
import multiprocessing
import os
import pickle
import pkgutil
import resource
import signal
import time
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from typing import Any, NamedTuple, Self

from ..errors import Problem
from ..sandbox.lifetime import die_with
from .plan import Plan

# Stand-ins run in the worker on arguments of the student's choosing.
WORKER_MEMORY = 4 * 2**30
LOOK_EVERY = 2
MOST_TASKS_LOST = 3


class Task(NamedTuple):
    """Calls `function`, given as "module:name", on what `Executor.share` returned and on `item`."""

    label: Any
    function: str
    shared: Any
    item: Any


def _start_worker(parent: int) -> None:
    die_with(parent)
    gc.set_threshold(50_000)
    # Last of all, and sparing the tenth of a second that Python takes to unload its modules.
    atexit.register(os._exit, 0)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Checks compute on whatever an answer returns, infinities included.
    warnings.simplefilter("ignore")
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", JOBLIB_MULTIPROCESSING="0")
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (WORKER_MEMORY, hard))


_unpickled = lru_cache(maxsize=1)(pickle.loads)


def _work(function: str, shared: bytes, item: Any) -> Any:
    return pkgutil.resolve_name(function)(_unpickled(shared), item)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executor:
    """A pool of local processes. `Cluster` has the same interface."""

    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or cores()
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(interrupted=kind is not None)

    @property
    def workers(self) -> int:
        return self._jobs

    def share(self, plan: Plan) -> Any:
        return pickle.dumps(plan)

    def submit(self, function: str, shared: Any, item: Any) -> Future[Any]:
        if self._pool:
            try:
                return self._pool.submit(_work, function, shared, item)
            except BrokenProcessPool:
                self.close(interrupted=True)
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(self._jobs, context, _start_worker, (os.getpid(),))
        return self._pool.submit(_work, function, shared, item)

    def close(self, interrupted: bool = False) -> None:
        if self._pool:
            for process in list(self._pool._processes.values()) if interrupted else []:
                process.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def look_around(self, seconds: float) -> None:
        """Called every few seconds of a run, with how many have passed."""

    def result(self, future: Future[Any]) -> Any:
        return future.result()

    def run(self, tasks: Iterable[Task]) -> Iterator[tuple[Any, Any]]:
        """Each task's label and result, as they come. Few tasks are held at once, so memory stays flat.

        A killed worker takes with it every task under way. Each is tried once more, alone: memory is
        then at its freest, and a task that kills its worker again costs no other.
        """
        waiting, looked = iter(tasks), time.monotonic()
        running: dict[Future[Any], Task] = {}
        again: list[Task] = []
        lost = 0
        while lost < MOST_TASKS_LOST:
            if again and not running:
                task = again.pop(0)
                future = self.submit(task.function, task.shared, task.item)
                if isinstance(future.exception(), BrokenProcessPool):
                    lost += 1
                else:
                    yield task.label, self.result(future)
                continue
            for task in itertools.islice(waiting, 0 if again else max(0, 2 * self.workers - len(running))):
                running[self.submit(task.function, task.shared, task.item)] = task
            if not running:
                break
            for future in wait(running, LOOK_EVERY, FIRST_COMPLETED).done:
                task = running.pop(future)
                try:
                    result = self.result(future)
                except BrokenProcessPool:
                    again.append(task)
                else:
                    yield task.label, result
            if (seconds := time.monotonic() - looked) >= LOOK_EVERY:
                looked += seconds
                self.look_around(seconds)
        if lost:
            raise Problem(
                "A worker process was killed twice on the same work, perhaps for lack of memory; "
                "finished work is kept, so free some memory and try again."
            )
