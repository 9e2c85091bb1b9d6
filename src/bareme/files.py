"""Reading trees of files, and writing files that a crash leaves whole."""

import contextlib
import fnmatch
import hashlib
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path

CLUTTER = (".*", "__MACOSX", "__pycache__", "*.pyc", "Thumbs.db")


def walk(
    folder: Path, ignore: Iterable[str] = CLUTTER, prefix: str = "", follow_links: bool = False
) -> Iterator[tuple[str, Path]]:
    """Each plain file below `folder`, with its relative name. Only the teacher's links may be followed."""
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name) if folder.is_dir() else []:
        if any(fnmatch.fnmatchcase(entry.name, pattern) for pattern in ignore):
            continue
        if entry.is_file(follow_symlinks=follow_links):
            yield prefix + entry.name, Path(entry.path)
        elif entry.is_dir(follow_symlinks=follow_links):
            is_loop = entry.is_symlink() and any(map(Path(entry).samefile, Path(entry).parents))
            yield from () if is_loop else walk(Path(entry), ignore, f"{prefix}{entry.name}/", follow_links)


def write(path: Path, content: bytes | str) -> None:
    """A reader finds the old file or the new one, never a part of either."""
    content = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{threading.get_native_id()}.partial")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def flush(paths: Iterable[Path]) -> None:
    """Waits until these files, and these folders' lists of names, are on the disk itself."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def digest(*parts: object, files: Mapping[str, bytes] | None = None) -> str:
    total = hashlib.sha256(ascii(parts).encode())
    for name, content in sorted((files or {}).items()):
        total.update(ascii((name, len(content))).encode())
        total.update(content)
    return total.hexdigest()[:32]


@cache
def engine_digest(*packages: str) -> str:
    """The fingerprint of these parts of Barème, and of the libraries that draw and compute cases."""
    paths = (path for name in packages for path in (Path(__file__).parent / name).rglob("*.py"))
    code = {f"{path.parent.name}/{path.name}": path.read_bytes() for path in paths}
    return digest(version("numpy"), version("hypothesis"), files=code)


Stamps = list[tuple[Path, int, int]]


def stamps(paths: list[Path]) -> Stamps:
    found = []
    for path in paths:
        with contextlib.suppress(FileNotFoundError):
            status = path.stat()
            found.append((path, status.st_mtime_ns, status.st_size))
    return found
