import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake, shrinks
from graders.tp8_projet.cases import seeds
from reference import tp8_projet as reference

nan = np.nan


def readings(seed, n, m, d, holes=0.2):
    """Skewed columns, so that the median is not the mean, and new rows that have drifted."""
    rng = np.random.default_rng(seed)
    Xtr, X = (
        (rng.exponential(size=(rows, d)) + drift) * np.arange(4, 4 + d) for rows, drift in ((n, -1), (m, 1))
    )
    # Two rows stay whole: no column is constant or empty.
    Xtr[2:][rng.random((n - 2, d)) < holes] = nan
    X[rng.random((m, d)) < holes] = nan
    return rng.permutation(Xtr), X


def varies(Xtr):
    """Whether every column has a spread that rounding does not decide."""
    known = [column[~np.isnan(column)] for column in Xtr.T]
    return all(len(column) and np.ptp(column) > 1e-8 * np.abs(column).max() for column in known)


@shrinks(varies, Xtr="nd", X="md")
def expect_arrays(answer, Xtr, X, tolerance, squeeze):
    expect(answer(Xtr, X), reference.preparer(Xtr, X), rtol=tolerance, atol=tolerance, squeeze=squeeze)


def expect_prepared(answer, Xtr, X, tolerance=1e-6, squeeze=False):
    expect_arrays(answer, np.array(Xtr, dtype=float), np.array(X, dtype=float), tolerance, squeeze)


@check(0.75)
@settings(max_examples=4)
@given(seed=seeds)
def test_roughly_standardised(answer, seed):
    """Sans valeur manquante, X est centré et réduit d'après Xtr."""
    expect_prepared(answer, [[0], [4]] * 15, [[4], [8]], tolerance=0.03, squeeze=True)
    expect_prepared(answer, *readings(seed, 60, 30, 3, holes=0), tolerance=0.03)


@check(0.5)
@settings(max_examples=4)
@given(seed=seeds)
def test_roughly_filled(answer, seed):
    """Dans X, une valeur manquante est remplacée par la médiane de sa colonne dans Xtr."""
    expect_prepared(answer, [[0], [1], [8]] * 10, [[nan], [3]], tolerance=0.03, squeeze=True)
    Xtr, X = readings(seed, 61, 30, 3, holes=0)
    X[::4, 1] = X[::5, 2] = nan
    expect_prepared(answer, Xtr, X, tolerance=0.03)


@check(0.5)
@pytest.mark.parametrize("shape", [(2, 1, 1), (4, 4, 4), (7, 1, 3), (10, 5, 1), (5, 3, 12), (1100, 600, 2)])
@settings(max_examples=3)
@given(seed=seeds)
def test_values(answer, shape, seed):
    """Les valeurs sont exactes, même quand Xtr a lui aussi des trous."""
    expect_prepared(answer, [[0], [4]], [[4], [8]])
    expect_prepared(answer, [[0], [nan], [1], [6]], [[2], [nan]])
    expect_prepared(answer, [[0, 1], [2, 1], [4, 1], [10, 5]], [[nan, nan], [0, 0]])
    expect_prepared(answer, *readings(seed, *shape))


@check(0.25)
@pytest.mark.parametrize(
    ("Xtr", "X"),
    [
        ([[5], [5]], [[5], [7], [nan]]),
        ([[3, -2]], [[4, nan]]),
        ([[nan, 0], [nan, 4]], [[3, 4], [nan, 0]]),
        ([[nan, 0], [6, 4], [nan, 2]], [[9, 4], [nan, 0]]),
        ([[5, 0], [5, 0.5]], [[2, 1], [5, nan]]),
        ([[nan], [nan]], [[nan], [-2]]),
    ],
)
def test_corners(answer, Xtr, X):
    """Une colonne de Xtr peut être constante, ou entièrement manquante."""
    expect_prepared(answer, Xtr, X)


@check(0.25)
@settings(max_examples=3)
@given(seed=seeds)
def test_scales(answer, seed):
    """Le résultat reste juste avec de très petites valeurs, de très grandes, ou une valeur aberrante."""
    # Far from zero, E[x²] − E[x]² loses the variance; any centred formula keeps seven digits of it.
    expect_prepared(answer, [[999_999.99], [1e6]], [[1e6]], tolerance=1e-4, squeeze=True)
    Xtr, X = readings(seed, 40, 6, 3)
    scales, offsets = np.array([1e-6, 1e3, 1]), np.array([0, 0, 1e4])
    expect_prepared(answer, Xtr * scales + offsets, X * scales + offsets)
    expect_prepared(answer, Xtr / 100 - 900_000, X / 100 - 900_000, tolerance=1e-4)
    Xtr[0, 0], X[0, 1] = 1e5, -1e5
    expect_prepared(answer, Xtr, X)


@check(0.5, supporting=True)
@settings(max_examples=3)
@given(seed=seeds)
def test_no_leak(answer, seed):
    """Changer une ligne de X ne change jamais le résultat d'une autre."""
    small = np.array([[0.0], [4.0]]), np.array([[1], [nan], [3]])
    for Xtr, X in (small, readings(seed, 9, 6, 3)):
        before = as_array(answer(Xtr, X), X.shape, squeeze=True)
        for value in (100, nan):
            changed = np.vstack([X[:-1], np.full(X.shape[1], value)])
            after = as_array(answer(Xtr, changed), X.shape, squeeze=True)
            assert close(after[:-1], before[:-1]), (
                "Seule la dernière ligne de X a changé entre deux appels, et le résultat des autres a bougé."
            )


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def ordinary(result, Xtr, X):
    """Leave out the corners, where answers with one and the same mistake differ."""
    known = [np.unique(column[~np.isnan(column)]) for column in Xtr.T]
    return result if min(map(len, known)) > 1 and not np.isnan(X).all(axis=0).any() else None


def fill(X, values):
    return np.where(np.isnan(X), values, X)


@mistake(
    "Les statistiques sont calculées sur X.",
    "Que donnerait votre fonction si X n'avait qu'une ligne ? À quoi sert Xtr ?",
    shows=lambda answer: close(answer(np.array([[0.0], [4]]), np.array([[10.0], [16]])), [[-1], [1]]),
)
def fitted_on_new_rows(Xtr, X):
    return reference.preparer(X, X)


@mistake(
    "Les statistiques sont calculées sur Xtr et X réunis : c'est une fuite.",
    "Le jour où l'on entraîne le modèle, connaît-on déjà les lignes de X ?",
    view=ordinary,
)
def fitted_on_all_rows(Xtr, X):
    return reference.preparer(np.vstack([Xtr, X]), X)


@mistake(
    "Les trous de X sont comblés par les médianes de X.",
    "La valeur qui comble un trou doit-elle dépendre des autres lignes de X ?",
    view=ordinary,
)
def medians_of_new_rows(Xtr, X):
    return reference.preparer(Xtr, fill(X, np.nanmedian(X, axis=0)))


@mistake(
    "Les trous sont comblés par la moyenne.",
    "Entre 0, 1 et 8, quelle est la valeur du milieu ? Est-ce la moyenne ?",
    view=ordinary,
)
def filled_with_mean(Xtr, X):
    means = np.nanmean(Xtr, axis=0)
    return reference.preparer(fill(Xtr, means), fill(X, means))


@mistake(
    "La médiane d'un nombre pair de valeurs n'est pas prise au milieu.",
    "Quelle est la médiane de 0, 2, 4 et 10 ?",
    shows=lambda answer: any(
        close(answer(np.array([[0.0], [2], [4], [10]]), np.array([[nan]])), [[(median - 4) / 14**0.5]])
        and close(answer(np.array([[0.0], [1], [5]]), np.array([[nan]])), [[-((3 / 14) ** 0.5)]])
        for median in (2, 4)
    ),
)
def upper_median(Xtr, X):
    medians = np.nanquantile(Xtr, 0.5, axis=0, method="higher")
    return reference.preparer(fill(Xtr, medians), fill(X, medians))


@mistake(
    "La moyenne et l'écart type sont calculés avant de combler les trous de Xtr.",
    "Dans quel ordre le contrat place-t-il les deux étapes ?",
    view=ordinary,
)
def standardised_first(Xtr, X):
    return (fill(X, np.nanmedian(Xtr, axis=0)) - np.nanmean(Xtr, axis=0)) / np.nanstd(Xtr, axis=0)


@mistake(
    "La variance est divisée par n − 1.",
    "NumPy et pandas n'ont pas la même valeur de ddof par défaut : laquelle le contrat demande-t-il ?",
    view=ordinary,
)
def sample_deviation(Xtr, X):
    return reference.preparer(Xtr, X) * np.sqrt(1 - 1 / len(Xtr))


@mistake(
    "Une colonne constante provoque une division par zéro.",
    "Que vaut l'écart type d'un capteur bloqué ? Par quoi le contrat demande-t-il alors de diviser ?",
    shows=lambda answer: (
        close(answer(np.array([[0.0, 1], [4, 3]]), np.array([[4.0, 0]])), [[1, -2]])
        and abs(answer(np.array([[5.0], [5]]), np.array([[7.0]]))[0][0]) > 1e5
    ),
)
def divided_by_zero(Xtr, X):
    medians = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    Xtr, X = fill(Xtr, medians), fill(X, medians)
    return (X - Xtr.mean(axis=0)) / Xtr.std(axis=0)


@mistake(
    "Une colonne entièrement manquante dans Xtr reste pleine de NaN.",
    "Que renvoie np.nanmedian quand il n'y a aucune valeur ? Quelle médiane le contrat prévoit-il ?",
)
def empty_column_left(Xtr, X):
    return np.where(np.isnan(Xtr).all(axis=0), np.nan, reference.preparer(Xtr, X))


@mistake(
    "Une colonne entièrement manquante dans Xtr disparaît du résultat.",
    "SimpleImputer supprime ces colonnes par défaut : quelle option les conserve ?",
    shows=lambda answer: close(answer(np.array([[nan, 0], [nan, 4]]), np.array([[3.0, 8]])), [[3]]),
)
def empty_column_dropped(Xtr, X):
    return reference.preparer(Xtr, X)[:, ~np.isnan(Xtr).all(axis=0)]


@mistake(
    "Une colonne constante dans Xtr est mise à zéro.",
    "Un capteur bloqué à 5 pendant l'entraînement indique maintenant 7 : que prévoit le contrat ?",
    shows=lambda answer: close(answer(np.array([[5.0, 0], [5, 4]]), np.array([[7.0, 8]])), [[0, 3]]),
)
def constant_column_zeroed(Xtr, X):
    return reference.preparer(Xtr, X) * (np.nanstd(Xtr, axis=0) > 0)


def loses_digits(answer):
    """Right near 1000, where single precision is not, and a little off near a million."""
    pairs = np.array([[[1000.01], [1000.03]], [[999_999.7], [999_999.9]]])
    near, far = (abs(as_array(answer(Xtr, Xtr[1:]), (1, 1)).item() - 1) for Xtr in pairs)
    return near < 1e-5 and 1e-4 < far < 0.1


@mistake(
    "La variance perd ses chiffres quand les valeurs sont grandes et proches les unes des autres.",
    "Un flottant garde 16 chiffres. Que reste-t-il de E[x²] − E[x]² quand les deux valent près de 10¹² ?",
    shows=loses_digits,
)
def one_pass_variance(Xtr, X):
    medians = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    Xtr, X = fill(Xtr, medians), fill(X, medians)
    variances = (Xtr**2).mean(axis=0) - Xtr.mean(axis=0) ** 2
    return (X - Xtr.mean(axis=0)) / np.sqrt(np.where(variances > 0, variances, 1))
