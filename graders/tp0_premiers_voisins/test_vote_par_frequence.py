from statistics import mode, multimode

from bareme.checks import cases, check, mistake, unchanged
from graders.tp0_premiers_voisins.cases import CLEAR_BALLOTS, best, expect_label, tied_ballots


def winners(labels, k):
    return best({label: labels.count(label) for label in multimode(labels[:k])})


@check(0.35)
@cases(*CLEAR_BALLOTS, (list("abb" + "a" * 20), 3))
def test_no_tie(answer, etiquettes, k):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l’emporte."""
    expect_label(answer(etiquettes, k), multimode(etiquettes[:k]))


@check(0.45)
@cases((list("abb"), 2), (list("aba"), 2), (list("ababb"), 2), (list("abcdd"), 4), ([1, 0, 0], 2))
def test_tie(answer, etiquettes, k):
    """En cas d’égalité, c’est la fréquence dans la liste entière qui départage."""
    expect_label(answer(etiquettes, k), winners(etiquettes, k))


@check(0.3)
@cases((list("abcccb"), 2), (list("cababccb"), 5), (list("cabba"), 5), draw=tied_ballots(), count=8)
def test_leaders_only(answer, etiquettes, k):
    """Seule une classe en tête peut gagner, même si l’égalité persiste."""
    expect_label(answer(etiquettes, k), winners(etiquettes, k))


test_arguments = unchanged(0.15)


@mistake(
    "En cas d’égalité, la classe la plus fréquente gagne même si elle n’était pas en tête.",
    "Si 'a' et 'b' sont à égalité, 'c' peut-elle l’emporter ?",
    view=lambda result, labels, k: [result] if len(multimode(labels)) == 1 else None,
    keeps=0.45,
)
def outsider_wins(etiquettes, k):
    leaders = multimode(etiquettes[:k])
    return leaders[0] if len(leaders) == 1 else mode(etiquettes)


@mistake("La fin de la liste ne départage rien.", "Où faut-il compter les ex æquo ?", keeps=0.35)
def counts_the_voters(etiquettes, k):
    return mode(etiquettes[:k])
