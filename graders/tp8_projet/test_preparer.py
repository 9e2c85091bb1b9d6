import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, close, expect, mistake, unchanged
from graders.common import floats, measures, tables
from reference import tp8_projet as reference

nan = np.nan


@st.composite
def readings(draw, holes):
    Xtr, rng = draw(tables(rows=(3, 9)))
    X = measures(rng, draw(st.integers(2, 4)), Xtr.shape[1])
    # Two rows stay whole and differ, so that no column is empty or constant.
    Xtr[1] = Xtr[0] + 1
    for part in Xtr[2:], X[1:]:
        part[rng.random(part.shape) < holes] = nan
    return Xtr, X


def expect_prepared(answer, Xtr, X):
    expect(answer(*floats(Xtr, X)), reference.preparer(Xtr, X))


@check(1)
@cases(([[0], [4]], [[4], [8]]), ([[0, 0.01], [4, 0.03]], [[90, 0]]), draw=readings(holes=0), count=4)
def test_standardised(answer, Xtr, X):
    """X est centré et réduit par la moyenne et l’écart type de Xtr."""
    expect_prepared(answer, Xtr, X)


@check(0.9)
@cases(
    ([[0], [nan], [1], [6]], [[2], [nan]]),
    ([[0], [2], [4], [10]], [[nan], [0]]),
    draw=readings(holes=0.3),
    count=5,
)
def test_filled(answer, Xtr, X):
    """Les trous de Xtr et de X sont d’abord comblés par la médiane de leur colonne dans Xtr."""
    expect_prepared(answer, Xtr, X)


@check(0.5)
@cases(([[5], [5]], [[7], [nan]]), ([[3, -2]], [[4, nan]]), ([[nan, 0], [nan, 4]], [[3, 4], [nan, 0]]))
def test_corners(answer, Xtr, X):
    """Une colonne de Xtr peut être constante, ou entièrement manquante."""
    expect_prepared(answer, Xtr, X)


@check(0.4, supporting=True)
@cases(floats([[0], [4]], [[1], [nan], [3]]), draw=readings(holes=0.3), count=3)
def test_no_leak(answer, Xtr, X):
    """Changer une ligne de X ne change jamais le résultat d’une autre."""
    before = as_array(answer(Xtr, X), X.shape)
    after = as_array(answer(Xtr, np.vstack([X[0] + 100, X[1:]])), X.shape)
    assert close(after[1:], before[1:]), "Ajouter 100 à la première ligne de X a fait bouger les autres."


test_arguments = unchanged(0.2)


def ordinary(result, Xtr, X):
    """Leaves out the corners, where answers with one and the same mistake differ."""
    return result if len(X) > 1 and np.all(np.nanstd(Xtr, axis=0) > 0) else None


def fill(X, values):
    return np.where(np.isnan(X), values, X)


@mistake(
    "Les statistiques sont calculées sur X.",
    "Que donnerait votre fonction si X n’avait qu’une ligne ? À quoi sert Xtr ?",
    shows=lambda answer: close(answer(*floats([[0], [4]], [[10], [16]])), [[-1.0], [1.0]]),
    keeps=0.35,
)
def fitted_on_new_rows(Xtr, X):
    return reference.preparer(X, X)


@mistake("Les statistiques mêlent Xtr et X.", "Connaît-on X à l’entraînement ?", view=ordinary, keeps=0.35)
def fitted_on_all_rows(Xtr, X):
    return reference.preparer(np.vstack([Xtr, X]), X)


@mistake("X est comblé par ses propres médianes.", "D’où doivent-elles venir ?", view=ordinary, keeps=0.5)
def medians_of_new_rows(Xtr, X):
    return reference.preparer(Xtr, fill(X, np.nanmedian(X, axis=0)))


@mistake(
    "Xtr est réduit avant d’être comblé.", "Quel ordre le contrat fixe-t-il ?", view=ordinary, keeps=0.65
)
def standardised_first(Xtr, X):
    return (fill(X, np.nanmedian(Xtr, axis=0)) - np.nanmean(Xtr, axis=0)) / np.nanstd(Xtr, axis=0)


@mistake("Les trous reçoivent la moyenne.", "Quelle est la médiane de 0, 1 et 8 ?", view=ordinary, keeps=0.65)
def filled_with_mean(Xtr, X):
    return reference.preparer(fill(Xtr, np.nanmean(Xtr, axis=0)), fill(X, np.nanmean(Xtr, axis=0)))


@mistake(
    "La variance est divisée par n − 1.",
    "Que vaut ddof, par défaut, dans pandas ?",
    view=ordinary,
    keeps=0.75,
)
def sample_deviation(Xtr, X):
    return reference.preparer(Xtr, X) * np.sqrt(1 - 1 / len(Xtr))
