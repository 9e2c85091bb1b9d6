import random
from itertools import pairwise

from bareme.checks import check, expect_unchanged, mistake
from graders.tp0_premiers_voisins.cases import CLEAR_BALLOTS, expect_label, most_frequent
from reference import tp0_premiers_voisins as reference

# Labels, k, number of draws, and bounds that a fair draw leaves less than once in two million runs.
# The draws are enough to tell a class that wins 60% of two-way ties, or 40% of three-way ones.
SIX = [3, 0, 5, 1, 4, 2], 6, 180, range(5, 64)
TWO = list("cababaaa"), 5, 1600, range(690, 911)
THREE = list("abcbbbb"), 3, 3000, range(855, 1149)
TIES = SIX, TWO, THREE


def draws(answer, labels, k, times):
    found, allowed = [], most_frequent(labels[:k])
    for _ in range(times):
        expect_label(label := answer(labels, k), allowed)
        found.append(label)
    return found


@check(0.25)
def test_no_tie(answer):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l'emporte toujours."""
    for labels, k in CLEAR_BALLOTS:
        draws(answer, labels, k, 4)


@check(0.25)
def test_tie(answer):
    """En cas d'égalité, chaque classe en tête peut sortir."""
    found = draws(answer, list("ababccc"), 4, 30)
    for label in "ab":
        assert label in found, f"En 30 appels, {label!r} n'est jamais tirée."


@check(0.25)
def test_no_outsider(answer):
    """Le tirage se fait entre les classes en tête, et aucune autre."""
    found = draws(answer, list("cababcc"), 5, 40)
    assert len(set(found)) == 2, f"En 40 appels, seule {found[0]!r} est tirée."


@check(0.25)
def test_fair(answer):
    """Toutes les classes en tête ont la même chance à chaque appel, même quand elles sont nombreuses."""
    for labels, k, times, likely in TIES:
        found, tied = draws(answer, labels, k, times), most_frequent(labels[:k])
        for label in tied:
            assert (count := found.count(label)) in likely, (
                f"En {times} appels, {label!r} sort {count} fois, au lieu d'environ {times // len(tied)}."
            )
        repeats = sum(a == b for a, b in pairwise(found))
        assert repeats in likely, (
            f"En {times} appels, le résultat répète le précédent {repeats} fois, au lieu d'environ "
            f"{times // len(tied)} : chaque appel doit faire un nouveau tirage."
        )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def outcomes(answer, labels, k):
    return {answer(list(labels), k) for _ in range(40)}


@mistake(
    "Le tirage se fait parmi tous les voisins, même ceux d'une classe battue.",
    "Avec deux voix contre une, reste-t-il quelque chose à tirer au sort ?",
    shows=lambda answer: outcomes(answer, "abbc", 3) == {"a", "b"},
)
def draws_any_neighbour(etiquettes, k):
    return random.choice(etiquettes[:k])


@mistake(
    "Toute la liste vote, pas seulement les k premières étiquettes.",
    "À quel endroit votre fonction se sert-elle de k ?",
    shows=lambda answer: outcomes(answer, "abbcc", 1) == {"b", "c"},
)
def ignores_k(etiquettes, k):
    return reference.vote_au_hasard(etiquettes, len(etiquettes))


@mistake(
    "Le résultat est le même à chaque appel : rien n'est laissé au hasard.",
    "Appelez-vous le module random ? Si oui, fixez-vous sa graine à chaque appel ?",
    shows=lambda answer: outcomes(answer, "abbaa", 3) == {"b"} and len(outcomes(answer, "abc", 3)) == 1,
)
def never_random(etiquettes, k):
    return reference.classe_majoritaire(etiquettes[:k])


@mistake(
    "Le tirage ne se fait qu'entre deux des classes en tête.",
    "Combien de classes peuvent être ex æquo ? Votre tirage en tient-il compte ?",
    shows=lambda answer: all(
        len(outcomes(answer, labels, len(labels))) == 2 for labels in ("ab", "abc", "abcde")
    ),
)
def two_candidates(etiquettes, k):
    return random.choice(reference.classes_en_tete(etiquettes[:k])[:2])


def overshoots(answer):
    results = set()
    for _ in range(40):
        try:
            results.add(answer(list("ab"), 2))
        except IndexError:
            results.add(IndexError)
    return results == {"a", "b", IndexError}


@mistake(
    "L'indice tiré sort parfois de la liste.",
    "Quelles valeurs random.randint(0, 2) peut-il donner ? Et quels sont les indices d'une liste de deux ?",
    shows=overshoots,
)
def past_the_end(etiquettes, k):
    leading = reference.classes_en_tete(etiquettes[:k])
    return leading[random.randint(0, len(leading))]
