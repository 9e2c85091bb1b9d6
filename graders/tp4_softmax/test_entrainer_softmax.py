import numpy as np

from bareme.checks import (
    as_array,
    check,
    close,
    expect,
    expect_unchanged,
    fail,
    mistake,
    one_change_each,
    passes,
    shrinks,
    unpack,
)
from graders.tp4_softmax.cases import GUARD, drawn, labels, with_second_try
from reference import tp4_softmax as reference
from reference.tp4_softmax import softmax_cout_gradient


def run(X, y, n_classes, lr, epochs):
    """The arguments of a run, and where it ends."""
    arguments = np.array(X, dtype=float), np.array(y), n_classes, lr, epochs
    return arguments, reference.entrainer_softmax(*arguments)


def random_data(rng, n, d, n_classes):
    y = labels(rng, n, n_classes)
    X = rng.uniform(-1, 1, (n, d)) + rng.uniform(-1, 1, (n_classes, d))[y]
    return (X / np.sqrt(d)).round(2), y, n_classes


def first_step(rng):
    yield run([[1], [2], [3]], [0, 1, 1], 2, 0.6, 1)
    yield run(*random_data(rng, 7, 2, 3), 0.5, 1)


def short(rng):
    yield run([[1], [2], [3]], [0, 1, 1], 2, 0.6, 2)
    yield run(*random_data(rng, 5, 3, 3), 0.3, 3)
    yield run(*random_data(rng, 9, 2, 4), 1.0, 12)


def learnable(rng):
    y = np.repeat([0, 1, 2], [2, 3, 2])
    X = np.array([[2, 0], [-1, 2], [-1, -2]])[y] + rng.uniform(-0.4, 0.4, (7, 2))
    for shift in 0, 1:
        yield X.round(1), (y + shift) % 3, 3, 0.2, 20


def edges(rng):
    yield run([[1], [2]], [0, 1], 2, 0.5, 0)
    for y in [[0, 1], [0, 2], [2, 1], [0, 0]]:
        yield run([[1], [2]], y, 3, 0.5, 2)
    yield run([[1, 2]], [1], 2, 1, 3)
    yield run([[1], [2]], [0, 0], 1, 0.5, 2)
    yield run([[1, 0], [1, 0], [1, 0], [1, 2]], [0, 0, 1, 1], 2, 0.5, 3)
    yield run([[100], [300], [200]], [0, 1, 1], 2, 1e-5, 4)
    yield run([[1000], [3000], [2000]], [0, 1, 1], 2, 2.5e-8, 2)
    for arguments in one_change_each(([[1], [3]], [0, 1], 2, 0.5, 2), ([[3], [1]], [1, 0], 3, 0.2, 1)):
        yield run(*arguments)
    # Only b moves; then W alone, and very far.
    yield run([[0], [0], [0]], [0, 1, 1], 2, 0.5, 3)
    yield run([[-4e5], [8e5]], [0, 1], 2, 10.0, 1)
    yield run([[1]], [259], 260, 0.5, 1)
    for sizes in [(2, 6, 4), (4, 70, 3), (541, 2, 3)]:
        yield run(*random_data(rng, *sizes), 0.5, 3)


def patient(rng):
    yield run([[-1], [1]], [0, 1], 2, 1.0, 60)
    yield run([[-1000], [2000]], [0, 1], 2, 1.0, 3)
    # Two classes have huge scores on one row, which clipping would tie.
    yield run([[1000, 0], [900, 1000]], [0, 1], 3, 1.0, 2)
    # The cost is all but zero after the first step.
    yield run([[-1], [1]], [0, 1], 2, 15.0, 30)
    # The gradient is tiny and the cost all but flat, yet W keeps moving.
    yield run(np.array([[-1], [1]]) * round(rng.uniform(1, 1.9), 1) * 1e-8, [0, 1], 2, 2.0, 300)
    yield run([[-1], [1], [2]], [0, 1, 1], 2, 0.01, int(rng.integers(1010, 1050)))


def overshooting(rng):
    yield run([[1], [2], [3]], [0, 1, 0], 2, 2.0, 3)
    yield run([[0], [100], [200], [400]], [0, 0, 1, 0], 2, 1.0, 3)
    yield run([[1], [2], [3]], [0, 1, 0], 2, round(rng.uniform(0.9, 1.0), 2), 25)


def expect_end(answer, arguments, end, squeeze=True, parts=("W", "b")):
    X, _, _, lr, epochs = arguments
    found = unpack(answer(*arguments), "W", "b")
    # A guard added to the probabilities shifts every step a little.
    drift = GUARD * lr * epochs
    for name, part, expected, scale in zip(parts, found, end, (np.abs(X).max(), 1), strict=False):
        expect(part, expected, name, atol=1e-6 + drift * scale, squeeze=squeeze)


def expect_runs(answer, cases, **options):
    for arguments, end in cases:
        expect_end(answer, arguments, end, **options)


@shrinks(X="nd", y="n", epochs="")
def expect_shaped_run(answer, X, y, n_classes, lr, epochs):
    expect_end(answer, *run(X, y, n_classes, lr, epochs), squeeze=False)


def expect_learnt(answer, X, y, *settings):
    W, b = (as_array(part) for part in unpack(answer(X, y, *settings), "W", "b"))
    if W.ndim < b.ndim:
        W, b = b, W
    scores = X @ as_array(W, (2, 3), "W") + as_array(b, (3,), "b", squeeze=True)
    if (scores.argmax(axis=1) != y).any():
        fail(f"Avec ces W et b, le modèle prédit {scores.argmax(axis=1).tolist()} au lieu de y.")


@check(1.75)
@drawn(learnable, examples=1)
def test_learns(answer, cases):
    """Sur des classes bien séparées, le modèle apprend ses exemples, au signe du pas près."""
    # That sign, and the order of W and b, are paid for in the checks below.
    for X, y, n_classes, lr, epochs in cases:
        if not any(passes(expect_learnt, answer, X, y, n_classes, step, epochs) for step in (lr, -lr)):
            expect_learnt(answer, X, y, n_classes, lr, epochs)


@check(0.25)
@drawn(first_step)
def test_first_step(answer, cases):
    """Après une époque, W a fait un pas de −lr fois son gradient, en partant de zéro."""
    expect_runs(answer, cases, parts=("W",))


@check(0.5)
@drawn(short)
def test_steps(answer, cases):
    """W et b bougent ensemble, d'un pas par époque."""
    expect_runs(answer, cases)


@check(0.25)
@drawn(edges, examples=1)
def test_edges(answer, cases):
    """Tout reste juste sans aucune époque, avec une classe absente, avec peu ou beaucoup de données."""
    for arguments, _ in cases:
        expect_shaped_run(answer, *arguments)


@check(0.25)
@drawn(patient, examples=1)
def test_every_epoch(answer, cases):
    """Toutes les époques sont faites, même quand tout est bien classé ou que le coût bouge à peine."""
    with_second_try(expect_runs, answer, cases)


@check(0.25)
@drawn(overshooting, examples=1)
def test_overshooting(answer, cases):
    """Le résultat est celui du dernier pas, même quand un pas trop grand fait remonter le coût."""
    for arguments, end in cases:
        # The short runs always get the exact cost, which can be far above a guarded one.
        if arguments[-1] > 3 and close(answer(*arguments), end):
            continue
        # Far from the optimum, the student's free choice of guard could bend the path.
        exact = answer.using(softmax_cout_gradient=exact_gradient)
        try:
            expect_end(exact, arguments, end)
        except AssertionError:
            if np.abs(arguments[0]).max() < 100 or not close(exact(*arguments), guarded_descent(*arguments)):
                raise


def guarded_descent(X, y, n_classes, lr, epochs):
    """Follow the gradient of a guarded cost, in which a row whose probability underflows no longer pulls."""
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(epochs):
        p, targets = reference.softmax(X @ W + b), np.eye(n_classes)[y]
        errors = (p - targets) * (p * targets).any(axis=1, keepdims=True) / len(y)
        W, b = W - lr * X.T @ errors, b - lr * errors.sum(axis=0)
    return W, b


def exact_gradient(X, y, W, b, *_, **__):
    return softmax_cout_gradient(X, y, W, b)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def short_runs(result, X, y, n_classes, lr, epochs):
    return result if epochs <= 20 and np.abs(X).max() < 10 else None


@mistake(
    "La boucle fait un pas de trop.",
    "Avec epochs = 0, combien de fois le corps de votre boucle est-il exécuté ?",
    view=short_runs,
)
def one_step_more(X, y, n_classes, lr, epochs):
    return reference.entrainer_softmax(X, y, n_classes, lr, epochs + 1)


@mistake(
    "Il manque un pas.",
    "Avec epochs = 1, les W et b que vous renvoyez ont-ils bougé ?",
    view=short_runs,
)
def one_step_less(X, y, n_classes, lr, epochs):
    return reference.entrainer_softmax(X, y, n_classes, lr, max(epochs - 1, 0))


@mistake(
    "Les pas font monter le coût.",
    "Le gradient indique la direction où le coût augmente : dans quel sens faut-il aller ?",
    view=short_runs,
)
def ascent(X, y, n_classes, lr, epochs):
    return reference.entrainer_softmax(X, y, n_classes, -lr, epochs)


@mistake(
    "Les pas sont n fois trop grands.",
    "Le gradient que vous suivez est-il celui d'une somme ou d'une moyenne ?",
    view=short_runs,
)
def summed_steps(X, y, n_classes, lr, epochs):
    return reference.entrainer_softmax(X, y, n_classes, lr * len(y), epochs)


@mistake(
    "Le nombre de classes est déduit de y.",
    "La dernière classe peut être absente de y. À quoi sert l'argument n_classes ?",
    view=short_runs,
)
def classes_from_y(X, y, n_classes, lr, epochs):
    return reference.entrainer_softmax(X, y, y.max() + 1, lr, epochs)


def descend(X, y, n_classes, epochs, step_W, step_b):
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(epochs):
        _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
        W, b = W - step_W * np.asarray(grad_W), b - step_b * np.asarray(grad_b)
    return W, b


@mistake("Le biais b reste à zéro.", "Que faites-vous de grad_b ?", view=short_runs)
def frozen_bias(X, y, n_classes, lr, epochs):
    return descend(X, y, n_classes, epochs, lr, 0)


@mistake(
    "Le pas de b ne dépend pas de lr.", "Vos deux mises à jour ont-elles la même forme ?", view=short_runs
)
def bias_without_lr(X, y, n_classes, lr, epochs):
    return descend(X, y, n_classes, epochs, lr, 1)


@mistake(
    "W remonte la pente, alors que b la descend.", "Comparez les signes de vos deux pas.", view=short_runs
)
def weights_ascend(X, y, n_classes, lr, epochs):
    return descend(X, y, n_classes, epochs, -lr, lr)


@mistake(
    "b remonte la pente, alors que W la descend.", "Comparez les signes de vos deux pas.", view=short_runs
)
def bias_ascends(X, y, n_classes, lr, epochs):
    return descend(X, y, n_classes, epochs, lr, -lr)


@mistake(
    "Le gradient de b est calculé après que W a bougé.",
    "Combien de fois calculez-vous les probabilités au cours d'une époque ?",
    view=short_runs,
)
def one_after_the_other(X, y, n_classes, lr, epochs):
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(epochs):
        W = W - lr * np.asarray(reference.softmax_cout_gradient(X, y, W, b)[1])
        b = b - lr * np.asarray(reference.softmax_cout_gradient(X, y, W, b)[2])
    return W, b


@mistake(
    "Un pas est fait pour chaque ligne de X.",
    "Combien de pas une époque compte-t-elle ici, et sur quelles lignes porte son gradient ?",
    view=short_runs,
)
def step_per_row(X, y, n_classes, lr, epochs):
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for i in list(range(len(y))) * epochs:
        _, grad_W, grad_b = reference.softmax_cout_gradient(X[[i]], y[[i]], W, b)
        W, b = W - lr * np.asarray(grad_W), b - lr * np.asarray(grad_b)
    return W, b


def starts_elsewhere(answer):
    """Whether W or b is away from zero after no epoch. The tiny lr rules out a step too many."""
    X, y = np.array([[1.0], [2.0]]), np.array([0, 1])
    W, b = answer(X, y, 2, 1e-12, 0)
    return not close(np.r_[np.ravel(W), np.ravel(b)], np.zeros(4)) and not close(
        answer(X, y, 2, 1.0, 9)[0], W
    )


@mistake(
    "La descente ne part pas de zéro.",
    "Que renvoie votre fonction avec epochs = 0 ? Ici le coût est convexe : le hasard n'apporte rien.",
    shows=starts_elsewhere,
)
def random_start(X, y, n_classes, lr, epochs):
    W, b = np.random.default_rng(0).normal(0, 0.01, (X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(epochs):
        _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
        W, b = W - lr * np.asarray(grad_W), b - lr * np.asarray(grad_b)
    return W, b


def stops_early(answer):
    """Whether an answer that is right on a short run stands still on a plateau."""
    X, y = np.array([[-1e-8], [1e-8]]), np.array([0, 1])
    before, after = (as_array(answer(X, y, 2, 1.0, epochs)[0]) for epochs in (100, 102))
    ordinary, expected = run([[1], [2], [3]], [0, 1, 0], 2, 0.1, 2)
    return close(answer(*ordinary), expected) and np.array_equal(before, after)


@mistake(
    "La descente s'arrête avant la dernière époque.",
    "Sur un plateau, W continue d'avancer, lentement. Le contrat prévoit-il un critère d'arrêt ?",
    shows=stops_early,
)
def early_stop(X, y, n_classes, lr, epochs):
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(epochs):
        _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
        if np.linalg.norm(grad_W) + np.linalg.norm(grad_b) < 1e-6:
            break
        W, b = W - lr * np.asarray(grad_W), b - lr * np.asarray(grad_b)
    return W, b
