import math

from bareme.checks import cases, check, expect, mistake, unchanged
from graders.common import tables

pairs = tables(rows=(2, 2), columns=(1, 8)).map(lambda drawn: drawn[0].tolist())


@check(0.65)
@cases(([0, 0], [3, 4]), ([1, -2], [-4, 10]), ([0.1, 0.7], [0.1, 0.7]), ([0, 0], [0.01, 0.02]))
def test_plane(answer, a, b):
    """Dans le plan, la distance est celle du théorème de Pythagore."""
    expect(answer(a, b), math.dist(a, b), "la distance")


@check(0.6)
@cases(([5], [2]), ([0, 0, 0], [1, 2, 2]), ([0] * 64, [16] * 64), draw=pairs, count=8)
def test_any_dimension(answer, a, b):
    """Toutes les mesures comptent, quel que soit leur nombre."""
    expect(answer(a, b), math.dist(a, b), "la distance")


test_arguments = unchanged(0.25)


@mistake("La racine carrée manque.", "Entre (0, 0) et (3, 4), y a-t-il vraiment 25 unités ?", keeps=0.5)
def no_square_root(a, b):
    return math.dist(a, b) ** 2


@mistake("Ce sont les écarts absolus qui s’ajoutent.", "La racine porte-t-elle sur la somme ?", keeps=0.4)
def manhattan(a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))
