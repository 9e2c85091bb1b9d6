import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, mistake, unchanged
from graders.tp5_foret.cases import column, rows, trees
from reference import tp5_foret as reference

X4 = column([3, 2, 0, 1])
forests = st.tuples(st.lists(trees(2), min_size=1, max_size=7), st.lists(rows, min_size=1, max_size=5))


def votes(F, X):
    return np.array([[reference.predire_arbre(a, x) for a in F] for x in X])


def expect_winners(answer, F, X):
    found = as_array(answer(F, np.array(X)), (len(X),))
    for i, cast in enumerate(votes(F, X)):
        assert np.sum(cast == found[i]) == np.bincount(cast).max(), (
            f"Pour la ligne {i}, les arbres votent {cast.tolist()} : {found[i]:g} n’a pas le plus de voix."
        )


@check(0.3)
def test_one_tree(answer):
    """Une forêt d’un seul arbre prédit comme lui."""
    expect_winners(answer, [(0, 1.5, 0, 1)], X4)


@check(0.6)
@cases([(0, 0.5, 0, 1), (0, 1.5, 0, 1), (0, 2.5, 0, 1)], [0, 0, 0, 1, (0, 1.5, 0, 1)])
def test_two_classes(answer, F):
    """Avec deux classes, chaque ligne reçoit l’étiquette majoritaire."""
    expect_winners(answer, F, X4)


@check(0.5)
@cases(([2], X4), ([0, 1, 2, 7, 7], X4), ([1, 3, 5, 0, 0], X4), ([0, 2], [[1.0]]), draw=forests, count=8)
def test_any_classes(answer, F, X):
    """L’étiquette qui a le plus de voix l’emporte, quel que soit le nombre de classes."""
    expect_winners(answer, F, X)


test_arguments = unchanged(0.1)

NAMES = "Les étiquettes sont des noms : parmi les votes 0, 1, 2, 7 et 7, lequel revient le plus ?"


def untied(result, F, X):
    """Leaves out the calls where the number of trees is even, since a mean may then round either way."""
    return result if len(F) % 2 else None


@mistake("La moyenne des votes est comparée à 0,5 : 2 ne gagne jamais.", NAMES, view=untied, keeps=0.55)
def mean_against_half(F, X):
    return votes(F, X).mean(axis=1) > 0.5


@mistake("Les votes sont moyennés, puis arrondis.", NAMES, view=untied, keeps=0.5)
def rounded_mean(F, X):
    return votes(F, X).mean(axis=1).round()


@mistake("C’est le vote médian qui est retenu.", NAMES, view=untied, keeps=0.5)
def median(F, X):
    return np.median(votes(F, X), axis=1)


@mistake("C’est le rang de la gagnante qui est renvoyé.", "Où argmax donne-t-il une position ?", keeps=0.6)
def class_index(F, X):
    return [np.unique(cast, return_counts=True)[1].argmax() for cast in votes(F, X)]


@mistake("Il y a une étiquette par arbre, non par ligne.", "Sur quel axe compter ?", view=untied, keeps=0.5)
def wrong_axis(F, X):
    return [np.bincount(cast).argmax() for cast in votes(F, X).T]


@mistake(
    "Les voix s’accumulent de ligne en ligne.",
    "À quel moment remettez-vous les compteurs à zéro ?",
    shows=lambda answer: all(
        list(answer([(0, 0.5, 0, 1)], column([v, v, v, 1 - v]))) == [v] * 4 for v in (0, 1)
    ),
    keeps=0.55,
)
def votes_not_reset(F, X):
    return [np.bincount(votes(F, X[: i + 1]).ravel()).argmax() for i in range(len(X))]
