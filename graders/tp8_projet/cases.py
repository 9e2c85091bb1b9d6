"""What the graders of the three splits, and those of the short questions, have in common."""

import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, close, unpack

SETS = ("train", "val", "test")
shares = st.sampled_from([0.1, 0.15, 0.2, 0.25, 0.3])

UNSEEDED = (
    "Le tirage change d’un appel à l’autre.",
    "Tout le hasard vient-il de graine, même si elle vaut 0 ?",
)
OF_THE_REST = "La seconde part est prise sur ce qui reste.", "Que font 20 % des 80 % qui restent ?"
SWAPPED = "La précision et le rappel sont échangés.", "Lequel des deux divise par le nombre d’alertes ?"


def read_split(result, n):
    """The three sets, as sorted lists of indices."""
    sets = []
    for name, part in zip(SETS, unpack(result, *SETS), strict=True):
        rows = as_array(part, (None,), name)
        if len(rows) == n and np.asarray(part).dtype == bool:
            rows = np.flatnonzero(rows)
        assert np.isin(rows, np.arange(n)).all(), f"{name} doit contenir des indices, de 0 à {n - 1}."
        sets.append(sorted(rows.astype(int).tolist()))
    return sets


def split_of(answer, labels, **options):
    return read_split(answer(labels, **options), len(labels))


def expect_partition(sets, n):
    for row, count in enumerate(np.bincount([row for rows in sets for row in rows], minlength=n)):
        assert count == 1, f"La ligne {row} apparaît {count} fois dans le découpage."


def expect_drawn(answer, labels):
    """`labels` leaves so many ways to split that chance fails this less than once in 10⁷."""
    first, other = (split_of(answer, labels, graine=graine) for graine in (0, 1))
    for graine, sets in enumerate([first, other]):
        assert split_of(answer, labels, graine=graine) == sets, "Le même appel donne deux découpages."
    assert split_of(answer, labels) == first, "La valeur par défaut de graine doit être 0."
    for name, rows, others in zip(SETS, first, other, strict=True):
        assert rows != others, f"{name} ne change pas quand la graine change."
        assert np.sum(np.diff(rows) > 1) > 4, f"{name} est fait de lignes qui se suivent : où est le hasard ?"


def is_unseeded(answer):
    return split_of(answer, np.arange(200) % 20, graine=0) != split_of(answer, np.arange(200) % 20, graine=0)


def shares_the_rest(labels):
    """A probe, on 200 labels."""

    def shows(answer):
        sizes = [len(rows) for rows in split_of(answer, labels, part_val=0.3, part_test=0.2)[1:]]
        return close(sizes, [48, 40], atol=2) or close(sizes, [60, 28], atol=2)

    return shows


def expect_score(answer, index, expected, hint):
    scores = as_array(answer.value(), (3,), "le triplet (précision, rappel, F1)")
    assert close(scores[index], expected[index], rtol=0, atol=0.0105), hint


def starts_with(*scores):
    """A probe for a triplet whose first scores are these, however the student rounded them."""
    return lambda answer: close(answer.value()[: len(scores)], scores, rtol=0, atol=0.0105)


def letter(answer):
    return str(answer.value()).strip().upper()
