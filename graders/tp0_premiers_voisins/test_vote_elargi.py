from bareme.checks import check, expect_unchanged, mistake
from graders.tp0_premiers_voisins.cases import (
    CLEAR_BALLOTS,
    ballots,
    expect_label,
    expect_swayed,
    most_frequent,
    tried,
)
from reference import tp0_premiers_voisins as reference


def winners(labels, k):
    for size in range(k, len(labels)):
        if len(leading := most_frequent(labels[:size])) == 1:
            return leading
    return most_frequent(labels)


def expect_vote(answer, cases):
    for case in cases:
        expect_label(answer(*case), winners(*case))


@check(0.25)
def test_no_tie(answer):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l'emporte."""
    expect_vote(answer, CLEAR_BALLOTS)


@check(0.25)
def test_swayed(answer):
    """En cas d'égalité, le résultat dépend des étiquettes suivantes."""
    expect_swayed(
        answer, (list("abaaa"), 2), (list("abbbb"), 2), "'a', 'b' suivies de trois 'a', puis de trois 'b'"
    )


@check(0.25)
@tried((list("abbaaa"), 2), (list("ababbb"), 2), (list("abbabaaa"), 4))
def test_tie(answer, cases):
    """En cas d'égalité, le voisin suivant vote aussi."""
    expect_vote(answer, cases)


@check(0.25)
@tried(
    (["a"], 1),
    (list("ab"), 2),
    (list("abb"), 2),
    (list("aba"), 2),
    (list("abcbaa"), 2),
    (list("abccaa"), 2),
    (list("abcd"), 2),
    (list("cabab"), 3),
    (list("cababb"), 3),
    (list("cabba"), 5),
    (list("aabbccddcaa"), 4),
    ([1, 0, 0, 1, 1], 2),
    ([*range(150), 70, 5, 5], 2),
    (list("ab") * 150, 300),
    draw=lambda rng: ballots(rng, 10),
)
def test_corners(answer, cases):
    """Le vote s'élargit autant qu'il le faut, à toutes les classes, et s'arrête au bout de la liste."""
    expect_vote(answer, cases)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def stops_after_one(answer):
    first, second, *later = (answer(list(labels), 2) for labels in ("ababb", "abbaa", "abcaa", "abcbb"))
    still_two = {answer(list(labels), 4) for labels in ("aabbca", "aabbcb")}
    return (first, second) == ("a", "b") and later[0] == later[1] and len(still_two) == 1


@mistake(
    "Le vote n'est élargi qu'une fois.",
    "Et si le voisin suivant ne départage personne ? Un if suffit-il ?",
    shows=stops_after_one,
)
def widens_once(etiquettes, k):
    return reference.vote_elargi(etiquettes[: k + 1], k)


@mistake(
    "En cas d'égalité, toute la liste vote d'un coup.",
    "Combien de voisins faut-il ajouter avant de recompter ?",
    view=lambda result, labels, k: [result] if len(most_frequent(labels)) == 1 else None,
)
def widens_to_all(etiquettes, k):
    leading = reference.classes_en_tete(etiquettes[:k])
    return leading[0] if len(leading) == 1 else reference.classe_majoritaire(etiquettes)


@mistake(
    "En cas d'égalité, k diminue au lieu d'augmenter.",
    "C'est une autre méthode possible. Mais que demande le contrat ?",
)
def narrows(etiquettes, k):
    while len(reference.classes_en_tete(etiquettes[:k])) > 1:
        k -= 1
    return reference.classe_majoritaire(etiquettes[:k])


def leaves_out_the_last(answer):
    early = [answer(list(labels), 2) for labels in ("ababb", "abbaa", "abcaa", "abcbb")]
    return early == list("abab") and answer(list("aba"), 2) == answer(list("abb"), 2)


@mistake(
    "La dernière étiquette de la liste ne vote jamais.",
    "Pour quelle valeur de k la tranche etiquettes[:k] contient-elle toute la liste ?",
    shows=leaves_out_the_last,
)
def stops_short(etiquettes, k):
    return reference.vote_elargi(etiquettes[: max(k, len(etiquettes) - 1)], k)
