import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged
from graders.tp8_projet.cases import SETS, read_split
from reference import tp8_projet as reference

logbooks = st.lists(st.integers(-8, 24).map(lambda half_days: half_days / 2), min_size=1, max_size=10)


def expect_split(answer, dates, *limits, **options):
    dates = np.array(dates, dtype=float)
    found = read_split(answer(dates, *limits, **options), len(dates))
    for name, rows, right in zip(
        SETS, found, reference.decoupage_temporel(dates, *limits, **options), strict=True
    ):
        expect(rows, right, name)


@check(0.75)
@cases([1, 4, 8], [0, 2, 4, 5, 7, 9])
def test_periods(answer, dates):
    """Le passé va à l’entraînement, la suite à la validation, le plus récent au test."""
    expect_split(answer, dates, 3, 6, horizon=0)


@check(0.5)
@cases(([0, 2, 4, 5, 7], 1.5), ([0, 1, 2, 3, 4, 5, 6], 1), ([-2, 0, 4, 7], 4), ([2.5, 5.5], 0.5))
def test_horizon(answer, dates, horizon):
    """Les lignes dont l’étiquette déborde sur la période suivante sont écartées."""
    expect_split(answer, dates, 3, 6, horizon=horizon)


@check(0.6)
@cases([7, 1, 4], [3, 6, 2.5, 3], [-1], draw=logbooks, count=8)
def test_any_dates(answer, dates):
    """Les dates peuvent être en désordre, tomber sur une limite, ou laisser un ensemble vide."""
    expect_split(answer, dates, 3, 6)


test_arguments = unchanged(0.15)


def as_sets(result, dates, *limits, **options):
    return read_split(result, len(dates))


@mistake("L’horizon est ignoré.", "Quand connaît-on l’étiquette d’une ligne ?", view=as_sets, keeps=0.55)
def no_horizon(dates, debut_val, debut_test, horizon=0):
    return reference.decoupage_temporel(dates, debut_val, debut_test)


@mistake(
    "L’horizon n’est appliqué qu’à l’entraînement.",
    "Les dernières étiquettes de la validation ne parlent-elles pas de la période de test ?",
    view=as_sets,
    keeps=0.7,
)
def horizon_in_training_only(dates, debut_val, debut_test, horizon=0):
    train = reference.decoupage_temporel(dates, debut_val, debut_test, horizon)[0]
    return train, *reference.decoupage_temporel(dates, debut_val, debut_test)[1:]


@mistake("Les indices sont ceux des dates triées.", "Avez-vous besoin de trier ?", view=as_sets, keeps=0.6)
def sorted_positions(dates, debut_val, debut_test, horizon=0):
    return reference.decoupage_temporel(np.sort(dates), debut_val, debut_test, horizon)


@mistake("Les indices sont enveloppés dans un tuple.", "Que renvoie np.where, au juste ?", keeps=0.75)
def wrapped_indices(dates, debut_val, debut_test, horizon=0):
    return [(rows,) for rows in reference.decoupage_temporel(dates, debut_val, debut_test, horizon)]
