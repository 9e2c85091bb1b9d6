"""Lists and reads what a zip or a folder holds, within limits. Nothing is extracted by its own name."""

import contextlib
import fnmatch
import io
import itertools
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath

from ..errors import Problem
from ..files import CLUTTER
from ..records.work.submission import LARGEST_NOTEBOOKS, MOST_FILES, NOT_WORK
from ..sandbox.limits import MEGABYTE

FREE_EXPANSION, LARGEST_RATIO = 32 * MEGABYTE, 100
MOST_REFUSALS_TOLD = 5
DEEPEST_ZIP = 3
IS_CLUTTER = re.compile("|".join(map(fnmatch.translate, CLUTTER))).match
UNSAFE = re.compile(r"^[/\\]|^[A-Za-z]:[/\\]|(^|[/\\])\.\.([/\\]|$)")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError, OSError)
ENCRYPTED, UTF8_NAME, WINDOWS = 0x1, 0x800, 0
LOCKED = "it is protected by a password"
LINK = "it is a link or a special file"


@dataclass(frozen=True)
class Entry:
    """`saved` is the date that a zip gives to the file. An entry with a `fault` is never read."""

    name: str
    size: int
    read: Callable[[], bytes]
    fault: str = ""
    saved: float | None = None

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()

    @property
    def is_work(self) -> bool:
        return self.suffix in (".ipynb", ".py", ".zip")


def _name(info: zipfile.ZipInfo) -> str:
    # Without the flag, macOS writes UTF-8 all the same, and Windows the code page of Western Europe.
    for encoding in () if info.flag_bits & UTF8_NAME else ("utf-8", "cp850"):
        with contextlib.suppress(UnicodeError):
            return info.filename.encode("cp437").decode(encoding)
    return info.filename


def _fault(info: zipfile.ZipInfo) -> str:
    faults = {
        "its path leads out of its folder": UNSAFE.search(info.filename),
        LINK: stat.S_IFMT(info.external_attr >> 16) not in (0, stat.S_IFREG),
        LOCKED: info.flag_bits & ENCRYPTED,
        # Python cannot bound what the other methods expand to.
        "it is not compressed by Deflate": info.compress_type
        not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED),
        f"it would expand to {info.file_size // MEGABYTE} MB": info.file_size
        > max(FREE_EXPANSION, LARGEST_RATIO * info.compress_size),
    }
    return next((fault for fault, holds in faults.items() if holds), "")


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as stream:
        return stream.read(info.file_size + 1)


def _zipped(archive: zipfile.ZipFile) -> Iterator[Entry]:
    has_only_backslashes = all("\\" in name for name in archive.namelist())
    for info in archive.infolist():
        name = _name(info)
        name = name.replace("\\", "/") if info.create_system == WINDOWS or has_only_backslashes else name
        parts, saved = [part for part in name.split("/") if part not in ("", ".")], None
        with contextlib.suppress(ValueError):
            saved = datetime(*info.date_time, tzinfo=UTC).timestamp()
        if parts and not name.endswith("/") and (".." in parts or not any(map(IS_CLUTTER, parts))):
            yield Entry("/".join(parts), info.file_size, partial(_read, archive, info), _fault(info), saved)


def entries_in(content: bytes) -> list[Entry]:
    return list(_zipped(zipfile.ZipFile(io.BytesIO(content))))


def _on_disk(folder: Path, prefix: str = "") -> Iterator[Entry]:
    for path in sorted(path for path in folder.iterdir() if not IS_CLUTTER(path.name)):
        name, status = prefix + os.fsencode(path.name).decode(errors="backslashreplace"), path.lstat()
        if stat.S_ISDIR(status.st_mode):
            yield from _on_disk(path, f"{name}/")
        else:
            yield Entry(name, status.st_size, path.read_bytes, "" if stat.S_ISREG(status.st_mode) else LINK)


@contextlib.contextmanager
def entries_of(source: Path) -> Iterator[list[Entry]]:
    with contextlib.ExitStack() as stack:
        if source.is_dir():
            entries = list(_on_disk(source))
        else:
            stream = stack.enter_context(source.open("rb"))
            try:
                entries = list(_zipped(zipfile.ZipFile(stream)))
            except DAMAGE:
                raise Problem(f"{source.name} is not a zip, or is cut off: download it again.") from None
        if not entries:
            raise Problem(f"There is no file in {source}.")
        if all(entry.fault == LOCKED for entry in entries):
            raise Problem(f"{source.name} is protected by a password: unpack it, and collect the folder.")
        yield entries


@dataclass
class Work:
    """One student's files. `data_room` is for all that is neither a notebook nor a zip."""

    data_room: int
    notebook_room: int = LARGEST_NOTEBOOKS
    files: dict[str, bytes] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)
    _folders: set[str] = field(default_factory=set)
    _count: int = 0

    def take(self, entries: list[Entry], depth: int = 0) -> None:
        for entry in sorted(entries, key=lambda entry: (not entry.is_work, entry.size)):
            if fault := entry.fault or self._past_a_limit(entry):
                self.refused.append(f"{entry.name}: {fault}")
                continue
            try:
                content = entry.read()
            except DAMAGE as error:
                self.refused.append(f"{entry.name}: it cannot be read ({error})")
                continue
            if not (entry.suffix == ".zip" and depth < DEEPEST_ZIP and self._unzip(entry, content, depth)):
                self._add(entry.name, content)

    def _past_a_limit(self, entry: Entry) -> str:
        """Takes the entry's share of the room, if there is enough."""
        parts = entry.name.encode().split(b"/")
        if max(map(len, parts)) > 240 or len(entry.name.encode()) > 700 or len(parts) > 32:
            return "its name is too long"
        if self._count >= MOST_FILES:
            return f"there are more than {MOST_FILES} files"
        if entry.size > (room := self.notebook_room if entry.is_work else self.data_room):
            return f"it is larger than the {room // MEGABYTE} MB left for this student"
        self._count += 1
        self.notebook_room -= entry.size * entry.is_work
        self.data_room -= entry.size * (not entry.is_work)
        return ""

    def _unzip(self, entry: Entry, content: bytes, depth: int) -> bool:
        """A zip of data stays a zip. So does one that cannot be opened, for the teacher to try."""
        try:
            inside = entries_in(content)
        except DAMAGE:
            self.refused.append(f"{entry.name}: it is a damaged zip, and is kept as it came")
            return False
        if not any(inner.is_work for inner in inside):
            return False
        self.take([replace(inner, name=f"{entry.name[:-4]}/{inner.name}") for inner in inside], depth + 1)
        return not any(inner.fault == LOCKED for inner in inside)

    def _add(self, name: str, content: bytes) -> None:
        path = PurePosixPath(name)
        folders = set(map(str, path.parents))
        if name in self._folders or any(folder in self.files for folder in folders):
            self.refused.append(f"{name}: a file and a folder share a name")
        elif path.name not in NOT_WORK:
            # A zip may hold one name twice, and neither file is chosen over the other.
            copies = (str(path.with_stem(f"{path.stem} ({n})")) for n in itertools.count(2))
            free = (n for n in itertools.chain([name], copies) if n not in self._folders)
            self.files[next(n for n in free if self.files.get(n, content) == content)] = content
            self._folders |= folders
