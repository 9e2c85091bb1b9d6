"""HTML cut down to text, tables and pasted pictures, with no style but colour and emphasis."""

import re
from functools import cache
from typing import TYPE_CHECKING

from .markdown import ACTIVE_TEX, JOINER
from .pictures import REMOTE, pasted

if TYPE_CHECKING:
    import nh3

STYLES = {"background-color", "color", "font-style", "font-weight", "text-align"}
LONGEST_ATTRIBUTE = 2000
MOST_TAGS = 20_000
# An HTML parser opens these again in each later block, so a short text could grow without bound.
REOPENED = re.compile(r"<(?:a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)[\s/>]", re.IGNORECASE)
MOST_REOPENINGS = 1_000_000
EMPTY_PICTURE = re.compile(r'<img(?: (?:alt|style|width)="[^"]*")*>')
STYLED_CELL = re.compile(r'<t[dh] id="(T_\w+)"')


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "src":
        return pasted(value)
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


def inert_html(html: str) -> str:
    """Empty where nothing would be left to see, or where the plain text will read better."""
    # Our pages take joiners out, which must not put together what the cleaner saw apart.
    html = html.replace(JOINER, "")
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
