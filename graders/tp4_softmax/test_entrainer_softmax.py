import numpy as np
from hypothesis import strategies as st

from bareme.checks import as_array, cases, check, expect, mistake, unchanged, unpack
from graders.tp4_softmax.cases import labelled, problems
from reference import tp4_softmax as reference

# X, y, n_classes, lr, epochs
ROWS = labelled([[1], [2], [4]], [0, 1, 1])
SLOW = *labelled([[0.0001], [-0.0001]], [0, 1]), 2, 1.0, 5
ALREADY_FITS = *labelled([[1], [-1]], [0, 1]), 2, 10.0, 5
OVERSHOOTS = *labelled([[1], [2], [4]], [1, 0, 1]), 2, 1.0, 3


@st.composite
def trainings(draw):
    X, y, n_classes, _ = draw(problems())
    return X, y, n_classes, draw(st.sampled_from([0.1, 0.02])), draw(st.integers(2, 10))


def expect_model(answer, training, names=("W", "b")):
    found = dict(zip("Wb", unpack(answer(*training), "W", "b"), strict=True))
    expected = dict(zip("Wb", reference.entrainer_softmax(*training), strict=True))
    for name in names:
        expect(found[name], expected[name], name, atol=1e-5)


@check(0.5, supporting=True)
@cases((*ROWS, 2, 0.5, 0))
def test_start(answer, training):
    """Sans aucune époque, W et b sont nuls, de formes (d, n_classes) et (n_classes,)."""
    expect_model(answer, training)


@check(1)
@cases((*ROWS, 2, 0.5, 1))
def test_first_step(answer, training):
    """Une époque fait faire à W un pas de taux lr, à l’opposé du gradient de toutes les lignes."""
    expect_model(answer, training, ["W"])


@check(1)
@cases((*ROWS, 2, 0.5, 2), draw=trainings(), count=5)
def test_steps(answer, training):
    """À chaque époque, W et b bougent ensemble."""
    expect_model(answer, training)


@check(0.25)
@cases(SLOW, ALREADY_FITS, OVERSHOOTS)
def test_every_epoch(answer, training):
    """La fonction fait exactement epochs pas, que le coût baisse ou non."""
    expect_model(answer, training)


@check(0.5)
@cases((*ROWS, 3, 0.5, 1), (*labelled([[1]], [2]), 3, 0.5, 1))
def test_absent_class(answer, training):
    """Il y a n_classes classes, même si certaines sont absentes de y."""
    expect_model(answer, training)


test_arguments = unchanged(0.25)


@mistake(
    "La descente ne part pas de zéro.",
    "Que renvoie votre fonction avec epochs = 0 ? Ici le coût est convexe : le hasard n’apporte rien.",
    shows=lambda answer: np.any(as_array(answer(*ROWS, 2, 0.0, 0)[0], (1, 2))),
    keeps=0.7,
)
def random_start(X, y, n_classes, lr, epochs):
    W, b = np.random.default_rng(0).normal(0, 0.01, (X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(epochs):
        _, grad_W, grad_b = reference.softmax_cout_gradient(X, y, W, b)
        W, b = W - lr * np.asarray(grad_W), b - lr * np.asarray(grad_b)
    return W, b


@mistake(
    "Le gradient de b est calculé après que W a bougé.",
    "Combien de fois calculez-vous les probabilités au cours d’une époque ?",
    keeps=0.7,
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
    keeps=0.4,
)
def step_per_row(X, y, n_classes, lr, epochs):
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for row in list(range(len(y))) * epochs:
        _, grad_W, grad_b = reference.softmax_cout_gradient(X[[row]], y[[row]], W, b)
        W, b = W - lr * np.asarray(grad_W), b - lr * np.asarray(grad_b)
    return W, b


@mistake("Le biais n’est jamais mis à jour.", "Que faites-vous de grad_b ?", keeps=0.5)
def bias_frozen(X, y, n_classes, lr, epochs):
    W, b = np.zeros((X.shape[1], n_classes)), np.zeros(n_classes)
    for _ in range(epochs):
        W = W - lr * reference.softmax_cout_gradient(X, y, W, b)[1]
    return W, b
