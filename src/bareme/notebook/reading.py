"""Reads a file that was handed in as a list of cells. Nothing else in it is trusted, or kept."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from ..grading.result import Note
from ..language import N_, _

MOST_CELLS = 2000
MOST_CODE = 1_000_000
SCRIPT_CELL = re.compile(r"^(?=# ?%%|# In\[)", re.MULTILINE)
# A no-break space pasted from a web page or a PDF, in an indentation.
ODD_INDENT = re.compile(r"^[ \xa0]*\xa0", re.MULTILINE)
STARTS = {b"%pdf": "pdf", b"<": "html", b"pk": "archive", b"{": "damaged"}
FLAWS = {
    "pdf": N_("The file {name} is a PDF, not a notebook."),
    "html": N_("The file {name} is an HTML page, not a notebook."),
    "archive": N_("The file {name} is an archive, not a notebook."),
    "damaged": N_("The file {name} is cut off or damaged: its JSON is invalid."),
    "other": N_("The file {name} is not a notebook."),
    "empty": N_("The file {name} is empty."),
    "old": N_("The file {name} is in a format older than nbformat 4."),
    "no cells": N_("The file {name} is JSON without cells, not a notebook."),
    "cells": N_("The file {name} has more than {most} cells."),
    "code": N_("The file {name} holds more than 1 MB of code."),
}


class Unreadable(Exception):
    def __init__(self, student: str, teacher: str) -> None:
        super().__init__(student, teacher)
        self.note = Note(student, teacher)


@dataclass(eq=False)
class Written:
    """A cell as it was handed in. `rank` counts from 1."""

    rank: int
    type: str
    source: str
    grade_id: str = ""
    id: str = ""
    attachments: dict[str, Any] = field(default_factory=dict)


def _field(holder: Any, *path: str) -> Any:
    for key in path:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder


def _text(value: Any) -> str:
    lines = value if isinstance(value, list) else [value]
    text = "".join(line for line in lines if isinstance(line, str)).encode(errors="replace").decode()
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").removeprefix("\ufeff")
    return ODD_INDENT.sub(lambda indent: " " * len(indent[0]), text) if "\xa0" in text else text


def for_the_teacher(sentence: str) -> str:
    """The same words in English, as part of a line."""
    return sentence.removeprefix("The file ").removesuffix(".")


def _unreadable(name: str, flaw: str) -> Unreadable:
    sentence, values = FLAWS[flaw], {"name": name, "most": MOST_CELLS}
    return Unreadable(_(sentence, **values), for_the_teacher(sentence).format(**values))


def _what_it_is(content: bytes) -> str:
    start = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    flaws = (flaw for prefix, flaw in STARTS.items() if start.startswith(prefix))
    return next(flaws, "other" if start else "empty")


def _cells(name: str, content: bytes) -> list[Any]:
    try:
        if name.lower().endswith(".py"):
            parts = SCRIPT_CELL.split(_text(content.decode("utf-8-sig", errors="replace")))
            return [{"cell_type": "code", "source": part} for part in parts if part.strip()]
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        raise _unreadable(name, _what_it_is(content)) from None
    cells = _field(notebook, "cells")
    if isinstance(cells, list):
        return cells
    raise _unreadable(name, "old" if _field(notebook, "worksheets") else "no cells")


def read_cells(name: str, content: bytes) -> list[Written]:
    found = _cells(name, content)
    if len(found) > MOST_CELLS:
        raise _unreadable(name, "cells")
    cells = [
        Written(
            rank,
            kind if (kind := _field(cell, "cell_type")) in ("code", "raw") else "markdown",
            _text(_field(cell, "source")),
            _text(_field(cell, "metadata", "nbgrader", "grade_id")),
            _text(_field(cell, "id")),
            pictures if isinstance(pictures := _field(cell, "attachments"), dict) else {},
        )
        for rank, cell in enumerate(found, 1)
    ]
    if sum(len(cell.source) for cell in cells if cell.type == "code") > MOST_CODE:
        raise _unreadable(name, "code")
    return cells
