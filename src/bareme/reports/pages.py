"""What all pages share: their templates, their language, their title and their numbers.

A template translates as the code does: `{{ _("Hello {name}", name=…) }}`, and `ngettext`. Sentences hold
no tags, and are escaped with their values; a value that is `Markup`, such as a macro's output, stays so.
"""

import re
from functools import cache
from typing import Any

from jinja2 import BaseLoader, Environment, PackageLoader, StrictUndefined, pass_context
from markupsafe import Markup, escape

from .. import language
from ..course.assignment import Assignment
from ..notebook.template import Template
from .markup import prose

TITLE = re.compile(r"^# +(.+)", re.MULTILINE)


def level(score: float | None, top: float) -> str:
    """The class that colours a score."""
    if score is None:
        return "pending"
    return "full" if score >= top else "part" if score >= top / 2 else "low" if score > 0 else "zero"


def title(assignment: Assignment, template: Template) -> str:
    texts = (slot.released for slot in template.slots[:1] if slot.type == "markdown")
    heading = TITLE.search("".join(texts))
    return heading[1].strip() if heading else assignment.name


def _gettext(sentence: str, /, **values: object) -> Markup:
    return escape(language.translated(sentence)).format(**values)


def _ngettext(one: str, several: str, count: float, /, **values: object) -> Markup:
    return escape(language.counted(one, several, count)).format(count=language.number(count), **values)


def new_environment(loader: BaseLoader) -> Environment:
    """It speaks the language that is in use when a page is rendered."""
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "_": _gettext,
        "ngettext": _ngettext,
        "language": language.current,
        "level": level,
    }
    environment.filters |= {
        # Jinja would work out `0.5|number` once, in the language of the first page.
        "number": pass_context(lambda context, value: language.number(value)),
        "moment": language.moment,
        "markdown": prose.markdown,
        "python": prose.python,
        "sentence": prose.sentence,
        "unbroken": prose.unbroken,
        "verbatim": prose.verbatim,
    }
    return environment


@cache
def _environment() -> Environment:
    return new_environment(PackageLoader(__package__))


def render(template: str, /, **values: Any) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")
