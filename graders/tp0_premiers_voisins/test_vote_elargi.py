from statistics import multimode

from bareme.checks import cases, check, mistake, unchanged
from graders.tp0_premiers_voisins.cases import CLEAR_BALLOTS, expect_label, tied_ballots
from reference import tp0_premiers_voisins as reference


def winners(labels, k):
    while len(multimode(labels[:k])) > 1 and k < len(labels):
        k += 1
    return multimode(labels[:k])


@check(0.3)
@cases(*CLEAR_BALLOTS)
def test_no_tie(answer, etiquettes, k):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l’emporte."""
    expect_label(answer(etiquettes, k), multimode(etiquettes[:k]))


@check(0.5)
@cases((list("abbaaa"), 2), (list("abcbaa"), 2), (list("abccaa"), 2), (list("abcdebaa"), 3))
def test_widens(answer, etiquettes, k):
    """Tant qu’il y a égalité, une étiquette de plus vote, et toutes les voix sont recomptées."""
    expect_label(answer(etiquettes, k), winners(etiquettes, k))


@check(0.3)
@cases(
    (list("abb"), 2), (list("aba"), 2), (list("cabab"), 3), (list("cabba"), 5), draw=tied_ballots(), count=8
)
def test_end_of_the_list(answer, etiquettes, k):
    """Le vote s’élargit jusqu’à la dernière étiquette s’il le faut, et pas plus loin."""
    expect_label(answer(etiquettes, k), winners(etiquettes, k))


test_arguments = unchanged(0.15)


@mistake("Le vote n’est élargi qu’une fois.", "Et si le voisin suivant ne départage personne ?", keeps=0.5)
def widens_once(etiquettes, k):
    return reference.vote_elargi(etiquettes[: k + 1], k)
