"""Reads a list of students, as a registrar's office saves it."""

import re
import unicodedata
from dataclasses import dataclass, fields, replace
from itertools import chain
from pathlib import Path

from .headings import column_of, columns_in, likeness
from .names import folded, in_any_order, words
from .tables import Table, tables_in

EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+")
ROUNDED = re.compile(r"\d([.,]\d+)?e\+\d+", re.IGNORECASE)
# ="007" and '007 keep a spreadsheet from dropping zeros; 7.0 is how some programs write a number.
DISGUISED = re.compile(r"""="(.*)"|'(.*)|(\d+)[.,]0""")
FOOTER = re.compile(r"(total|effectif|nombre|count)\b|\d+ (etudiant|inscrit|student)")
NOTHING = ("", "n a", "null", "nan")


@dataclass(frozen=True)
class Person:
    line: int
    first: str = ""
    last: str = ""
    email: str = ""
    username: str = ""
    id_number: str = ""

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}".strip()

    @property
    def keys(self) -> list[str]:
        known = {"username": self.username, "id_number": self.id_number, "email": self.email}
        return [f"{kind}:{value.lower()}" for kind, value in known.items() if value]


@dataclass
class ClassList:
    """`columns` are the headings that were read; `skipped` and `repeated` say which rows made no student."""

    columns: list[str]
    people: list[Person]
    skipped: list[str]
    repeated: list[str]


def _split(name: str) -> tuple[str, str]:
    """A comma or capitals tell the last name. Failing that, the words keep their order."""
    if "," in name:
        last, _, first = name.partition(",")
        return first.strip(), last.strip()
    parts = name.split()
    capitals = [part for part in parts if part.isupper() and len(part.strip(".")) > 1]
    if 0 < len(capitals) < len(parts):
        return " ".join(part for part in parts if part not in capitals), " ".join(capitals)
    return " ".join(parts[:1]), " ".join(parts[1:])


def _code(text: str) -> str:
    if ROUNDED.fullmatch(text):
        raise ValueError(f"a spreadsheet has rounded the id to {text}; save that column as text")
    # Moodle's worksheet numbers its participants anew for each assignment.
    if folded(text) in NOTHING or re.fullmatch(r"participant ?\d+", text, re.IGNORECASE):
        return ""
    if found := DISGUISED.fullmatch(text):
        text = "".join(filter(None, found.groups()))
    return text.replace(" ", "") if text.replace(" ", "").isdigit() else text


def _names(row: dict[str, str]) -> tuple[str, str]:
    """Beside a first or a last name, a column "name" holds the other one, or both."""
    first, last, name = (row.get(key, "") for key in ("first", "last", "name"))
    if not name:
        return (first, last) if "first" in row else _split(last)
    if not (first or last):
        return _split(name)
    rest = " ".join(
        part
        for part in name.replace(",", " ").split()
        if folded(part) not in map(folded, (first or last).split())
    )
    return first or rest, last or rest


def _person(line: int, row: dict[str, str]) -> Person:
    first, last = _names(row)
    email = "" if folded(row.get("email", "")) in NOTHING else row["email"].removeprefix("mailto:")
    if email and not EMAIL.fullmatch(email):
        raise ValueError(f"{email!r} is not one email address")
    username, number, either = (_code(row.get(key, "")) for key in ("username", "id_number", "id"))
    if username or (either.isdigit() and not number):
        return Person(line, first, last, email, username, number or either)
    return Person(line, first, last, email, either, number)


def _is_no_one(row: dict[str, str], cells: list[str]) -> bool:
    """A total, a subtitle, a date at the foot of the page, or the header again."""
    filled = [cell for cell in row.values() if words(cell)]
    if not filled or all(map(column_of, filled)):
        return True
    if any(map(EMAIL.fullmatch, filled)):
        return False
    is_alone = len(filled) == 1 < len(row) and not re.fullmatch(r"\S*\d\S*", filled[0])
    return is_alone or bool(FOOTER.match(folded(" ".join(cells))))


def _merged(one: Person, other: Person) -> Person:
    where = f"lines {one.line} and {other.line}"
    if not (shared := [key.partition(":")[2] for key in one.keys if key in other.keys]):
        raise ValueError(
            f"{where} both name {one.name}, and no id or email tells whether that is one student"
        )
    values = {}
    for name in (field.name for field in fields(Person)[1:]):
        ours, theirs = getattr(one, name), getattr(other, name)
        if ours and theirs and in_any_order(ours) != in_any_order(theirs):
            raise ValueError(f"{where} share {shared[0]}, but one has {ours!r} and the other {theirs!r}")
        values[name] = ours or theirs
    return replace(one, **values)


def _is_twice(one: Person, other: Person) -> bool:
    if one.keys and other.keys:
        return not set(one.keys).isdisjoint(other.keys)
    return in_any_order(one.name) == in_any_order(other.name)


def _read(table: Table) -> ClassList:
    (_, header), *lines = table
    columns = columns_in(header)
    found = ClassList([header[place].strip() for place in sorted(chain(*columns.values()))], [], [], [])
    seen: dict[str, list[int]] = {}
    for line, cells in lines:
        cells = [" ".join(unicodedata.normalize("NFC", cell).split()) for cell in cells]
        cells += [""] * (len(header) - len(cells))
        row = {key: next((cells[n] for n in places if cells[n]), "") for key, places in columns.items()}
        if _is_no_one(row, cells):
            found.skipped.append(f"line {line}: {' '.join(filter(None, cells))[:60]}")
            continue
        try:
            if any(cells[len(header) :]):
                raise ValueError("a cell is under no header; is a separator outside its quotes?")
            person = _person(line, row)
        except ValueError as error:
            raise ValueError(f"at line {line}, {error}") from None
        marks = [*person.keys, in_any_order(person.name)]
        twins = sorted(
            {n for mark in marks for n in seen.get(mark, []) if _is_twice(found.people[n], person)}
        )
        for n in twins:
            found.people[n] = _merged(found.people[n], person)
            found.repeated.append(f"line {line} repeats line {found.people[n].line}")
        for mark in filter(None, marks):
            seen.setdefault(mark, []).extend(twins or [len(found.people)])
        found.people += [] if twins else [person]
    if not found.people:
        raise ValueError("it lists no student")
    return found


def read_class_list(path: Path, tab: str | None = None) -> ClassList:
    """What cannot be read, or could be read in two ways, raises `ValueError`."""
    tables = tables_in(path, likeness)
    if not tables:
        raise ValueError(
            "it has no header; name its columns, such as Nom, Prénom, Courriel, or id, name, email"
        )
    chosen = [title for title in tables if tab is None or not title or folded(title) == folded(tab)]
    if len(chosen) != 1:
        raise ValueError(f"its tabs with students are {', '.join(map(repr, tables))}; choose one with --tab")
    return _read(tables[chosen[0]])
