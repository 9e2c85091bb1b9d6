from bareme.checks import check, expect_unchanged, mistake
from graders.tp0_premiers_voisins.cases import (
    CLEAR_BALLOTS,
    ballots,
    expect_label,
    expect_swayed,
    leaders,
    most_frequent,
    tried,
)
from reference import tp0_premiers_voisins as reference


def totals(classes, labels, distances, k, weight=lambda distance: 1 / (distance + 1e-6)):
    return {c: sum(weight(distances[i]) for i in range(k) if labels[i] == c) for c in classes}


def expect_vote(answer, cases):
    for labels, distances, k in cases:
        allowed = leaders(totals(most_frequent(labels[:k]), labels, distances, k))
        expect_label(answer(labels, distances, k), allowed)


def spaced(rng, count, scale):
    return [
        (labels, sorted(scale * rng.uniform(1, 4) for _ in labels), k) for labels, k in ballots(rng, count)
    ]


@check(0.25)
def test_no_tie(answer):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l'emporte."""
    expect_vote(answer, [(labels, list(range(10, 10 + len(labels))), k) for labels, k in CLEAR_BALLOTS])


@check(0.25)
def test_swayed(answer):
    """En cas d'égalité, le résultat dépend des distances."""
    first, second = ((list("abba"), distances, 4) for distances in ([1, 4, 5, 6], [4, 5, 6, 20]))
    expect_swayed(answer, first, second, "'a', 'b', 'b', 'a' aux distances 1, 4, 5, 6, puis 4, 5, 6, 20")


@check(0.25)
@tried(
    (list("ab"), [1, 2], 2),
    (list("ba"), [1, 2], 2),
    (list("abba"), [4, 5, 6, 20], 4),
    (list("baab"), [4, 5, 6, 20], 4),
    (list("abba"), [1, 4, 5, 6], 4),
)
def test_tie(answer, cases):
    """En cas d'égalité, la classe dont les voisins sont les plus proches l'emporte."""
    expect_vote(answer, cases)


@check(0.25)
@tried(
    (["a"], [0], 1),
    (list("abb"), [1, 3, 4], 3),
    (list("abb"), [0, 3, 4], 3),
    (list("ab"), [0, 1], 2),
    (list("ab"), [1, 1], 2),
    (list("abbb"), [2, 3, 4, 5], 2),
    (list("abba"), [1, 2, 3, 10], 4),
    (list("abba"), [2, 3, 3, 10], 4),
    (list("abba"), [0.1, 0.2, 0.3, 1], 4),
    (list("cabba"), [1, 4, 5, 5, 20], 5),
    (list("abccba"), [4, 5, 6, 6, 20, 20], 6),
    ([1, 0, 0, 1], [0, 0, 0, 1], 4),
    (list("abba"), [0, 9e-7, 9e-7, 1], 4),
    (list("abba"), [0, 11e-7, 11e-7, 1], 4),
    (list("abba"), [2, 2.9999, 3, 6], 4),
    (list("abba"), [2, 3, 3.0001, 6], 4),
    (list("abba"), [2e5, 3e5, 3e5, 1e6], 4),
    (list("abba"), [200_000, 299_990, 300_000, 600_000], 4),
    (list("abba"), [200_000, 300_000, 300_010, 600_000], 4),
    draw=lambda rng: spaced(rng, 8, 1) + spaced(rng, 3, 1e-6),
)
def test_weights(answer, cases):
    """Seules les classes à égalité sont pesées, avec 1 / (distance + 1e-6) pour chacun de leurs votants."""
    expect_vote(answer, cases)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def untied(result, labels, distances, k):
    return [result] if len(set(distances)) == len(distances) and distances[0] else None


def heaviest(labels, distances, k, weight):
    weights = totals(reference.classes_en_tete(labels[:k]), labels, distances, k, weight)
    return max(weights, key=weights.get)


@mistake(
    "Les poids décident même quand une classe est seule en tête.",
    "Ici, à quel moment les distances entrent-elles en jeu ?",
    view=untied,
)
def always_weighs(etiquettes, distances, k):
    weights = totals(etiquettes[:k], etiquettes, distances, k)
    return max(weights, key=weights.get)


@mistake(
    "Le poids d'un voisin est sa distance : les plus lointains pèsent le plus.",
    "Quel voisin doit avoir le plus d'influence ?",
    view=untied,
)
def distance_as_weight(etiquettes, distances, k):
    return heaviest(etiquettes, distances, k, lambda distance: distance)


@mistake(
    "La classe choisie est celle dont la somme des distances est la plus petite.",
    "Comparez des voisins à 1 et 10 avec des voisins à 2 et 3. Que disent les poids de l'énoncé ?",
    view=untied,
)
def smallest_sum(etiquettes, distances, k):
    return heaviest(etiquettes, distances, k, lambda distance: -distance)


@mistake(
    "Entre les classes à égalité, le voisin le plus proche décide seul.",
    "Les poids de tous les votants d'une classe sont-ils additionnés ?",
    view=untied,
)
def nearest_decides(etiquettes, distances, k):
    return min(reference.classes_en_tete(etiquettes[:k]), key=etiquettes.index)


@mistake(
    "Des exemples situés au-delà des k premiers ajoutent leur poids.",
    "Sur quels indices porte votre somme ?",
    view=untied,
)
def weighs_everyone(etiquettes, distances, k):
    weights = totals(reference.classes_en_tete(etiquettes[:k]), etiquettes, distances, len(etiquettes))
    return max(weights, key=weights.get)


def divides_by_zero(answer):
    try:
        answer(list("ab"), [0, 1], 2)
    except ZeroDivisionError:
        return answer(list("ab"), [1, 2], 2) == "a"
    return False


@mistake(
    "Un voisin à la distance 0 provoque une division par zéro.",
    "À quoi sert la petite constante de la formule ?",
    shows=divides_by_zero,
)
def no_epsilon(etiquettes, distances, k):
    return heaviest(etiquettes, distances, k, lambda distance: 1 / distance)
