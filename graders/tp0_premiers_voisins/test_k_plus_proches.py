import math

from bareme.checks import cases, check, close, expect, fail, mistake, unchanged
from graders.tp0_premiers_voisins.cases import nearest, neighbourhoods, on_a_line


@check(0.6)
@cases(([([6, 0], "a"), ([3, 4], "b")], [0, 0]), ([([5, 0], "a"), ([4, 4], "b")], [0, 0]))
def test_closest(answer, exemples, point):
    """Avec k = 1, le résultat ne contient que l’exemple le plus proche, à vol d’oiseau."""
    expect(answer(exemples, point, 1), nearest(exemples, point, 1))


@check(0.6)
@cases(
    (on_a_line([5, 1, 9, 3], "abcd"), [0], 2),
    (on_a_line([5, 1, 3], "abc"), [1], 3),
    (on_a_line([1.002, 1.001, 20_000], "abc"), [0], 3),
    draw=neighbourhoods(),
    count=10,
)
def test_nearest(answer, exemples, point, k):
    """Le résultat contient les k exemples les plus proches, du plus proche au plus lointain."""
    expect(answer(exemples, point, k), nearest(exemples, point, k))


@check(0.4)
@cases(
    (on_a_line([1, -1, 5], "abc"), [0], 2),
    (on_a_line([2, 2, 1, 2], "abcd"), [0], 2),
    (on_a_line([1, 5, 1], "aba"), [0], 2),
)
def test_equal_distances(answer, exemples, point, k):
    """Deux exemples à la même distance, même identiques, sont deux voisins différents."""
    found, expected = answer(exemples, point, k), nearest(exemples, point, k)
    if not isinstance(found, list) or len(found) != k:
        fail(f"Le résultat doit être une liste de {k} exemples.", expected)
    left = list(exemples)
    for neighbour, (measures, _) in zip(found, expected, strict=True):
        matches = [example for example in left if close(neighbour, example)]
        if not matches or math.dist(matches[0][0], point) != math.dist(measures, point):
            fail("Il faut les exemples les plus proches, dans l’ordre, chacun pris une fois.", expected)
        left.remove(matches[0])


@check(0.4)
@cases((on_a_line([5, 1], "ab"), [0], 3), (on_a_line([5], "a"), [0], 10))
def test_few_examples(answer, exemples, point, k):
    """S’il y a moins de k exemples, ils y sont tous."""
    expect(answer(exemples, point, k), nearest(exemples, point, k))


test_arguments = unchanged(0.5)


def untied(result, examples, point, k):
    distances = {math.dist(measures, point) for measures, _ in examples}
    return result if k <= len(distances) == len(examples) else None


def merges_equal_distances(answer):
    apart, tied = (answer(on_a_line([first, -1, 5], "abc"), [0], 2) for first in (2, 1))
    return close(apart, on_a_line([-1, 2], "ba")) and len({label for _, label in tied} & {"a", "b"}) == 1


@mistake(
    "De deux exemples à la même distance, un seul est retrouvé.",
    "Une distance suffit-elle à désigner un exemple, comme clé d’un dictionnaire ou avec index ?",
    shows=merges_equal_distances,
    keeps=0.6,
)
def distance_as_key(exemples, point, k):
    by_distance = {math.dist(example[0], point): example for example in exemples}
    return [by_distance[distance] for distance in sorted(by_distance)[:k]]


@mistake("Il ne reste que les étiquettes.", "De quoi un exemple est-il fait ?", view=untied, keeps=0.5)
def labels_only(exemples, point, k):
    return [label for _, label in nearest(exemples, point, k)]


@mistake(
    "Les distances qui ont servi au tri sont restées dans le résultat.",
    "Une fois le tri fait, comment retrouver les couples (mesures, etiquette) ?",
    view=lambda result, *case: untied([neighbour[0] for neighbour in result], *case),
    keeps=0.5,
)
def keeps_the_distances(exemples, point, k):
    return [(math.dist(measures, point), label) for measures, label in nearest(exemples, point, k)]
