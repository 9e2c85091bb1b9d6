from bareme.checks import check, expect_unchanged, mistake
from graders.tp0_premiers_voisins.cases import TERRAINS, ballots, expect_label, most_frequent, tried
from reference import tp0_premiers_voisins as reference


def expect_majority(answer, cases, unwrap=False):
    for labels in cases:
        expect_label(answer(labels), most_frequent(labels), unwrap)


@check(0.5)
@tried(list("abb"), list("aab"), list("abbbc"), list("acadb"), list("ccaaacc"), ["sable", "herbe", "sable"])
def test_strings(answer, cases):
    """Le résultat est l'étiquette la plus fréquente d'une liste de chaînes."""
    expect_majority(answer, cases, unwrap=True)


@check(0.5)
@tried([0, 1, 1], [0, 0, 1], [1, 2, 2, 2, 0], [1, 1, 0, 0, 0, 1, 1])
def test_integers(answer, cases):
    """Le résultat est l'étiquette la plus fréquente d'une liste d'entiers."""
    expect_majority(answer, cases, unwrap=True)


@check(0.25)
@tried(
    ["sable"],
    list("ab"),
    list("aabcd"),
    list("abbccd"),
    list("abcdd"),
    [-1, 1000, -1],
    [5, 1000, 1000],
    [7, 0, 0, 3],
    ["a"] * 9 + ["b"] * 10,
    ["7", "1", "7"],
    ["1", "11", "11", "a", "A"],
    ["sable", "Sable", "herbe", "herbe", "SABLE"],
    ["a"] * 300 + ["b"] * 301,
    draw=lambda rng: [labels for labels, _ in ballots(rng, 6)] + [rng.choices(TERRAINS, k=99)],
)
def test_corners(answer, cases):
    """Le résultat reste juste sans majorité absolue, en cas d'égalité, et pour toutes les étiquettes."""
    expect_majority(answer, cases)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def untied(result, labels):
    return [result] if len(most_frequent(labels)) == 1 else None


@mistake(
    "Le résultat est la plus grande étiquette, pas la plus fréquente.",
    "Sur un dictionnaire, max compare-t-il les clés ou les valeurs ?",
)
def largest_label(etiquettes):
    return max(etiquettes)


@mistake(
    "Le résultat est le nombre de voix du gagnant, pas son étiquette.",
    "Dans votre dictionnaire, où sont les étiquettes : dans les clés ou dans les valeurs ?",
)
def returns_the_count(etiquettes):
    return etiquettes.count(reference.classe_majoritaire(etiquettes))


@mistake(
    "Le résultat est une liste, pas une étiquette.",
    "Quelle différence y a-t-il entre ['sable'] et 'sable' ?",
    view=untied,
)
def returns_a_list(etiquettes):
    return [reference.classe_majoritaire(etiquettes)]


@mistake(
    "Le résultat est toujours la dernière étiquette apparue.",
    "Quand une étiquette bat le record, le record est-il mis à jour ?",
)
def record_never_updated(etiquettes):
    return list(dict.fromkeys(etiquettes))[-1]
