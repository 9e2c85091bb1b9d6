import numpy as np
import pytest
from hypothesis import example, given, settings

from bareme.checks import check, expect_unchanged, mistake
from graders.tp8_projet.cases import (
    SETS,
    expect_no_fixed_place,
    expect_scattered,
    expect_seeded,
    ignores_seed,
    is_unseeded,
    read_partition,
    seeds,
    shares,
    split_of,
)
from reference import tp8_projet as reference

NAMES = np.array(["R2", "Nono", "R20", "Wall-E", "r2", "Astro", "Bender", "Ève"])
SIXTY = np.arange(60)


def logbook(count, seed):
    """Shuffled rows of robots with scattered numbers, a few of which talk far more than the others."""
    rng = np.random.default_rng(seed)
    numbers = rng.choice(3 * count, count, replace=False)
    return rng.permutation(np.repeat(numbers, rng.choice([1, 2, 3, 12], count)))


def robots_by_set(answer, robots, **options):
    sets = [set(robots[rows].tolist()) for rows in read_partition(answer(robots, **options), len(robots))]
    for first, second in ((0, 1), (0, 2), (1, 2)):
        both = sets[first] & sets[second]
        assert not both, f"Le robot {min(both)} a des lignes dans {SETS[first]} et dans {SETS[second]}."
    for name, members in zip(SETS, sets, strict=True):
        assert members, f"{name} est vide : il lui faut au moins un robot."
    return sets


def expect_shares(answer, robots, **options):
    sets = robots_by_set(answer, robots, **options)
    count = sum(map(len, sets))
    for name, members in zip(SETS[1:], sets[1:], strict=True):
        wanted = options.get(f"part_{name}", 0.2) * count
        assert abs(len(members) - wanted) <= 1 + 1e-9, (
            f"{name} reçoit {len(members)} des {count} robots : il en faut {round(wanted)}, à un près."
        )


@check(0.75)
@pytest.mark.parametrize("count", [10, 15, 40])
@settings(max_examples=3)
@given(seed=seeds)
def test_together(answer, count, seed):
    """Toutes les lignes d'un robot vont dans le même ensemble."""
    robots_by_set(answer, np.tile(np.arange(10), 2))
    robots_by_set(answer, np.unique_inverse(logbook(count, seed)).inverse_indices)


@check(0.5)
@pytest.mark.parametrize("count", [10, 23, 300])
@settings(max_examples=3)
@example(seed=0, part_val=0.1, part_test=0.3)
@example(seed=0, part_val=0.3, part_test=0.3)
@given(seed=seeds, part_val=shares, part_test=shares)
def test_shares(answer, count, seed, part_val, part_test):
    """La validation et le test reçoivent chacun leur part des robots."""
    expect_shares(answer, logbook(count, seed), part_val=part_val, part_test=part_test)
    expect_shares(answer, logbook(count, seed))


@check(0.25)
@pytest.mark.parametrize("count", [3, 4, 5, 8])
@pytest.mark.parametrize(("part_val", "part_test"), [(0.1, 0.1), (0.1, 0.3), (0.3, 0.1), (0.3, 0.3)])
def test_corners(answer, count, part_val, part_test):
    """Cela vaut aussi pour une toute petite flotte, de grands numéros ou des noms."""
    for robots in (np.arange(count), 999_990 + np.arange(count), NAMES[:count]):
        expect_shares(answer, np.tile(robots, 2), part_val=part_val, part_test=part_test)
    read_partition(answer(np.arange(count)), count, squeeze=False)


@check(0.25, supporting=True)
def test_chance(answer):
    """Les robots sont tirés au hasard, et la graine décide du tirage."""
    expect_seeded(answer, SIXTY)
    expect_scattered(answer, np.arange(400))
    # One robot has most of the rows, and must be drawn like any other.
    expect_no_fixed_place(answer, np.append(np.arange(40), [7] * 60))


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def sizes_are(answer, val, test):
    sets = robots_by_set(answer, np.tile(np.arange(200), 2), part_val=0.3, part_test=0.2)
    return abs(len(sets[1]) - val) <= 1 and abs(len(sets[2]) - test) <= 1


def spreads_robots(answer):
    robots = np.repeat(np.arange(10), 20)
    train, _, test = split_of(answer, robots)
    return len(np.intersect1d(robots[train], robots[test])) > 5


@mistake(
    "Ce sont les lignes qui sont réparties, et non les robots.",
    "Un robot du test doit être inconnu du modèle : que faut-il tirer au hasard ?",
    shows=spreads_robots,
)
def rows_drawn(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(np.arange(len(robots)), part_val, part_test, graine)


def returns_robots(answer):
    robots = np.tile(np.arange(100, 110), 2)
    return np.array_equal(np.unique(np.concatenate(answer(robots))), np.unique(robots))


@mistake(
    "La fonction renvoie des robots, et non des indices de lignes.",
    "Une fois les robots répartis, comment retrouver les lignes de chacun ?",
    shows=returns_robots,
)
def robots_returned(robots, part_val=0.2, part_test=0.2, graine=0):
    sets = reference.decoupage_par_robot(robots, part_val, part_test, graine)
    return [np.unique(np.asarray(robots)[rows]).tolist() for rows in sets]


@mistake(
    "La seconde part est prise sur ce qui reste après la première.",
    "20 % des 80 % qui restent, quelle part du total cela fait-il ?",
    shows=lambda answer: sizes_are(answer, 48, 40) or sizes_are(answer, 60, 28),
)
def share_of_the_rest(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(robots, part_val * (1 - part_test), part_test, graine)


@mistake(
    "La validation et le test sont échangés.",
    "Dans quel ordre le contrat demande-t-il les trois ensembles ?",
    shows=lambda answer: sizes_are(answer, 40, 60),
)
def swapped(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(robots, part_test, part_val, graine)


@mistake(
    "Le tirage change d'un appel à l'autre, malgré la graine.",
    "Tout le hasard de votre fonction vient-il d'un générateur créé avec graine, même quand elle vaut 0 ?",
    shows=lambda answer: is_unseeded(answer, SIXTY),
)
def unseeded(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(robots, part_val, part_test, np.random.randint(2**31))


@mistake(
    "Le découpage ne dépend pas de la graine.",
    "Les robots sont-ils mélangés avant d'être répartis, et avec quelle graine ?",
    shows=lambda answer: ignores_seed(answer, SIXTY),
)
def fixed_seed(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(robots, part_val, part_test, 0)


def counts_rows(answer):
    """A fair draw of robots gives the test close to a fifth of the rows now and then, but not every time."""
    robots = np.repeat(np.arange(50), [1] * 40 + [16] * 10)
    tests = [robots_by_set(answer, robots, graine=seed)[2] for seed in range(12)]
    sizes = [np.isin(robots, list(members)).sum() for members in tests]
    return all(abs(size - 40) <= 16 for size in sizes) and np.ptp([len(members) for members in tests]) > 2


@mistake(
    "Les parts sont comptées en lignes.",
    "Un robot bavard compte-t-il davantage qu'un autre dans les parts du contrat ?",
    shows=counts_rows,
)
def shares_of_rows(robots, part_val=0.2, part_test=0.2, graine=0):
    _, rows, counts = np.unique(robots, return_inverse=True, return_counts=True)
    order = np.random.default_rng(graine).permutation(len(counts))
    reached = (np.cumsum(counts[order]) / len(robots))[np.argsort(order)][rows]
    sets = np.digitize(reached, [1 - part_val - part_test, 1 - part_test])
    return [np.flatnonzero(sets == k) for k in range(3)]


def empties_a_set(answer):
    small = [split_of(answer, np.arange(4), part_val=part, part_test=part) for part in (0.1, 0.3)]
    return sizes_are(answer, 60, 40) and not all(len(rows) for sets in small for rows in sets)


@mistake(
    "Avec peu de robots, l'arrondi laisse un ensemble vide.",
    "Avec 4 robots, combien chaque ensemble en reçoit-il pour des parts de 0,1 ? Et de 0,3 ?",
    shows=empties_a_set,
)
def rounded_to_nothing(robots, part_val=0.2, part_test=0.2, graine=0):
    names = np.random.default_rng(graine).permutation(np.unique(robots))
    val, test, train = np.split(names, np.cumsum([int(part * len(names)) for part in (part_val, part_test)]))
    return [np.flatnonzero(np.isin(robots, members)) for members in (train, val, test)]
