"""A cell's outputs as HTML, for the feedback page and for Formgrader."""

import base64
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from ...language import _
from ...notebook.inert.markdown import JOINER
from ...notebook.inert.pictures import SIGNATURES, SVG
from ...notebook.outputs import COLOUR, as_on_a_terminal, inert_data
from . import prose


class Display(NamedTuple):
    kind: Literal["text", "error", "markup", "figure"]
    html: Markup


def plain(text: str, kind: Literal["text", "error"] = "text") -> Display:
    text = as_on_a_terminal(text)
    bare = COLOUR.sub("", text)
    if not bare.strip():
        return Display(kind, Markup())
    if text == bare or len(text) > prose.LONGEST_SHOWN:
        return Display(kind, prose.verbatim(bare))
    from .colours import coloured

    return Display(kind, coloured(text))


def _figure(kind: str, encoded: str) -> Display:
    tag = Markup('<img class="figure" src="{}" alt="{}">')
    return Display("figure", tag.format(prose.data_url(kind, encoded), _("A figure that the notebook drew")))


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
