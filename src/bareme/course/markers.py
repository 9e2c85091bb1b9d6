"""Solution markers in a `.py` file, read as nbgrader reads those of a cell."""

import re
import textwrap
from collections.abc import Callable
from pathlib import Path

from traitlets.config import Config

from .. import files
from ..errors import Problem
from ..notebook.modules import text_of

STOCK_STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
CODE = re.compile(r"^[ \t]*(?!#|pass\b|\.\.\.)\S", re.MULTILINE)


class Markers:
    def __init__(self, config: Config) -> None:
        section = config.get("ClearSolutions", {})
        self._begin = section.get("begin_solution_delimeter", "BEGIN SOLUTION")
        self._end = section.get("end_solution_delimeter", "END SOLUTION")
        stubs = section.get("code_stub", {})
        if hasattr(stubs, "get_value"):
            stubs = stubs.get_value({})
        self._stub = stubs if isinstance(stubs, str) else stubs.get("python", STOCK_STUB)

    @staticmethod
    def _bears(line: str, marker: str) -> bool:
        return line.lstrip().startswith("#") and marker in line

    def are_in(self, name: str, content: bytes) -> bool:
        lines = text_of(content).split("\n") if name.endswith(".py") else []
        return any(self._bears(line, self._begin) for line in lines)

    def _rewritten(self, name: str, content: bytes, keeps: Callable[[str], object]) -> str:
        """Each solution gives way to the stub, unless it is one that this `keeps`."""
        written: list[str] = []
        opened: list[str] = []
        for number, line in enumerate(text_of(content).split("\n"), 1):
            begins, ends = self._bears(line, self._begin), self._bears(line, self._end)
            if (begins and opened) or (ends and not opened):
                missing = self._end if begins else self._begin
                raise Problem(f"{name} lacks a {missing} line above line {number}: add it.")
            if ends:
                solution, indent = "\n".join(opened[1:]), opened[0].partition("#")[0]
                written.append(solution if keeps(solution) else textwrap.indent(self._stub, indent))
                opened = []
            else:
                (opened if opened or begins else written).append(line)
        if opened:
            raise Problem(f"{name} lacks its last {self._end} line: add it.")
        return "\n".join(written)

    def stub(self, name: str, content: bytes) -> str:
        return self._rewritten(name, content, lambda solution: False)

    def solved(self, name: str, content: bytes) -> str:
        """Where nothing stands between two markers, the stub does."""
        return self._rewritten(name, content, CODE.search)

    def strip_solutions(self, folder: Path) -> None:
        """nbgrader has copied the files that stand beside the notebooks to this folder, as they are."""
        copied = {path: path.read_bytes() for path in folder.rglob("*.py") if path.is_file()}
        modules = {path: content for path, content in copied.items() if self.are_in(path.name, content)}
        # A slip in one of them must leave no solution behind.
        for path in modules:
            path.unlink()
        for path, content in modules.items():
            files.write(path, self.stub(path.name, content))
