import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, mistake, unchanged
from graders.tp8_projet import cases as shared
from graders.tp8_projet.cases import SETS, expect_drawn, expect_partition, shares, split_of
from reference import tp8_projet as reference

TWO = np.tile([0, 1], 100)
classes = st.dictionaries(st.sampled_from([0, 1, 2, 7]), st.integers(10, 90), min_size=1)
labels = classes.map(lambda sizes: np.repeat(list(sizes), list(sizes.values())))


def expect_shares(answer, y, **options):
    for name, rows in list(zip(SETS, split_of(answer, y, **options), strict=True))[1:]:
        for label, size in zip(*np.unique_counts(y), strict=True):
            found, wanted = np.sum(y[rows] == label), options.get(f"part_{name}", 0.2) * size
            assert abs(found - wanted) < 2.51, (
                f"{name} reçoit {found} des {size} lignes de la classe {label}, au lieu de {wanted:.0f}."
            )


@check(0.75)
@cases(np.repeat([0, 1], [13, 14]), np.repeat([0, 1, 5], 11), draw=labels, count=4)
def test_partition(answer, y):
    """Chaque ligne est dans un ensemble, et un seul."""
    expect_partition(split_of(answer, y), len(y))


@check(0.6)
@cases(*range(8))
def test_default_shares(answer, graine):
    """Par défaut, la validation et le test reçoivent chacun un cinquième de chaque classe."""
    expect_shares(answer, TWO, graine=graine)


@check(0.5)
@cases((TWO, 0.3, 0.1), (np.tile([0, 1, 5], 100), 0.25, 0.3), draw=st.tuples(labels, shares, shares), count=6)
def test_shares(answer, y, part_val, part_test):
    """Les parts sont des parts du total, dans chaque classe, quel que soit leur nombre."""
    expect_shares(answer, y, part_val=part_val, part_test=part_test)


@check(0.5, supporting=True)
def test_chance(answer):
    """Les lignes sont tirées au hasard dans leur classe, et la graine décide du tirage."""
    expect_drawn(answer, np.repeat([0, 1], 50))


test_arguments = unchanged(0.15)


def only_totals_are_right(answer):
    y = np.tile([0, 1], 1000)
    expect_partition(split_of(answer, y), len(y))
    tests = [y[split_of(answer, y, graine=graine)[2]] for graine in range(6)]
    return all(abs(len(test) - 400) <= 2 for test in tests) and any(
        abs(sum(test) - 200) > 4 for test in tests
    )


@mistake(
    "Le tirage ne tient pas compte des classes.",
    "Si les pannes sont rares, qu’est-ce qui empêche votre tirage de n’en mettre aucune dans le test ?",
    shows=only_totals_are_right,
    keeps=0.35,
)
def not_stratified(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(np.zeros_like(y), part_val, part_test, graine)


@mistake(*shared.OF_THE_REST, shows=shared.shares_the_rest(TWO), keeps=0.65)
def share_of_the_rest(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(y, part_val * (1 - part_test), part_test, graine)


@mistake(*shared.UNSEEDED, shows=shared.is_unseeded, keeps=0.75)
def unseeded(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(y, part_val, part_test, None)
