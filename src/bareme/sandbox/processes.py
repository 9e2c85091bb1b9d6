"""Lets `multiprocessing` work in a sandbox, which has no /dev/shm."""

import ctypes
import mmap
import multiprocessing.heap
import multiprocessing.synchronize
import os
from types import SimpleNamespace
from typing import Any

# What `Pool()` takes for the number of cores, so that a mark does not depend on the machine's.
CORES = 2

_SemLock = vars(multiprocessing.synchronize)["_multiprocessing"].SemLock
_pages: list[mmap.mmap] = []


def _semaphore(kind: int, value: int, most: int, name: str, unlink: bool) -> Any:
    """One for forks has no name to `unlink`, so it can live in memory that they share."""
    if not unlink:
        return _SemLock(kind, value, most, name, unlink)
    _pages.append(mmap.mmap(-1, mmap.PAGESIZE))
    address = ctypes.addressof(ctypes.c_char.from_buffer(_pages[-1]))
    ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
    return _SemLock._rebuild(address, kind, most, None)


def fit_to_the_sandbox() -> None:
    os.cpu_count = lambda: CORES
    if multiprocessing.get_all_start_methods()[0] != "spawn":
        vars(multiprocessing.synchronize)["_multiprocessing"] = SimpleNamespace(SemLock=_semaphore)
        multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
