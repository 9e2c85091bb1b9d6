import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, mistake, unchanged
from graders.tp8_projet import cases as shared
from graders.tp8_projet.cases import SETS, expect_drawn, expect_partition, shares, split_of
from reference import tp8_projet as reference

UNEVEN = np.repeat(np.arange(30), [1, 1, 1, 1, 12] * 6)
fleets = st.lists(st.integers(0, 40), min_size=8, max_size=40).map(lambda more: np.array([7, 3, 50, *more]))


def robots_by_set(answer, robots, **options):
    sets = split_of(answer, robots, **options)
    expect_partition(sets, len(robots))
    return [set(robots[rows].tolist()) for rows in sets]


@check(0.75)
@cases(np.tile(np.arange(10), 2), UNEVEN)
def test_together(answer, robots):
    """Chaque ligne est dans un seul ensemble, le même que les autres lignes de son robot."""
    train, val, test = robots_by_set(answer, robots)
    assert not (both := train & val | train & test | val & test), f"Le robot {min(both)} est partagé."


@check(0.5)
@cases(
    *((UNEVEN, 0.1, 0.3, graine) for graine in range(4)),
    (np.arange(50), 0.3, 0.3, 0),
    draw=st.tuples(fleets, shares, shares, st.just(0)),
    count=4,
)
def test_shares(answer, robots, part_val, part_test, graine):
    """La validation et le test reçoivent chacun leur part des robots, à un près."""
    _, val, test = robots_by_set(answer, robots, part_val=part_val, part_test=part_test, graine=graine)
    for name, members, share in ("val", val, part_val), ("test", test, part_test):
        wanted = share * len(set(robots))
        assert abs(len(members) - wanted) < 1.01, f"{name} reçoit {len(members)} robots, non {wanted:.0f}."


@check(0.3)
@cases((["Nono", "R2", "Astro", "Nono"], 0.1), ([12, 5, 40], 0.3), ([0, 1, 2, 3], 0.3), ([0, 1, 2, 3], 0.1))
def test_small_fleet(answer, robots, share):
    """Même avec peu de robots, numérotés ou nommés, chaque ensemble en reçoit au moins un."""
    sets = robots_by_set(answer, np.array(robots), part_val=share, part_test=share)
    for name, members in zip(SETS, sets, strict=True):
        assert members, f"{name} est vide."


@check(0.3, supporting=True)
def test_chance(answer):
    """Les robots sont tirés au hasard, et la graine décide du tirage."""
    expect_drawn(answer, np.arange(100))


test_arguments = unchanged(0.15)


@mistake(
    "Ce sont les lignes qui sont réparties, et non les robots.",
    "Un robot du test doit être inconnu du modèle : que faut-il tirer au hasard ?",
    shows=lambda answer: len(set.intersection(*robots_by_set(answer, np.repeat(np.arange(10), 20)))) > 5,
    keeps=0.3,
)
def rows_drawn(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(np.arange(len(robots)), part_val, part_test, graine)


@mistake(
    "La fonction renvoie des robots, et non des indices de lignes.",
    "Une fois les robots répartis, comment retrouver les lignes de chacun ?",
    shows=lambda answer: set(np.concatenate(answer(UNEVEN + 100))) == set(UNEVEN + 100),
    keeps=0.55,
)
def robots_returned(robots, part_val=0.2, part_test=0.2, graine=0):
    sets = reference.decoupage_par_robot(robots, part_val, part_test, graine)
    return [np.unique(robots[rows]).tolist() for rows in sets]


@mistake(*shared.OF_THE_REST, shows=shared.shares_the_rest(np.arange(200)), keeps=0.65)
def share_of_the_rest(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(robots, part_val * (1 - part_test), part_test, graine)


@mistake(*shared.UNSEEDED, shows=shared.is_unseeded, keeps=0.75)
def unseeded(robots, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_par_robot(robots, part_val, part_test, None)
