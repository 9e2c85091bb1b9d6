"""What a student may see of an autograded notebook, cut into one part per marked cell."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from ..errors import Problem
from ..notebook.template import Template
from .markup.displays import Display, plain, richest
from .markup.prose import PICTURE_TYPES, data_url

Text = str | list[str]


class _Output(msgspec.Struct):
    output_type: str
    text: Text = ""
    data: dict[str, Any] = {}
    traceback: list[str] = []
    metadata: dict[str, Any] = {}


class _Stored(msgspec.Struct):
    cell_type: str
    source: Text
    metadata: dict[str, Any] = {}
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, Any]] = {}


class _Notebook(msgspec.Struct):
    cells: list[_Stored]


@dataclass
class Shown:
    """`pictures` are the data URLs that its Markdown may name."""

    type: str
    source: str
    has_hidden_part: bool
    pictures: dict[str, str]
    outputs: list[Display] = field(default_factory=list)

    @property
    def figures(self) -> list[Display]:
        return [output for output in self.outputs if output.kind == "figure"]


@dataclass
class Part:
    """The teacher's cells that lead to a marked cell, that cell if it is the teacher's, and the student's."""

    statement: list[Shown] = field(default_factory=list)
    test: Shown | None = None
    work: list[Shown] = field(default_factory=list)


def _shown(cell: _Stored, source: str, has_hidden_part: bool, pictures: Mapping[str, str]) -> Shown:
    attached = {
        f"attachment:{name}": data_url(kind, "".join(data))
        for name, bundle in cell.attachments.items()
        for kind, data in bundle.items()
        if kind in PICTURE_TYPES
    }
    shown = Shown(cell.cell_type, source, has_hidden_part, {**pictures, **attached})
    for output in [] if has_hidden_part else cell.outputs:
        if output.output_type == "error":
            shown.outputs.append(plain("\n".join(output.traceback), "error"))
        elif output.output_type == "stream":
            shown.outputs.append(plain("".join(output.text)))
        elif output.metadata.get("bareme") != "summary":
            shown.outputs.append(richest(output.data))
    return shown


def _read(path: Path) -> list[_Stored]:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Notebook).cells
    except FileNotFoundError:
        return []
    except msgspec.DecodeError as error:
        raise Problem(f"{path} is damaged ({error}): `bareme grade --force` writes it again.") from None


def parts(path: Path, template: Template, pictures: Mapping[str, str]) -> dict[str, Part]:
    """By the grade id of their marked cell. What follows the last of these is under the empty name."""
    given = {slot.source: slot.released for slot in template.slots if not slot.is_answer}
    found, part, is_closed = {}, Part(), False
    for cell in _read(path):
        source, roles = "".join(cell.source), cell.metadata.get("nbgrader", {})
        is_marked = bool(roles.get("grade") or roles.get("task"))
        if is_closed and (roles or source in given):
            part, is_closed = Part(), False
        if roles.get("solution") or not (roles or source in given or "bareme" in cell.metadata):
            part.work.append(_shown(cell, source, False, pictures))
        else:
            released = cell.metadata.get("bareme", {}).get("released", given.get(source, source))
            shown = _shown(cell, released, released != source, pictures)
            if is_marked:
                part.test = shown
            else:
                part.statement.append(shown)
        if is_marked:
            found[roles["grade_id"]], is_closed = part, True
    return found if is_closed else found | {"": part}
