"""Runs the same tasks on a Dask cluster, whose workers have the package but none of the course."""

import atexit
import logging
import multiprocessing
import pickle
import tempfile
import threading
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, get_worker

from .. import files
from ..course.assignment import MARKING
from ..errors import Problem
from .executor import Executor
from .plan import Plan

SECONDS_TO_CONNECT = 10
SECONDS_WITHOUT_WORKERS = 600

_thread = threading.local()


def _engine() -> str:
    return files.engine_digest("sandbox", "checks", *MARKING)


def _relay(engine: str, function: str, shared: bytes, item: Any) -> Any:
    """Dask runs tasks in threads. Each hands them to a worker process of its own, as a local run does."""
    if engine != _engine():
        raise Problem("A Dask worker has other versions of Barème, NumPy or Hypothesis: install the same.")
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
        return _thread.executor.submit(function, _thread.moved, item).result()
    except BaseException:
        _thread.executor.close(interrupted=True)
        raise


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        super().__init__()
        self._address = address
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            cause = str(error.__cause__ or error).partition("\n")[0].rpartition(">: ")[2]
            raise Problem(f"No Dask scheduler answers at {address} ({cause:.200}).") from None
        self._futures = self._client.get_executor(pure=False, retries=1)
        self._jobs = 0
        self._idle_seconds = 0.0
        self.look_around(0)

    def look_around(self, seconds: float) -> None:
        if self._client.status != "running":
            raise self._gone()
        self._jobs = sum(self._client.nthreads().values())
        if not self._jobs and not self._idle_seconds:
            logging.getLogger(__name__).warning("Waiting for a Dask worker to join %s…", self._address)
        self._idle_seconds = 0 if self._jobs else self._idle_seconds + max(seconds, 1e-3)
        if self._idle_seconds > SECONDS_WITHOUT_WORKERS:
            raise Problem(f"No worker has joined the Dask scheduler at {self._address}: start some.")

    @property
    def workers(self) -> int:
        return max(1, self._jobs)

    def share(self, plan: Plan) -> Any:
        # A task, unlike scattered data, is computed again if the worker that held it dies.
        return self._client.submit(bytes, pickle.dumps(plan), pure=False)

    def submit(self, function: str, shared: Any, item: Any) -> Future[Any]:
        future: Future[Any] = self._futures.submit(_relay, _engine(), function, shared, item)
        return future

    def _gone(self) -> Problem:
        return Problem(f"The cluster at {self._address} was lost; finished work is kept, so grade again.")

    def result(self, future: Future[Any]) -> Any:
        if future.cancelled() or isinstance(future.exception(), (KilledWorker, ConnectionError)):
            raise self._gone()
        if (error := future.exception()) and not isinstance(error, Problem):
            raise Problem(f"A Dask worker failed ({error!r:.200}): check that it has the same Barème.")
        return super().result(future)

    def close(self, interrupted: bool = False) -> None:
        self._client.close()
