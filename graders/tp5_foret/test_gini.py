from contextlib import suppress
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake, shrinks
from graders.tp5_foret.cases import BIG, BIGGER, seeds
from reference import tp5_foret as reference


@shrinks(y="n")
def expect_gini(answer, y):
    y = np.array(y)
    expect(answer(y), reference.gini(y), "l'impureté")


TWO_CLASSES = [[0, 1], [0, 0, 0, 1], [1, 0, 1, 1, 0], [1, 0] + [1] * 8]


@check(0.5)
def test_squares(answer):
    """Le résultat suit la somme des carrés des proportions."""
    # A missing term, a constant factor or rounding costs the next checks, not this one.
    found = [as_array(answer(np.array(y)), (), "l'impureté", squeeze=True) for y in TWO_CLASSES]
    expected = [reference.gini(y) for y in TWO_CLASSES]
    slope = (found[0] - found[-1]) / (expected[0] - expected[-1])
    line = found[0] + slope * np.subtract(expected, expected[0])
    if slope and close(found, line, atol=0.006 * abs(slope)):
        return
    # So does a loop that misses the first or the last label, which have one row each here.
    padded = [np.repeat(range(4), [1, *counts, 1]) for counts in ([20, 20], [30, 10], [36, 4])]
    if not all(close(answer(y), reference.gini(y), atol=0.002) for y in padded):
        for y in TWO_CLASSES:
            expect_gini(answer, y)


@check(0.1)
@pytest.mark.parametrize("y", TWO_CLASSES)
def test_two_classes(answer, y):
    """Avec deux classes, l'impureté est celle de la formule."""
    expect_gini(answer, y)


@check(0.1)
@settings(max_examples=10)
@given(y=st.lists(st.sampled_from([0, 1, 2, 5, 44, 300, 1000]), min_size=1, max_size=12))
@example(y=[0])
@example(y=[1, 1])
@example(y=[0, 2])
@example(y=[0, 1, 2])
@example(y=[44, 300, 1000, 300])
def test_any_labels(answer, y):
    """Le calcul vaut pour une seule classe comme pour plusieurs, quels que soient leurs numéros."""
    expect_gini(answer, y)


@check(0.1)
@pytest.mark.parametrize("shares", [[0.998, 0.002], [0.6, 0.3, 0.1], [1 / 300] * 300], ids=len)
@settings(max_examples=2)
@given(seed=seeds)
def test_many_labels(answer, shares, seed):
    """Le résultat reste précis sur des centaines d'étiquettes, classes rares comprises."""
    counts = np.ceil(np.multiply(shares, 700)).astype(int)
    expect_gini(answer, np.random.default_rng(seed).permutation(np.repeat(np.arange(len(shares)), counts)))


@check(0.05)
def test_every_partition(answer):
    """Le résultat est juste pour toutes les façons de répartir les étiquettes en classes."""
    for y in [*np.ndindex(3, 3, 3, 3), *combinations_with_replacement(range(4), 5)]:
        expect_gini(answer, y)
    # Two arrays that NumPy prints alike.
    for middle in 0, 1:
        expect_gini(answer, np.repeat([0, middle, 0], 350))
    for counts in combinations_with_replacement(range(7), 6):
        if sum(counts) == 6:
            expect_gini(answer, np.repeat(np.arange(6), counts[::-1]))


@check(0.05)
def test_large_labels(answer):
    """Deux grandes étiquettes voisines sont deux classes."""
    expect_gini(answer, [300, 301, 301])
    with suppress(MemoryError):
        expect_gini(answer.greedy(), [BIG, BIGGER, BIGGER])


@check(0.1, supporting=True)
def test_arguments(answer):
    """Les étiquettes ne sont pas modifiées."""
    expect_unchanged(answer)


@mistake("La formule ne vaut que pour les étiquettes 0 et 1.", "Que représente la moyenne de [0, 1, 2] ?")
def two_classes(y):
    return 2 * np.mean(y) * (1 - np.mean(y))


@mistake("Seule la première classe est opposée aux autres.", "Combien de termes compte Σ p² pour [0, 1, 2] ?")
def first_against_rest(y):
    return 2 * np.mean(y == y.min()) * np.mean(y != y.min())


@mistake("Seules les classes 0 et 1 sont comptées.", "Quelles classes y a-t-il dans [0, 1, 2] ?")
def zeros_and_ones(y):
    return 1 - np.mean(y == 0) ** 2 - np.mean(y == 1) ** 2


@mistake("Le résultat mesure la pureté, pas l'impureté.", "Que doit valoir l'impureté de [1, 1, 1] ?")
def purity(y):
    return 1 - reference.gini(y)


@mistake("C'est l'entropie qui est calculée.", "Y a-t-il un logarithme dans l'impureté de Gini ?")
def entropy(y):
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(shares * np.log2(shares))


@mistake(
    "Les classes sont supposées numérotées 0, 1, 2… sans trou.",
    "Sur quelles classes votre somme porte-t-elle quand y vaut [0, 2] ?",
)
def consecutive_labels(y):
    return 1 - sum(np.mean(y == label) ** 2 for label in range(len(set(y))))


@mistake(
    "Les p² sont moyennés au lieu d'être additionnés.", "Que donne votre formule pour [0, 1] ? Et 1 − Σ p² ?"
)
def mean_of_squares(y):
    return 1 - (1 - reference.gini(y)) / len(set(y))


@mistake(
    "Seule la dernière classe compte dans la somme.",
    "Votre boucle ajoute-t-elle chaque p², ou le remplace-t-elle ?",
)
def last_class_only(y):
    return 1 - np.mean(y == y.max()) ** 2


@mistake("Seule la première classe compte dans la somme.", "Votre return est-il à l'intérieur de la boucle ?")
def first_class_only(y):
    return 1 - np.mean(y == y.min()) ** 2


@mistake("La plus grande étiquette est oubliée.", "La borne de range est-elle incluse ?")
def largest_left_out(y):
    return 1 - np.sum((np.bincount(y)[:-1] / len(y)) ** 2)


@mistake("Les effectifs ne sont pas changés en proportions.", "Combien doit valoir la somme des p ?")
def counts_for_shares(y):
    return 1 - np.sum(np.bincount(y) ** 2)
