"""What the graders of the three splits, and those of the short questions, have in common."""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, close, fail, unpack

SETS = ("train", "val", "test")
SWAPPED = "La précision et le rappel sont échangés.", "Lequel des deux divise par le nombre d'alertes ?"
ACCURACY = (
    "La précision est confondue avec l'exactitude.",
    "Les situations où le détecteur ne donne pas l'alerte comptent-elles dans sa précision ?",
)

# Hypothesis always starts with the simplest value, which would be the same in every course.
seeds = st.integers(0, 2**32 - 1).filter(lambda seed: seed > 2**16)
SHARES = 0.1, 0.125, 0.15, 0.2, 0.25, 0.3
shares = st.sampled_from(SHARES)


def read_split(result, n, squeeze=True):
    """The three sets as sorted indices, once it is known that no row is there twice."""
    sets = []
    for name, part in zip(SETS, unpack(result, *SETS), strict=True):
        rows = as_array(part, (None,), name, squeeze=squeeze)
        if len(rows) == n and np.asarray(part).dtype == bool:
            rows = np.flatnonzero(rows)
        assert np.isin(rows, np.arange(n)).all(), f"{name} doit contenir des indices, de 0 à {n - 1}."
        sets.append(np.sort(rows).astype(int))
    twice = np.flatnonzero(np.bincount(np.concatenate(sets)) > 1)
    assert not len(twice), f"La ligne {twice[0]} apparaît plusieurs fois dans le découpage."
    return sets


def read_partition(result, n, squeeze=True):
    sets = read_split(result, n, squeeze)
    lost = np.setdiff1d(np.arange(n), np.concatenate(sets))
    assert not len(lost), f"La ligne {lost[0]} n'est dans aucun des trois ensembles."
    return sets


def split_of(answer, labels, **options):
    return read_split(answer(labels, **options), len(labels))


def same(first, second):
    return all(map(np.array_equal, first, second))


def expect_scattered(answer, labels):
    """Each set meets every block of 100 rows, which a fair draw fails to do less than once in 10^8."""
    for name, rows in zip(SETS, split_of(answer, labels), strict=True):
        for start in range(0, len(labels), 100):
            assert ((start <= rows) & (rows < start + 100)).any(), (
                f"{name} ne contient aucune des lignes {start} à {start + 99} : où est le hasard ?"
            )


def expect_no_fixed_place(answer, labels):
    """Each row visits each set. With 40 robots, or 50 rows a class, a fair draw fails once in 10^6."""
    visited = np.zeros((3, len(labels)), dtype=bool)
    for seed in range(70):
        for where, rows in enumerate(split_of(answer, labels, part_val=0.3, part_test=0.3, graine=seed)):
            visited[where, rows] = True
        if visited.all():
            return
    where, row = np.argwhere(~visited)[0]
    fail(f"Avec les graines 0 à 69, la ligne {row} ne va jamais dans {SETS[where]} : le tirage est biaisé.")


def expect_seeded(answer, labels):
    """`labels` must leave so many ways to split that two fair draws never agree."""
    splits = [split_of(answer, labels, graine=seed) for seed in (0, 1, 42)]
    for seed, split in zip((0, 1, 42), splits, strict=True):
        again = split_of(answer, labels, graine=seed)
        assert same(split, again), f"Deux appels avec graine={seed} donnent deux découpages différents."
    assert same(splits[0], split_of(answer, labels)), "La valeur par défaut de graine doit être 0."
    for name, versions in zip(SETS, zip(*splits, strict=True), strict=True):
        assert len(set(map(tuple, versions))) == 3, f"{name} ne change pas quand la graine change."


def is_unseeded(answer, labels):
    return not same(split_of(answer, labels, graine=0), split_of(answer, labels, graine=0))


def ignores_seed(answer, labels):
    return same(split_of(answer, labels, graine=1), split_of(answer, labels, graine=42))


def expect_score(answer, index, expected, hint):
    scores = as_array(answer.value(), (3,), "le triplet (précision, rappel, F1)")
    assert close(scores[index], expected[index], rtol=0, atol=0.0105), hint


def letter(answer):
    value = answer.value()
    value = value.strip().upper() if isinstance(value, str) else None
    assert value in ("A", "B", "C", "D"), 'Répondez par une seule lettre entre guillemets, de "A" à "D".'
    return value


def starts_with(*scores):
    """A `shows` for a triplet whose first scores are these, however the student rounded them."""
    return lambda answer: close(answer.value()[: len(scores)], scores, rtol=0, atol=0.0105)
