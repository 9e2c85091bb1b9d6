"""What the columns of a list of students are called, in French and in English."""

import re

from .names import words

# These add nothing to a heading: "N° de l'étudiant(e)" is "n", and "Student email" is "email".
FILLER = re.compile(r"l?(etudiante?s?|eleves?)|etu|etud|students?|de|du|l|e|s|et|and")
EMAIL = r"(adresse ?|address )?(e ?)?(mail|mel|courriel|electronique)( address)?"
# Where a list has several columns of one kind, an earlier pattern is preferred unless its cell is empty.
PATTERNS = {
    "email": (
        rf"{EMAIL} (institutionnel(le)?|universitaire|univ|etablissement)"
        rf"|(institutional|university|school) {EMAIL}",
        EMAIL,
        rf"{EMAIL} perso(nnel(le)?)?|personal {EMAIL}",
    ),
    "username": (r"user ?name|(sis )?login( id)?|nom d?utilisateur|identifiant connexion|netid|uid",),
    "id": (r"id|identifiant|identifier",),
    "id_number": (
        r"(n|no|num|numero|number|code|cod) \*|\* (number|no|code)|id ?number|(n|no|numero) d?identification"
        r"|((n|no|numero) )?matricule|(code |n |no |numero )?(apogee|nip|permanent)|sis user id|sciper|noma",
        r"(code |n |no |numero )?ine",
    ),
    "first": (r"prenoms?( usuel)?|(first|given|fore) ?names?",),
    "last": (
        r"nom (d?usage|usuel)",
        r"noms?( famille)?|(last|family|sur) ?name",
        r"nom (naissance|patronymique)",
    ),
    "name": (r"nom complet|full ?name|noms? prenoms?|prenoms? noms?|last name first name", "name", r"\*"),
}


def column_of(heading: str) -> tuple[str, int] | None:
    """Its kind and its rank. In a pattern, `*` is a word for "student", where that word is needed."""
    found = words(heading)
    bare = " ".join(word for word in found if not FILLER.fullmatch(word))
    starred = ("*" if len(word) > 2 and word != "and" else "" for word in found if FILLER.fullmatch(word))
    star = "*" * any(starred)
    spellings = (bare, f"{bare} {star}".strip(), f"{star} {bare}".strip())
    for kind, patterns in PATTERNS.items():
        for rank, pattern in enumerate(patterns):
            if any(re.fullmatch(pattern, spelling) for spelling in spellings):
                return kind, rank
    return None


def likeness(cells: list[str]) -> int:
    return len({column[0] for column in map(column_of, cells) if column})


def columns_in(header: list[str]) -> dict[str, list[int]]:
    """The places of each kind of column, the preferred first. Two that are as likely raise `ValueError`."""
    places: dict[tuple[str, int], int] = {}
    for place, column in enumerate(map(column_of, header)):
        if column and (other := places.setdefault(column, place)) != place:
            both = f"{header[other].strip()!r} and {header[place].strip()!r}"
            raise ValueError(f"its columns {both} seem to hold the same thing; rename or remove one")
    columns: dict[str, list[int]] = {}
    for (kind, _), place in sorted(places.items()):
        columns.setdefault(kind, []).append(place)
    return columns
