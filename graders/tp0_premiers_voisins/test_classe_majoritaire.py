from statistics import multimode

from bareme.checks import cases, check, mistake, unchanged
from graders.tp0_premiers_voisins.cases import expect_label, tied_ballots

ballots = tied_ballots().map(lambda ballot: ballot[0])


@check(0.9)
@cases(["sable"], list("abb"), list("aab"), list("acadb"), list("abcdd"), list("ccaaacc"))
def test_most_frequent(answer, etiquettes):
    """Le résultat est l’étiquette la plus fréquente, même si elle n’a pas la moitié des voix."""
    expect_label(answer(etiquettes), multimode(etiquettes))


@check(0.4)
@cases(list("abbccd"), [7, 0, 0, 3], [-1, 1000, 1000, -1, 5], draw=ballots, count=8)
def test_ties(answer, etiquettes):
    """En cas d’égalité, le résultat est l’une des étiquettes ex æquo, chaîne ou entier."""
    expect_label(answer(etiquettes), multimode(etiquettes))


test_arguments = unchanged(0.2)


@mistake("Le résultat est la plus grande étiquette.", "max compare-t-il les clés ou les voix ?", keeps=0.25)
def largest_label(etiquettes):
    return max(etiquettes)


@mistake(
    "Le résultat est une liste, pas une étiquette.",
    "Quelle différence y a-t-il entre ['sable'] et 'sable' ?",
    view=lambda result, labels: isinstance(result, list) and result[0] in multimode(labels),
    keeps=0.45,
)
def returns_a_list(etiquettes):
    return multimode(etiquettes)
