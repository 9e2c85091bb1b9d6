"""The language of all that students read. The code holds the English, and `catalogues/` the others.

A process serves one course at a time, whose language it is told to `use`.
"""

import gettext
import io
from functools import cache
from pathlib import Path

DEFAULT = "fr"
CATALOGUES = Path(__file__).with_name("catalogues")

_current = DEFAULT


def available() -> list[str]:
    return sorted({"en", *(path.stem for path in CATALOGUES.glob("*.po"))})


def use(language: str) -> None:
    global _current
    _current = language


def current() -> str:
    return _current


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with open(CATALOGUES / f"{language}.po", "rb") as catalogue:
        write_mo(compiled := io.BytesIO(), read_po(catalogue))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(sentence: str, /, **values: object) -> str:
    """The sentence in the course's language, with each `{name}` filled in."""
    return _translations(_current).gettext(sentence).format(**values)


def ngettext(one: str, several: str, count: int, /, **values: object) -> str:
    return _translations(_current).ngettext(one, several, count).format(count=count, **values)
