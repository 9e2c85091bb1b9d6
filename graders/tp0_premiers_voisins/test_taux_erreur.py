from bareme.checks import as_array, cases, check, expect, mistake, unchanged
from graders.tp0_premiers_voisins.cases import elected, on_a_line
from reference import tp0_premiers_voisins as reference

LINE = on_a_line([0, 10], "ab")


@check(0.4)
@cases("ab", "bb", "ba")
def test_errors(answer, labels):
    """Chaque test mal classé compte pour une erreur."""
    tests = on_a_line([1, 9], labels)
    expect(answer(LINE, tests, 1), reference.taux_erreur(LINE, tests, 1))


@check(0.35)
@cases((LINE, on_a_line([1, 1, 10], "bbb"), 1), (on_a_line([9], [1000]), on_a_line([1, 9], [5, 1000]), 1))
def test_rate(answer, exemples, tests, k):
    """Le résultat est la part des tests mal classés, entre 0 et 1, sans arrondi."""
    expect(answer(exemples, tests, k), reference.taux_erreur(exemples, tests, k))


@check(0.35)
@cases(
    (on_a_line([1, 8, 9, 20, 21], "abbaa"), on_a_line([0, 22, 10], "bba"), 3),
    (on_a_line([1, 2, 3, 4, 5, 6], "abccaa"), on_a_line([0], "c"), 4),
    (on_a_line([1, 2, 3], "abb"), on_a_line([1], "a"), 5),
)
def test_neighbours(answer, exemples, tests, k):
    """Chaque test est classé par k voisins, pris dans les seuls exemples."""
    expect(answer(exemples, tests, k), reference.taux_erreur(exemples, tests, k))


@check(0.2, supporting=True)
def test_ties(answer):
    """En cas d’égalité, une classe est choisie sans regarder l’étiquette du test."""
    # A draw by lot gets all 24 right, or all wrong, once in eight million runs.
    rate = as_array(answer(LINE, on_a_line([4] * 24, "ab" * 12), 2), ())
    assert 0 < rate < 1, "Ces tests ont les mêmes mesures : ils ne peuvent être tous justes, ni tous faux."


test_arguments = unchanged(0.2)


def untied(result, examples, tests, k):
    return [result] if all(len(elected(examples, point, k)) == 1 for point, _ in tests) else None


@mistake("Le résultat est un pourcentage.", "Un taux peut-il dépasser 1 ?", view=untied, keeps=0.75)
def percentage(exemples, tests, k):
    return 100 * reference.taux_erreur(exemples, tests, k)


@mistake("Les tests servent d’exemples.", "Quelle liste le robot peut-il consulter ?", view=untied, keeps=0.3)
def learns_from_the_tests(exemples, tests, k):
    return reference.taux_erreur(tests, tests, k)
