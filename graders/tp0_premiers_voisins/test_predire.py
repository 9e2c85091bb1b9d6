from bareme.checks import check, expect_unchanged, mistake
from graders.tp0_premiers_voisins.cases import cloud, electable, expect_label, grid, on_a_line, query, tried
from reference import tp0_premiers_voisins as reference


def expect_vote(answer, cases, unwrap=False):
    for case in cases:
        expect_label(answer(*case), electable(*case), unwrap)


@check(0.6)
@tried(*((on_a_line([5, 1, 9], "abc"), [x], 1) for x in (0, 4, 8)))
def test_nearest(answer, cases):
    """Avec k = 1, le résultat est l'étiquette de l'exemple le plus proche."""
    expect_vote(answer, cases, unwrap=True)


@check(0.4)
@tried(
    (on_a_line([1, 8, 9, 20, 21], "abbaa"), [0], 3),
    (on_a_line([9, 1, 2, 3, 8], "baabb"), [0], 3),
    (on_a_line([1, 2, 3, 4, 5, 6, 7], "aabbbaa"), [0], 5),
    ([([6, 0], "a"), ([3, 4], "b"), ([0, 1], "a"), ([1, 1], "b")], [0, 0], 3),
    draw=lambda rng: [query(cloud(rng, 12, labels="ab", scale=9), k) for k in (3, 5, 7)],
)
def test_vote(answer, cases):
    """Les k plus proches voisins ont une voix chacun, et la classe qui en a le plus l'emporte."""
    expect_vote(answer, cases, unwrap=True)


@check(0.25)
@tried(
    (on_a_line([5], [0]), [0], 1),
    (on_a_line([1, 2, 3], "abb"), [0], 3),
    (on_a_line([1, 2, 3], "abb"), [0], 5),
    (on_a_line([1, 2, 3, 9], [7, 0, 0, 7]), [1], 3),
    (on_a_line([1, 2, 3], "abb"), [1], 1),
    (on_a_line([1, 2, 2, 9], "abba"), [0], 3),
    (on_a_line([1, 2, 3, 3, 3, 3], "aabbbb"), [0], 3),
    (on_a_line([1, 2, 3, 4, 5, 6], "abccaa"), [0], 4),
    (on_a_line([1, 2, 3, 4, 5, 6], "abcbcd"), [0], 5),
    (on_a_line([1, 2, 3, 4], "abcc"), [0], 2),
    (on_a_line([1.00000001, 1, 1.00000002], "abc"), [0], 1),
    (on_a_line(range(300), "a" * 140 + "b" * 150 + "a" * 10), [0], 281),
    draw=lambda rng: [
        *(query(grid(rng, 15), k) for k in (2, 4, 7)),
        *(query(cloud(rng, 15, d=5, labels=range(5), scale=scale), 1) for scale in (1e-8, 1, 1e6)),
    ],
)
def test_corners(answer, cases):
    """Le vote reste juste dans les cas limites : égalités, doublons, k pair ou trop grand."""
    expect_vote(answer, cases)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def untied(shift):
    """Keeps the calls where the vote of `shift(k)` neighbours has a single outcome."""
    return lambda result, examples, point, k: (
        [result] if len(electable(examples, point, shift(k))) == 1 else None
    )


@mistake(
    "Le voisin le plus proche décide seul.",
    "À quel endroit votre fonction se sert-elle de k ?",
    view=untied(lambda k: 1),
)
def nearest_decides(exemples, point, k):
    return reference.predire(exemples, point, 1)


@mistake(
    "Il y a toujours trois votants, quel que soit k.",
    "Quelle valeur transmettez-vous à k_plus_proches ?",
    view=untied(lambda k: 3),
)
def always_three(exemples, point, k):
    return reference.predire(exemples, point, 3)


@mistake(
    "Tous les exemples votent, pas seulement les k plus proches.",
    "De quelle liste viennent les étiquettes que vous comptez ?",
    view=untied(lambda k: 1000),
)
def everyone_votes(exemples, point, k):
    return reference.classe_majoritaire([label for _, label in exemples])


@mistake(
    "Le résultat est un exemple entier, pas une étiquette.",
    "Faites-vous voter les couples (mesures, etiquette), ou leurs étiquettes ?",
    shows=lambda answer: answer(on_a_line([1, 5], "ab"), [0], 1) == [[1], "a"],
)
def returns_an_example(exemples, point, k):
    neighbours = reference.k_plus_proches(exemples, point, k)
    return max(neighbours, key=neighbours.count)


@mistake(
    "Le résultat est une liste, pas une étiquette.",
    "Laquelle de vos fonctions choisit une seule classe ?",
    shows=lambda answer: answer(on_a_line([1, 2, 3, 9], "abba"), [0], 3) == ["b"],
)
def returns_a_list(exemples, point, k):
    return [reference.predire(exemples, point, k)]
