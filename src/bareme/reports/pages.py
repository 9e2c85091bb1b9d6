"""What the feedback page and the class report share: their templates, their title and their numbers."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..course.assignment import Assignment
from ..notebook.template import Template
from ..records.standing import SCALE
from . import prose

TITLE = re.compile(r"^# +(.+)", re.MULTILINE)


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def level(score: float | None, top: float) -> str:
    """The class that colours a score."""
    if score is None:
        return "pending"
    return "full" if score >= top else "part" if score >= top / 2 else "low" if score > 0 else "zero"


def title(assignment: Assignment, template: Template) -> str:
    texts = (slot.released for slot in template.slots[:1] if slot.type == "markdown")
    heading = TITLE.search("".join(texts))
    return heading[1].strip() if heading else assignment.name


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"level": level, "SCALE": SCALE}
    environment.filters |= {
        "number": number,
        "nombre": lambda value: number(value).replace(".", ","),
        "markdown": prose.markdown,
        "python": prose.python,
        "sentence": prose.sentence,
        "verbatim": prose.verbatim,
    }
    return environment


def render(template: str, /, **values: Any) -> bytes:
    return _environment().get_template(template).render(values).encode(errors="replace")
