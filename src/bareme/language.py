"""The language of all that students read. The code holds the English, and `catalogues/` the others.

A process serves one course at a time, whose language it is told to `use`. Babel takes longer to import than
a function takes to check, so it is loaded only to compile a catalogue, or to write a date or a fraction.
"""

import contextlib
import gettext
import io
import os
import zlib
from datetime import datetime
from functools import cache
from pathlib import Path

DEFAULT = "fr"
SOURCE = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

_current = DEFAULT


def available() -> list[str]:
    return sorted({SOURCE, *(path.stem for path in CATALOGUES.glob("*.po"))})


def use(language: str) -> None:
    global _current
    _current = language


def current() -> str:
    return _current


def _compiled(catalogue: Path) -> bytes:
    """Kept beside the catalogue if the folder allows it, as Python keeps a module's bytecode."""
    text = catalogue.read_bytes()
    kept = catalogue.parent / "__pycache__" / f"{catalogue.stem}.{zlib.crc32(text):08x}.mo"
    with contextlib.suppress(OSError):
        return kept.read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    write_mo(compiled := io.BytesIO(), read_po(io.BytesIO(text)))
    with contextlib.suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        draft = kept.with_suffix(f".{os.urandom(8).hex()}")
        draft.write_bytes(compiled.getvalue())
        draft.replace(kept)
    return compiled.getvalue()


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == SOURCE:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(_compiled(CATALOGUES / f"{language}.po")))


def translated(sentence: str) -> str:
    """With its `{names}` still to be filled in."""
    return _translations(_current).gettext(sentence)


def counted(one: str, several: str, count: float) -> str:
    """The form that goes with `count`, with its `{names}` still to be filled in."""
    if count != int(count):
        from babel import Locale

        # gettext counts only whole things, and 1.5 points is a singular in French.
        count = 1 if Locale.parse(_current).plural_form(count) == "one" else 2
    return _translations(_current).ngettext(one, several, int(count))


def _(sentence: str, /, **values: object) -> str:
    """The sentence in the course's language, with each `{name}` filled in."""
    return translated(sentence).format(**values)


def ngettext(one: str, several: str, count: float, /, **values: object) -> str:
    return counted(one, several, count).format(count=number(count), **values)


def pgettext(context: str, words: str) -> str:
    """For words that are translated otherwise elsewhere."""
    return _translations(_current).pgettext(context, words)


def N_(sentence: str) -> str:
    """Puts a sentence in the catalogues from a table, whose reader passes it to `_`."""
    return sentence


def number(value: float) -> str:
    """To two decimals at most, with the language's decimal sign."""
    text = f"{round(value, 2) + 0:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", _decimal_sign(_current)) if "." in text else text


@cache
def _decimal_sign(language: str) -> str:
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(language)


def moment(when: datetime) -> str:
    """The day and the time, in the time zone that `when` has."""
    from babel.dates import format_datetime

    # Translators: a Unicode date pattern, in which words go between single quotes.
    return format_datetime(when, _("d MMMM y 'at' HH:mm"), locale=_current)
