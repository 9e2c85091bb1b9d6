"""The sandbox's parent: a clean interpreter that loads libraries once, and forks one child at a time."""

import contextlib
import gc
import importlib
import os
import resource
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from functools import cache, partial
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from pathlib import Path

import psutil

from . import child
from .faults import PlatformFault, Unavailable
from .lifetime import adopt_orphans, descendants, die_with, send_signal
from .limits import MEGABYTE, MOST_OPEN_FILES
from .messages import Order, Walls
from .scratch import Scratch

USUAL_IMPORTS = "numpy.random numpy.ma numpy.typing fractions statistics heapq bisect csv copy dataclasses"
REAP_EVERY = 0.02


@cache
def _warm_up(module: str) -> None:
    importlib.import_module(module, __package__).warm_up()
    gc.freeze()


def _become_sandbox(
    descriptors: list[int], folder: Path, order: Order, confine: Callable[[], list[int]]
) -> None:
    """`descriptors` become standard output, standard error and the channel."""
    gc.enable()
    os.setsid()
    os.umask(0o022)
    os.chdir(folder)
    sys.path.insert(0, "")
    sys.dont_write_bytecode = True
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    for limit, most in (
        (resource.RLIMIT_AS, psutil.Process().memory_info().vms + int(order.limits.memory_mb * MEGABYTE)),
        (resource.RLIMIT_DATA, resource.getrlimit(resource.RLIMIT_DATA)[1]),
        (resource.RLIMIT_FSIZE, order.limits.file_bytes),
        (resource.RLIMIT_CORE, 0),
        (resource.RLIMIT_NOFILE, MOST_OPEN_FILES),
    ):
        resource.setrlimit(limit, (most, most))
    channel = socket.socket(fileno=descriptors[-1])
    socket.send_fds(channel, [b"!"], confine())
    channel.detach()
    for number, descriptor in enumerate(descriptors, 1):
        os.dup2(descriptor, number, inheritable=number != child.CHANNEL)
    os.closerange(child.CHANNEL + 1, 4096)


def _see_through(control: Connection, kernel: int) -> int:
    """Reap orphans until the grader is done with this sandbox, then kill whatever is left of it."""
    exit_code = 0
    try:
        control.send(kernel)
        while not control.poll(REAP_EVERY):
            with contextlib.suppress(ChildProcessError):
                while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                    exit_code = os.waitstatus_to_exitcode(ended[1]) if ended[0] == kernel else exit_code
        control.recv()
    finally:
        with contextlib.suppress(ChildProcessError):
            while True:
                send_signal(family := descendants(os.getpid()), signal.SIGKILL)
                os.waitpid(-1, 0 if family else os.WNOHANG)
    return exit_code


def _serve(control: Connection, walls: Walls, scratch: Scratch) -> None:
    os.environ.update(HOME=str(scratch.home), TMPDIR=str(scratch.temporary))
    os.makedirs(os.environ["MPLCONFIGDIR"], exist_ok=True)
    scratch.fill("", {}, {})
    tempfile.tempdir = str(scratch.temporary)
    for name in (*USUAL_IMPORTS.split(), *walls.preload):
        importlib.import_module(name)
    for name in walls.likely_imports:
        # The notebook that needs it meets the same error, and that is reported.
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    confinement = None
    if walls.confined:
        try:
            from .confine import Confinement

            confinement = Confinement(scratch.root, walls.private, walls.readable)
        except Exception as error:
            raise Unavailable(str(error)) from None
    gc.freeze()
    control.send((scratch, confinement.calls.names if confinement else {}))
    myself = os.getpid()
    while True:
        order: Order = control.recv()
        descriptors = [recv_handle(control) for _ in range(child.CHANNEL)]
        for module in [".shell"] * (order.shell or order.plots) + [".figures"] * order.plots:
            _warm_up(module)
        if confinement:
            confinement.prepare(order.forbidden)
        if (kernel := os.fork()) == 0:
            try:
                die_with(myself)
                confine = partial(confinement.enter, order.forbidden) if confinement else list[int]
                _become_sandbox(descriptors, scratch.working(order.assignment), order, confine)
                child.Server(order).serve()
            finally:
                os._exit(1)
        for descriptor in descriptors:
            os.close(descriptor)
        control.send(_see_through(control, kernel))


def main() -> None:
    """Serve until the grader's end of the socket closes, however that comes about."""
    adopt_orphans()
    # Looking for garbage would only slow the loading of libraries. Each child turns it on again.
    gc.disable()
    control = Connection(int(sys.argv[1]))
    with contextlib.suppress(EOFError, ConnectionError), contextlib.ExitStack() as cleanup:
        walls = control.recv()
        try:
            scratch = Scratch(Path(tempfile.mkdtemp(prefix="bareme-")).resolve())
            cleanup.callback(scratch.remove)
            _serve(control, walls, scratch)
        except Unavailable as error:
            control.send(error)
        except (ImportError, OSError) as error:
            control.send(PlatformFault(f"a sandbox could not be started: {error}"))
    os._exit(0)


if __name__ == "__main__":
    main()
