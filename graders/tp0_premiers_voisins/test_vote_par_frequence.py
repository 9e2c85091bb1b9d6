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


def winners(labels, k, sign=1):
    return leaders({label: sign * labels.count(label) for label in most_frequent(labels[:k])})


def expect_vote(answer, cases):
    for case in cases:
        expect_label(answer(*case), winners(*case))


@check(0.25)
def test_no_tie(answer):
    """Sans égalité, la classe en tête parmi les k premières étiquettes l'emporte."""
    expect_vote(answer, CLEAR_BALLOTS)


@check(0.25)
def test_swayed(answer):
    """En cas d'égalité, le résultat dépend du reste de la liste."""
    expect_swayed(
        answer, (list("abaaa"), 2), (list("abbbb"), 2), "'a', 'b' suivies de trois 'a', puis de trois 'b'"
    )


@check(0.25)
@tried((list("abbbba"), 2), (list("abaaab"), 2), (list("baababbb"), 4), (list("bacccbc"), 3))
def test_tie(answer, cases):
    """En cas d'égalité, la classe la plus fréquente dans toute la liste l'emporte."""
    expect_vote(answer, cases)


@check(0.25)
@tried(
    (["a"], 1),
    (list("ab"), 2),
    (list("abb"), 2),
    (list("aba"), 2),
    (list("abcccb"), 2),
    (list("abccca"), 2),
    (list("cababccb"), 5),
    (list("cabba"), 5),
    ([1, 0, 0], 2),
    (list("abb") + ["a"] * 1100, 3),
    ([*range(12), 6], 12),
    ([*range(12), 11], 12),
    (["a", "b"] + ["a"] * 300 + ["b"] * 301, 2),
    draw=lambda rng: ballots(rng, 10),
)
def test_corners(answer, cases):
    """Seules les classes à égalité sont départagées, et l'une d'elles gagne même si l'égalité persiste."""
    expect_vote(answer, cases)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def untied(result, labels, k):
    return [result] if len(most_frequent(labels)) == 1 else None


@mistake(
    "La classe la plus fréquente de la liste gagne toujours, même sans égalité.",
    "Avant de départager, qui vote ? À quel endroit vous servez-vous de k ?",
    view=untied,
)
def ignores_k(etiquettes, k):
    return reference.classe_majoritaire(etiquettes)


@mistake(
    "En cas d'égalité, la classe la plus fréquente gagne même si elle n'était pas en tête.",
    "Si 'a' et 'b' sont à égalité, 'c' peut-elle l'emporter ?",
    view=untied,
)
def outsider_wins(etiquettes, k):
    leading = reference.classes_en_tete(etiquettes[:k])
    return leading[0] if len(leading) == 1 else reference.classe_majoritaire(etiquettes)


@mistake(
    "En cas d'égalité, c'est la classe la plus rare qui gagne.",
    "Dans le doute, sur quel terrain vaut-il mieux parier ?",
    view=lambda result, labels, k: [result] if len(winners(labels, k, -1)) == 1 else None,
)
def rarest_wins(etiquettes, k):
    return min(reference.classes_en_tete(etiquettes[:k]), key=etiquettes.count)


def ignores_the_rest(answer):
    clear = all(answer(labels, k) in winners(labels, k) for labels, k in CLEAR_BALLOTS)
    return clear and {answer(list("ab" + rest), 2) for rest in ("aaa", "bbb", "aab", "bba") * 3} in (
        {"a"},
        {"b"},
    )


@mistake(
    "Les étiquettes situées après les k premières ne servent pas à départager.",
    "Parmi les k votants, les ex æquo sont aussi fréquentes l'une que l'autre. Où faut-il donc les compter ?",
    shows=ignores_the_rest,
)
def counts_the_voters(etiquettes, k):
    return reference.classe_majoritaire(etiquettes[:k])
