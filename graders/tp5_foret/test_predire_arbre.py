import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged
from graders.tp5_foret.cases import rows, trees
from reference import tp5_foret as reference

RULE = (1, 2.5, (0, 1.0, 0, 1), (0, -1.0, 2, (1, 4.0, 7, 3)))
CHAIN = (0, 1.0, 0, (0, 2.0, 1, (0, 3.0, 2, (0, 4.0, 3, (0, 5.0, 4, (0, 6.0, 5, (0, 7.0, 6, 7)))))))


@check(0.6)
@cases((RULE, [0.9, 2.4]), (RULE, [3.0, 0.0]), (RULE, [-2.0, 2.6]), (RULE, [0.0, 3.0]), (CHAIN, [8.0]))
def test_descent(answer, a, x):
    """La ligne descend jusqu’à une feuille : à gauche si x[j] < seuil, à droite sinon."""
    expect(answer(a, np.array(x)), reference.predire_arbre(a, x))


@check(0.3)
@cases(((0, 1.0, 0, 1), [1.0]), (2, [1.0]), (0, [1.0]), draw=st.tuples(trees(3), rows), count=10)
def test_any_tree(answer, a, x):
    """Une valeur égale au seuil part à droite, et un arbre peut se réduire à une feuille."""
    expect(answer(a, np.array(x)), reference.predire_arbre(a, x))


test_arguments = unchanged(0.1)


@mistake("Une valeur égale au seuil part à gauche.", "L’inégalité de l’énoncé est-elle stricte ?", keeps=0.75)
def less_or_equal(a, x):
    return reference.predire_arbre(a, np.nextafter(x, -np.inf))


@mistake("La descente s’arrête au premier niveau.", "Que faire si l’enfant est lui-même un nœud ?", keeps=0.3)
def one_level(a, x):
    if not isinstance(a, tuple):
        return a
    return a[2] if x[a[0]] < a[1] else a[3]
