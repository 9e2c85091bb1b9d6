"""Reads a file that was handed in as a list of cells. Nothing else in it is trusted, or kept."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from ..grading.result import Note

MOST_CELLS = 2000
MOST_CODE = 1_000_000
SCRIPT_CELL = re.compile(r"^(?=# ?%%|# In\[)", re.MULTILINE)
# A no-break space pasted from a web page or a PDF, in an indentation.
ODD_INDENT = re.compile(r"^[ \xa0]*\xa0", re.MULTILINE)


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


def _what_it_is(content: bytes) -> tuple[str, str]:
    start = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    for prefixes, french, english in (
        (b"%pdf", "est un PDF, et non un notebook", "is a PDF, not a notebook"),
        (b"<", "est une page HTML, et non un notebook", "is an HTML page, not a notebook"),
        (b"pk", "est une archive, et non un notebook", "is an archive, not a notebook"),
        (b"{", "est tronqué ou abîmé : son JSON est invalide", "is cut off or damaged: its JSON is invalid"),
    ):
        if start.startswith(prefixes):
            return french, english
    return ("n'est pas un notebook", "is not a notebook") if start else ("est vide", "is empty")


def _cells(name: str, content: bytes) -> list[Any]:
    try:
        if name.lower().endswith(".py"):
            parts = SCRIPT_CELL.split(_text(content.decode("utf-8-sig", errors="replace")))
            return [{"cell_type": "code", "source": part} for part in parts if part.strip()]
        notebook = json.loads(content)
    except (ValueError, RecursionError):
        raise Unreadable(*_what_it_is(content)) from None
    cells = _field(notebook, "cells")
    if isinstance(cells, list):
        return cells
    if _field(notebook, "worksheets"):
        raise Unreadable("est dans un format antérieur à nbformat 4", "is in a format older than nbformat 4")
    raise Unreadable(
        "n'est pas un notebook : il n'a pas de cellules", "is JSON without cells, not a notebook"
    )


def read_cells(name: str, content: bytes) -> list[Written]:
    try:
        found = _cells(name, content)
        if len(found) > MOST_CELLS:
            raise Unreadable(f"a plus de {MOST_CELLS} cellules", f"has more than {MOST_CELLS} cells")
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
            raise Unreadable("contient plus de 1 Mo de code", "holds more than 1 MB of code")
    except Unreadable as problem:
        raise Unreadable(
            f"Le fichier {name} {problem.note.student}.", f"{name} {problem.note.teacher}"
        ) from None
    return cells
