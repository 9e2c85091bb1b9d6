from itertools import chain, islice

import numpy as np
import pytest
from hypothesis import given, settings

from bareme.checks import (
    as_array,
    check,
    close,
    expect,
    expect_unchanged,
    mistake,
    one_change_each,
    shrinks,
    unpack,
)
from graders.tp1_regression.cases import REGIMES, SEEDS, floats, linear_data
from reference import tp1_regression as reference

NAMES = ("w", "b", "epochs")
# Each case is (X, y, X_val, y_val, lam, lr, max_epochs). On these rows w and b move independently.
PAIR = [[1], [-1]]
CROSS = [[1, 1], [1, -1], [-1, 1], [-1, -1]]

# The validation targets are the minimiser's own predictions, so every epoch is a new best.
CONVERGING = [
    floats(PAIR, [5, 1], [[2], [-2]], [7, -1], 0.0, 0.125, 40),
    floats(CROSS, [0, 2, -6, -4], [[2, 1], [-2, -1]], [3, -7], 0.0, 0.125, 40),
]
CONVERGING_PENALISED = [
    floats(PAIR, [4, -4], [[3], [-3]], [6, -6], 1.0, 0.0625, 40),
    floats(CROSS, [3, 9, -9, -3], [[2, 0], [0, 1]], [8, -2], 0.5, 0.0625, 50),
]
FIRST_STEPS = [
    floats([[2]], [4], [[2]], [4], 0.0, 0.05, 1),
    floats([[1], [3]], [2, 4], [[2]], [4], 0.0, 0.05, 2),
    floats([[1], [3]], [2, 4], [[2]], [4], 1.0, 0.05, 3),
    floats([[1, 2], [0, 1], [3, -1]], [4, 1, 9], [[2, 1], [1, 0]], [9, 5], 0.5, 0.02, 5),
]
# The model moves past the best validation error and never comes back.
OVERSHOOTING = [
    floats(PAIR, [12, 4], [[1]], [9], 0.0, 0.25, 50),
    floats([[1], [3]], [2, 4], [[2]], [2], 0.0, 0.01, 60),
    floats([[1], [3]], [2, 4], [[2]], [2], 2.0, 0.01, 60),
]
BEST_EPOCH = [
    floats([[1]], [8], [[1]], [4], 0.0, 0.125, 2),
    floats(PAIR, [12, 4], [[1]], [9], 0.0, 0.25, 3),
    *OVERSHOOTING,
    # The mean of the squares is not lowest where their median or the mean absolute error is.
    floats(PAIR, [8, -8], [[1], [1], [1]], [1, 1, 10], 0.0, 0.05, 60),
    floats(PAIR, [8, -8], [[1]], [2], 1.0, 0.02, 60),
]
LIMITS = [
    floats(PAIR, [4, -4], [[1]], [-1], 0.0, 0.1, 1),
    floats(PAIR, [4, -4], [[1]], [-1], 0.0, 0.1, 50),
    # Steps too long: the error grows from the first epoch, but does not overflow.
    floats([[1], [3]], [2, 4], [[2]], [3], 0.0, 0.5, 40),
    floats([[1], [3]], [2, 4], [[2]], [3], 0.0, 20.0, 2),
    # Only b moves, and lam is an integer.
    floats(PAIR, [4, 4], [[1]], [4], 0, 0.125, 3),
    # The penalty alone would carry w past zero.
    floats(PAIR, [4, -4], [[1]], [1], 3.0, 0.2, 4),
    *(floats(PAIR, [12, 4], [[1]], [9], 0.0, 0.25, limit) for limit in (21, 22, 23)),
    floats([[1]], [4], [[1]], [4], 0.0, 0.01, 20),
    # A distant limit does not lengthen the wait.
    floats(PAIR, [12, 4], [[1]], [9], 0.0, 0.25, 2500),
    *one_change_each(
        floats(PAIR, [8, -8], [[1], [3]], [9, 1], 0.0, 0.05, 9),
        floats(PAIR[::-1], [-8, 8], [[3], [1]], [1, 9], 1.0, 0.02, 1),
    ),
]
REBOUNDS = [
    # A new best after 19 epochs without one, at the last moment.
    floats([[3], [1]], [-3, 2], [[2]], [-1], 0.0, 0.05, 70),
    # A much better model would come at the 21st, too late.
    floats([[1], [3]], [-1, 0], [[-3]], [-4], 0.0, 0.01, 70),
    # A long wait, only two new bests, then the full wait again.
    floats([[0], [-2]], [-1, 2], [[0]], [0], 0.0, 0.02, 70),
    # A new best every other epoch.
    floats(PAIR, [1, -1], [[1]], [1.25], 0.0, 0.99, 50),
]
# Only halves and quarters, so that any way of computing finds the same ties. With each case, the
# weights of all the epochs that share the lowest error.
TIES = [
    (floats(PAIR, [1, -1], [[2]], [3], 0.0, 0.5, 30), [1]),
    (floats(PAIR, [1, -1], [[2]], [2], 0.0, 0.5, 30), [1]),
    (floats(PAIR, [0, 0], [[1]], [1], 1.0, 0.25, 30), [0]),
    (floats(PAIR, [1, -1], [[1]], [3], 0.0, 1.0, 30), [2]),
    (floats(PAIR, [4, -4], [[1]], [2.5], 0.0, 0.25, 30), [2, 3]),
    (floats(PAIR, [1, -1], [[0]], [1], 0.0, 0.25, 30), [1 - 0.5**epoch for epoch in range(1, 22)]),
]
EXTREMES = [
    # Progress that is tiny, in absolute or in relative terms, yet far above rounding.
    floats(PAIR, [1e-8, -1e-8], [[1]], [1e-8], 0.0, 0.05, 30),
    floats(PAIR, [1, -1], [[1]], [1], 0.0, 1e-13, 30),
    floats(PAIR, [4e-8, -4e-8], [[1]], [3e-8], 0.0, 0.25, 30),
    floats(PAIR, [1, -1], [[1], [0]], [1, 1e4], 0.0, 0.01, 30),
    # Two errors that differ in their tenth digit, one way and then the other.
    floats(PAIR, [1.6, 0], [[1]], [1 + 1e-10], 0.0, 0.25, 30),
    floats(PAIR, [1.6, 0], [[1]], [1 - 1e-10], 0.0, 0.25, 30),
    floats(PAIR, [1e6, -1e6], [[1e6]], [-1e6], 0.0, 0.1, 30),
    floats([[1], [3]], [2, 4], [[2]], [3], 0.0, 0.0001, 1100),
    floats([[1e6]], [1e6], [[1e6]], [5e5], 0.0, 1e-13, 30),
    floats(PAIR, [4, -4], [[1]], [4], 0.0004, 0.25, 5),
    floats(PAIR, [400, -400], [[1]], [4], 1000.0, 0.0001, 5),
    # The first row alone makes the third epoch the best, and then the last.
    floats(PAIR, [4, -4], [[100]] + [[1]] * 1101, [350] + [2] * 1101, 0.0, 0.25, 30),
    floats(PAIR, [4, -4], [[1]] * 1101 + [[100]], [2] * 1101 + [350], 0.0, 0.25, 30),
]


def decided(X, y, X_val, y_val, lam, lr, max_epochs):
    """Cut a run short of the first epoch where rounding could decide whether it is a new best."""
    lowest = np.inf
    for epoch, (w, b) in enumerate(islice(descent(X, y, lam, lr), max_epochs)):
        error = np.sqrt(np.mean((X_val @ w + b - y_val) ** 2))
        if abs(error - lowest) < 1e-9 * np.max(np.abs(X_val) @ np.abs(w) + abs(b) + np.abs(y_val)):
            return X, y, X_val, y_val, lam, lr, epoch
        lowest = min(lowest, error)
    return X, y, X_val, y_val, lam, lr, max_epochs


def curvature(X, lam):
    return np.linalg.norm(np.c_[X, np.ones(len(X))], 2) ** 2 / len(X) + lam


def run(regime, seed):
    """Draw a run whose validation set is best fitted some way along the descent."""
    rng = np.random.default_rng(seed)
    X, y, _, _ = linear_data(regime, rng)
    lam = float(rng.choice([0, 0.01, 0.3, 3]))
    lr = float(rng.uniform(0.02, 0.1) / curvature(X, lam))
    w, b = next(islice(descent(X, y, lam, lr), rng.integers(3, 12), None))
    X_val = linear_data(regime, rng)[0][: rng.choice([len(y), len(y) * 7 // 8 + 1])]
    fitted = X_val @ w + b
    # The last rows pull the other way, so that a validation on part of the rows stops elsewhere.
    y_val = fitted * (np.linspace(1.3, 0.7, len(fitted)) + rng.normal(0, 0.05, len(fitted)))
    return decided(X, y, X_val, np.clip(y_val, -1e6, 1e6), lam, lr, 40)


def expect_model(result, expected, **tolerance):
    """Compare w and b, forgiving their order, their shapes and a missing number of epochs."""
    w, b = result[:2] if isinstance(result, list) and len(result) == 2 else unpack(result, *NAMES)[:2]
    if not close([b, w], expected[:2], **tolerance):
        expect(w, expected[0], "w", squeeze=True, **tolerance)
        expect(b, expected[1], "b", squeeze=True, **tolerance)


def exact_gradient(X, y, w, b, lam, *_, **__):
    return reference.ridge_cout_gradient(X, y, w, b, lam)


def descend(answer, args, expected):
    """Give a second try with an exact gradient: a right numerical one is too coarse for ties and extremes."""
    result = answer(*args)
    return result if close(result, expected) else answer.using(ridge_cout_gradient=exact_gradient)(*args)


def is_graded(X, y, X_val, y_val, lam, lr, max_epochs):
    """Whether rounding decides no epoch, and the steps are too short to overflow."""
    return lr * curvature(X, lam) < 1 and decided(X, y, X_val, y_val, lam, lr, max_epochs)[-1] == max_epochs


@shrinks(is_graded, X="nd", y="n", X_val="md", y_val="m", lam="", lr="", max_epochs="")
def expect_run(answer, X, y, X_val, y_val, lam, lr, max_epochs):
    args = X, y, X_val, y_val, lam, lr, max_epochs
    expected = reference.ridge_gd(*args)
    result = descend(answer, args, expected)
    expect_model(result, expected)
    expect(unpack(result, *NAMES)[2], expected[2], "le nombre d’époques")


@check(2)
@pytest.mark.parametrize("args", CONVERGING)
def test_converges(answer, args):
    """Sans pénalité, la descente s’approche de la droite ou du plan qui passe par les données."""
    expect_model(answer(*args), reference.ridge_gd(*args), atol=0.1)


@check(2)
@pytest.mark.parametrize("args", CONVERGING_PENALISED)
def test_converges_with_penalty(answer, args):
    """Avec une pénalité, la descente se dirige vers des poids plus petits."""
    # Wide enough for a validation error that includes the penalty, which other checks see.
    expect_model(answer(*args), reference.ridge_gd(*args), rtol=0.3, atol=0.4)


@check(1.5, supporting=True)
@pytest.mark.parametrize("args", OVERSHOOTING[:1])
def test_stops(answer, args):
    """La descente s’arrête d’elle-même quand l’erreur de validation ne baisse plus."""
    epochs = as_array(unpack(answer(*args), *NAMES)[2], (), "le nombre d’époques")
    assert 0 < epochs < args[-1] - 1, (
        "Ici, l’erreur de validation remonte dès la troisième époque : il faut s’arrêter avant max_epochs."
    )


@check(1)
@pytest.mark.parametrize("args", FIRST_STEPS)
def test_first_steps(answer, args):
    """En partant de zéro, chaque époque fait un pas de gradient sur w et b à la fois."""
    expect_model(answer(*args), reference.ridge_gd(*args))


@check(1.25)
@pytest.mark.parametrize("args", BEST_EPOCH)
def test_best_epoch(answer, args):
    """w et b sont ceux de l’époque où l’erreur de validation, sans pénalité, est la plus basse."""
    expect_model(answer(*args), reference.ridge_gd(*args))


@check(1)
@pytest.mark.parametrize(
    "args", [*FIRST_STEPS[:2], floats([[1]], [8], [[1]], [4], 0.0, 0.125, 30), *OVERSHOOTING[:2]]
)
def test_epochs(answer, args):
    """epochs compte les époques faites, jusqu’à la vingtième sans record ou jusqu’à max_epochs."""
    expect(unpack(answer(*args), *NAMES)[2], reference.ridge_gd(*args)[2], "le nombre d’époques")


@check(0.5)
@pytest.mark.parametrize("args", REBOUNDS)
def test_rebounds(answer, args):
    """Les 20 époques de patience se comptent depuis le dernier record."""
    expect_run(answer, *args)


@check(0.5)
@pytest.mark.parametrize(("args", "weights"), TIES)
def test_ties(answer, args, weights):
    """Égaler le record n’est pas le battre."""
    expected = reference.ridge_gd(*args)
    result = descend(answer, args, expected)
    w, b, epochs = unpack(result, *NAMES)
    expect(epochs, expected[2], "le nombre d’époques")
    if not any(close([w, b], [[weight], 0]) for weight in weights):
        expect_model(result, expected)


@check(0.5)
@pytest.mark.parametrize("args", LIMITS)
def test_limits(answer, args):
    """Le point de départ n’est pas une époque, et max_epochs n’est jamais dépassé."""
    expect_run(answer, *args)


@check(0.5)
@pytest.mark.parametrize("args", EXTREMES)
def test_extremes(answer, args):
    """Un progrès compte, même minuscule ou très lent, et une erreur peut être énorme."""
    expect_run(answer, *args)


@check(0.5)
@pytest.mark.parametrize("regime", REGIMES)
@settings(max_examples=2)
@given(seed=SEEDS)
def test_awkward_data(answer, regime, seed):
    """Tout reste juste quelles que soient la taille et l’échelle des données."""
    expect_run(answer, *run(regime, seed))


@check(0.25, supporting=True)
@pytest.mark.parametrize("args", FIRST_STEPS)
def test_shapes(answer, args):
    """w a une valeur par colonne de X ; b et epochs sont des nombres."""
    parts = unpack(answer(*args), *NAMES)
    for name, part, shape in zip(NAMES, parts, [args[0].shape[1:], (), ()], strict=True):
        as_array(part, shape, name)


@check(0.5, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def descent(X, y, lam, lr, bias_lam=0.0):
    w, b = np.zeros(X.shape[1]), 0.0
    while True:
        errors = X @ w + b - y
        w, b = w - 2 * lr * (errors @ X / len(y) + lam * w), b - 2 * lr * (errors.mean() + bias_lam * b)
        yield w, b


def watch(models, X, y, max_epochs, patience=20, lam=0.0, beats=np.less):
    """Return the best model, the last one, the best one's epoch and the number of epochs."""
    lowest = np.inf
    for epoch, (w, b) in enumerate(islice(models, max_epochs), 1):
        error = np.mean((X @ w + b - y) ** 2) + lam * (w @ w)
        if epoch == 1 or beats(error, lowest):
            lowest, best, best_epoch = error, (w, b), epoch
        elif epoch - best_epoch >= patience:
            break
    return best, (w, b), best_epoch, epoch


def stop_early(models, X, y, max_epochs, **rule):
    best, _, _, epochs = watch(models, X, y, max_epochs, **rule)
    return *best, epochs


@mistake(
    "Ce sont w et b de la dernière époque qui sont renvoyés.",
    "Quand la patience est épuisée, de quand date le meilleur modèle ? L’avez-vous gardé ?",
)
def last_model(X, y, X_val, y_val, lam, lr, max_epochs):
    _, last, _, epochs = watch(descent(X, y, lam, lr), X_val, y_val, max_epochs)
    return *last, epochs


@mistake(
    "b est celui de la meilleure époque, mais w celui de la dernière.",
    "Après meilleur_w = w, que devient meilleur_w quand on écrit w -= … ?",
)
def missing_copy(X, y, X_val, y_val, lam, lr, max_epochs):
    best, last, _, epochs = watch(descent(X, y, lam, lr), X_val, y_val, max_epochs)
    return last[0], best[1], epochs


@mistake(
    "w est celui de la meilleure époque, mais b celui de la dernière.", "Que gardez-vous à chaque record ?"
)
def last_bias(X, y, X_val, y_val, lam, lr, max_epochs):
    best, last, _, epochs = watch(descent(X, y, lam, lr), X_val, y_val, max_epochs)
    return best[0], last[1], epochs


@mistake(
    "L’arrêt vient après 21 époques sans record.",
    "Si le dernier record date de l’époque 1, quelle doit être la dernière époque ? Et dans votre code ?",
)
def patience_21(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr), X_val, y_val, max_epochs, patience=21)


@mistake(
    "L’arrêt vient après 19 époques sans record.",
    "L’époque du record compte-t-elle parmi les époques sans record ?",
)
def patience_19(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr), X_val, y_val, max_epochs, patience=19)


@mistake(
    "La descente va toujours jusqu’à max_epochs.", "Qu’est-ce qui vous fait sortir de la boucle plus tôt ?"
)
def never_stops(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr), X_val, y_val, max_epochs, patience=np.inf)


@mistake(
    "Les époques sans record sont comptées en tout, et non d’affilée.",
    "Que devient votre compteur quand le record est battu ?",
)
def counter_never_reset(X, y, X_val, y_val, lam, lr, max_epochs):
    lowest, waited, epochs = np.inf, 0, 0
    for w, b in islice(descent(X, y, lam, lr), max_epochs):
        error, epochs = np.mean((X_val @ w + b - y_val) ** 2), epochs + 1
        if error < lowest:
            lowest, best = error, (w, b)
        elif (waited := waited + 1) == 20:
            break
    return *best, epochs


@mistake(
    "La patience repart de zéro dès qu’une époque fait mieux que la précédente.",
    "Les erreurs valent 1, puis 5, puis 4 : la troisième époque est-elle un record ?",
)
def compares_with_previous(X, y, X_val, y_val, lam, lr, max_epochs):
    lowest, previous, waited, epochs = np.inf, np.inf, 0, 0
    for w, b in islice(descent(X, y, lam, lr), max_epochs):
        error, epochs = np.mean((X_val @ w + b - y_val) ** 2), epochs + 1
        if error < lowest:
            lowest, best = error, (w, b)
        waited, previous = 0 if error < previous else waited + 1, error
        if waited == 20:
            break
    return *best, epochs


@mistake(
    "L’erreur de validation contient la pénalité.",
    "La validation juge seulement les prédictions : doit-elle dépendre de lam ?",
)
def penalised_validation(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr), X_val, y_val, max_epochs, lam=lam)


@mistake(
    "Le biais est oublié dans l’erreur de validation.", "Que prédit votre modèle pour une ligne de zéros ?"
)
def validates_without_bias(X, y, X_val, y_val, lam, lr, max_epochs):
    weights = ((w, 0.0) for w, _ in descent(X, y, lam, lr))
    _, _, best_epoch, epochs = watch(weights, X_val, y_val, max_epochs)
    return *next(islice(descent(X, y, lam, lr), best_epoch - 1, None)), epochs


def model_only(result, *_):
    """Leave out the number of epochs, which rounding decides once the training error has converged."""
    return result[:2]


@mistake(
    "C’est l’erreur d’apprentissage qui est surveillée.",
    "À quoi servent X_val et y_val dans votre fonction ?",
    view=model_only,
)
def watches_training(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr), X, y, max_epochs)


@mistake(
    "Le point de départ est traité comme une époque.",
    "Si la première époque fait moins bien que w = 0 et b = 0, quel modèle faut-il garder ?",
)
def start_counts(X, y, X_val, y_val, lam, lr, max_epochs):
    models = chain([(np.zeros(X.shape[1]), 0.0)], descent(X, y, lam, lr))
    w, b, epochs = stop_early(models, X_val, y_val, max_epochs + 1)
    return w, b, epochs - 1


@mistake(
    "La validation est mesurée avant le pas de gradient.",
    "Avec max_epochs = 1, quel modèle votre fonction évalue-t-elle ?",
)
def validates_before_step(X, y, X_val, y_val, lam, lr, max_epochs):
    models = chain([(np.zeros(X.shape[1]), 0.0)], descent(X, y, lam, lr))
    return stop_early(models, X_val, y_val, max_epochs)


def one_after_the_other(X, y, lam, lr):
    w, b = np.zeros(X.shape[1]), 0.0
    while True:
        w = w - 2 * lr * ((X @ w + b - y) @ X / len(y) + lam * w)
        b = b - 2 * lr * np.mean(X @ w + b - y)
        yield w, b


@mistake(
    "b est corrigé à partir du w déjà modifié.",
    "w et b bougent ensemble : vos deux gradients sont-ils calculés au même point ?",
)
def sequential_update(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(one_after_the_other(X, y, lam, lr), X_val, y_val, max_epochs)


@mistake("Les pas sont deux fois trop courts.", "Votre gradient est-il celui de ridge_cout_gradient ?")
def half_steps(X, y, X_val, y_val, lam, lr, max_epochs):
    return reference.ridge_gd(X, y, X_val, y_val, lam, lr / 2, max_epochs)


@mistake("La descente ignore la pénalité.", "Quel coût l’énoncé demande-t-il de faire baisser ?")
def no_penalty(X, y, X_val, y_val, lam, lr, max_epochs):
    return reference.ridge_gd(X, y, X_val, y_val, 0.0, lr, max_epochs)


@mistake("La descente pénalise aussi le biais.", "Le pas fait sur b doit-il dépendre de lam ?")
def bias_penalised(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr, bias_lam=lam), X_val, y_val, max_epochs)


@mistake(
    "Une erreur égale au record compte comme un progrès.",
    "Si le modèle ne bouge plus du tout, votre boucle s’arrête-t-elle avant max_epochs ?",
)
def equal_is_progress(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr), X_val, y_val, max_epochs, beats=np.less_equal)


@mistake("Il manque 1 au nombre d’époques renvoyé.", "À partir de combien range compte-t-il ?")
def epochs_from_zero(X, y, X_val, y_val, lam, lr, max_epochs):
    w, b, epochs = reference.ridge_gd(X, y, X_val, y_val, lam, lr, max_epochs)
    return w, b, epochs - 1


@mistake(
    "Le nombre renvoyé est le numéro de la meilleure époque.",
    "Les époques passées à attendre un record ont-elles été faites, elles aussi ?",
)
def best_epoch_number(X, y, X_val, y_val, lam, lr, max_epochs):
    best, _, best_epoch, _ = watch(descent(X, y, lam, lr), X_val, y_val, max_epochs)
    return *best, best_epoch


@mistake(
    "Quand max_epochs est atteint, c’est le dernier modèle qui est renvoyé.",
    "Votre boucle a deux sorties : renvoient-elles toutes deux le meilleur modèle ?",
)
def last_model_at_the_limit(X, y, X_val, y_val, lam, lr, max_epochs):
    best, last, best_epoch, epochs = watch(descent(X, y, lam, lr), X_val, y_val, max_epochs)
    return *(best if epochs - best_epoch == 20 else last), epochs


def several_epochs(result, *args):
    """Leave out the runs of one epoch, where a loop that never runs may return or raise anything."""
    return result if args[-1] > 1 else None


@mistake(
    "La boucle fait au plus max_epochs − 1 époques.",
    "Combien de tours fait votre boucle quand max_epochs vaut 1 ?",
    view=several_epochs,
)
def one_epoch_short(X, y, X_val, y_val, lam, lr, max_epochs):
    if max_epochs == 1:
        return np.zeros(X.shape[1]), 0.0, 0
    return reference.ridge_gd(X, y, X_val, y_val, lam, lr, max_epochs - 1)


def misses_small_progress(answer):
    """Tell whether a run that is right in ordinary units stops early once progress is made tiny."""
    ordinary = [floats(PAIR, [1e3, -1e3], [[1]], [1e3], 0.0, 0.05, 30), TIES[0][0]]
    right = all(close(answer(*args), reference.ridge_gd(*args)) for args in ordinary)
    return right and any(answer(*args)[2] == 21 for args in EXTREMES[:2])


@mistake(
    "Les très petits progrès ne sont pas comptés.",
    "Toute baisse stricte est un record. Votre comparaison a-t-elle une marge, ou un arrondi ?",
    shows=misses_small_progress,
)
def minimum_progress(X, y, X_val, y_val, lam, lr, max_epochs):
    return stop_early(descent(X, y, lam, lr), X_val, y_val, max_epochs, beats=lambda a, b: a < b - 1e-6)


def starts_elsewhere(answer):
    """With a column of zeros and no penalty, a weight stays where it started."""
    w, b, _ = answer(*floats([[0], [0]], [1, 3], [[0]], [2], 0.0, 0.1, 2))
    return abs(w[0]) > 1e-6 and close(b, 0.72, atol=0.2)


@mistake("Les poids ne partent pas de zéro.", "Que vaut w avant la première époque ?", shows=starts_elsewhere)
def random_start(X, y, X_val, y_val, lam, lr, max_epochs):
    start = np.random.default_rng(1).normal(0, 0.1, X.shape[1])
    w, b, epochs = reference.ridge_gd(X, y - X @ start, X_val, y_val - X_val @ start, lam, lr, max_epochs)
    return start + w, b, epochs
