from bareme.checks import check, expect_unchanged, fail, mistake
from graders.tp0_premiers_voisins.cases import ballots, is_label, most_frequent, tried
from reference import tp0_premiers_voisins as reference


def expect_leaders(answer, cases, strict):
    for labels in cases:
        found, expected = answer(labels), most_frequent(labels)
        if not isinstance(found, (list, set)) or not all(map(is_label, found)):
            fail(
                "Le résultat doit être une liste d'étiquettes, même s'il n'y en a qu'une.", expected=expected
            )
        if set(found) != set(expected):
            fail("Il faut toutes les étiquettes les plus fréquentes, et elles seules.", expected=expected)
        if strict and isinstance(found, set):
            fail("Le résultat doit être une liste, et non un ensemble (set).", expected=expected)
        if strict and len(found) > len(expected):
            fail("Chaque étiquette ne doit figurer qu'une fois.", expected=expected)


@check(0.4)
def test_one_leader(answer):
    """Quand une étiquette est seule en tête, le résultat ne contient qu'elle."""
    expect_leaders(answer, map(list, ["abb", "aab", "bccca"]), strict=False)


@check(0.2)
def test_two_leaders(answer):
    """Quand deux étiquettes sont ex æquo, le résultat les contient toutes les deux."""
    expect_leaders(answer, map(list, ["abcba", "abcbc"]), strict=False)


@check(0.2)
@tried(
    ["sable"],
    list("aa"),
    list("abc"),
    list("abba"),
    list("aabbccc"),
    ["a"] * 9 + ["b"] * 10,
    list(range(40)),
    [0, 7, 0, -1, 7],
    ["1", "11", "11", "a", "A"],
    ["a"] * 300 + ["b"] * 300 + ["c"] * 299,
    draw=lambda rng: [labels[:k] for labels, k in ballots(rng, 8, labels=(0, 1, -3, 1000))],
)
def test_corners(answer, cases):
    """Le résultat est toujours une liste sans doublon, pour des chaînes comme pour des entiers."""
    expect_leaders(answer, cases, strict=True)


@check(0.2, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def any_order(result, labels):
    return sorted(result)


@mistake(
    "Une étiquette figure autant de fois qu'elle a de voix.",
    "Parcourez-vous la liste des bulletins, ou celle des candidats ?",
    view=any_order,
)
def repeats(etiquettes):
    leading = reference.classes_en_tete(etiquettes)
    return [label for label in etiquettes if label in leading]


@mistake(
    "Une seule étiquette est gardée, même en cas d'égalité.",
    "Que fait votre code d'une étiquette qui égale le record sans le battre ?",
    view=lambda result, labels: [len(result), set(result) <= set(most_frequent(labels))],
)
def one_winner(etiquettes):
    return reference.classes_en_tete(etiquettes)[:1]


@mistake(
    "Les étiquettes qui ont été en tête un moment restent dans le résultat.",
    "Quand le record est battu, que deviennent ses anciens détenteurs ?",
    view=any_order,
)
def keeps_former_leaders(etiquettes):
    leading, record = [], 0
    for label in dict.fromkeys(etiquettes):
        if etiquettes.count(label) >= record:
            record = etiquettes.count(label)
            leading.append(label)
    return leading


@mistake(
    "Le résultat est un ensemble (set), pas une liste.",
    "Vous voudrez bientôt en prendre le premier élément : que donne {'a', 'b'}[0] ?",
    shows=lambda answer: answer(list("abcba")) == {"a", "b"},
)
def returns_a_set(etiquettes):
    return set(reference.classes_en_tete(etiquettes))
