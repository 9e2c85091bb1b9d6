"""Writes the notebook that Formgrader shows, in which nothing of the student's is active."""

import json
import re
from typing import Any

from ..grading.losses import LOSSES
from ..grading.result import Mark
from ..language import _
from ..sandbox.messages import CellRun
from .cells import Repaired
from .inert.markdown import inert_markdown
from .outputs import stored_outputs
from .template import Template

PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif")
BASE64 = re.compile(r"[A-Za-z0-9+/=\n]+")
PLAIN_NAME = re.compile(r"[\w .-]+")


def _pictures(attachments: dict[str, Any]) -> dict[str, Any]:
    return {
        name: {kind: data}
        for name, bundle in attachments.items()
        if isinstance(bundle, dict) and PLAIN_NAME.fullmatch(name)
        for kind, data in bundle.items()
        if kind in PICTURE_TYPES and isinstance(data, str) and BASE64.fullmatch(data)
    }


def _error(name: str, message: str, line: str = "") -> dict[str, Any]:
    return {
        "output_type": "error",
        "ename": name,
        "evalue": message,
        "traceback": [_("{heading}: {text}", heading=name, text=message), line],
    }


def _outputs(run: CellRun) -> list[dict[str, Any]]:
    outputs = stored_outputs(run.outputs)
    if run.error:
        outputs.append(_error(run.error.name, run.error.message, run.error.line))
    if run.lost in LOSSES:
        outputs.append(_error(_("Cell interrupted"), LOSSES[run.lost].student))
    return outputs


def _summary(mark: Mark) -> dict[str, Any]:
    """For the teacher alone: the feedback page leaves it out."""
    score = _("mark pending") if mark.score is None else f"{mark.score:g} / {mark.max_score:g}"
    causes = [f"Held for review: {cause}" for cause in mark.review]
    text = "\n\n".join([_("{heading}: {text}", heading=mark.name, text=score), *causes, *mark.messages()])
    return {"output_type": "display_data", "data": {"text/plain": text}, "metadata": {"bareme": "summary"}}


def _notebook(template: Template, cells: list[dict[str, Any]]) -> bytes:
    notebook = {"cells": cells, "metadata": template.metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False).encode(errors="replace")


def write_notebook(
    template: Template, cells: list[Repaired], runs: dict[int, CellRun], marks: list[Mark]
) -> bytes:
    """`runs` are by position in `cells`."""
    summaries = {mark.cell: _summary(mark) for mark in marks if mark.kind == "checks" or mark.review}
    written = []
    for index, cell in enumerate(cells):
        entry: dict[str, Any] = {
            "id": f"cell-{index}",
            "metadata": dict(cell.slot.metadata) if cell.slot else {},
        }
        if cell.slot and cell.slot.source != cell.slot.released:
            entry["metadata"]["bareme"] = {"released": cell.slot.released}
        if cell.type == "code":
            outputs = _outputs(runs.get(index, CellRun()))
            outputs += (
                [summaries[cell.slot.grade_id]] if cell.slot and cell.slot.grade_id in summaries else []
            )
            entry |= {"cell_type": "code", "source": cell.source, "execution_count": None, "outputs": outputs}
        elif cell.rank is None:
            entry |= {"cell_type": cell.type, "source": cell.source, "attachments": cell.attachments}
        else:
            entry |= {
                "cell_type": "markdown",
                "source": inert_markdown(cell.source),
                "attachments": _pictures(cell.attachments),
            }
        written.append(entry)
    return _notebook(template, written)


def as_released(template: Template, cells: list[Repaired]) -> bytes:
    """The notebook as another one may `%run` it: with the student's answers, and no hidden test."""
    written: list[dict[str, Any]] = [
        {"id": f"cell-{index}", "cell_type": cell.type, "source": cell.released}
        | {"metadata": cell.slot.metadata if cell.slot else {}}
        | ({"execution_count": None, "outputs": []} if cell.type == "code" else {})
        for index, cell in enumerate(cells)
    ]
    return _notebook(template, written)
