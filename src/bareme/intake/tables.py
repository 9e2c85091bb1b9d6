"""Finds a table in a CSV file or a workbook, as a program or a person saved it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from ..sandbox.limits import MEGABYTE

LARGEST = 64 * MEGABYTE
LOWEST_HEADER = 100
SEPARATORS = "\t;,|"
# With a second one-byte encoding, short lists in Windows-1252 are sometimes taken for it.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
ADVICE = "save it as .xlsx or as CSV UTF-8"
NOT_READ = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (.xls), or one with a password",
    b"%PDF": "a PDF",
}

# The rows that hold something, from the header down, each with its line.
Table = list[tuple[int, list[str]]]
# How much a row is like the header that is sought; 0 if it cannot be it.
Likeness = Callable[[list[str]], int]


def _filled(rows: Iterable[tuple[int, list[str]]]) -> Table:
    return [(line, cells) for line, cells in rows if "".join(cells).strip()]


def _in_text(text: str, likeness: Likeness) -> Table:
    """The separator is the one that brings out a header."""
    # A comment may hold a pasted picture.
    csv.field_size_limit(LARGEST)
    lines = io.StringIO(text, newline="").readlines()
    trials = {
        (start, separator): likeness(next(csv.reader([line], delimiter=separator, skipinitialspace=True), []))
        for start, line in enumerate(lines[:LOWEST_HEADER])
        for separator in SEPARATORS
    }
    if not any(trials.values()):
        return []
    start, separator = max(trials, key=trials.__getitem__)
    reader = csv.reader(lines[start:], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return _filled((start + reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise ValueError(f"at line {start + reader.line_num}, a quote is out of place ({error})") from None


def _text_of(cell: Any) -> str:
    """A number keeps the leading zeros that its format shows."""
    value = cell.value
    if isinstance(value, int | float) and value == int(value):
        return str(int(value)).zfill(len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 0)
    return "" if value is None else str(value)


def _in_tab(rows: list[list[str]], likeness: Likeness) -> Table:
    if not any(cell for cells in rows for cell in cells[1:]):
        # A spreadsheet that expects another separator puts each line of a CSV file in its first cell.
        return _in_text("\n".join("".join(cells) for cells in rows), likeness)
    scores = [likeness(cells) for cells in rows[:LOWEST_HEADER]]
    start = scores.index(max(scores))
    return _filled(enumerate(rows[start:], start + 1)) if any(scores) else []


def _tabs(content: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names, size = archive.namelist(), sum(info.file_size for info in archive.infolist())
    except zipfile.BadZipFile:
        raise ValueError("it is a workbook or a zip that is cut off") from None
    if "xl/workbook.xml" not in names:
        kind = "an OpenDocument file" if "mimetype" in names else "a zip or a document, not a workbook"
        raise ValueError(f"it is {kind}; {ADVICE}")
    if size > LARGEST:
        raise ValueError(f"it unpacks to more than {LARGEST // MEGABYTE} MB")
    try:
        # openpyxl warns of the styles that it drops, and lets through whatever its parsers raise.
        with warnings.catch_warnings(action="ignore"):
            tabs = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
            shown = [tab for tab in tabs if tab.sheet_state == "visible"]
            for tab in shown:
                # Some programs state a wrong size.
                tab.reset_dimensions()
            return {tab.title: [[*map(_text_of, row)] for row in tab.iter_rows()] for tab in shown}
    except Exception as error:
        raise ValueError(f"it is a damaged workbook ({error}); {ADVICE}") from None


def tables_in(path: Path, likeness: Likeness) -> dict[str, Table]:
    """By the name of their tab, which is empty for a CSV file. What cannot be read raises `ValueError`."""
    if path.stat().st_size > LARGEST:
        raise ValueError(f"it is larger than {LARGEST // MEGABYTE} MB")
    content = path.read_bytes()
    for start, kind in NOT_READ.items():
        if content.startswith(start):
            raise ValueError(f"it is {kind}; {ADVICE}")
    if content.startswith(b"PK\3\4"):
        found = {title: _in_tab(rows, likeness) for title, rows in _tabs(content).items()}
    elif (text := from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()) is not None:
        found = {"": _in_text(str(text), likeness)}
    else:
        raise ValueError(f"it is not text in a known encoding; {ADVICE}")
    return {title: table for title, table in found.items() if table}
