"""A cell's outputs as nbformat stores them, inert even for a viewer that trusts the notebook."""

import base64
import re
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any

from ..sandbox.messages import Output

if TYPE_CHECKING:
    import nh3

# It cannot be seen, and it breaks the syntax that it stands in. Our own pages take it out, and clean instead.
JOINER = "\u2060"
NOT_SHOWN = "[affichage non reproduit]"
STREAMS = {"stdout": "stdout", "stderr": "stderr", "warning": "stderr"}
SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}
SVG = "image/svg+xml"

COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")
CONTROL = re.compile(r"\x1b\[[0-9;?]*[@-~]|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")

TAG_START = re.compile(r"<(?=[A-Za-z/!?])")
# The start of a link, of a picture that is not an attachment, or of a diagram that a script would draw.
LINK = re.compile(r"(?<=\])(?=[(:])(?!.[ \t]*(?:https?://|attachment:))")
PICTURE = re.compile(r"(?<=!)(?=\[)(?!\[[\w .-]*\]\(attachment:[\w.%-]+\))")
DIAGRAM = re.compile(r"(?:(?<=```)|(?<=~~~))(?=[^\S\n]*mermaid)")
# TeX commands that make links or HTML.
ACTIVE_TEX = re.compile(
    r"\\(?=href|require|style|class|cssId|unicode|mmlToken|csname|def|let|(?:re)?newcommand)"
)

PASTED_PICTURE = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,[A-Za-z0-9+/=\s]+")
PASTED_SVG = "data:image/svg+xml;base64,"
STYLES = {"background-color", "color", "font-style", "font-weight", "text-align"}
LONGEST_ATTRIBUTE = 2000
MOST_TAGS = 20_000
# An HTML parser opens these again in each later block, so a short text could grow without bound.
REOPENED = re.compile(r"<(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>]", re.IGNORECASE)
MOST_REOPENINGS = 1_000_000
EMPTY_PICTURE = re.compile(r'<img(?: (?:alt|style|width)="[^"]*")*>')
STYLED_CELL = re.compile(r'<t[dh] id="(T_\w+)"')

ACTIVE_SVG = {"animate", "discard", "embed", "foreignobject", "iframe", "link", "object", "script", "set"}
# CSS can spell anything with backslashes.
REMOTE = re.compile(r"""url\((?!\s*["']?#)|image-set|@import|javascript:|\\""", re.IGNORECASE)


def inert_markdown(text: str, gap: str = " ") -> str:
    """`gap` ends each tag before it begins. A space also keeps it as text in our own pages."""
    text = TAG_START.sub(f"<{gap}", ACTIVE_TEX.sub(lambda _: "\\ ", text))
    for start in (PICTURE, LINK, DIAGRAM):
        text = start.sub(JOINER, text)
    return text


def _as_on_a_terminal(text: str) -> str:
    """Colours are kept, and a progress bar is left in its last state."""
    text = CONTROL.sub(lambda found: found[0] if COLOUR.fullmatch(found[0]) else "", text)
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))


def _raster(encoded: str) -> dict[str, str]:
    """Under the type that it really has."""
    try:
        content = base64.b64decode("".join(encoded.split()), validate=True)
    except ValueError:
        return {}
    kinds = (kind for kind, signature in SIGNATURES.items() if re.match(signature, content))
    return {kind: base64.b64encode(content).decode() for kind in kinds}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _is_inert_in_svg(name: str, value: str) -> bool:
    if name.lower() in ("href", "src"):
        return value.startswith("#") or bool(PASTED_PICTURE.fullmatch(value))
    return not (name.lower().startswith("on") or name in ("base", "xmlns") or REMOTE.search(value))


def _svg(text: str) -> str:
    """Viewers show it as a picture, where nothing runs; this is for whoever opens it alone."""
    from xml.etree import ElementTree

    if "<!ENTITY" in text:
        return ""
    try:
        root = ElementTree.fromstring(text.strip())
        for node in root.iter():
            node.tag = _local(node.tag)
            node.attrib = {_local(k): v for k, v in node.items() if _is_inert_in_svg(_local(k), v)}
            node[:] = [child for child in node if _local(child.tag).lower() not in ACTIVE_SVG]
            if node.tag == "style" and REMOTE.search("".join(node.itertext())):
                node.clear()
        root.set("xmlns", "http://www.w3.org/2000/svg")
        return ElementTree.tostring(root, encoding="unicode") if root.tag == "svg" else ""
    except (ElementTree.ParseError, RecursionError):
        return ""


def _pasted(url: str) -> str | None:
    if not url.startswith(PASTED_SVG):
        return url if PASTED_PICTURE.fullmatch(url) else None
    try:
        drawing = _svg(base64.b64decode(url.removeprefix(PASTED_SVG)).decode())
    except ValueError:
        return None
    return PASTED_SVG + base64.b64encode(drawing.encode()).decode() if drawing else None


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":
        return _pasted(value)
    if len(value) > LONGEST_ATTRIBUTE:
        return None
    if name == "href":
        return value if value.startswith(("http://", "https://", "mailto:")) else None
    return None if name == "style" and REMOTE.search(value) else value


@cache
def _cleaner() -> "nh3.Cleaner":
    import nh3

    cells = {tag: {"colspan", "rowspan"} for tag in ("td", "th")}
    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS - {"area", "map"} | {"tfoot"},
        clean_content_tags={"iframe", "noscript", "script", "style", "svg", "title"},
        attributes={"*": {"style"}, "a": {"href"}, "img": {"src", "alt", "width"}, "ol": {"start"}} | cells,
        attribute_filter=_attribute,
        filter_style_properties=STYLES,
        url_schemes={"data", "http", "https", "mailto"},
    )


def _with_inline_styles(html: str) -> str:
    """pandas colours a table's cells from a style sheet, which would reach the whole page."""
    styles: dict[str, str] = {}
    for rule in html.partition("</style>")[0].split("}"):
        selectors, _, declarations = rule.partition("{")
        declarations = declarations[:200].replace('"', "")
        for name in re.findall(r"#(T_\w+)\s*(?:,|$)", selectors):
            styles[name] = declarations
    return STYLED_CELL.sub(lambda td: f'{td[0]} style="{styles[td[1]]}"' if td[1] in styles else td[0], html)


def _html(html: str) -> str:
    """Empty where nothing would be left to see, or where the plain text will read better."""
    tags = html.count("<")
    if tags > MOST_TAGS or tags * len(REOPENED.findall(html)) > MOST_REOPENINGS:
        return ""
    # scikit-learn and xarray mark in this way a view that is a jumble without its style sheet.
    if "text-repr-fallback" in html:
        return ""
    cleaned = _cleaner().clean(_with_inline_styles(html))
    cleaned = EMPTY_PICTURE.sub("", cleaned)
    is_visible = "<img" in cleaned or re.sub(r"<[^<>]*>", "", cleaned).strip()
    return ACTIVE_TEX.sub(lambda _: f"\\{JOINER}", cleaned) if is_visible else ""


TEXTS = {
    "text/html": _html,
    "text/markdown": lambda text: inert_markdown(text, JOINER),
    "text/latex": inert_markdown,
    SVG: _svg,
    "text/plain": _as_on_a_terminal,
}


def inert_data(data: Mapping[str, object]) -> dict[str, str]:
    """What can be kept of an output, by MIME type. It is never empty."""
    kept: dict[str, str] = {}
    for kind, value in data.items():
        if isinstance(value, str) and kind in SIGNATURES:
            kept |= _raster(value)
        elif isinstance(value, str) and kind in TEXTS:
            kept[kind] = TEXTS[kind](value.encode(errors="replace").decode())
    if not any(kept.values()) and "text/plain" not in kept:
        return {"text/plain": NOT_SHOWN}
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
            text = _as_on_a_terminal("".join(output.text for output in run))
            stored.append({"output_type": "stream", "name": stream, "text": text})
        else:
            stored += map(_display, run)
    return stored
