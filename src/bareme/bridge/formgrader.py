"""Makes Formgrader's marking page work offline, formulas included, with all that students wrote inert."""

import html
import mimetypes
from pathlib import Path
from typing import Any

from jinja2 import pass_context
from nbformat import from_dict

from .. import files
from ..reports.markup import displays, prose

NAMES = ("student", "first_name", "last_name", "notebook_path")


def _drawn(output: Any) -> Any:
    """nbconvert leaves LaTeX to MathJax and colours to a missing style sheet, and trusts any HTML."""
    if output.output_type == "error":
        shown = displays.plain("\n".join(output.traceback), "error")
    elif output.output_type == "stream":
        shown = displays.plain(output.text)
    else:
        shown = displays.richest(output.data)
    page = f'<div class="output_{output.get("name", shown.kind)}">{shown.html}</div>'
    return from_dict({"output_type": "display_data", "data": {"text/html": page}, "metadata": {}})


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
    for cell in notebook.cells:
        if "outputs" in cell:
            cell.outputs = [_drawn(output) for output in cell.outputs]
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
