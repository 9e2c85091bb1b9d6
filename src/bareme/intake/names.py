"""Names as people write them, made comparable."""

import re
import unicodedata


def words(text: str) -> list[str]:
    """Without case, accents or apostrophes, which Moodle, macOS and typists each treat in their own way."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters))


def folded(text: str) -> str:
    return " ".join(words(text))


def in_any_order(name: str) -> str:
    """A registrar writes MARTIN Zoé, where Moodle writes Zoé Martin."""
    return " ".join(sorted(words(name)))
