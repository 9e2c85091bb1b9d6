"""Who is who: one id per student, for the whole course."""

import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from .. import files
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Student
from .names import folded, words
from .worksheet import Row

Record = TypeVar("Record")

# Formgrader puts ids into its addresses and scripts, and names into its pages, as they are.
SAFE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._@-]{0,63}")
NO_TAGS = str.maketrans("<>", "‹›")
LASTING = ("email", "username", "id_number")


def read_record(path: Path, kind: type[Record]) -> Record:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind) if path.exists() else kind()
    except msgspec.DecodeError as error:
        raise Problem(f"{path} is damaged ({error}): restore it, or remove it and collect again.") from None


def _short(key: str) -> str:
    return key.partition(":")[2].partition("@")[0]


def _file_key(name: str) -> str:
    return f"file:{unicodedata.normalize('NFC', name)}"


class Roster:
    """The gradebook's students, and the keys that lead to them: an email, a username, a file's name."""

    def __init__(self, course: Course, enrolled: dict[str, Student]) -> None:
        self._path = course.root / "collected" / "students.json"
        self._ids = read_record(self._path, dict[str, str])
        self._ids |= {f"email:{s.email.strip().lower()}": s.id for s in enrolled.values() if s.email}
        self._identified = {student for key, student in self._ids.items() if not key.startswith("file:")}
        self._known = {
            *self._ids.values(),
            *enrolled,
            *(path.name for path in course.submitted.glob("[!.]*")),
        }
        self._by_lowercase = {student.lower(): student for student in sorted(self._known)}
        self._by_name = defaultdict[str, set[str]](set)
        for student in enrolled.keys() & self._ids.values():
            self._by_name[folded(enrolled[student].name)].add(student)
        self.met: dict[str, Student] = {}

    def save(self) -> None:
        files.write(self._path, msgspec.json.format(msgspec.json.encode(self._ids)))

    def new_id(self, wish: str) -> str:
        if not SAFE_ID.fullmatch(wish):
            wish = "-".join(re.findall("[a-z0-9]+", folded(wish)))[-60:].strip("-") or "student"
        wishes = itertools.chain([wish], (f"{wish}-{n}" for n in itertools.count(2)))
        student = next(wish for wish in wishes if wish.lower() not in self._by_lowercase)
        self._by_lowercase[student.lower()] = student
        self._known.add(student)
        return student

    def meet(self, student: str, name: str, email: str = "") -> str:
        """Notes what the gradebook is to learn of them."""
        first, _, last = " ".join(name.translate(NO_TAGS).split()).partition(" ")
        self.met.setdefault(student, Student(student, first or None, last or None, email or None))
        return student

    def identify(self, rows: list[Row]) -> Iterator[str | None]:
        """The student of each row that has an email, or the like, of its own.

        An id that the course already uses is taken over if it fits this row alone, and is no one else's.
        """
        all_keys = [[f"{kind}:{row[kind].lower()}" for kind in LASTING if words(row[kind])] for row in rows]
        uses = Counter(itertools.chain(*all_keys))
        shorts = Counter(_short(keys[0]) for keys in all_keys if keys)
        names = Counter(folded(row["name"]) for row in rows)
        for row, row_keys in zip(rows, all_keys, strict=True):
            if not (keys := [key for key in row_keys if uses[key] == 1]):
                yield None
                continue
            name, short = folded(row["name"]), _short(keys[0])
            student = next((self._ids[key] for key in keys if key in self._ids), None)
            if student is None:
                wishes = [row["email"].lower(), row["username"].lower(), short if shorts[short] == 1 else ""]
                fitting = [self._by_lowercase[wish] for wish in wishes if wish in self._by_lowercase]
                fitting += self._by_name[name] if names[name] == len(self._by_name[name]) == 1 else []
                student = next((s for s in fitting if s not in self._identified), None) or self.new_id(short)
            self._ids |= dict.fromkeys(keys, student)
            self._identified.add(student)
            self._by_name[name].add(student)
            yield self.meet(student, row["name"], row["email"] if keys[0].startswith("email:") else "")

    def candidates(self, name: str) -> set[str]:
        """The known students whom a file or a folder of this name may be from."""
        if name in self._known:
            return {name}
        bearers = self._by_name[folded(name)] & self._identified if words(name) else set()
        student = self._ids.get(f"email:{name.lower()}") or self._by_lowercase.get(name.lower())
        student = self._ids.get(_file_key(name), student)
        return {student} if student and len(bearers) < 2 else bearers

    def of_stranger(self, name: str) -> str:
        student = self.new_id(name)
        if student != name:
            self._ids[_file_key(name)] = student
        return self.meet(student, name if student != name else "")
