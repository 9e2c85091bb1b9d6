"""Who is who: one id per student, for the whole course."""

import itertools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

import msgspec

from .. import files
from ..course.folders import Course
from ..records.collected import on_roster, read_record
from ..records.rows import Student
from .names import folded, in_any_order, words
from .worksheet import Row

# Formgrader puts ids into its addresses and scripts, and names into its pages, as they are.
SAFE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._@-]{0,63}")
NO_TAGS = str.maketrans("<>", "‹›")
LASTING = ("email", "username", "id_number")
# The id of a participant known by Moodle's number alone, who is a student in one assignment only.
PROVISIONAL = re.compile(r".*-\d+")


def _short(key: str) -> str:
    return key.partition(":")[2].partition("@")[0]


def _file_key(name: str) -> str:
    return f"file:{unicodedata.normalize('NFC', name)}"


def _misread(name: str) -> str:
    """As version 0.1.0 read it in a zip from Windows, and then kept it."""
    return unicodedata.normalize("NFC", name).encode("cp850", "replace").decode("cp437")


class Roster:
    """The gradebook's students, and the keys that lead to them: an email, a username, a file's name."""

    def __init__(self, course: Course, enrolled: dict[str, Student]) -> None:
        self._path = course.root / "collected" / "students.json"
        self._ids = read_record(self._path, dict[str, str])
        self._ids |= {f"email:{s.email.strip().lower()}": s.id for s in enrolled.values() if s.email}
        self._identified = {student for key, student in self._ids.items() if not key.startswith("file:")}
        self.listed = on_roster(course) & enrolled.keys()
        self._known = {
            *self._ids.values(),
            *enrolled,
            *(path.name for path in course.submitted.glob("[!.]*")),
        }
        self._by_lowercase = {student.lower(): student for student in sorted(self._known)}
        self._by_name = defaultdict[str, set[str]](set)
        keyed = enrolled.keys() & self._ids.values()
        self._named = self.listed | {
            s.id
            for s in enrolled.values()
            if s.last_name and s.id not in keyed and not PROVISIONAL.fullmatch(s.id)
        }
        for student in keyed | self._named:
            self._by_name[in_any_order(enrolled[student].name)].add(student)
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

    def with_key(self, key: str) -> str | None:
        return self._ids.get(key)

    def with_id(self, text: str) -> str | None:
        return text if text in self._known else self._by_lowercase.get(text.lower())

    def with_name(self, name: str) -> set[str]:
        return self._by_name[in_any_order(name)] if words(name) else set()

    def is_another(self, student: str, keys: list[str]) -> bool:
        """Whether they already have another email, say. A spreadsheet may have dropped a number's zeros."""
        theirs = {re.sub(":0+", ":", key) for key, owner in self._ids.items() if owner == student}
        kinds = {key.partition(":")[0] for key in theirs}
        return any(key.partition(":")[0] in kinds and re.sub(":0+", ":", key) not in theirs for key in keys)

    def link(self, student: str, keys: list[str]) -> None:
        self._ids |= dict.fromkeys(keys, student)
        self._identified.add(student)

    def _is_free(self, student: str, keys: list[str]) -> bool:
        return (
            not self.is_another(student, keys) if student in self.listed else student not in self._identified
        )

    def identify(self, rows: list[Row]) -> Iterator[str | None]:
        """The student of each row that has an email, or the like, of its own.

        An id that the course already uses is taken over if it fits this row alone, and is no one else's.
        """
        all_keys = [[f"{kind}:{row[kind].lower()}" for kind in LASTING if words(row[kind])] for row in rows]
        uses = Counter(itertools.chain(*all_keys))
        shorts = Counter(_short(keys[0]) for keys in all_keys if keys)
        names = Counter(in_any_order(row["name"]) for row in rows)
        for row, row_keys in zip(rows, all_keys, strict=True):
            if not (keys := [key for key in row_keys if uses[key] == 1]):
                yield None
                continue
            name, short = in_any_order(row["name"]), _short(keys[0])
            student = next((self._ids[key] for key in keys if key in self._ids), None)
            if student is None:
                wishes = [row["email"].lower(), row["username"].lower(), short if shorts[short] == 1 else ""]
                fitting = [self._by_lowercase[wish] for wish in wishes if wish in self._by_lowercase]
                fitting += self._by_name[name] if names[name] == len(self._by_name[name]) == 1 else []
                student = next((s for s in fitting if self._is_free(s, keys)), None) or self.new_id(short)
            self.link(student, keys)
            self._by_name[name].add(student)
            yield self.meet(student, row["name"], row["email"] if keys[0].startswith("email:") else "")

    def bearers(self, name: str) -> set[str]:
        """Those who have this full name, apart from any who were only ever the name of a file."""
        return {s for s in self.with_name(name) if s in self._identified or s in self._named}

    def candidates(self, name: str) -> set[str]:
        """The known students whom a file or a folder of this name may be from."""
        if name in self._known:
            return {name}
        bearers = self.bearers(name)
        keys = [_file_key(name), _file_key(_misread(name)), f"email:{name.lower()}"]
        aliases = [f"{kind}:{name.lower()}" for kind in LASTING]
        found = [*map(self._ids.get, keys), self.with_id(name), *map(self._ids.get, aliases)]
        student = next(filter(None, found), None)
        return {student} if student and len(bearers) < 2 else bearers

    def of_stranger(self, name: str) -> str:
        student = self.new_id(name)
        if student != name:
            self._ids[_file_key(name)] = student
        return self.meet(student, name if student != name else "")
