import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bareme.checks import as_array, check, expect_unchanged, mistake, shrinks, unpack
from graders.tp3_evaluation import curves
from graders.tp3_evaluation.cases import case, crowded, distinct, every_labelling, mixed, over, scaled, tied
from reference import tp3_evaluation as reference

NAMES = ("precisions", "rappels")


def only_failures(_):
    yield case([1], [0.5])
    yield case([1, 1], [0.5, 0.5])
    yield case([1, 1, 1], [-1, 2, 0])


@shrinks(lambda y: y.any(), y="n", scores="n")
def expect_points(answer, y, scores):
    curves.expect_curve(answer(y, scores), reference.precision_rappel(y, scores), NAMES)


@check(0.75)
@over(distinct)
def test_precisions(answer, cases):
    """Sur des scores tous différents, on retrouve les précisions attendues."""
    curves.expect_outlines_once_sorted(answer, reference.precision_rappel, NAMES, cases, among=[0])


@check(0.75)
@over(distinct)
def test_recalls(answer, cases):
    """Sur des scores tous différents, on retrouve les rappels attendus."""
    curves.expect_outlines_once_sorted(answer, reference.precision_rappel, NAMES, cases, among=[1])


@check(0.5)
@over(tied)
def test_ties(answer, cases):
    """Des scores égaux passent en alerte ensemble."""
    curves.expect_outlines(answer, reference.precision_rappel, NAMES, cases)


@check(0.5)
@over(scaled)
def test_scales(answer, cases):
    """Les scores peuvent être négatifs, très grands ou très proches."""
    curves.expect_outlines(answer, reference.precision_rappel, NAMES, cases)


@check(0.5)
@over(distinct, tied, every_labelling, scaled, mixed, crowded, only_failures)
def test_exact(answer, cases):
    """Le résultat est (precisions, rappels), avec un point par score distinct, du plus haut au plus bas."""
    for y, scores in cases:
        expect_points(answer, y, scores)


@check(0.25, supporting=True)
@given(rows=st.lists(st.tuples(st.integers(0, 1), st.integers(-9, 9)), max_size=8))
def test_recall_never_falls(answer, rows):
    """Le rappel ne baisse jamais quand le seuil descend."""
    result = answer(*case(*zip(*rows, (1, 0), strict=True)))
    recalls = as_array(unpack(result, *NAMES)[1], (None,), "la suite rappels", squeeze=True)
    assert np.all(np.diff(recalls) > -1e-6), "Vos rappels baissent d'un point au suivant."


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def points(y, alerts):
    """The precisions and recalls of these sets of alerts."""
    found = np.array([np.sum(y[alert]) for alert in alerts])
    return found / np.maximum([np.sum(alert) for alert in alerts], 1), found / np.sum(y)


@mistake(
    "Il y a un point par ligne, au lieu d'un point par score distinct.",
    "Combien de seuils différents deux scores égaux offrent-ils ?",
    view=curves.length_if_tied,
)
def one_point_per_row(y, scores):
    found = np.cumsum(y[np.argsort(-scores)])
    return found / np.arange(1, len(y) + 1), found / np.sum(y)


@mistake(
    "Les scores sont triés, mais pas leurs étiquettes.",
    "Après le tri, y[i] est-il encore l'étiquette de scores[i] ?",
)
def labels_left_behind(y, scores):
    return reference.precision_rappel(y, -np.sort(-scores))


@mistake(
    "L'alerte est déclenchée par score > t, au lieu de score >= t.",
    "Combien d'alertes obtenez-vous quand le seuil est le plus haut score ?",
    view=lambda result, *_: [result[0][1:], result[1]],
)
def strict_comparison(y, scores):
    return points(y, [scores > t for t in np.unique(scores)[::-1]])


@mistake(
    "Les points vont du plus bas score au plus haut.", "Dans quel sens np.unique et np.sort trient-ils ?"
)
def ascending(y, scores):
    return np.flip(reference.precision_rappel(y, scores), axis=1)


@mistake(
    "Un point de rappel 0 est ajouté au début de la courbe.",
    "À quel score correspond votre premier point ?",
    view=lambda result, *_: [result[0][1:], result[1]],
)
def added_start(y, scores):
    precisions, recalls = reference.precision_rappel(y, scores)
    return np.append(1, precisions), np.append(0, recalls)


@mistake("Les précisions et les rappels sont échangés.", "Laquelle des deux suites doit venir en premier ?")
def swapped(y, scores):
    return reference.precision_rappel(y, scores)[::-1]


@mistake(
    "La courbe s'arrête dès que le rappel atteint 1.",
    "Les scores plus bas que celui de la dernière panne ont-ils leur point ?",
)
def stops_at_full_recall(y, scores):
    curve = np.array(reference.precision_rappel(y, scores))
    return curve[:, : np.argmax(curve[1]) + 1]


@mistake(
    "Les pannes repérées sont divisées par le nombre total de lignes.",
    "Que doit valoir le rappel quand tout est en alerte ?",
)
def over_all_rows(y, scores):
    precisions, recalls = reference.precision_rappel(y, scores)
    return precisions, np.mean(y) * np.array(recalls)


@mistake("Le plus bas score n'a pas son point.", "Votre dernier point met-il toutes les lignes en alerte ?")
def last_point_missing(y, scores):
    return np.array(reference.precision_rappel(y, scores))[:, :-1]


@mistake(
    "Les précisions sont lissées pour ne jamais remonter.",
    "Que devient la précision quand la nouvelle alerte est une vraie panne ?",
)
def interpolated(y, scores):
    precisions, recalls = reference.precision_rappel(y, scores)
    return np.maximum.accumulate(precisions[::-1])[::-1], recalls


@mistake(
    "Les seuils viennent d'une grille, et non des scores.",
    "À quels seuils les alertes changent-elles vraiment ?",
    shows=curves.uses_a_grid,
)
def fixed_grid(y, scores):
    return points(y, [scores >= t for t in np.linspace(1, 0, 101)])


@mistake(
    "Des scores proches, mais distincts, sont confondus.",
    "Arrondissez-vous les scores, ou les comparez-vous avec une tolérance ?",
    shows=lambda answer: curves.merges_close_scores(answer, reference.precision_rappel),
)
def rounded(y, scores):
    return reference.precision_rappel(y, np.round(scores, 6))


@mistake(
    "Le point d'un groupe de scores égaux ne compte pas tout le groupe.",
    "Quand le seuil atteint un score, combien des lignes qui ont ce score passent en alerte ?",
    shows=lambda answer: curves.cuts_into_ties(answer, reference.precision_rappel),
)
def first_of_each_tie(y, scores):
    order = np.argsort(-scores)
    found, firsts = np.cumsum(y[order]), np.unique(-scores[order], return_index=True)[1]
    return found[firsts] / (firsts + 1), found[firsts] / found[-1]
