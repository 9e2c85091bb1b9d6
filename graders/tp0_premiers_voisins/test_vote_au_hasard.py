import random
from collections import Counter
from statistics import mode, multimode

from bareme.checks import cases, check, mistake, unchanged
from graders.tp0_premiers_voisins.cases import CLEAR_BALLOTS, expect_label

# Each of three classes comes out that many times, in all but one run in two million.
DRAWS, LIKELY = 600, range(139, 265)


def draw(answer, labels, k, times):
    found, leaders = [answer(labels, k) for _ in range(times)], multimode(labels[:k])
    for label in found:
        expect_label(label, leaders)
    return Counter(found)


@check(0.4)
@cases(*CLEAR_BALLOTS)
def test_no_tie(answer, etiquettes, k):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l’emporte toujours."""
    draw(answer, etiquettes, k, 4)


@check(0.4)
@cases((list("cababcc"), 5, 30), ([0, 7, 7], 2, 30))
def test_tie(answer, etiquettes, k, times):
    """En cas d’égalité, chaque classe en tête peut sortir, et aucune autre."""
    counts = draw(answer, etiquettes, k, times)
    for label in multimode(etiquettes[:k]):
        assert counts[label], f"En {times} appels, {label!r} n’est jamais tirée."


@check(0.3)
def test_fair(answer):
    """Toutes les classes en tête ont la même chance, même quand il y en a plus de deux."""
    counts = draw(answer, list("deabcabcbbb"), 8, DRAWS)
    for label in "abc":
        assert counts[label] in LIKELY, f"En {DRAWS} appels, {label!r} sort {counts[label]} fois."


test_arguments = unchanged(0.15)


def outcomes(answer, labels, k):
    return {answer(list(labels), k) for _ in range(40)}


def hears_everyone(answer):
    return outcomes(answer, "abbcc", 1) == {"b", "c"}


@mistake("Toute la liste vote.", "Où votre fonction se sert-elle de k ?", shows=hears_everyone, keeps=0.4)
def ignores_k(etiquettes, k):
    return random.choice(multimode(etiquettes))


@mistake(
    "Le tirage se fait parmi tous les votants, même ceux d’une classe battue.",
    "Avec deux voix pour 'a', deux pour 'b' et une pour 'c', qui reste en lice ?",
    shows=lambda answer: outcomes(answer, "cababd", 5) == set("abc") and outcomes(answer, "ab", 1) == {"a"},
    keeps=0.4,
)
def draws_any_voter(etiquettes, k):
    return random.choice(etiquettes[:k])


@mistake(
    "Le résultat est le même à chaque appel : rien n’est laissé au hasard.",
    "Appelez-vous le module random ? Si oui, fixez-vous sa graine à chaque appel ?",
    shows=lambda answer: outcomes(answer, "abbaa", 3) == {"b"} and outcomes(answer, "ab", 2) < {"a", "b"},
)
def never_random(etiquettes, k):
    return mode(etiquettes[:k])
