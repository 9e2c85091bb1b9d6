"""The IPython shell that runs whole cells, as a Jupyter kernel does."""

import ast
import asyncio
import builtins
import codecs
import contextlib
import getpass
import linecache
import os
import pickle
import re
import subprocess
import sys
import warnings
from types import SimpleNamespace
from typing import Any, Self

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from . import forbidden
from .calls import describe
from .cell_outputs import Stream, recorder
from .messages import CellRun, Order, WholeCell
from .witness import NAME, witness

INSTALL = re.compile(
    r"\b(pip3?|conda|mamba|micromamba|uv|apt|apt-get) +(-\S+ +)*(install|add|update|upgrade)\b"
)
# Those of a kernel that only talk to its front end.
IDLE_MAGICS = "autosave clear less more man connect_info qtconsole debug pdb"
# Magics, and what a child needs of them, load on first use.
WARM_UP = "%time 1\n%config InteractiveShell.ast_node_interactivity = 'last_expr'\n[1]"
# Outputs take most of a reply.
TESTIMONY_SHARE = 8


class ResultHook(DisplayHook):
    def __call__(self, result: object = None) -> None:
        shell: Any = self.shell
        self.check_for_underscore()
        if result is not None and not self.semicolon_at_end_of_expression(shell.running):
            bundle, _ = self.compute_format_data(result)
            self.update_user_ns(result)
            self.fill_exec_result(result)
            recorder.result(result, bundle)


class Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **options: Any) -> None:
        display_id = (options.get("transient") or {}).get("display_id", "")
        recorder.show("display", data, display_id, options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        recorder.clear(wait)


def _show_warning(message: Any, category: type[Warning], *where: Any, **rest: Any) -> None:
    recorder.text("warning", f"{category.__name__}: {message}\n")


class Shell(InteractiveShell):
    running = ""
    _watched = b""
    # Libraries such as tqdm and pandas look for this, to know that they are in a notebook.
    kernel = SimpleNamespace(get_parent=lambda *channel: {})

    def start(self, order: Order) -> Self:
        recorder.limits, recorder.draws, recorder.pid = order.limits, order.draws, os.getpid()
        recorder.words = order.words
        self._streams = Stream("stdout", 1), Stream("stderr", 2)
        self._loop = asyncio.new_event_loop()
        asyncio.set_event_loop(self._loop)
        sys.breakpointhook = lambda *args, **kwargs: None
        warnings.showwarning = _show_warning
        getpass.getpass = lambda *args, **kwargs: builtins.input()
        return self

    def execute(self, cell: WholeCell) -> CellRun:
        recorder.start()
        # A notebook may redirect a stream in one cell, and restore it in another.
        if not self.running:
            sys.stdout, sys.stderr = self._streams
        known = set(linecache.cache)
        if cell.watched:
            vars(builtins)[NAME] = witness
            witness.start(recorder.limits.reply_bytes // TESTIMONY_SHARE)
        task = self._loop.create_task(self._execute(cell))
        try:
            self._loop.run_until_complete(task)
        except BaseException as error:
            task.cancel()
            recorder.run.error = describe(error)
        if cell.watched:
            recorder.run.testimony = witness.testify()
        if cell.source != cell.released:
            for name in linecache.cache.keys() - known:
                del linecache.cache[name]
        return recorder.run

    async def _execute(self, cell: WholeCell) -> None:
        """Even a cell that awaits nothing runs inside the event loop."""
        self.running, self._watched = self.transform_cell(cell.source), cell.watched
        result = await self.run_cell_async(cell.released or "pass", True, transformed_cell=self.running)
        if error := result.error_before_exec or result.error_in_exec:
            recorder.run.error = describe(error)
        self.events.trigger("post_execute")
        self.events.trigger("post_run_cell", result)
        # A traceback would keep alive whatever filled the memory.
        self.last_execution_result = None

    def transform_ast(self, node: Any) -> Any:
        """A magic that the cell calls comes here too, with its own code."""
        watched, self._watched = self._watched, b""
        return super().transform_ast(pickle.loads(watched) if watched else node)

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """Whether the cell stops. It goes on past a line that only failed on a forbidden library's decoy."""
        forbidden.used.clear()
        return bool(await super().run_code(code_obj, result, async_=async_)) and not forbidden.used

    def init_history(self) -> None:
        super().init_history()
        history: Any = self.history_manager
        store = history.store_inputs

        def store_released(number: int, source: str, raw: str) -> None:
            store(number, self.transform_cell(raw), raw)

        history.store_inputs = store_released

    def transform_cell(self, raw_cell: str) -> str:
        """IPython's tokeniser is slow, and has nothing to do in several lines of plain Python."""
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            if "\n" in raw_cell.strip() and ast.parse(raw_cell):
                return raw_cell.lstrip("\n") + "\n" * (not raw_cell.endswith("\n"))
        return str(super().transform_cell(raw_cell))

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        """Magics such as `%run` report an error this way alone."""
        error = exc_tuple[1] if exc_tuple else sys.exception()
        recorder.run.error = describe(error or Exception())

    def showsyntaxerror(self, *args: Any, **kwargs: Any) -> None:
        self.showtraceback()

    def _showtraceback(self, etype: Any, evalue: Any, stb: Any) -> None:
        self.showtraceback((etype, evalue))

    def _format_exception_for_storage(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {}

    def _tee(self, channel: Any) -> Any:
        """IPython would keep a copy of all that is printed."""
        return contextlib.nullcontext()

    def system(self, cmd: str) -> None:
        """A kernel runs the line in a terminal, where both streams are one."""
        if cmd.rstrip().endswith("&"):
            raise OSError("Background processes not supported.")
        self.user_ns["_exit_code"] = 0
        if INSTALL.search(cmd := self.var_expand(cmd, depth=1)):
            print(recorder.words.not_installing)
            return
        with subprocess.Popen(["bash", "-c", cmd], stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as line:
            for text in codecs.iterdecode(line.stdout or (), "utf-8", "replace"):
                print(text, end="")
        self.user_ns["_exit_code"] = line.returncode

    def ask_exit(self) -> None:
        """`exit()` ends nothing."""

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        return super().enable_matplotlib("inline")

    def init_virtualenv(self) -> None:
        """The zygote already runs in the right environment."""


def warm_up() -> None:
    """Do in the zygote, once, all that the first cell would do in each child."""
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    config = Config({"HistoryManager": {"hist_file": ":memory:"}, "IPKernelApp": {"name": "python3"}})
    Shell.__name__ = "ZMQInteractiveShell"
    shell: Any = Shell.instance(config=config, displayhook_class=ResultHook, display_pub_class=Publisher)
    shell.run_cell(WARM_UP)
    shell.reset()
    shell.user_ns["__spec__"] = None
    shell.extension_manager.load_extension("storemagic")
    for name in IDLE_MAGICS.split():
        shell.register_magic_function(lambda line: None, "line", name)
    for name in ("pip", "conda", "mamba", "micromamba", "uv"):
        shell.register_magic_function(lambda line, name=name: shell.system(f"{name} {line}"), "line", name)
