"""A cell's outputs as HTML, for the feedback page and for Formgrader."""

import base64
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from ..notebook.outputs import COLOUR, JOINER, SIGNATURES, SVG, inert_data
from . import prose


class Display(NamedTuple):
    kind: Literal["text", "error", "markup", "figure"]
    html: Markup


def plain(text: str, kind: Literal["text", "error"] = "text") -> Display:
    return Display(kind, prose.verbatim(COLOUR.sub("", text)) if text.strip() else Markup())


def _figure(kind: str, encoded: str) -> Display:
    tag = Markup('<img class="figure" src="{}" alt="Figure tracée par le notebook">')
    return Display("figure", tag.format(prose.data_url(kind, encoded)))


def richest(stored: Mapping[str, Any]) -> Display:
    """In Jupyter's order of preference. It is cleaned again, since anything may have written the file."""
    data = inert_data({k: "".join(map(str, v)) if isinstance(v, list) else v for k, v in stored.items()})
    if "text/html" in data:
        return Display("markup", Markup(data["text/html"].replace(JOINER, "")))
    if "text/markdown" in data:
        return Display("markup", prose.markdown(data["text/markdown"]))
    if "text/latex" in data:
        return Display("markup", prose.latex(data["text/latex"]))
    if SVG in data:
        return _figure(SVG, base64.b64encode(data[SVG].encode()).decode())
    if kind := next((kind for kind in SIGNATURES if kind in data), None):
        return _figure(kind, data[kind])
    return plain(data["text/plain"])
