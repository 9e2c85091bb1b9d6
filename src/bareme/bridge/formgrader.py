"""Makes Formgrader's marking page work offline, formulas included, with all that students wrote inert."""

import html
import mimetypes
from pathlib import Path
from typing import Any

from jinja2 import pass_context

from .. import files
from ..notebook.outputs import NOT_SHOWN
from ..reports import displays, prose

NAMES = ("student", "first_name", "last_name", "notebook_path")


def _draw(output: Any) -> None:
    """nbconvert leaves LaTeX to MathJax, skips a GIF, and trusts whatever HTML it is given."""
    shown = displays.richest(output.data)
    if shown.kind == "text":
        output.data = {"text/plain": output.data.get("text/plain", NOT_SHOWN)}
    else:
        output.data, output.metadata = {"text/html": str(shown.html)}, {}


def prepare(notebook: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """An nbconvert preprocessor. Formgrader's template writes these names as they are."""
    resources.update({name: html.escape(resources[name]) for name in NAMES if resources.get(name)})
    if folder := resources.get("metadata", {}).get("path"):
        beside = files.walk(Path(folder))
        resources["pictures"] = prose.pictures_among(
            {
                name: path.read_bytes()
                for name, path in beside
                if mimetypes.guess_type(name)[0] in prose.PICTURE_TYPES
            }
        )
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        if "data" in output:
            _draw(output)
    return notebook, resources


@pass_context
def markdown(context: Any, source: str) -> str:
    """nbconvert's `markdown2html` filter, as the feedback page does it."""
    attached = {
        f"attachment:{name}": prose.data_url(kind, data)
        for name, bundle in context.get("cell", {}).get("attachments", {}).items()
        for kind, data in bundle.items()
        if kind in prose.PICTURE_TYPES
    }
    return str(prose.markdown(source, (context["resources"].get("pictures") or {}) | attached))
