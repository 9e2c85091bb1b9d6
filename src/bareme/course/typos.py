"""Settings that would apply to nothing, each refused with the nearest name."""

import difflib
import re
from collections.abc import Iterable, Mapping
from typing import Any

from ..errors import Problem
from .configuration import CONFIG

OF_A_CLASS = {"deadline", "extensions", "late_penalty_per_day", "weight", "excused", "droppable"}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def refuse_misspelt_section(sections: Iterable[str]) -> None:
    for name in sections:
        if name != "Bareme" and difflib.get_close_matches(name.casefold(), ["bareme"], 1, 0.75):
            raise Problem(f"{CONFIG} sets c.{name}, which nothing reads; did you mean c.Bareme?")


def refuse_unknown_assignments(settings: Mapping[str, Mapping[str, Any]], known: list[str]) -> None:
    """Limits alone may stay behind for an assignment that was taken out of the course."""
    spellings = {_letters(name): name for name in known}
    for name in sorted(settings.keys() - set(known)):
        nearest = difflib.get_close_matches(_letters(name), spellings, 1, 0)
        is_typo = any(
            difflib.get_close_matches(_letters(name), [other], 1, 0.8) or other.startswith(_letters(name))
            for other in nearest
            if re.findall(r"\d+", other) == re.findall(r"\d+", name)
        )
        if is_typo or OF_A_CLASS & settings[name].keys():
            hint = f"; did you mean {spellings[nearest[0]]}?" if nearest else "."
            raise Problem(f"{CONFIG} has settings for {name!r}, which is not in source/{hint}")
