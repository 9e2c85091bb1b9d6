"""The grader's end of a sandbox: starts it, and talks to it."""

import os
import pickle
import shutil
import signal
import site
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from pathlib import Path
from typing import Any

import platformdirs
import psutil

from .codec import Garbled, decode
from .faults import Lost, PlatformFault, Unavailable
from .gate import Gate
from .limits import MEGABYTE, Allowance, Limits
from .messages import HEADER, Done, Error, Frame, Order, Walls
from .meter import Meter
from .scratch import Scratch
from .warden import Warden

ONE_THREAD = "OPENBLAS_NUM_THREADS OMP_NUM_THREADS MKL_NUM_THREADS LOKY_MAX_CPU_COUNT MALLOC_ARENA_MAX"
FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP)


@contextmanager
def _our_side() -> Iterator[None]:
    try:
        yield
    except (EOFError, ConnectionError, psutil.Error) as error:
        raise PlatformFault("the parent of the sandboxes was killed") from error
    except OSError as error:
        raise PlatformFault(f"a sandbox could not be run: {error.strerror or error}") from error


def _environment(walls: Walls) -> dict[str, str]:
    """None of the teacher's variables, save those that Python needs to start."""
    helpers = [Path(path).resolve() for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    helpers = [path for path in helpers if any(map(path.is_relative_to, walls.readable))]
    return {
        **{name: os.environ[name] for name in ("LD_LIBRARY_PATH", "TMPDIR") if name in os.environ},
        **dict.fromkeys(ONE_THREAD.split(), "1"),
        **dict.fromkeys(("USER", "LOGNAME"), "student"),
        "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:{os.defpath}:/sbin",
        "LANG": "C.UTF-8",
        "PYTHONHASHSEED": "0",
        "PYTHONPATH": os.pathsep.join(map(str, helpers)),
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLCONFIGDIR": str(platformdirs.user_cache_path("bareme") / "matplotlib"),
        "JOBLIB_MULTIPROCESSING": "0",
        "PIP_NO_INDEX": "1",
        "NBGRADER_EXECUTION": "autograde",
    }


class Zygote:
    """A parent for sandboxes, one at a time."""

    def __init__(self, walls: Walls) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "bareme.sandbox.zygote", str(theirs.fileno())],
                pass_fds=[theirs.fileno()],
                env=_environment(walls),
                cwd="/",
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                start_new_session=True,
            )
        self.pid, self.words = self._process.pid, walls.words
        self._control = Connection(ours.detach())
        self._control.send(walls)
        self._greeting: tuple[Scratch, dict[int, str]] | None = None

    def ready(self) -> tuple[Scratch, dict[int, str]]:
        """Its scratch folder, and the names of the system calls that its sandboxes ask for."""
        if self._greeting is None:
            greeting = self._control.recv()
            if isinstance(greeting, PlatformFault):
                self.close()
                raise greeting
            self._greeting = greeting
        return self._greeting

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def fork(self, order: Order, descriptors: list[int]) -> int:
        self._control.send(order)
        for descriptor in descriptors:
            send_handle(self._control, descriptor, self.pid)
        return int(self._control.recv())

    def reap(self) -> int:
        """Kill all that is left of the sandbox. Returns its exit code, if it had ended by itself."""
        self._control.send(None)
        return int(self._control.recv())

    def close(self) -> None:
        self._control.close()
        self._process.wait()
        if self._greeting:
            self._greeting[0].remove()


@dataclass(frozen=True)
class Setup:
    """What a sandbox starts with. `Scratch.fill` explains `files` and `links`."""

    zygote: Zygote
    assignment: str
    limits: Limits
    files: Mapping[str, bytes] = field(default_factory=dict)
    links: Mapping[str, Path] = field(default_factory=dict)


class Sandbox:
    """A confined process and all that it starts. Once it has raised `Lost`, it can only be closed."""

    @_our_side()
    def __init__(self, setup: Setup, order: Order) -> None:
        self._setup, self._limits, zygote = setup, setup.limits, setup.zygote
        self._scratch, names = zygote.ready()
        self._scratch.empty(setup.assignment)
        self._scratch.fill(setup.assignment, setup.files, setup.links)
        self._obstacles: set[str] = set()
        self._gate = Gate(names, zygote.pid, self._scratch.root, self._limits, self._obstacles)
        self._meter = Meter(zygote.pid, self._scratch, self._limits)
        self._received = bytearray()
        self._serial, self.students_seconds = 0, 0.0

        self._channel, theirs = socket.socketpair()
        streams, their_streams = zip(os.pipe(), os.pipe(), strict=True)
        with ExitStack() as handed_over:
            handed_over.enter_context(theirs)
            for stream, their_stream in zip(streams, their_streams, strict=True):
                os.set_blocking(stream, False)
                handed_over.callback(os.close, their_stream)
            family = zygote.pid, zygote.fork(order, [*their_streams, theirs.fileno()])
        greeting, listeners, _, _ = socket.recv_fds(self._channel, 1, 1)
        self.warden = Warden(
            family, self._channel, [*streams], listeners, self._gate, self._meter, self._limits
        )
        self.warden.start()
        if not greeting:
            self.warden.join()
            self.close()
            raise Unavailable("a sandbox could not enter its confinement")

    @_our_side()
    def close(self) -> None:
        self.warden.dismiss()
        try:
            ending = -self._setup.zygote.reap()
        finally:
            self._meter.kill_all()
            self._channel.close()
        if self.warden.fault:
            raise PlatformFault(f"a sandbox could not be watched: {self.warden.fault!r}")
        if self.warden.lost == "died" and ending in FROM_OUTSIDE and ending not in self._gate.signals:
            raise PlatformFault("the sandbox was killed from outside, as when the machine is out of memory")
        if shutil.disk_usage(self._scratch.root).free < MEGABYTE:
            raise PlatformFault(f"the disk of {self._scratch.root.parent} is full")

    def files_left(self) -> Mapping[str, bytes]:
        """What lies beside the notebook, once the sandbox is closed."""
        return self._setup.files if self._meter.is_full() else self._scratch.files(self._setup.assignment)

    def obstacles(self) -> list[str]:
        """What was refused or missing since this was last asked."""
        return sorted(self._obstacles.pop() for _ in range(len(self._obstacles)))

    def ask(self, allowance: Allowance, *request: Any) -> Iterator[tuple[int, bytes]]:
        """Send a request, and yield the frames that answer it."""
        self.warden.charge_to(allowance, may_interrupt=request[0] == "run")
        self._serial += 1
        try:
            self.send(request)
            while (frame := self._frame())[0] != Frame.DONE:
                if frame[0] == Frame.OUT_OF_MEMORY:
                    raise Lost("memory", decode(frame[1], Error))
                yield frame
            done = decode(frame[1], Done)
        except Garbled:
            raise Lost("garbled") from None
        self.students_seconds += done.seconds
        self._obstacles.update(f"No module named {name!r:.60}" for name in done.missing[:5])

    def send(self, message: Any) -> None:
        body = pickle.dumps(message)
        self.warden.is_awaited = True
        # If no one listens, the next read tells why.
        with suppress(ConnectionError):
            self._channel.sendall(HEADER.pack(len(body), Frame.REQUEST, self._serial) + body)

    def _frame(self) -> tuple[int, bytes]:
        self._fill(HEADER.size)
        length, kind, serial = HEADER.unpack_from(self._received)
        if serial != self._serial or length > self._limits.reply_bytes:
            raise Lost("garbled")
        self._fill(end := HEADER.size + length)
        body = bytes(self._received[HEADER.size : end])
        del self._received[:end]
        return kind, body

    def _fill(self, size: int) -> None:
        while len(self._received) < size:
            self.warden.is_awaited, chunk = True, b""
            with suppress(ConnectionError):
                chunk = self._channel.recv(65536)
            if not chunk:
                self.warden.join()
                raise Lost(self.warden.lost or "died")
            self._received += chunk
            self._meter.sent += len(chunk)
        self.warden.is_awaited = False
