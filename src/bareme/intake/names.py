"""Names as people write them, made comparable."""

import re
import unicodedata


def plain(text: str) -> str:
    """Without case, accents or apostrophes, which Moodle, macOS and typists each treat in their own way."""
    return re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text).casefold())


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain(text))


def folded(text: str) -> str:
    return " ".join(words(text))


def in_any_order(name: str) -> str:
    """A registrar writes MARTIN Zoé, where Moodle writes Zoé Martin."""
    return " ".join(sorted(words(name)))
