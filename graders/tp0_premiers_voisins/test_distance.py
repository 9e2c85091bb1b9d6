import math

from bareme.checks import as_array, check, expect, expect_unchanged, mistake
from graders.tp0_premiers_voisins.cases import cloud, tried
from reference import tp0_premiers_voisins as reference


def pair(rng, **options):
    return [measures for measures, _ in cloud(rng, 2, **options)]


def expect_distances(answer, cases):
    for a, b in cases:
        expect(answer(a, b), math.dist(a, b), "la distance", atol=0)


def expect_growth(answer, *paths):
    for path in paths:
        near, far = (as_array(answer([1, 2], point), (), "la distance") for point in path)
        assert 0 < near < far, (
            f"Depuis [1, 2], on attend 0 < distance à {path[0]} < distance à {path[1]} ; "
            f"votre code donne {near:g} et {far:g}."
        )


@check(0.6)
def test_grows(answer):
    """La distance est nulle d'un point à lui-même, et grandit quand toutes les mesures s'éloignent."""
    expect(answer([1, 2], [1, 2]), 0, "la distance")
    expect_growth(answer, ([2, 3], [4, 6]), ([0, 1], [-4, -6]))


@check(0.15)
def test_any_direction(answer):
    """Elle grandit dans toutes les directions, même si une seule mesure change."""
    expect_growth(answer, ([2, 2], [4, 2]), ([1, 0], [1, -3]), ([0, 3], [-2, 5]))


@check(0.3)
@tried(([0, 0], [3, 4]), ([4, 6], [1, 2]), ([1, -2], [-4, 10]), draw=lambda rng: [pair(rng, scale=9)])
def test_plane(answer, cases):
    """Dans le plan, la distance est celle du théorème de Pythagore."""
    expect_distances(answer, cases)


@check(0.15)
@tried(
    ([5], [2]),
    ([0, 0, 0], [1, 2, 2]),
    ([1, 1, 1, 1], [2, 2, 2, 2]),
    draw=lambda rng: [pair(rng, d=d, scale=16) for d in (5, 64, 300)],
)
def test_any_dimension(answer, cases):
    """Toutes les mesures comptent, quel que soit leur nombre."""
    expect_distances(answer, cases)


@check(0.1)
@tried(
    ([0, 0], [1, 1]),
    ([0.1, 0.7], [0.1, 0.7]),
    ([0, 0], [3e-9, 4e-9]),
    ([-1e6, 0], [1e6, 1]),
    ([65536], [65536 + 1 / 256]),  # Close, yet exact even when the square is expanded.
    draw=lambda rng: [pair(rng, scale=1e-5), pair(rng, scale=1e6), pair(rng, scale=10, offset=1e4)],
)
def test_any_scale(answer, cases):
    """Le résultat n'est pas arrondi, et reste juste pour des mesures très petites ou très grandes."""
    expect_distances(answer, cases)


@check(0.2, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


@mistake("La racine carrée manque.", "Entre (0, 0) et (3, 4), y a-t-il vraiment 25 unités ?")
def no_square_root(a, b):
    return reference.distance(a, b) ** 2


@mistake(
    "Le résultat est la somme des écarts absolus : c'est la distance de Manhattan.",
    "À vol d'oiseau, combien y a-t-il de (0, 0) à (3, 4) ? La racine porte-t-elle sur toute la somme ?",
)
def manhattan(a, b):
    return sum(abs(a[i] - b[i]) for i in range(len(a)))


@mistake(
    "Les écarts sont additionnés avant d'être mis au carré.",
    "Un écart de +1 et un écart de −1 doivent-ils se compenser ?",
)
def square_of_the_sum(a, b):
    return abs(sum(a) - sum(b))


@mistake(
    "Seules les deux premières mesures comptent.",
    "Une image de chiffre aura 64 mesures. Comment les parcourir toutes ?",
)
def plane_only(a, b):
    return math.hypot(a[0] - b[0], a[1] - b[1])


@mistake("La somme est divisée par 2, sans racine.", "Comment Python lit-il x ** 1/2 ? Essayez avec x = 25.")
def halves(a, b):
    return reference.distance(a, b) ** 2 / 2


@mistake("La première mesure est oubliée.", "En Python, quel est l'indice du premier élément d'une liste ?")
def drops_the_first(a, b):
    return math.dist(a[1:], b[1:])


@mistake("La dernière mesure est oubliée.", "Quels indices votre boucle parcourt-elle pour trois mesures ?")
def drops_the_last(a, b):
    return math.dist(a[:-1], b[:-1])


@mistake("Seule la première mesure compte.", "Votre return est-il à l'intérieur de la boucle ?")
def return_in_loop(a, b):
    return abs(a[0] - b[0])


@mistake("Seule la dernière mesure compte.", "À chaque tour, la somme est-elle augmentée, ou remplacée ?")
def sum_overwritten(a, b):
    return abs(a[-1] - b[-1])
