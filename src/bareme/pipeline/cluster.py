"""Runs the same tasks on a Dask cluster, whose workers have the package but none of the course."""

import atexit
import contextlib
import logging
import multiprocessing
import pickle
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, get_worker

from .. import files
from ..course.assignment import MARKING
from ..errors import Problem
from .executor import Executor, Task
from .plan import Plan

SECONDS_TO_CONNECT = 10
SECONDS_TO_ANSWER = 60
SECONDS_WITHOUT_WORKERS = 600
KEPT = "finished work is kept"

_thread = threading.local()


def _engine() -> str:
    return files.engine_digest("sandbox", "checks", *MARKING)


def _relay(engine: str, function: str, shared: bytes, item: Any) -> Any:
    """Whatever goes wrong here is told with the worker's address."""
    worker = f"The Dask worker {get_worker().address}"
    if engine != _engine():
        raise Problem(f"{worker} has other versions of Barème, NumPy or Hypothesis: install the same.")
    try:
        return _run(function, shared, item)
    except Problem as problem:
        raise Problem(f"{worker} says: {problem}") from None
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise Problem(f"{worker} failed ({cause:.200}); {KEPT}, so mend that and grade again.") from None


def _run(function: str, shared: bytes, item: Any) -> Any:
    """Dask runs tasks in threads. Each hands them to a worker process of its own, as a local run does."""
    if not hasattr(_thread, "executor"):
        # Dask's nanny makes its worker a daemon, which Python allows no children. Ours die with it anyway.
        multiprocessing.current_process().daemon = False
        _thread.executor, _thread.shared = Executor(1), None
        atexit.register(_thread.executor.close, interrupted=True)
    if _thread.shared != shared:
        plan: Plan = pickle.loads(shared)
        _thread.folder = tempfile.TemporaryDirectory(dir=get_worker().local_directory)
        for name, content in plan.sources.items():
            files.write(Path(_thread.folder.name, name), content)
        moved = replace(plan, root=Path(_thread.folder.name), private=Path(get_worker().local_directory))
        _thread.shared, _thread.moved = shared, _thread.executor.share(moved)
    try:
        ((_, result),) = _thread.executor.run([Task(None, function, _thread.moved, item)])
    except BaseException:
        _thread.executor.close(interrupted=True)
        raise
    return result


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        super().__init__()
        self._address = address
        # Dask logs a traceback for each fault that is told here in a sentence.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            cause = str(error.__cause__ or error).partition("\n")[0].rpartition(">: ")[2]
            raise Problem(f"No Dask scheduler answers at {address} ({cause:.200}).") from None
        self._futures = self._client.get_executor(pure=False, retries=1)
        self._jobs, self._had_workers = 0, False
        self._idle_seconds = 0.0
        self.look_around(0)

    def _gone(self) -> Problem:
        return Problem(f"The Dask scheduler at {self._address} was lost; {KEPT}, so grade again.")

    @contextlib.contextmanager
    def _scheduler(self) -> Iterator[Client]:
        """Dask has no one exception for a scheduler that is gone."""
        if self._client.status != "running":
            raise self._gone()
        try:
            yield self._client
        except Exception as error:
            if isinstance(error, OSError) or self._client.status != "running":
                raise self._gone() from None
            raise

    def look_around(self, seconds: float) -> None:
        with self._scheduler() as client:
            self._jobs = sum(client.nthreads(callback_timeout=SECONDS_TO_ANSWER).values())
        self._had_workers |= bool(self._jobs)
        state = "has lost all its workers" if self._had_workers else "has no worker"
        said = f"The Dask scheduler at {self._address} {state}"
        if not self._jobs and not self._idle_seconds:
            logging.getLogger(__name__).warning("%s: waiting for one to join…", said)
        self._idle_seconds = 0 if self._jobs else self._idle_seconds + max(seconds, 1e-3)
        if self._idle_seconds > SECONDS_WITHOUT_WORKERS:
            raise Problem(f"{said}; {KEPT}, so start some and grade again.")

    @property
    def workers(self) -> int:
        return max(1, self._jobs)

    def share(self, plan: Plan) -> Any:
        # A task, unlike scattered data, is computed again if the worker that held it dies.
        with self._scheduler() as client:
            return client.submit(bytes, pickle.dumps(plan), pure=False)

    def submit(self, function: str, shared: Any, item: Any) -> Future[Any]:
        with self._scheduler():
            future: Future[Any] = self._futures.submit(_relay, _engine(), function, shared, item)
        return future

    def result(self, future: Future[Any]) -> Any:
        if future.cancelled():
            raise self._gone()
        error = future.exception()
        if isinstance(error, KilledWorker):
            raise Problem(
                f"Dask workers died {error.allowed_failures + 1} times on the same work, last "
                f"{error.last_worker.address}; {KEPT}, so read that worker's log and grade again."
            )
        if error and not isinstance(error, Problem):
            self.look_around(0)
            raise Problem(
                f"Dask could not start a task ({error!r:.200}): "
                "install the same Barème for its scheduler and its workers."
            )
        return super().result(future)

    def close(self, interrupted: bool = False) -> None:
        with contextlib.suppress(OSError):
            self._client.close(timeout=SECONDS_TO_CONNECT)
