"""The texts that students have been given, in every version, so that none is later taken for theirs."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from .. import files
from ..notebook.reading import Unreadable, read_cells
from ..notebook.template import Template

# By notebook, then by grade id or else by cell id.
Texts = dict[str, dict[str, list[str]]]


def _read(path: Path) -> Texts:
    return msgspec.json.decode(path.read_bytes(), type=Texts) if path.exists() else {}


def remember(path: Path, release: Path, graded: Iterable[Template]) -> None:
    """Add what lies in the `release` folder, and the version that work was last `graded` against."""
    found = [(t.name, slot.grade_id or slot.id, slot.released) for t in graded for slot in t.slots]
    for notebook in release.glob("*.ipynb"):
        with contextlib.suppress(Unreadable):
            cells = read_cells(notebook.name, notebook.read_bytes())
            found += [(notebook.stem, cell.grade_id or cell.id, cell.source) for cell in cells]
    texts = _read(path)
    for name, cell, text in found:
        if text not in (versions := texts.setdefault(name, {}).setdefault(cell, [])):
            versions.append(text)
    if found:
        files.write(path, msgspec.json.encode(texts))


def attach(path: Path, templates: list[Template]) -> None:
    texts = _read(path)
    for template in templates:
        versions, current = texts.get(template.name, {}), {slot.released for slot in template.slots}
        for slot in template.slots:
            slot.earlier = [
                t for t in versions.get(slot.grade_id or slot.id or "?", []) if t != slot.released
            ]
        template.former = [text for each in versions.values() for text in each if text not in current]
