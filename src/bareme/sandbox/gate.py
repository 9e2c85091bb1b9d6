"""Answers the system calls that a sandbox must ask for: those that start or signal a process, and a few more.

A call is let through on its numeric arguments alone, since the memory that one points to can change.
"""

import contextlib
import ctypes
import errno
import fcntl
import os
import signal
import socket
import struct
from collections.abc import Iterator, Mapping
from pathlib import Path

from .lifetime import descendants
from .limits import MEGABYTE, MOST_PROCESSES, Limits

# From linux/seccomp.h: seccomp_notif, seccomp_notif_resp and their ioctls.
REQUEST, RESPONSE = struct.Struct("QIIiIQ6q"), struct.Struct("QqiI")
RECEIVE, SEND, CONTINUE = 0xC0502100, 0xC0182101, 1
AT_FDCWD, AT_SYMLINK_NOFOLLOW = -100, 0x100
SA_RESTART, PATH_MAX = 0x10000000, 4096

NO_NETWORK = "the sandbox has no network"


def _int(argument: int) -> int:
    return ctypes.c_int(argument).value


class Gate:
    """`obstacles` gathers refusals, in the teacher's words. `signals` are those that the sandbox has sent."""

    def __init__(
        self, names: Mapping[int, str], zygote: int, scratch: Path, limits: Limits, obstacles: set[str]
    ) -> None:
        self._names, self._zygote, self._scratch, self._obstacles = names, zygote, scratch, obstacles
        self._room_to_map = limits.memory_mb * MEGABYTE
        self._forking: set[int] = set()
        self._caller = 0
        self.signals: set[int] = set()

    def answer(self, listener: int) -> None:
        """A handler raises the caller's error, or says whether it has done the work itself."""
        request = bytearray(REQUEST.size)
        # The caller may have been interrupted, or killed, meanwhile.
        with contextlib.suppress(FileNotFoundError, InterruptedError):
            fcntl.ioctl(listener, RECEIVE, request)
            identity, self._caller, _, number, _, _, *arguments = REQUEST.unpack(request)
            error, is_done = 0, True
            try:
                is_done = bool(getattr(self, f"_{self._names[number]}")(*arguments))
            except (OSError, ValueError, OverflowError) as refusal:
                error = getattr(refusal, "errno", None) or errno.EINVAL
            fcntl.ioctl(listener, SEND, RESPONSE.pack(identity, 0, -error, 0 if is_done else CONTINUE))

    def _refuse(self, error: int, obstacle: str) -> None:
        self._obstacles.add(obstacle)
        raise OSError(error, obstacle)

    def _fork(self, *_: int) -> None:
        # Any thread that was given leave may have a child that does not show yet.
        self._forking = {pid for pid in self._forking - {self._caller} if os.path.exists(f"/proc/{pid}")}
        if len(self._forking) + len(descendants(self._zygote)) >= MOST_PROCESSES:
            self._refuse(errno.EAGAIN, f"a sandbox runs at most {MOST_PROCESSES} processes")
        self._forking.add(self._caller)

    _vfork = _clone = _fork

    def _socket(self, family: int, kind: int, *_: int) -> None:
        # Libraries probe for other sockets than those of a connection or a name's look-up, and do without.
        if _int(family) == socket.AF_INET and kind & (socket.SOCK_STREAM | os.O_NONBLOCK):
            self._obstacles.add(NO_NETWORK)
        raise OSError(errno.EACCES, "")

    def _kill(self, target: int, number: int, *_: int) -> None:
        """A sandbox has its own session, so a group that holds one of its processes holds no other."""
        target, reachable = _int(target), {0}
        for pid in descendants(self._zygote):
            with contextlib.suppress(ProcessLookupError):
                reachable |= {pid, -os.getpgid(pid)}
        if target not in reachable:
            raise OSError(errno.ESRCH, "")
        self.signals.add(_int(number))

    def _tgkill(self, target: int, _thread: int, number: int, *_: int) -> None:
        self._kill(target, number)

    def _mmap(self, _address: int, length: int, *_: int) -> None:
        """Shared memory outlives its mapping, and so escapes the other limits."""
        if not 0 <= length <= self._room_to_map:
            self._refuse(errno.ENOMEM, "shared mappings add up to more than memory_mb")
        self._room_to_map -= length

    @contextlib.contextmanager
    def _memory(self) -> Iterator[int]:
        with open(f"/proc/{self._caller}/mem", "r+b", buffering=0) as memory:
            yield memory.fileno()

    def _rt_sigaction(self, _number: int, action: int, *_: int) -> None:
        """Without SA_RESTART, one child's end would make `sh` fail a fork that is waiting at this gate."""
        with contextlib.suppress(OSError), self._memory() as memory:
            flags = int.from_bytes(os.pread(memory, 8, action + 8), "little")
            if int.from_bytes(os.pread(memory, 8, action), "little") > signal.SIG_IGN:
                os.pwrite(memory, (flags | SA_RESTART).to_bytes(8, "little"), action + 8)

    @contextlib.contextmanager
    def _own_file(self, folder: int, address: int, flags: int = 0) -> Iterator[str]:
        """A fixed name for the file that the caller means. Landlock guards neither modes nor times."""
        caller, name = f"/proc/{self._caller}", ""
        if address:
            with self._memory() as memory:
                name = os.fsdecode(os.pread(memory, PATH_MAX, address).partition(b"\0")[0])
        start = f"{caller}/cwd" if _int(folder) == AT_FDCWD else f"{caller}/fd/{_int(folder)}"
        path = os.path.join(start, name.replace("/proc/self", caller)) if name else start
        held = os.open(path, os.O_PATH | (os.O_NOFOLLOW if name and flags & AT_SYMLINK_NOFOLLOW else 0))
        try:
            if self._scratch not in Path(os.readlink(f"/proc/self/fd/{held}")).parents:
                raise OSError(errno.EPERM, "")
            # Such a name leads to the very file that is held, even if that is a link, and no further.
            yield f"/proc/self/fd/{held}"
        finally:
            os.close(held)

    def _fchmodat(self, folder: int, address: int, mode: int, *_: int) -> bool:
        with self._own_file(folder, address) as path:
            os.chmod(path, mode & 0o777)
        return True

    def _chmod(self, address: int, mode: int, *_: int) -> bool:
        return self._fchmodat(AT_FDCWD, address, mode)

    def _fchmod(self, descriptor: int, mode: int, *_: int) -> bool:
        return self._fchmodat(descriptor, 0, mode)

    def _utimensat(self, folder: int, address: int, times: int, flags: int, *_: int) -> bool:
        with self._own_file(folder, address, flags) as path, self._memory() as memory:
            given = ctypes.create_string_buffer(os.pread(memory, 32, times), 32) if times else None
            if ctypes.CDLL(None, use_errno=True).utimensat(AT_FDCWD, path.encode(), given, 0):
                raise OSError(ctypes.get_errno(), "")
        return True
