"""Pictures that are what they claim to be, and that load and run nothing."""

import base64
import re

SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"(?s)RIFF....WEBP",
}
SVG = "image/svg+xml"
PASTED_PICTURE = re.compile(r"data:image/(?:png|jpe?g|gif|webp);base64,[A-Za-z0-9+/=\s]+")
PASTED_SVG = "data:image/svg+xml;base64,"
ACTIVE_SVG = {"animate", "discard", "embed", "foreignobject", "iframe", "link", "object", "script", "set"}
# CSS can spell anything with backslashes.
REMOTE = re.compile(r"""url\((?!\s*["']?#)|image-set|@import|javascript:|\\""", re.IGNORECASE)


def raster(encoded: str) -> dict[str, str]:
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


def inert_svg(text: str) -> str:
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


def pasted(url: str) -> str | None:
    if not url.startswith(PASTED_SVG):
        return url if PASTED_PICTURE.fullmatch(url) else None
    try:
        drawing = inert_svg(base64.b64decode(url.removeprefix(PASTED_SVG)).decode())
    except ValueError:
        return None
    return PASTED_SVG + base64.b64encode(drawing.encode()).decode() if drawing else None
