import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bareme.checks import check, close, expect_unchanged, fail, mistake, shrinks
from graders.tp8_projet.cases import SETS, read_split, seeds
from reference import tp8_projet as reference

# Dates are even and limits odd, so that no row falls on a limit. Each set gets a row.
even_dates = st.lists(st.sampled_from(range(0, 31, 2)), max_size=9).flatmap(
    lambda more: st.permutations([2, 12, 24, *more])
)


def expect_split(answer, dates, *limits, squeeze=True, **options):
    expect_rows(answer, np.array(dates, dtype=float), limits, options, squeeze)


@shrinks(dates="n")
def expect_rows(answer, dates, limits, options, squeeze):
    found = read_split(answer(dates, *limits, **options), len(dates), squeeze)
    expected = reference.decoupage_temporel(dates, *limits, **options)
    for name, rows, wanted in zip(SETS, found, expected, strict=True):
        for row in np.setxor1d(rows, wanted):
            verb = "devrait" if row in wanted else "ne devrait pas"
            fail(f"La ligne {row}, de date {dates[row]:.13g}, {verb} être dans {name}.", expected=expected)


@check(0.75)
@settings(max_examples=8)
@given(dates=even_dates)
def test_sorted(answer, dates):
    """Le passé va à l'entraînement, la suite à la validation, le plus récent au test."""
    expect_split(answer, sorted(dates), 11, 21, horizon=0)


@check(0.25)
@settings(max_examples=8)
@example(dates=[24, 2, 12])
@given(dates=even_dates)
def test_unsorted(answer, dates):
    """Les lignes peuvent arriver dans le désordre."""
    expect_split(answer, dates, 11, 21, horizon=0)


@check(0.25)
@settings(max_examples=8)
@example(dates=[2, 10, 12, 20, 22], horizon=2)
@given(dates=even_dates, horizon=st.sampled_from([2, 4, 6]))
def test_horizon(answer, dates, horizon):
    """Les lignes dont l'étiquette empiète sur la période suivante sont écartées."""
    expect_split(answer, sorted(dates), 11, 21, horizon=horizon)


@check(0.25)
@pytest.mark.parametrize(
    ("dates", "debut_val", "debut_test", "horizon"),
    [
        ([1, 2, 3], 2, 3, 0),
        ([0, 1, 2, 3, 4, 5], 2, 5, 1),
        ([2, 3, 2, 1, 3], 2, 3, 0),
        ([5], 1, 2, 0),
        ([1, 2], 5, 6, 0),
        ([3, 4], 2, 8, 1),
        ([0, 4, 5, 6, 7], 5, 7, 3),
        ([0, 2, 5, 7], 5, 7, 4),
        ([1, 4, 6, 9], 5, 10, 2),
        ([1, 4, 9], 5, 8, 2),
        ([6, 9, 10], 5, 10, 2),
        ([-3, -2, -1, 0, 1], -1, 0, 0.5),
    ],
)
def test_limits(answer, dates, debut_val, debut_test, horizon):
    """Une date peut tomber pile sur une limite, et un ensemble est une simple liste, parfois vide."""
    options = {"horizon": horizon} if horizon else {}
    expect_split(answer, dates, debut_val, debut_test, squeeze=False, **options)


@check(0.25)
@pytest.mark.parametrize(("origin", "tick"), [(0, 2**-20), (-50, 0.25), (1_800_000_000, 1)])
@settings(max_examples=2)
@given(seed=seeds)
def test_scales(answer, origin, tick, seed):
    """Le découpage reste exact sur un long journal, quelle que soit l'unité de temps."""
    rng = np.random.default_rng(seed)
    # No date is on a limit, with or without the horizon: that is the business of the check above.
    dates = origin + tick * rng.permutation(np.arange(1200) % 400)
    limits = origin + tick * 200.5, origin + tick * 300.5
    expect_split(answer, dates, *limits)
    expect_split(answer, dates, *limits, horizon=tick * int(rng.integers(1, 20)))


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def as_sets(result, dates, *_, **__):
    return [rows.tolist() for rows in read_split(result, len(dates))]


@mistake(
    "L'horizon est ignoré.",
    "À quelle date connaît-on l'étiquette d'une ligne ? Dans quelle période cette date tombe-t-elle ?",
    view=as_sets,
)
def no_horizon(dates, debut_val, debut_test, horizon=0):
    return reference.decoupage_temporel(dates, debut_val, debut_test)


@mistake(
    "L'horizon n'est appliqué qu'à l'entraînement.",
    "Les dernières étiquettes de la validation ne parlent-elles pas de la période de test ?",
    view=as_sets,
)
def horizon_in_training_only(dates, debut_val, debut_test, horizon=0):
    train, _, test = reference.decoupage_temporel(dates, debut_val, debut_test, horizon)
    return train, reference.decoupage_temporel(dates, debut_val, debut_test)[1], test


@mistake(
    "Les lignes écartées sont celles du début de la période suivante.",
    "Une étiquette regarde-t-elle vers le passé ou vers l'avenir ? De quel côté de la limite est la fuite ?",
    view=as_sets,
)
def gap_after_the_limit(dates, debut_val, debut_test, horizon=0):
    val = (dates >= debut_val + horizon) & (dates < debut_test)
    return [np.flatnonzero(rows) for rows in (dates < debut_val, val, dates >= debut_test + horizon)]


@mistake(
    "Les lignes à écarter sont versées dans l'ensemble suivant.",
    "Une ligne antérieure à debut_val peut-elle être dans la validation ? Toute ligne doit-elle servir ?",
    view=as_sets,
)
def limits_moved(dates, debut_val, debut_test, horizon=0):
    return reference.decoupage_temporel(dates, debut_val - horizon, debut_test - horizon)


@mistake(
    "Les indices sont ceux des dates triées, et non ceux des lignes.",
    "Après un tri, la ligne 0 est-elle toujours la même ? Avez-vous besoin de trier ?",
    view=as_sets,
)
def sorted_positions(dates, debut_val, debut_test, horizon=0):
    return reference.decoupage_temporel(np.sort(dates), debut_val, debut_test, horizon)


@mistake(
    "Une date égale à une limite est rangée dans la période précédente.",
    "La validation commence à debut_val : une ligne datée de cet instant précis en fait-elle partie ?",
    view=as_sets,
)
def limit_on_the_wrong_side(dates, debut_val, debut_test, horizon=0):
    val = (dates > debut_val) & (dates + horizon <= debut_test)
    return [np.flatnonzero(rows) for rows in (dates + horizon <= debut_val, val, dates > debut_test)]


@mistake(
    "Une étiquette qui tombe pile sur la limite est gardée.",
    "Si t + horizon vaut exactement debut_val, de quelle période l'étiquette parle-t-elle déjà ?",
    shows=lambda answer: (
        as_sets(answer(np.arange(6.0), 2, 5, horizon=1.5), range(6)) == [[0], [2, 3], [5]]
        and as_sets(answer(np.arange(6.0), 2, 5, horizon=1), range(6))
        in ([[0, 1], [2, 3, 4], [5]], [[0, 1], [2, 3], [5]], [[0], [2, 3, 4], [5]])
    ),
)
def label_on_the_limit(dates, debut_val, debut_test, horizon=0):
    return reference.decoupage_temporel(dates, debut_val, debut_test, horizon * (1 - 1e-9))


@mistake(
    "Chaque liste d'indices est enveloppée dans un tuple.",
    "Affichez np.where(np.array([True, False])) : que renvoie cette fonction, au juste ?",
    shows=lambda answer: close(answer(np.arange(6.0), 2, 4), [[[0, 1]], [[2, 3]], [[4, 5]]]),
)
def wrapped_indices(dates, debut_val, debut_test, horizon=0):
    return [(rows,) for rows in reference.decoupage_temporel(dates, debut_val, debut_test, horizon)]
