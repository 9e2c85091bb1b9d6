import numpy as np

from bareme.checks import as_array, check, close, expect, expect_unchanged, mistake
from graders.tp7_classifieurs.cases import drawn
from reference import tp7_classifieurs as reference


def ordinary(rng):
    yield np.array([1.0, -2.0, 3.0])
    yield rng.uniform(0.1, 5, 12).round(1) * rng.choice([-1, 1], 12)


def extreme(rng):
    for z in [[-1000, 1000], [0], [1000], [-1000], [710, -710, 1], [1e6, -1e6], [1, 1, 0], [1e-5, -1e-5]]:
        yield np.array(z, dtype=float)
    yield np.array([-1e4, 1.0])
    yield np.array([709.9, -709.9])
    yield np.arange(-16.0, 17.0)
    yield rng.choice([-1, 1], 600) * 10 ** rng.uniform(-7, 6, 600)


def low_tail(rng):
    yield np.array([-40.0, -720.0])
    # exp overflows from 709.79, a little before the round number that is often tested.
    yield np.array([-12.0, -28.0, -709.9])
    yield np.r_[np.arange(-719, 0) + rng.random(719).round(1), 1000]


@check(0.625)
@drawn(ordinary)
def test_curve(answer, cases):
    """Sur des scores ordinaires, on reconnaît la sigmoïde, au signe du score près."""
    for z in cases:
        found = answer(z)
        if not close(found, reference.sigmoide(-z), atol=1e-3, squeeze=True):
            expect(found, reference.sigmoide(z), atol=1e-3, squeeze=True)


@check(0.125)
@drawn(ordinary)
def test_values(answer, cases):
    """Sur des scores ordinaires, le résultat est celui de la formule."""
    for z in cases:
        expect(answer(z), reference.sigmoide(z), atol=1e-3, squeeze=True)


@check(0.25)
@drawn(extreme)
def test_extremes(answer, cases):
    """Le résultat est juste à 10⁻⁶ près et reste entre 0 et 1, du plus petit score au plus grand."""
    for z in cases:
        p = as_array(answer(z), z.shape)
        expect(p, reference.sigmoide(z))
        assert ((p >= 0) & (p <= 1)).all(), "Une probabilité doit rester entre 0 et 1."


@check(0.25)
@drawn(low_tail)
def test_low_tail(answer, cases):
    """Les probabilités minuscules gardent leurs chiffres, jusqu'à z = −720 où exp(−z) déborde."""
    for z in cases:
        expect(answer(z), reference.sigmoide(z), atol=0, squeeze=True)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Le tableau z n'est pas modifié."""
    expect_unchanged(answer)


@mistake("La sigmoïde est à l'envers.", "Vers quoi doit-elle tendre quand le score devient très grand ?")
def mirrored(z):
    return reference.sigmoide(-z)


@mistake(
    "Le signe du score est perdu.",
    "Que vaut votre résultat pour −2 ? Quel lien y a-t-il entre σ(−z) et σ(z) ?",
)
def sign_lost(z):
    return reference.sigmoide(np.abs(z))


@mistake(
    "Le résultat devient NaN pour les grands scores.",
    "Que vaut inf / inf ? Laquelle des deux écritures de l'énoncé convient aux scores positifs ?",
)
def infinity_over_infinity(z):
    return np.exp(z) / (1 + np.exp(z))


def overflows(answer):
    if not close(answer(np.array([-1.0, 2.0])), reference.sigmoide([-1, 2])):
        return False
    try:
        before, after = answer(np.array([-709.0, -710.0]))
    except OverflowError:
        return True
    return before > 0 and after == 0


@mistake(
    "L'exponentielle déborde pour les scores très négatifs.",
    "Que vaut np.exp(720) ? Laquelle des deux écritures de l'énoncé convient aux scores négatifs ?",
    shows=overflows,
)
def textbook_formula(z):
    return 1 / (1 + np.exp(-z))


def flattens(answer):
    ordinary, low, lower = answer(np.array([-1.0, -705.0, -706.0]))
    return close(ordinary, reference.sigmoide(-1)) and low == lower


@mistake(
    "Tous les scores très négatifs reçoivent la même probabilité.",
    "Borner z, ou retrancher de 1 un nombre proche de 1, efface les petits chiffres. "
    "Quelle écriture de l'énoncé s'en passe quand z est négatif ?",
    shows=flattens,
)
def clipped(z):
    return reference.sigmoide(np.clip(z, -500, 500))


def branches_on_the_array(answer):
    answer(np.array([1.0]))
    try:
        answer(np.array([1.0, -1.0]))
    except ValueError as error:
        return "truth value" in str(error)
    return False


@mistake(
    "Un if porte sur le tableau entier.",
    "Pour z = [1, −1], la condition z >= 0 est-elle vraie ou fausse ? Il faut décider score par score.",
    shows=branches_on_the_array,
)
def if_on_an_array(z):
    return 1 / (1 + np.exp(-z)) if z >= 0 else np.exp(z) / (1 + np.exp(z))
