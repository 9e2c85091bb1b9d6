import math
from collections import Counter

from bareme.checks import check, expect_unchanged, fail, mistake
from graders.tp0_premiers_voisins.cases import cloud, grid, has_equal_distances, on_a_line, query, tried
from reference import tp0_premiers_voisins as reference

PLAIN = tried(
    (on_a_line([5, 1, 9], "abc"), [0], 1),
    (on_a_line([5, 1, 9, 3], "abcd"), [0], 2),
    (on_a_line([1, 5, 9, 8], "abab"), [10], 3),
    draw=lambda rng: [query(cloud(rng, 10, d=1, scale=9), k) for k in (2, 3, 4, 5)],
)


def expect_nearest(answer, cases, ordered=True, slack=0):
    """`slack` forgives that many neighbours too many or too few."""
    for examples, point, k in cases:
        found = answer(examples, point, k)
        size = len(found) if isinstance(found, list) and abs(len(found) - k) <= slack else k
        expected = reference.k_plus_proches(examples, point, size)
        if not isinstance(found, list) or len(found) != len(expected):
            fail(f"Le résultat doit être une liste de longueur {len(expected)}.", expected=expected)
        pairs = [list(example) for example in examples]
        if not all(isinstance(example, list) and example in pairs for example in found):
            fail(
                "Chaque voisin doit être un des exemples : un couple (mesures, etiquette).", expected=expected
            )
        for position, times in Counter(map(pairs.index, found)).items():
            if times > 1 and times > pairs.count(pairs[position]):
                fail(f"L'exemple {examples[position]!r:.60} est choisi trop de fois.", expected=expected)
        distances, least = (
            [math.dist(measures, point) for measures, _ in side] for side in (found, expected)
        )
        if not all(map(same, sorted(distances), least)):
            fail("Un exemple laissé de côté est plus proche que l'un de vos voisins.", expected=expected)
        if ordered and not all(map(same, distances, least)):
            fail("Les voisins doivent aller du plus proche au plus lointain.", expected=expected)


def same(a, b):
    return math.isclose(a, b, rel_tol=1e-12)


@check(1.25)
@tried(
    (on_a_line([5, 1, 9, 3], "abcd"), [0], 2),
    (on_a_line([1, 5, 9, 8, 2], "ababa"), [10], 3),
    draw=lambda rng: [query(cloud(rng, 10, d=1, scale=9), k) for k in (2, 3, 4, 5)],
)
def test_nearest(answer, cases):
    """Les exemples choisis sont les plus proches du point."""
    expect_nearest(answer, cases, ordered=False, slack=1)


@check(0.25)
@PLAIN
def test_count(answer, cases):
    """Il y en a exactement k."""
    expect_nearest(answer, cases, ordered=False)


@check(0.25)
@PLAIN
def test_order(answer, cases):
    """Les voisins sont rangés du plus proche au plus lointain."""
    expect_nearest(answer, cases)


@check(0.25)
@tried(
    (on_a_line([5], "a"), [0], 1),
    (on_a_line([5, 1, 3], "abc"), [0], 3),
    (on_a_line([5, 1], "ab"), [0], 3),
    (on_a_line([5, 1, 3], [0, 1, 2]), [1], 2),
    (on_a_line([1, -1, 5], "abc"), [0], 2),
    (on_a_line([2, 2, 1, 2], "abcd"), [0], 2),
    (on_a_line([1, 5, 1], "aba"), [0], 2),
    draw=lambda rng: [query(grid(rng, 20), k) for k in (4, 9, 19)],
)
def test_corners(answer, cases):
    """Les cas limites sont traités : distances égales ou nulles, doublons, k trop grand."""
    expect_nearest(answer, cases)


@check(0.25)
@tried(
    ([([6, 0], "a"), ([3, 4], "b"), ([0, 9], "c")], [0, 0], 1),
    ([([4, 4], "a"), ([5, 0], "b"), ([0, 9], "c")], [0, 0], 1),
    (on_a_line([1.00000001, 1, 1.00000002], "abc"), [0], 2),
    (on_a_line([3e-9, 1e-9, 2e-9], "abc"), [0], 2),
    (on_a_line([1e6, 8e5, 9e5], "abc"), [-1e6], 2),
    ([([1e6] * 64, "a"), ([9e5] * 64, "b")], [-1e6] * 64, 1),
    draw=lambda rng: [
        query(cloud(rng, 12, d=64, scale=1e6), 5),
        query(cloud(rng, 12, d=3, scale=10, offset=1e4), 5),
        query(cloud(rng, 300, d=1), 120),
    ],
)
def test_any_scale(answer, cases):
    """Le choix reste juste à toutes les échelles, et avec beaucoup de mesures ou d'exemples."""
    expect_nearest(answer, cases)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def untied(result, examples, point, k):
    return None if has_equal_distances(examples, point) or k > len(examples) else result


def ranked(examples, point):
    return reference.k_plus_proches(examples, point, len(examples))


@mistake(
    "Les exemples choisis sont les plus lointains.",
    "Dans quel sens triez-vous ? Cherchez-vous un minimum ou un maximum ?",
    view=untied,
)
def farthest(exemples, point, k):
    return ranked(exemples, point)[::-1][:k]


@mistake(
    "Le résultat ne contient que les étiquettes des voisins.",
    "Relisez le contrat : de quoi un exemple est-il fait ?",
    view=untied,
)
def labels_only(exemples, point, k):
    return [label for _, label in ranked(exemples, point)[:k]]


@mistake(
    "Les distances qui ont servi au tri sont restées dans le résultat.",
    "Une fois le tri fait, quelle partie de chaque couple (distance, exemple) faut-il garder ?",
    view=untied,
)
def keeps_the_distances(exemples, point, k):
    return [(math.dist(example[0], point), example) for example in ranked(exemples, point)[:k]]


@mistake(
    "Le même minimum est trouvé k fois.",
    "Une fois choisi, un exemple est-il écarté de la recherche suivante ?",
    view=untied,
)
def same_minimum(exemples, point, k):
    return ranked(exemples, point)[:1] * k


@mistake("Il manque un voisin.", "Combien d'éléments contient liste[:k - 1] ? Et range(1, k) ?", view=untied)
def one_too_few(exemples, point, k):
    return ranked(exemples, point)[: k - 1]


@mistake(
    "Il y a un voisin de trop.", "Combien d'éléments contient liste[:k + 1] ? Et range(k + 1) ?", view=untied
)
def one_too_many(exemples, point, k):
    return ranked(exemples, point)[: k + 1]


@mistake(
    "Les exemples ne sont pas rangés par distance : ce sont les k premiers de la liste.",
    "sorted renvoie une nouvelle liste. Qu'en faites-vous ?",
    view=untied,
)
def never_sorted(exemples, point, k):
    return exemples[:k]


def picks(answer, positions, k):
    return [label for _, label in answer(on_a_line(positions, "abc"), [0], k)]


def merges_equal_distances(answer):
    return picks(answer, [2, -1, 5], 2) == ["b", "a"] and {*picks(answer, [1, -1, 5], 2)} != {"a", "b"}


@mistake(
    "De deux exemples à la même distance, un seul est retrouvé.",
    "Une distance suffit-elle à désigner un exemple, comme clé d'un dictionnaire ou avec index ?",
    shows=merges_equal_distances,
)
def distance_as_key(exemples, point, k):
    by_distance = {math.dist(example[0], point): example for example in exemples}
    return [by_distance[distance] for distance in sorted(by_distance)[:k]]


def runs_out(answer):
    if picks(answer, [2, -1, 5], 3) != ["b", "a", "c"]:
        return False
    try:
        return len(picks(answer, [2, -1, 5], 4)) > 3
    except (IndexError, ValueError, TypeError):
        return True


@mistake(
    "La fonction cherche k voisins même quand il y a moins de k exemples.",
    "Que reste-t-il à choisir au quatrième tour, avec trois exemples ?",
    shows=runs_out,
)
def past_the_end(exemples, point, k):
    ranking = ranked(exemples, point)
    return [ranking[i] for i in range(k)]
