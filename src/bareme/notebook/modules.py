"""The `.py` files that students write beside a notebook."""

import io
import posixpath
import re
import tokenize
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from ..grading.result import Note
from ..language import _
from .cells import Repaired
from .reading import MOST_CODE
from .template import Slot, Template
from .writing import as_released

RELATIVE_IMPORT = re.compile(r"^([ \t]*from +)(\.+)([\w.]*)", re.MULTILINE)


@dataclass(frozen=True)
class Module:
    """`path` starts at the notebook's folder. `graded` are those of its names that have a grader."""

    path: str
    stub: str
    graded: tuple[str, ...] = ()

    def is_named_in(self, source: str) -> bool:
        path = PurePosixPath(self.path)
        name = path.parent.name if path.stem == "__init__" else path.stem
        return bool(re.search(rf"\b{re.escape(name)}\b", source))


@dataclass(frozen=True)
class HandedModule:
    """`name` is that of the file that was handed in. Without one, `content` is the stub."""

    module: Module
    name: str
    content: bytes

    @property
    def source(self) -> str:
        return text_of(self.content[:MOST_CODE])

    @property
    def note(self) -> Note | None:
        path = self.module.path
        if not self.name:
            return Note(_("The file {path} was not handed in.", path=path), f"{path} is missing")
        if not f"/{self.name}".endswith(f"/{path}"):
            said = _("The file {name} is graded as {path}.", name=self.name, path=path)
            return Note(said, f"{self.name} was taken for {path}")
        return None

    def as_cells(self, marked: Iterable[Slot]) -> list[Repaired]:
        """A notebook whose one answer is this file, so that its functions are checked as any others."""
        package = self.module.path.split("/")[:-1]

        def absolute(found: re.Match[str]) -> str:
            above = package[: len(package) + 1 - len(found[2])]
            return found[1] + ".".join(filter(None, [*above, found[3]])) if above else found[0]

        slot = Slot("", "code", self.module.stub, self.module.stub, {"nbgrader": {"solution": True}})
        answer = Repaired("code", RELATIVE_IMPORT.sub(absolute, self.source), 1, slot)
        location = f"__file__ = __import__('os').path.abspath({self.module.path!r})"
        opening = [Repaired("code", location, None)] if "__file__" in answer.source else []
        return [*opening, answer, *(Repaired("code", "", None, each) for each in marked)]

    def place_among(self, cells: list[Repaired]) -> int:
        """Where it is shown: under the first marked cell that tests it."""
        marked = {i: cell.slot for i, cell in enumerate(cells) if cell.slot and cell.slot.is_marked}
        names = "|".join(re.findall(r"^(?:def|class) +(\w+)", self.module.stub, re.MULTILINE))
        testing = (
            index + 1
            for index, slot in marked.items()
            if slot.grade_id.removeprefix("test_") in self.module.graded
            or (slot.type == "code" and self.module.is_named_in(slot.source))
            or (slot.type == "code" and names and re.search(rf"\b({names})\b", slot.source))
        )
        return next(testing, len(cells))


def text_of(content: bytes) -> str:
    """As Python reads a file. One in another encoding than it declares is still shown."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0]
        text = content.decode(encoding, errors="replace")
    except (SyntaxError, LookupError, UnicodeError):
        text = content.decode("utf-8-sig", errors="replace")
    return re.sub(r"\r\n?", "\n", text).replace("\0", "")


def _likeness(module: Module, name: str) -> int:
    """Browsers and platforms add to a file's name, as in `Ada_shapes (1).py` or `shapes.py.txt`."""
    wanted, found = PurePosixPath(module.path), PurePosixPath(name.lower().removesuffix(".txt"))
    if f"/{name}".endswith(f"/{module.path}"):
        return 3
    if found.name == wanted.name.lower():
        return 2
    is_within = re.search(rf"(?<![a-z]){re.escape(wanted.stem.lower())}(?![a-z])", found.stem)
    return int(found.suffix == ".py" and bool(is_within) and not re.search(r"(?<![a-z])test", found.stem))


def _find(module: Module, handed: Mapping[str, bytes]) -> HandedModule:
    """Work prevails over an untouched stub. Of equals, it is the one beside a notebook."""
    stub = module.stub.split()
    folders = {posixpath.dirname(name) for name in handed if name.lower().endswith(".ipynb")}
    ranks = {
        name: (text_of(content).split() != stub, likeness, posixpath.dirname(name) in folders, -len(name))
        for name, content in handed.items()
        if (likeness := _likeness(module, name))
    }
    name = max(ranks, key=ranks.__getitem__, default="")
    return HandedModule(module, name, handed[name] if name else module.stub.encode())


def find_modules(
    modules: Iterable[Module], handed: Mapping[str, bytes], given: Mapping[str, bytes]
) -> list[HandedModule]:
    """No other file that was `given`, changed or not, is taken for one of them."""
    found = []
    for module in modules:
        others = tuple(f"/{path}" for path in given if path != module.path)
        found.append(_find(module, {n: c for n, c in handed.items() if not f"/{n}".endswith(others)}))
    return found


def notebook_files(
    templates: list[Template], modules: list[Module], handed: Mapping[str, bytes]
) -> dict[str, bytes]:
    """The files to look for the notebooks in. A module is enough where they ask for no answer."""
    others = {n: content for n, content in handed.items() if not any(_likeness(m, n) for m in modules)}
    has_answers = any(slot.is_answer for template in templates for slot in template.slots)
    if has_answers or others.keys() == handed.keys() or any(".ipynb" in name.lower() for name in others):
        return others
    return {
        f"{each.name}.ipynb": as_released(each, [Repaired(s.type, s.source, None, s) for s in each.slots])
        for each in templates
    }
