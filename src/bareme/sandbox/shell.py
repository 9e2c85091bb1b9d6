"""Runs whole cells in IPython, and keeps their text and figures."""

import ast
import base64
import io
import sys
from numbers import Real
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from matplotlib.figure import Figure
from traitlets.config import Config

from .calls import describe
from .definitions import ENVIRONMENT_ERRORS, UNREADABLE_CELL, execute, statements_of
from .limits import Limits
from .messages import CellRun, Opening, Output, Program
from .statements import Statement

SKIPPED_MAGICS = "pip conda mamba micromamba uv timeit sx system load_ext autoreload debug pdb"
SKIPPED_CELL_MAGICS = "bash sh script python python3 perl ruby sx system"
FIGURE_DPI, WIDEST_FIGURE = 80, 1600
CUT = "\n[… sortie coupée : elle est trop longue]\n"


class Recorder:
    """The outputs of the running cell, cut as they come."""

    def __init__(self) -> None:
        self.draws = True
        self.start(Limits())

    def start(self, limits: Limits) -> None:
        self.outputs: list[Output] = []
        self._text_room = int(limits.output_kb * 1000)
        self._picture_room = limits.reply_bytes // 2

    def text(self, kind: Any, text: str) -> None:
        if self._text_room <= 0 or not text:
            return
        kept = text[: self._text_room].encode(errors="replace").decode()
        continues = kind in ("stdout", "stderr") and self.outputs and self.outputs[-1].kind == kind
        self._text_room -= len(kept) + (0 if continues else 50)
        kept += CUT if self._text_room <= 0 else ""
        if continues:
            self.outputs[-1].text += kept
        else:
            self.outputs.append(Output(kind, kept))

    def picture(self, png: bytes) -> None:
        self._picture_room -= len(png) + 50
        if self._picture_room >= 0:
            self.outputs.append(Output("display", data={"image/png": base64.b64encode(png).decode()}))

    def figure(self, figure: Figure) -> None:
        if self.draws and self._picture_room > 0:
            image = io.BytesIO()
            dpi = min(FIGURE_DPI, WIDEST_FIGURE / max(figure.get_size_inches()))
            figure.savefig(image, format="png", dpi=dpi, pil_kwargs={"compress_level": 2})
            self.picture(image.getvalue())

    def show(self, *args: Any, **kwargs: Any) -> None:
        try:
            for number in plt.get_fignums():
                self.figure(plt.figure(number))
        finally:
            plt.close("all")


recorder = Recorder()


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, kind: str) -> None:
        self._kind = kind

    def write(self, text: str) -> int:
        recorder.text(self._kind, text)
        return len(text)


class ResultHook(DisplayHook):
    def write_output_prompt(self) -> None:
        """A notebook has no prompts."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        recorder.text("result", format_dict.get("text/plain", ""))

    def finish_displayhook(self) -> None:
        self._is_active = False


class Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if isinstance(png := data.get("image/png"), bytes):
            recorder.picture(png)
        else:
            recorder.text("display", str(data.get("text/plain", "")))

    def clear_output(self, wait: bool = False) -> None:
        recorder.outputs.clear()


def _skip(*args: Any, **kwargs: Any) -> None:
    print("[ligne ignorée pendant la correction]")


class Shell(InteractiveShell):
    def init_virtualenv(self) -> None:
        """The zygote already runs in the right environment."""

    def transform_cell(self, raw_cell: str) -> str:
        """IPython's tokeniser is slow, and has nothing to do in plain Python."""
        try:
            ast.parse(raw_cell)
        except UNREADABLE_CELL:
            return str(super().transform_cell(raw_cell))  # type: ignore[no-untyped-call]
        return raw_cell + "\n"

    def _showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """The error is reported with the student's line alone."""

    showtraceback = showsyntaxerror = showindentationerror = show_usage_error = _showtraceback
    system = getoutput = _skip


def warm_up() -> None:
    """Do in the zygote, once, all that the first cell and the first figure would do in each child."""
    matplotlib.use("agg")
    plt.show = recorder.show
    config = Config({"HistoryManager": {"enabled": False}, "InteractiveShell": {"cache_size": 0}})
    shell: Any = Shell.instance(config=config, displayhook_class=ResultHook, display_pub_class=Publisher)
    for kind, names in (("line", SKIPPED_MAGICS), ("cell", SKIPPED_CELL_MAGICS)):
        for name in names.split():
            shell.register_magic_function(_skip, kind, name)
    shell.register_magic_function(lambda line: None, "line", "matplotlib")
    shell.register_magic_function(lambda line, cell: shell.run_cell(cell).raise_error(), "cell", "timeit")
    shell.display_formatter.active_types = ["text/plain", "image/png"]
    shell.run_cell("1")
    _, (left, right) = plt.subplots(1, 2)
    left.plot([0, 1], "o-", label="é")
    left.scatter([0], [1])
    left.set(title="a", xlabel="b", ylabel="c")
    left.legend()
    right.bar([0], [1])
    right.imshow([[0, 1]])
    right.contourf([[0, 1], [1, 2]])
    recorder.show()
    recorder.draws = False


class Notebook:
    def __init__(self, program: Program, limits: Limits, draws: bool) -> None:
        self._shell: Any = Shell.instance()
        self._cells, self._limits = program.cells, limits
        self.namespace: dict[str, Any] = self._shell.user_ns
        recorder.draws = draws

    def opening(self) -> Opening:
        return Opening([index for index, cell in enumerate(self._cells) if cell.source], complete=True)

    def _harmless(self, index: int) -> list[Statement]:
        try:
            return [s for s in statements_of(self._cells[index].source, index) if s.is_harmless]
        except UNREADABLE_CELL:
            return []

    def run(self, index: int, cautious: bool) -> CellRun:
        if cautious:
            return execute(self._harmless(index), self.namespace, stop_at_error=False)
        recorder.start(self._limits)
        sys.stdout, sys.stderr = Stream("stdout"), Stream("stderr")
        result = self._shell.run_cell(self._cells[index].source)
        error = result.error_before_exec or result.error_in_exec
        try:
            recorder.show()
        except Exception as failure:
            recorder.text("stderr", f"La figure n'a pas pu être dessinée : {failure}")
        run = CellRun(recorder.outputs, describe(error, self.namespace) if error else None)
        if isinstance(error, ENVIRONMENT_ERRORS):
            execute(self._harmless(index), self.namespace, stop_at_error=False)
        if isinstance(result.result, Real) and not isinstance(result.result, bool):
            run.number = float(max(min(result.result, 1e300), -1e300))  # type: ignore[arg-type]
        return run
