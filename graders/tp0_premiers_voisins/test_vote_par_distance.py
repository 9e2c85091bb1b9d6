from statistics import multimode

from bareme.checks import cases, check, mistake, unchanged
from graders.tp0_premiers_voisins.cases import CLEAR_BALLOTS, best, expect_label, tied_ballots


def spaced(ballot):
    labels, k = ballot
    return labels, list(range(2, 2 + len(labels))), k


def heaviest(classes, labels, distances):
    weights = dict.fromkeys(classes, 0)
    for label, distance in zip(labels, distances, strict=False):
        if label in weights:
            weights[label] += 1 / (distance + 1e-6)
    return best(weights)


def expect_vote(answer, labels, distances, k):
    expect_label(answer(labels, distances, k), heaviest(multimode(labels[:k]), labels[:k], distances))


@check(0.35)
@cases(*map(spaced, CLEAR_BALLOTS), (list("abb"), [0.1, 8, 9], 3))
def test_no_tie(answer, etiquettes, distances, k):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l’emporte."""
    expect_vote(answer, etiquettes, distances, k)


@check(0.5)
@cases(
    (list("abba"), [1, 2, 3, 10], 4),
    ([0, 1000, 1000, 0], [2, 3, 3, 10], 4),
    (list("abba"), [0.1, 0.2, 0.3, 1], 4),
    (list("abba"), [2000, 3000, 3000, 7000], 4),
    (list("abbb"), [2, 3, 4, 5], 2),
    (list("cabba"), [1, 4, 5, 5, 20], 5),
    (list("abccba"), [4, 5, 6, 6, 20, 20], 6),
    draw=tied_ballots().map(spaced),
    count=8,
)
def test_tie(answer, etiquettes, distances, k):
    """En cas d’égalité, chaque classe en tête additionne les poids de ses votants."""
    expect_vote(answer, etiquettes, distances, k)


@check(0.25)
@cases([0, 0, 0, 1], [0, 5e-7, 5e-7, 1], [0, 2e-6, 2e-6, 1])
def test_zero_distance(answer, distances):
    """Un votant à la distance 0 pèse 1 / 1e-6, sans division par zéro."""
    expect_vote(answer, list("abba"), distances, 4)


test_arguments = unchanged(0.15)


@mistake("Les poids décident même sans égalité.", "Quand les distances entrent-elles en jeu ?", keeps=0.4)
def always_weighs(etiquettes, distances, k):
    return heaviest(etiquettes[:k], etiquettes[:k], distances)[0]
