import numpy as np
from hypothesis import given, settings

from bareme.checks import check, expect_unchanged, mistake
from graders.tp8_projet.cases import (
    SHARES,
    expect_no_fixed_place,
    expect_scattered,
    expect_seeded,
    ignores_seed,
    is_unseeded,
    read_partition,
    same,
    seeds,
    split_of,
)
from reference import tp8_projet as reference

SLACK = 2
PAIRS = np.tile([0, 1], 40)
CLASSES = {
    "two": {0: 30, 1: 20},
    "rare": {0: 580, 1: 18},
    "five": {0: 10, 1: 13, 2: 37, 3: 61, 4: 109},
    "gaps": {3: 47, 7: 11, 300: 95, 70_000: 33},
    "many": dict.fromkeys(range(1, 25), 30),
    "one": {1: 41},
    "large": {0: 1700, 1: 300},
}


def in_order(*sizes):
    """Sorted labels, which a student can count by hand: each check tries such cases first."""
    return np.repeat([0, 1, 5][: len(sizes)], sizes)


def labels(kind, rng):
    sizes = np.array(list(CLASSES[kind].values()))
    return rng.permutation(np.repeat(list(CLASSES[kind]), sizes + rng.integers(4, size=len(sizes))))


def drawn(seed, times, fixed=()):
    """Labels of every kind, with the `fixed` pairs of shares and then with others."""
    rng = np.random.default_rng(seed)
    for kind in CLASSES:
        for part_val, part_test in [*fixed, *rng.choice(SHARES, (times, 2)).tolist()]:
            yield labels(kind, rng), {"part_val": part_val, "part_test": part_test}


def expect_share(y, rows, share, name):
    for label, size in zip(*np.unique_counts(y), strict=True):
        found = np.sum(y[rows] == label)
        # Half a row more, since the slack counts from the share once rounded, either way on a tie.
        assert abs(found - share * size) <= SLACK + 0.5 + 1e-9, (
            f"{name} reçoit {found} des {size} lignes de la classe {label} : "
            f"il en faut {round(share * size)}, à {SLACK} près."
        )


@check(0.5)
def test_three_sets(answer):
    """Les trois ensembles sont disjoints, et le test reçoit par défaut environ un cinquième des lignes."""
    for y in in_order(20, 20), in_order(300, 100):
        train, val, test = split_of(answer, y)
        assert abs(len(test) - len(y) / 5) <= 2 * SLACK, (
            f"test reçoit {len(test)} des {len(y)} lignes : il en faut environ {len(y) // 5}."
        )
        assert len(train) and len(val), "Ni train ni val ne doivent être vides."


@check(0.5)
@settings(max_examples=1)
@given(seed=seeds)
def test_default_share(answer, seed):
    """Par défaut, le test reçoit un cinquième de chacune des deux classes."""
    # On so few rows, a draw that ignores the classes goes astray with one seed in ten.
    y = in_order(30, 30)
    for graine in range(30):
        expect_share(y, split_of(answer, y, graine=graine)[2], 0.2, "test")
    rng = np.random.default_rng(seed)
    for kind in ["two"] * 5 + ["rare"] * 5 + ["large"] * 5:
        y = labels(kind, rng)
        expect_share(y, split_of(answer, y)[2], 0.2, "test")


@check(0.5)
@settings(max_examples=1)
@given(seed=seeds)
def test_shares(answer, seed):
    """La validation et le test reçoivent chacun leur part de chaque classe."""
    widest = {"part_val": 0.3, "part_test": 0.3}
    by_hand = [
        (in_order(20), {"part_val": 0.1, "part_test": 0.3}),
        *((in_order(10, 10, 10), widest | {"graine": graine}) for graine in range(20)),
        (in_order(40), widest),
        (in_order(1000), {"part_val": 0.125, "part_test": 0.125}),
    ]
    for y, options in *by_hand, *drawn(seed, 3, fixed=[(0.3, 0.3), (0.1, 0.3)]):
        _, val, test = split_of(answer, y, **options)
        expect_share(y, test, options["part_test"], "test")
        expect_share(y, val, options["part_val"], "val")
    for y, _ in drawn(seed, 2):
        expect_share(y, split_of(answer, y)[1], 0.2, "val")


@check(0.25, supporting=True)
@settings(max_examples=1)
@given(seed=seeds)
def test_partition(answer, seed):
    """Chaque ensemble est une simple liste d'indices, et chaque ligne est dans un ensemble, et un seul."""
    by_hand = [(in_order(*sizes), {}) for sizes in ([11], [12], [13], [14], [10, 10, 10])]
    for y, options in *by_hand, *drawn(seed, 2):
        read_partition(answer(y, **options), len(y), squeeze=False)


@check(0.25, supporting=True)
def test_chance(answer):
    """Les lignes sont tirées au hasard dans leur classe."""
    expect_no_fixed_place(answer, in_order(40))
    expect_no_fixed_place(answer, np.tile([0, 1], 50))
    expect_scattered(answer, in_order(400, 400))


@check(0.25, supporting=True)
def test_seed(answer):
    """La même graine redonne le même découpage, et une autre graine un autre."""
    y = in_order(10, 10)
    assert not is_unseeded(answer, y), "Deux appels avec graine=0 donnent deux découpages différents."
    y = in_order(20)
    first = split_of(answer, y, graine=0)
    assert not all(same(first, split_of(answer, y, graine=graine)) for graine in range(1, 6)), (
        "Les graines 0 à 5 donnent toutes le même découpage."
    )
    expect_seeded(answer, PAIRS)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def sizes_are(answer, val, test):
    sets = split_of(answer, np.tile([0, 1], 200), part_val=0.3, part_test=0.2)
    return abs(len(sets[1]) - val) <= 2 and abs(len(sets[2]) - test) <= 2


def only_totals_are_right(answer):
    """Two classes only: an answer that merges the other ones does stratify."""
    y = np.tile([0, 1], 2000)
    tests = [y[split_of(answer, y, graine=seed)[2]] for seed in range(4)]
    uneven = any(abs(test.sum() - 400) > 2 * SLACK for test in tests)
    return uneven and all(abs(len(test) - 800) <= 2 for test in tests)


@mistake(
    "Le tirage ne tient pas compte des classes.",
    "Si les pannes sont rares, qu'est-ce qui empêche votre tirage de n'en mettre aucune dans le test ?",
    shows=only_totals_are_right,
)
def not_stratified(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(np.zeros_like(y), part_val, part_test, graine)


@mistake(
    "La seconde part est prise sur ce qui reste après la première.",
    "20 % des 80 % qui restent, quelle part du total cela fait-il ?",
    shows=lambda answer: sizes_are(answer, 96, 80) or sizes_are(answer, 120, 56),
)
def share_of_the_rest(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(y, part_val * (1 - part_test), part_test, graine)


@mistake(
    "La validation et le test sont échangés.",
    "Dans quel ordre le contrat demande-t-il les trois ensembles ?",
    shows=lambda answer: sizes_are(answer, 80, 120),
)
def swapped(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(y, part_test, part_val, graine)


@mistake(
    "Le tirage change d'un appel à l'autre, malgré la graine.",
    "Tout le hasard de votre fonction vient-il d'un générateur créé avec graine, même quand elle vaut 0 ?",
    shows=lambda answer: is_unseeded(answer, PAIRS),
)
def unseeded(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(y, part_val, part_test, np.random.randint(2**31))


@mistake(
    "Le découpage ne dépend pas de la graine.",
    "Les lignes de chaque classe sont-elles mélangées avant d'être réparties, et avec quelle graine ?",
    shows=lambda answer: ignores_seed(answer, PAIRS),
)
def fixed_seed(y, part_val=0.2, part_test=0.2, graine=0):
    return reference.decoupage_stratifie(y, part_val, part_test, 0)


def loses_rows(answer):
    y = np.repeat([0, 1], [13, 17])
    return 0 < len(y) - sum(map(len, split_of(answer, y))) <= 4


@mistake(
    "Des lignes se perdent dans les arrondis.",
    "Trois effectifs arrondis séparément redonnent-ils toujours le total ?",
    shows=loses_rows,
)
def row_lost(y, part_val=0.2, part_test=0.2, graine=0):
    train, val, test = reference.decoupage_stratifie(y, part_val, part_test, graine)
    return train[:-1], val, test


def forgets_a_class(answer):
    y = np.repeat([0, 1, 5], 10)
    return np.array_equal(np.sort(np.concatenate(split_of(answer, y))), np.arange(20))


@mistake(
    "Certaines classes sont oubliées.",
    "Si les étiquettes sont 0, 1 et 5, lesquelles votre boucle parcourt-elle ?",
    shows=forgets_a_class,
)
def two_classes_only(y, part_val=0.2, part_test=0.2, graine=0):
    return [rows[y[rows] <= 1] for rows in reference.decoupage_stratifie(y, part_val, part_test, graine)]
