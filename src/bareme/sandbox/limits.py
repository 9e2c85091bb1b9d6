"""What a student's code may use."""

from dataclasses import dataclass

MEGABYTE = 2**20
MOST_PROCESSES = 32
MOST_THREADS = 128
MOST_OPEN_FILES = 256
MOST_SCRATCH_ENTRIES = 2000
# How many times `file_mb` a sandbox may write in all.
REWRITES = 8


@dataclass(frozen=True)
class Limits:
    """Seconds are CPU time, so that a busy machine changes no grade."""

    cell_seconds: float = 30
    function_seconds: float = 10
    notebook_seconds: float = 300
    sleep_seconds: float = 30
    memory_mb: float = 1024
    output_kb: float = 100
    file_mb: float = 64
    reply_mb: float = 4

    @property
    def reply_bytes(self) -> int:
        return int(self.reply_mb * MEGABYTE)

    @property
    def file_bytes(self) -> int:
        return int(self.file_mb * MEGABYTE)


@dataclass
class Allowance:
    """The seconds left to compute, and to sleep."""

    cpu: float
    sleep: float
