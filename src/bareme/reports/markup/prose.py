"""Turns Markdown, TeX and Python into HTML that is safe to show, whoever wrote it."""

import base64
import contextlib
import html
import mimetypes
import re
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from urllib.parse import unquote

import mistune
import nh3
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ...language import _, ngettext
from ...notebook.inert.markdown import JOINER
from .formulas import mathml

# Parsers can take quadratic time, so a longer text is shown as it was typed.
LONGEST_PARSED = 20_000
LONGEST_SHOWN = 200_000
# As in Jupyter, formulas are set aside before Markdown can take their _ and * for emphasis.
FORMULA = re.compile(
    r"""^[ \t]*(?P<fence>```|~~~).*?^[ \t]*(?P=fence) | (?<!`)(?P<ticks>`+)[^`\n]+(?P=ticks) | \\\$
    | \$\$(?P<block>.+?)\$\$ | \\\\\[(?P<bracketed>.+?)\\\\\] | \\\\\((?P<parenthesised>.+?)\\\\\)
    | (?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})
    | \$(?P<inline>(?:[^$\\\n`]|\\.|\n(?!\s*\n))+)\$""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# LaTeX's own \[ \] and \( \), which Markdown spells with two backslashes.
DELIMITER = re.compile(r"\\\\|\\[][()]")
ASIDE = re.compile("\ue000[0-9]+\ue001")
# Macros can make a short formula expand without bound.
MACRO = re.compile(r"\\(def|(re)?new(command|environment))(?![A-Za-z])")
# TeX that Jupyter knows and latex2mathml does not.
SYNONYMS = {r"\arg\m": r"\operatorname{arg}\,\m", "{aligned}": "{align*}"}
MATH_TAGS = """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot mrow mspace
    msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
MATH_ATTRIBUTES = """accent accentunder columnalign display displaystyle fence form largeop linethickness
    lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel separator stretchy width"""
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml", "image/webp")
PICTURE = re.compile(r'<img\b(?:[^>"]|"[^"]*")*>')
PASTED_PICTURE = re.compile(r"data:image/[a-z]+;base64,[A-Za-z0-9+/=]+")
SPACED_SIGN = re.compile(r"« |\w{0,4} [;:?!%»]")
ATTRIBUTE = re.compile(r'(\w+)="([^"]*)"')


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "href" and not value.startswith(("http://", "https://", "mailto:")):
        return None
    # Not every nh3 escapes "<" in a value, where PICTURE would take it for the start of a tag.
    return None if "<" in value and tag != "img" else value


_LEXER, _FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | set(MATH_TAGS.split()),
    attributes={"a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}}
    | {tag: {"colspan", "rowspan"} for tag in ("td", "th")}
    | {tag: set(MATH_ATTRIBUTES.split()) for tag in MATH_TAGS.split()},
    attribute_filter=_attribute,
    url_schemes={"http", "https", "mailto", "attachment"},
)


def verbatim(text: str) -> Markup:
    shown = text[:LONGEST_SHOWN].rstrip()
    if (rest := len(text) - LONGEST_SHOWN) > 0:
        shown += "\n" + ngettext("[… {count} more character]", "[… {count} more characters]", rest)
    return Markup("<pre>{}</pre>").format(shown)


@lru_cache(maxsize=256)
def _highlighted(source: str) -> list[str]:
    return str(highlight(source.rstrip(), _LEXER, _FORMATTER)).rstrip("\n").split("\n")


def _line(code: str, tag: str) -> str:
    text = re.sub("<[^>]*>", "", code)
    indent = len(text) - len(text.lstrip(" "))
    style = f' style="--indent: {min(indent, 20)}ch"' if indent > 4 else ""
    return f"<{tag}{style}>{code}</{tag}>"


def python(source: str, is_numbered: bool = False, faulty: Collection[int] = ()) -> Markup:
    """Each line is an element, so that a long one wraps under its own start."""
    if len(source) > LONGEST_PARSED:
        return verbatim(source)
    lines = (_line(code, "mark" if n in faulty else "span") for n, code in enumerate(_highlighted(source), 1))
    return Markup('<pre class="code{}">{}</pre>').format(" numbered" * is_numbered, Markup("\n".join(lines)))


def unbroken(text: str) -> Markup:
    """French puts a space before some signs, at which a line must not end."""
    return Markup(SPACED_SIGN.sub(r'<span class="joined">\g<0></span>', html.escape(text, quote=False)))


def sentence(text: str) -> Markup:
    """A grader's label or hint is plain text, in which only `code` is marked up."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(unbroken(text))))


def _is_formula(found: re.Match[str]) -> bool:
    return bool(found.lastgroup) and not (found["fence"] or found["ticks"])


def _mathml(found: re.Match[str]) -> str:
    inline = found["inline"] or found["parenthesised"]
    tex = inline or found["block"] or found["bracketed"] or found["environment"]
    for unknown, known in SYNONYMS.items():
        tex = tex.replace(unknown, known)
    # The converter's errors share no base class.
    with contextlib.suppress(Exception):
        if not MACRO.search(tex):
            return mathml(tex, bool(inline))
    return f"<code>{escape(found[0])}</code>"


def latex(text: str) -> Markup:
    """An output in LaTeX: formulas, with plain text between them."""
    if len(text) > LONGEST_PARSED:
        return verbatim(text)
    dollars = {r"\[": "$$", r"\]": "$$", r"\(": "$", r"\)": "$"}
    text = DELIMITER.sub(lambda found: dollars.get(found[0], found[0]), text.replace(JOINER, ""))
    page, end = "", 0
    for found in filter(_is_formula, FORMULA.finditer(text)):
        page, end = page + html.escape(text[end : found.start()]) + _mathml(found), found.end()
    return Markup(PICTURE.sub("", _CLEANER.clean(f"<p>{page}{html.escape(text[end:])}</p>")))


@cache
def _parser(is_typed: bool) -> mistune.Markdown:
    renderer = mistune.HTMLRenderer(escape=is_typed, allow_harmful_protocols=["attachment:"])
    return mistune.create_markdown(hard_wrap=is_typed, renderer=renderer, plugins=["table", "strikethrough"])


@lru_cache(maxsize=256)
def _rendered(text: str, is_typed: bool) -> str:
    formulas: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        if not _is_formula(found):
            return found[0]
        formulas[aside := f"\ue000{len(formulas)}\ue001"] = _mathml(found)
        return aside

    # The joiner disarms links and tags for other viewers; here the cleaner does.
    source = FORMULA.sub(set_aside, text.replace(JOINER, ""))
    try:
        page = str(_parser(is_typed)(source))
    except RecursionError:
        return verbatim(text)
    if len(page) > LONGEST_SHOWN:
        return verbatim(text)
    return _CLEANER.clean(ASIDE.sub(lambda aside: formulas.pop(aside[0], ""), page))


def data_url(kind: str, encoded: str) -> str:
    return f"data:{kind};base64,{''.join(encoded.split())}"


def pictures_among(files: Mapping[str, bytes]) -> dict[str, str]:
    kinds = {name: mimetypes.guess_type(name)[0] or "" for name in files}
    return {
        name: data_url(kind, base64.b64encode(files[name]).decode())
        for name, kind in kinds.items()
        if kind in PICTURE_TYPES
    }


def markdown(text: str, pictures: Mapping[str, str] | None = None, is_typed: bool = False) -> Markup:
    """`pictures` are data URLs by name. Text that `is_typed` keeps its line breaks, and has no tags."""
    unused = dict(pictures or {})

    def attach(pasted: re.Match[str]) -> str:
        unused[name := f"attachment:pasted-{len(unused)}"] = pasted[0]
        return name

    def embed(tag: re.Match[str]) -> str:
        given = {name: html.unescape(value) for name, value in ATTRIBUTE.findall(tag[0])}
        source, words = given.get("src", ""), given.get("alt", "")
        # Each picture is embedded once: a short text could otherwise make a page of any size.
        if url := unused.pop(unquote(source).removeprefix("./"), ""):
            return Markup('<img src="{}" alt="{}">').format(url, words)
        return Markup("<em>{}</em>").format(_("[picture not shown: {name}]", name=words or source[:100]))

    text = PASTED_PICTURE.sub(attach, text)
    if len(text) > LONGEST_PARSED:
        return verbatim(text)
    return Markup(PICTURE.sub(embed, _rendered(text, is_typed)))
