"""No process outlives the command that started it, even one ended by `kill -9`."""

import contextlib
import ctypes
import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path

import psutil

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36
KERNEL_LISTS_CHILDREN = os.path.exists("/proc/thread-self/children")


def die_with(parent: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:
        os._exit(1)


def adopt_orphans() -> None:
    """From now on no descendant can leave the family, not even a daemon."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def descendants(ancestor: int) -> list[int]:
    if not KERNEL_LISTS_CHILDREN:
        # This reads every process of the machine, which takes a hundred times longer.
        return [child.pid for child in psutil.Process(ancestor).children(recursive=True)]
    family = [ancestor]
    for pid in family:
        threads: list[str] = []
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            threads = os.listdir(f"/proc/{pid}/task")
        for thread in threads:
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                family += map(int, Path(f"/proc/{pid}/task/{thread}/children").read_bytes().split())
    return family[1:]


def send_signal(pids: Iterable[int], number: int) -> None:
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)
