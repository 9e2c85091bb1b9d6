from itertools import accumulate
from statistics import multimode

from bareme.checks import cases, check, close, fail, mistake, unchanged
from graders.tp0_premiers_voisins.cases import tied_ballots

ties = tied_ballots().map(lambda ballot: ballot[0][: ballot[1]])


def expect_leaders(found, labels):
    leaders = sorted(multimode(labels), key=str)
    if not isinstance(found, (list, set)) or not close(sorted(found, key=str), leaders):
        fail("Il faut les étiquettes les plus fréquentes, une fois chacune, et elles seules.", leaders)


@check(0.3)
@cases(["sable"], list("abb"), list("aab"), list("bccca"), ["a"] * 9 + ["b"] * 10)
def test_one_leader(answer, etiquettes):
    """Quand une étiquette est seule en tête, le résultat ne contient qu’elle."""
    expect_leaders(answer(etiquettes), etiquettes)


@check(0.35)
@cases(list("abc"), list("abcbc"), [0, 7, 0, -1, 7], [7, 0, 0], list(range(10)), draw=ties, count=6)
def test_ties(answer, etiquettes):
    """Toutes les étiquettes ex æquo figurent dans le résultat, une fois chacune."""
    expect_leaders(answer(etiquettes), etiquettes)


@check(0.2, supporting=True)
def test_list(answer):
    """Le résultat est une liste, et non un ensemble."""
    assert isinstance(answer(list("abb")), list), "Il faut une liste, pour pouvoir y prendre un élément."


test_arguments = unchanged(0.15)


@mistake("Une étiquette figure une fois par voix.", "Sur quelle liste bouclez-vous ?", keeps=0.6)
def repeats(etiquettes):
    return [label for label in etiquettes if label in multimode(etiquettes)]


@mistake(
    "Une seule étiquette est gardée, même en cas d’égalité.",
    "Que fait votre code d’une étiquette qui égale le record sans le battre ?",
    view=lambda result, labels: [label in multimode(labels) for label in result],
    keeps=0.45,
)
def one_winner(etiquettes):
    return multimode(etiquettes)[:1]


@mistake("D’anciens meneurs sont restés.", "Que deviennent-ils quand le record est battu ?", keeps=0.4)
def keeps_former_leaders(etiquettes):
    counts = {label: etiquettes.count(label) for label in etiquettes}
    records = accumulate(counts.values(), max)
    return [label for label, record in zip(counts, records, strict=True) if counts[label] == record]
