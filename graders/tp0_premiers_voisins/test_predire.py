from statistics import mode

from bareme.checks import cases, check, mistake, unchanged
from graders.tp0_premiers_voisins.cases import elected, expect_label, nearest, neighbourhoods, on_a_line


@check(0.3)
@cases(*((on_a_line([5, 1, 9], "abc"), [x], 1) for x in (1, 4, 8)))
def test_nearest(answer, exemples, point, k):
    """Avec k = 1, le résultat est l’étiquette de l’exemple le plus proche."""
    expect_label(answer(exemples, point, k), elected(exemples, point, k))


@check(0.75)
@cases(
    (on_a_line([1, 8, 9, 20, 21], "abbaa"), [1], 3),
    (on_a_line([9, 1, 2, 3, 8], [0, 7, 7, 0, 0]), [0], 3),
    (on_a_line([1, 2, 2, 9], "abba"), [0], 3),
    (on_a_line([1, 2, 3, 4, 5, 6], "abccaa"), [0], 4),
    (on_a_line([1, 2, 3, 4], "abcc"), [0], 2),
    ([([6, 0], "a"), ([3, 4], "b"), ([0, 1], "a"), ([1, 1], "b")], [0, 0], 3),
    draw=neighbourhoods(),
    count=10,
)
def test_vote(answer, exemples, point, k):
    """Les k plus proches voisins ont une voix chacun, et une classe en tête l’emporte."""
    expect_label(answer(exemples, point, k), elected(exemples, point, k))


@check(0.25)
@cases((on_a_line([1, 2, 3], "abb"), [0], 5))
def test_few_examples(answer, exemples, point, k):
    """S’il y a moins de k exemples, ils votent tous."""
    expect_label(answer(exemples, point, k), elected(exemples, point, k))


test_arguments = unchanged(0.2)


@mistake("Le voisin le plus proche décide seul.", "Combien d’étiquettes faites-vous voter ?", keeps=0.4)
def nearest_decides(exemples, point, k):
    return nearest(exemples, point, 1)[0][1]


@mistake("Ce sont les exemples entiers qui votent.", "Avez-vous extrait leurs étiquettes ?", keeps=0.4)
def examples_vote(exemples, point, k):
    return mode(nearest(exemples, point, k))
