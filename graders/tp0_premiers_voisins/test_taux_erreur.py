from bareme.checks import as_array, check, close, expect_unchanged, fail, mistake
from graders.tp0_premiers_voisins.cases import cloud, electable, grid, on_a_line, tried
from reference import tp0_premiers_voisins as reference

LINE = on_a_line([0, 10], "ab")
PLAIN = (
    (LINE, on_a_line([1, 2, 8, 9], "abbb"), 1),
    (LINE, on_a_line([1, 9], "ab"), 1),
    (LINE, on_a_line([1, 9], "ba"), 1),
    (LINE, on_a_line([1, 2, 3, 8, 9], "bbaab"), 1),
)


def error_counts(examples, tests, k):
    """Every number of errors that some way of settling ties gives."""
    outcomes = [(label, electable(examples, measures, k)) for measures, label in tests]
    sure = sum(label not in allowed for label, allowed in outcomes)
    return range(sure, sum(allowed != [label] for label, allowed in outcomes) + 1)


def expect_rate(answer, cases):
    for examples, tests, k in cases:
        found, counts = as_array(answer(examples, tests, k), ()), error_counts(examples, tests, k)
        if not any(close(found, count / len(tests)) for count in counts):
            errors = counts[0] if len(counts) == 1 else f"{counts[0]} à {counts[-1]}, selon les ex æquo,"
            fail(f"Tests mal classés : {errors} sur {len(tests)}.", expected=counts[0] / len(tests))


def three_rates(answer):
    rates = [as_array(answer(LINE, on_a_line([1, 9], labels), 1), ()) for labels in ("ab", "bb", "ba")]
    shown = ", ".join(f"{rate:g}" for rate in rates)
    return rates, f"Pour 0, 1 puis 2 erreurs sur 2 tests, votre code donne {shown}."


@check(0.6)
def test_follows_the_errors(answer):
    """Chaque erreur de plus fait varier le résultat, toujours dans le même sens."""
    (none, one, two), sentence = three_rates(answer)
    assert none < one < two or none > one > two, sentence


@check(0.15)
def test_direction(answer):
    """Le résultat est nul quand tout est bien classé, et grandit avec le nombre d'erreurs."""
    (none, one, two), sentence = three_rates(answer)
    assert 0 == none < one < two, sentence


@check(0.25)
def test_rate(answer):
    """Le résultat est la part des tests mal classés, entre 0 et 1."""
    expect_rate(answer, PLAIN)


@check(0.25)
@tried(
    (LINE, on_a_line([1], "c"), 1),
    (LINE, on_a_line([1, 1, 9], "bbb"), 1),
    (LINE, on_a_line([0, 10, 3], "abb"), 1),
    (on_a_line([0, 10], [0, 7]), on_a_line([1, 9], [7, 7]), 1),
    (on_a_line([1, 8, 9, 20, 21], "abbaa"), on_a_line([0], "b"), 3),
    (on_a_line([1, 2, 3], "abb"), on_a_line([0], "a"), 5),
    (on_a_line([1, 2, 3], "abb"), on_a_line([1, 2], "ab"), 3),
    (on_a_line([1, 2, 3, 4], "abcc"), on_a_line([0], "c"), 2),
    (on_a_line([0, 10], ["1", "11"]), on_a_line([1, 9], ["11", "1"]), 1),
    (on_a_line([1, 2, 3, 4, 5, 6], "abccaa"), on_a_line([0], "c"), 4),
    (LINE, on_a_line([1, 2, 3], "bbb"), 1),
    (LINE, on_a_line([1] * 301, "a" * 290 + "b" * 11), 1),
    draw=lambda rng: [
        (cloud(rng, 12, d=3, labels="ab"), cloud(rng, 7, d=3, labels="ab"), 5),
        (grid(rng, 12), grid(rng, 7), 2),
    ],
)
def test_any_case(answer, cases):
    """Chaque test compte pour 0 ou 1, jugé par k voisins pris dans les seuls exemples, sans arrondi."""
    expect_rate(answer, cases)
    # Even a draw by lot gets all 28 right, or all wrong, only once in 10^8 runs.
    rate = as_array(answer(LINE, on_a_line([4] * 28, "a" * 14 + "b" * 14), 2), ())
    if not 0 < rate < 1:
        fail(
            "Ces tests ont les mêmes mesures, mais pas la même étiquette : ils ne peuvent être tous bien "
            "classés, ni tous mal. En cas d'égalité, il faut choisir une classe sans regarder la réponse.",
            expected=0.5,
        )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def untied(result, examples, tests, k):
    return [result] if len(tests) < 10 and len(error_counts(examples, tests, k)) == 1 else None


@mistake(
    "Le résultat est le taux de réussite.",
    "Que doit valoir le taux d'erreur quand tout est bien classé ?",
    view=untied,
)
def success_rate(exemples, tests, k):
    return 1 - reference.taux_erreur(exemples, tests, k)


@mistake(
    "Le résultat est le nombre d'erreurs.", "Trois erreurs, est-ce beaucoup ? Sur combien ?", view=untied
)
def error_count(exemples, tests, k):
    return len(tests) * reference.taux_erreur(exemples, tests, k)


@mistake(
    "Le résultat est un pourcentage.", "Entre quelles bornes le contrat place-t-il le taux ?", view=untied
)
def percentage(exemples, tests, k):
    return 100 * reference.taux_erreur(exemples, tests, k)


@mistake(
    "Le nombre d'erreurs est divisé par le nombre d'exemples.",
    "Combien de prédictions avez-vous faites ?",
    view=untied,
)
def divides_by_the_examples(exemples, tests, k):
    return reference.taux_erreur(exemples, tests, k) * len(tests) / len(exemples)


@mistake(
    "Les tests font partie des exemples consultés.",
    "Quel est alors le plus proche voisin d'un test ? Quelle liste le robot a-t-il le droit de consulter ?",
    shows=lambda answer: (
        answer(LINE, on_a_line([1, 9], "ba"), 1) == 0
        and close(answer(on_a_line([50, 60, 70], "ccc"), on_a_line([1, 2, 3], "aab"), 3), 1 / 3)
    ),
)
def learns_from_the_tests(exemples, tests, k):
    return reference.taux_erreur(tests, tests, k)
