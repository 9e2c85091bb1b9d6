"""A cell's outputs as nbformat stores them, made inert."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from ..language import _
from ..sandbox.messages import Output
from .inert.html import inert_html
from .inert.markdown import JOINER, inert_markdown
from .inert.pictures import SIGNATURES, SVG, inert_svg, raster

STREAMS = {"stdout": "stdout", "stderr": "stderr", "warning": "stderr"}
COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")
# Moves of the cursor, a terminal's titles and links, and single control characters.
CONTROL = re.compile(
    r"\x1b\[[0-9;?]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]"
)


def as_on_a_terminal(text: str) -> str:
    """Colours are kept, and a progress bar is left in its last state."""
    text = CONTROL.sub(lambda found: found[0] if COLOUR.fullmatch(found[0]) else "", text)
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))


TEXTS = {
    "text/html": inert_html,
    "text/markdown": lambda text: inert_markdown(text, JOINER),
    "text/latex": inert_markdown,
    SVG: inert_svg,
    "text/plain": as_on_a_terminal,
}


def inert_data(data: Mapping[str, object]) -> dict[str, str]:
    """What can be kept of an output, by MIME type. It is never empty."""
    kept: dict[str, str] = {}
    for kind, value in data.items():
        if isinstance(value, str) and kind in SIGNATURES:
            kept |= raster(value)
        elif isinstance(value, str) and kind in TEXTS:
            kept[kind] = TEXTS[kind](value.encode(errors="replace").decode())
    if not any(kept.values()) and "text/plain" not in kept:
        return {"text/plain": _("[output not shown]")}
    return {kind: value for kind, value in kept.items() if value or kind == "text/plain"}


def _display(output: Output) -> dict[str, Any]:
    entry = {"data": inert_data(output.data or {"text/plain": output.text}), "metadata": {}}
    if output.kind == "result":
        return {"output_type": "execute_result", "execution_count": None, **entry}
    return {"output_type": "display_data", **entry}


def stored_outputs(outputs: list[Output]) -> list[dict[str, Any]]:
    stored: list[dict[str, Any]] = []
    for stream, run in groupby(outputs, lambda output: STREAMS.get(output.kind)):
        if stream:
            text = as_on_a_terminal("".join(output.text for output in run))
            stored.append({"output_type": "stream", "name": stream, "text": text})
        else:
            stored += map(_display, run)
    return stored
