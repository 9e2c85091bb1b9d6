import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from bareme.checks import cases, check, expect, mistake, unchanged, unpack
from graders.common import floats, measures, tables
from reference import tp1_regression as reference

NAMES = "w", "b", "epochs"
# On these two rows, w and b move independently.
PAIR = [[1], [-1]]
# X, y, X_val, y_val, lam, lr, max_epochs
ONE_EPOCH = floats([[1], [3]], [2, 4], [[2]], [4], 0.0, 0.05, 1)
THREE_EPOCHS = floats([[1], [3]], [2, 4], [[2]], [4], 1.0, 0.05, 3)
CONVERGES = floats(PAIR, [5, 1], [[2], [-2]], [7, -1], 0.0, 0.125, 25)
CONVERGES_WITH_PENALTY = floats(PAIR, [4, -4], [[3]], [6], 1.0, 0.0625, 25)
BEST_AT_2 = floats(PAIR, [12, 4], [[1]], [9], 0.0, 0.25, 30)
BEST_AT_2_OF_3 = floats(PAIR, [12, 4], [[1]], [9], 0.0, 0.25, 3)
PENALTY_WOULD_MISLEAD = floats(PAIR, [8, -8], [[1]], [2], 1.0, 0.02, 25)
ONE_LARGE_ERROR = floats(PAIR, [8, -8], [[1], [1], [1]], [1, 1, 10], 0.0, 0.05, 10)
RECORD_AFTER_19 = floats([[3], [1]], [-3, 2], [[2]], [-1], 0.0, 0.05, 70)
RECORD_TOO_LATE = floats([[1], [3]], [-1, 0], [[-3]], [-4], 0.0, 0.01, 70)
TWO_LONG_WAITS = floats([[0], [-2]], [-1, 2], [[0]], [0], 0.0, 0.02, 70)
NEVER_MOVES = floats(PAIR, [0, 0], [[1]], [0], 1.0, 0.25, 30)
SMALL_PROGRESS = floats(PAIR, [0.001, -0.001], [[1]], [0.001], 0.0, 0.01, 25)
WORSE_THAN_THE_START = floats(PAIR, [400, -400], [[1]], [-100], 0.0, 0.1, 30)


def descent(X, y, lam, lr, epochs):
    """The model after each epoch."""
    models = [(np.zeros(X.shape[1]), 0.0)]
    for _ in range(epochs):
        w, b = models[-1]
        errors = X @ w + b - y
        models.append((w - 2 * lr * (errors @ X / len(y) + lam * w), b - 2 * lr * errors.mean()))
    return models[1:]


def errors_of(models, X, y, lam=0.0):
    return np.array([np.mean((X @ w + b - y) ** 2) + lam * (w @ w) for w, b in models])


@st.composite
def runs(draw):
    """A run in which rounding decides no record."""
    X, rng = draw(tables(columns=(1, 3)))
    X_val = measures(rng, draw(st.integers(1, 12)), X.shape[1])
    y, y_val = measures(rng, len(X)), measures(rng, len(X_val))
    lam, lr, max_epochs = draw(st.sampled_from([0.5, 0.0, 2.0])), 0.01, draw(st.integers(1, 40))
    errors = errors_of(descent(X, y, lam, lr, max_epochs), X_val, y_val)
    assume(np.all(np.abs(errors[1:] - np.minimum.accumulate(errors)[:-1]) > 1e-4))
    return X, y, X_val, y_val, lam, lr, max_epochs


def expect_model(answer, run, **tolerance):
    w, b, _ = unpack(answer(*run), *NAMES)
    best_w, best_b, _ = reference.ridge_gd(*run)
    expect(w, best_w, "w", squeeze=True, **tolerance)
    expect(b, best_b, "b", squeeze=True, **tolerance)


def expect_epochs(answer, run):
    expect(unpack(answer(*run), *NAMES)[2], reference.ridge_gd(*run)[2], "le nombre d’époques")


@check(2.5)
@cases(CONVERGES, CONVERGES_WITH_PENALTY)
def test_converges(answer, run):
    """La descente s’approche du minimum du coût ridge."""
    expect_model(answer, run, atol=0.1)


@check(1.5)
@cases(ONE_EPOCH, THREE_EPOCHS)
def test_steps(answer, run):
    """En partant de zéro, chaque époque fait un pas de gradient sur w et b à la fois."""
    expect_model(answer, run)


@check(2)
@cases(BEST_AT_2_OF_3, BEST_AT_2, PENALTY_WOULD_MISLEAD, ONE_LARGE_ERROR)
def test_best_epoch(answer, run):
    """w et b sont ceux de l’époque où l’erreur de validation, sans pénalité, est la plus basse."""
    expect_model(answer, run)


@check(1)
@cases(ONE_EPOCH, BEST_AT_2_OF_3, CONVERGES)
def test_max_epochs(answer, run):
    """epochs compte les époques faites, qui vont jusqu’à max_epochs si rien n’arrête la descente."""
    expect_epochs(answer, run)


@check(2)
@cases(BEST_AT_2, RECORD_AFTER_19, RECORD_TOO_LATE, TWO_LONG_WAITS)
def test_patience(answer, run):
    """La descente s’arrête après 20 époques d’affilée sans record."""
    expect_epochs(answer, run)


@check(0.75, supporting=True)
@cases(NEVER_MOVES, SMALL_PROGRESS)
def test_records(answer, run):
    """Égaler le record ne suffit pas ; le battre de peu suffit."""
    expect_epochs(answer, run)


@check(0.75)
@cases(WORSE_THAN_THE_START)
def test_start(answer, run):
    """Le point de départ n’est pas une époque : la première est toujours un record."""
    expect_model(answer, run)


@check(1)
@cases(WORSE_THAN_THE_START, draw=runs(), count=6)
def test_any_data(answer, run):
    """Le résultat (w, b, epochs) est juste, formes comprises, quelle que soit la taille des données."""
    expect(answer(*run), reference.ridge_gd(*run))


test_arguments = unchanged(0.5)


def stop_early(errors):
    """The index of the best epoch, and the number of epochs run."""
    best = 0
    for epoch, error in enumerate(errors):
        if error < errors[best]:
            best = epoch
        elif epoch - best == 20:
            break
    return best, epoch + 1


@mistake("C’est le dernier modèle qui est renvoyé.", "À l’arrêt, de quand date le meilleur ?", keeps=0.6)
def last_model(X, y, X_val, y_val, lam, lr, max_epochs):
    _, _, epochs = reference.ridge_gd(X, y, X_val, y_val, lam, lr, max_epochs)
    return *descent(X, y, lam, lr, epochs)[-1], epochs


@mistake(
    "b est celui de la meilleure époque, mais w celui de la dernière.",
    "Après meilleur_w = w, que devient meilleur_w quand on écrit w -= … ?",
    keeps=0.7,
)
def missing_copy(X, y, X_val, y_val, lam, lr, max_epochs):
    _, b, epochs = reference.ridge_gd(X, y, X_val, y_val, lam, lr, max_epochs)
    return descent(X, y, lam, lr, epochs)[-1][0], b, epochs


@mistake("L’erreur de validation contient la pénalité.", "Que doit juger la validation ?", keeps=0.7)
def penalised_validation(X, y, X_val, y_val, lam, lr, max_epochs):
    models = descent(X, y, lam, lr, max_epochs)
    best, epochs = stop_early(errors_of(models, X_val, y_val, lam))
    return *models[best], epochs


@mistake("C’est l’erreur d’apprentissage qui est surveillée.", "À quoi servent X_val et y_val ?", keeps=0.4)
def watches_training(X, y, X_val, y_val, lam, lr, max_epochs):
    return reference.ridge_gd(X, y, X, y, lam, lr, max_epochs)


@mistake(
    "Le point de départ est traité comme une époque.",
    "Si la première époque fait moins bien que w = 0 et b = 0, quel modèle faut-il garder ?",
    keeps=0.8,
)
def start_counts(X, y, X_val, y_val, lam, lr, max_epochs):
    models = [(np.zeros(X.shape[1]), 0.0), *descent(X, y, lam, lr, max_epochs)]
    best, epochs = stop_early(errors_of(models, X_val, y_val))
    return *models[best], epochs - 1


@mistake(
    "Le nombre renvoyé est le numéro de la meilleure époque.",
    "Les époques passées à attendre un record ont-elles été faites, elles aussi ?",
    keeps=0.75,
)
def best_epoch_number(X, y, X_val, y_val, lam, lr, max_epochs):
    models = descent(X, y, lam, lr, max_epochs)
    best, _ = stop_early(errors_of(models, X_val, y_val))
    return *models[best], best + 1


@mistake(
    "La patience repart de zéro dès qu’une époque fait mieux que la précédente.",
    "Les erreurs valent 1, puis 5, puis 4 : la troisième époque est-elle un record ?",
    keeps=0.65,
)
def compares_with_previous(X, y, X_val, y_val, lam, lr, max_epochs):
    models = descent(X, y, lam, lr, max_epochs)
    errors = errors_of(models, X_val, y_val)
    stops = (end for end in range(21, max_epochs) if np.all(np.diff(errors[end - 21 : end]) >= 0))
    epochs = next(stops, max_epochs)
    return *models[errors[:epochs].argmin()], epochs
