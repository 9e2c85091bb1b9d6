"""Reads Moodle's grading worksheet, in English or French, as Moodle or a spreadsheet saved it."""

import contextlib
import re
from datetime import datetime, tzinfo
from pathlib import Path

from msgspec import Struct

from ..errors import Problem
from ..records.deadlines.moodle_dates import date_in, extension_in, in_utc
from .names import folded
from .tables import Table, tables_in

HEADERS = {
    "identifier": ("Identifier", "Identifiant"),
    "name": ("Full name", "Nom complet"),
    "email": ("Email address", "Adresse de courriel"),
    "username": ("Username", "Nom d’utilisateur"),
    "id_number": ("ID number", "Numéro d’identification"),
    "group": ("Group", "Groupe"),
    "status": ("Status", "Statut"),
    "grade": ("Grade", "Note"),
    "maximum": ("Maximum grade", "Note maximale"),
    "can_change": ("Grade can be changed", "La note peut être modifiée"),
    "submitted": ("Last modified (submission)", "Dernière modification (travail remis)"),
    "graded": ("Last modified (grade)", "Dernière modification (note)"),
    "comment": ("Feedback comments", "Feedback par commentaires"),
}
KNOWN = {folded(header): (key, header) for key, spellings in HEADERS.items() for header in spellings}
# Moodle finds these by their exact header on upload.
UPLOADED = ("identifier", "grade", "graded")
REQUIRED = ("identifier", "grade", "graded", "submitted")


class Row(Struct):
    """`cells` is the row as it came, and `fields` the cells of known columns, by their key in HEADERS."""

    cells: list[str]
    fields: dict[str, str]
    number: int = 0
    maximum: float | None = None
    handed_in: datetime | None = None

    def __getitem__(self, key: str) -> str:
        return self.fields.get(key, "")

    @property
    def shown(self) -> datetime | None:
        """The time of submission on Moodle's clock; `handed_in` is how it was read when it was collected."""
        return date_in(self["submitted"])

    @property
    def extension(self) -> datetime | None:
        return extension_in(self["status"])


class Worksheet(Struct):
    header: list[str]
    rows: list[Row]


def column_keys(header: list[str]) -> list[str]:
    return [KNOWN.get(folded(title), ("", ""))[0] for title in header]


def _maximum(text: str) -> float | None:
    if not text:
        return None
    digits = "".join(text.split()).replace(",", ".")
    # Moodle writes up to five decimals, and no separator of thousands.
    with contextlib.suppress(ValueError):
        if 0 < float(digits) < 1e6:
            return float(digits)
    raise ValueError(f"the maximum grade {text!r} is not a number such as 20 or 20.00")


def _row(cells: list[str], keys: list[str], zone: tzinfo) -> Row | None:
    """A row of the teacher's own, such as an average, is no one's."""
    row = Row(cells, {key: cell.strip() for key, cell in zip(keys, cells, strict=True) if key})
    if not re.search(r"\d", row["identifier"] + row["submitted"]) and "@" not in row["email"]:
        return None
    if not (identifier := re.fullmatch(r"participant\s*(\d{1,18})", row["identifier"], re.IGNORECASE)):
        raise ValueError(f"the identifier {row['identifier']!r} is not of the form 'Participant 123'")
    row.number, row.maximum = int(identifier[1]), _maximum(row["maximum"])
    row.handed_in = row.shown and in_utc(row.shown, zone)
    # An extension that cannot be read is refused here, where its line is known.
    extension_in(row["status"])
    return row


def _likeness(cells: list[str]) -> int:
    keys = set(column_keys(cells)) - {""}
    return len(keys) if "identifier" in keys and len(keys) > 1 else 0


def _parse(table: Table, zone: tzinfo) -> Worksheet:
    (_, titles), *lines = table
    kept = [place for place, title in enumerate(titles) if title.strip()]
    header = [titles[place].strip() for place in kept]
    keys = column_keys(header)
    for key in HEADERS:
        if keys.count(key) > 1 or (key in REQUIRED and key not in keys):
            raise ValueError(f"it needs one column named {' or '.join(map(repr, HEADERS[key]))}")
    rows: dict[int, Row] = {}
    for line, cells in lines:
        cells += [""] * (len(titles) - len(cells))
        try:
            if any(cell.strip() for place, cell in enumerate(cells) if place not in kept):
                raise ValueError("a cell is under no header; is a comma outside its quotes?")
            row = _row([cells[place] for place in kept], keys, zone)
            if row and rows.setdefault(row.number, row) != row:
                raise ValueError(f"{row['identifier']} has two different rows")
        except ValueError as error:
            raise ValueError(f"at line {line}, {error}") from None
    if not rows:
        raise ValueError("it lists no participant")
    exact = [
        KNOWN[folded(title)][1] if key in UPLOADED else title for key, title in zip(keys, header, strict=True)
    ]
    return Worksheet(exact, list(rows.values()))


def read_worksheet(path: Path, zone: tzinfo) -> Worksheet:
    """Its dates are those of a clock in `zone`."""
    try:
        tables = tables_in(path, _likeness)
        if len(tables) > 1:
            raise ValueError(f"several of its tabs hold a worksheet ({', '.join(tables)}); keep only one")
        if not tables:
            raise ValueError(
                "it has no header with Identifier or Identifiant, so it is not Moodle's grading worksheet"
            )
        return _parse(next(iter(tables.values())), zone)
    except ValueError as error:
        raise Problem(f"{path.name} cannot be used: {error}.") from None
