"""What all the processes of a sandbox use together, read from outside."""

import contextlib
import itertools
import os
from dataclasses import dataclass

import psutil

from .faults import Reason
from .lifetime import descendants
from .limits import MEGABYTE, MOST_SCRATCH_ENTRIES, MOST_THREADS, REWRITES, Limits
from .scratch import Scratch

AT_WORK = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


@dataclass
class Member:
    process: psutil.Process
    seconds: float = 0
    written: int = 0


class Meter:
    """The files that the scratch folder starts with are not counted, nor are the bytes `sent` to us."""

    def __init__(self, zygote: int, scratch: Scratch, limits: Limits) -> None:
        self._zygote, self._scratch, self._limits = psutil.Process(zygote), scratch, limits
        sizes = self._sizes(None)
        self._most_bytes, self._most_entries = (
            limits.file_bytes + sum(sizes),
            MOST_SCRATCH_ENTRIES + len(sizes),
        )
        self._most_memory = self._zygote.memory_info().rss + limits.memory_mb * MEGABYTE
        self._before = sum(self._zygote.cpu_times()[2:4])
        self._members: dict[int, Member] = {}
        self._gone_seconds = self._gone_written = self.seconds = 0.0
        self._threads = self._resident = self.sent = 0

    @property
    def processes(self) -> list[psutil.Process]:
        return [member.process for member in self._members.values()]

    def kill_all(self) -> None:
        """Those of the last reading, even if the zygote is no longer there to do it."""
        for process in self.processes:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def read(self) -> float:
        """The CPU time used since the last reading."""
        alive = descendants(self._zygote.pid)
        if self._zygote.status() == psutil.STATUS_ZOMBIE:
            raise psutil.ZombieProcess(self._zygote.pid)
        for pid in self._members.keys() - alive:
            gone = self._members.pop(pid)
            self._gone_seconds += gone.seconds
            self._gone_written += gone.written
        reaped = sum(self._zygote.cpu_times()[2:4]) - self._before
        self._threads = self._resident = 0
        for pid in alive:
            with contextlib.suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                member = self._members.get(pid) or self._members.setdefault(pid, Member(psutil.Process(pid)))
                with member.process.oneshot():
                    times = member.process.cpu_times()
                    member.seconds, reaped = sum(times[:2]), reaped + sum(times[2:4])
                    self._threads += member.process.num_threads()
                    self._resident += member.process.memory_info().rss
                if psutil.LINUX:
                    member.written = member.process.io_counters().write_chars
        # A parent's count misses the children that it does not wait for, and ours those that live briefly.
        total = sum(member.seconds for member in self._members.values()) + max(reaped, self._gone_seconds)
        before, self.seconds = self.seconds, max(total, self.seconds)
        return self.seconds - before

    def is_asleep(self) -> bool:
        """Waiting for a core or for the disk is not sleeping, so load is charged to no one."""
        try:
            tasks = self.processes
            if psutil.LINUX:
                tasks = [psutil.Process(int(id_)) for p in tasks for id_ in os.listdir(f"/proc/{p.pid}/task")]
            return not any(task.status() in AT_WORK for task in tasks)
        except (psutil.NoSuchProcess, FileNotFoundError):
            return False

    def excess(self) -> Reason | None:
        if self._threads > MOST_THREADS:
            return "threads"
        if len(self._members) > 1 and self._resident > self._most_memory < self._memory():
            return "memory"
        # A deleted file that is still open has no name to be found by, but it had to be written.
        written = max(sum(member.written for member in self._members.values()), self._gone_written)
        return "disk" if written - self.sent > REWRITES * self._limits.file_bytes or self.is_full() else None

    def _memory(self) -> int:
        """Slower than adding resident sizes, but a page that forks share counts once."""
        total = 0
        for process in self.processes:
            with contextlib.suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                memory = process.memory_full_info()
                total += memory.pss if psutil.LINUX else memory.uss
        return total

    def _sizes(self, most: int | None) -> list[int]:
        entries = itertools.islice(self._scratch.entries(), most)
        return [
            0 if e.is_dir(follow_symlinks=False) else e.stat(follow_symlinks=False).st_size for e in entries
        ]

    def is_full(self) -> bool:
        try:
            sizes = self._sizes(self._most_entries + 1)
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError:
            return True
        return sum(sizes) > self._most_bytes or len(sizes) > self._most_entries
