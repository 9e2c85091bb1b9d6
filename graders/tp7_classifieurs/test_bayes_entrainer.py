import numpy as np

from bareme.checks import as_array, check, close, expect, expect_unchanged, fail, mistake, unpack
from graders.tp7_classifieurs.cases import data, drawn
from reference import tp7_classifieurs as reference

PARTS = ("a_priori", "probas")


def random_case(rng, n, d, n_classes):
    y = rng.permutation(np.r_[np.arange(n_classes), rng.integers(n_classes, size=n - n_classes)])
    return (rng.random((n, d)) < rng.random((n_classes, d))[y]).astype(float), y, n_classes


def ordinary(rng):
    yield *data([[1, 0, 1], [1, 1, 0], [1, 0, 0], [0, 1, 1]], [0, 0, 0, 1]), 2
    yield random_case(rng, 7, 3, 3)
    yield random_case(rng, 25, 5, 4)


def edges(rng):
    for y in [[0, 1], [0, 2], [2, 1], [0, 0]]:
        yield (*data([[1, 0], [1, 1]], y), 3), {}
    yield (*data([[1]], [0]), 1), {}
    yield (*data([[0], [0], [0]], [0, 1, 1]), 3), {"alpha": 1e-9}
    yield (*data([[1], [1], [0]], [1, 1, 0]), 2), {"alpha": 100.0}
    yield (*data(np.ones((600, 1)), np.arange(600) // 599), 2), {"alpha": 0.5}
    yield random_case(rng, 4, 300, 2), {}
    yield random_case(rng, 300, 2, 270), {}


def ranking(table):
    return table[:, :, None] > table[:, None, :] + 1e-9


@check(0.25)
@drawn(ordinary)
def test_priors(answer, cases):
    """La probabilité a priori d'une classe est sa part des exemples."""
    for arguments in cases:
        found = unpack(answer(*arguments), *PARTS)[0]
        expect(found, reference.bayes_entrainer(*arguments)[0], "a_priori", squeeze=True)


@check(0.5)
@drawn(ordinary)
def test_frequencies(answer, cases):
    """Dans une classe, un voyant plus souvent allumé qu'un autre reçoit une probabilité plus grande."""
    for arguments in cases:
        found = as_array(unpack(answer(*arguments), *PARTS)[1], (None, None), "probas")
        expected = reference.bayes_entrainer(*arguments)[1]
        # A transposition is paid for in the checks below.
        if not any(close(ranking(table), ranking(expected)) for table in (found, found.T)):
            fail("Chaque ligne de probas devrait ranger les voyants comme leurs effectifs dans la classe.")


@check(0.25)
@drawn(ordinary)
def test_smoothing(answer, cases):
    """Le lissage ajoute alpha aux allumés comme aux éteints ; alpha vaut 1 par défaut."""
    for arguments in cases:
        for options in [{}, {"alpha": 0.5}]:
            found = unpack(answer(*arguments, **options), *PARTS)[1]
            expect(found, reference.bayes_entrainer(*arguments, **options)[1], "probas")


@check(0.25)
@drawn(edges)
def test_edges(answer, cases):
    """Tout reste juste avec une classe absente, une seule ligne, beaucoup de lignes ou de classes."""
    for arguments, options in cases:
        found = unpack(answer(*arguments, **options), *PARTS)
        for part, expected, what in zip(
            found, reference.bayes_entrainer(*arguments, **options), PARTS, strict=True
        ):
            expect(part, expected, what)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def smoothed(X, y, n_classes, above, below):
    members = np.arange(n_classes)[:, None] == y
    return members.mean(axis=1), (members @ X + above) / (members.sum(axis=1, keepdims=True) + below)


@mistake(
    "Il n'y a pas de lissage.",
    "Quelle probabilité donnez-vous à un voyant jamais vu allumé dans une classe ? À quoi sert alpha ?",
)
def no_smoothing(X, y, n_classes, alpha=1.0):
    return smoothed(X, y, n_classes, 0, 0)


@mistake(
    "Le dénominateur ne reçoit qu'une fois alpha.",
    "Un voyant toujours allumé obtient la probabilité 1. Combien d'observations fictives y a-t-il ?",
)
def one_alpha(X, y, n_classes, alpha=1.0):
    return smoothed(X, y, n_classes, alpha, alpha)


@mistake(
    "Le lissage dépend du nombre de classes.",
    "Le facteur de alpha compte les états possibles d'un voyant : combien y en a-t-il ?",
)
def alpha_per_class(X, y, n_classes, alpha=1.0):
    return smoothed(X, y, n_classes, alpha, n_classes * alpha)


@mistake(
    "Le lissage dépend du nombre de voyants.",
    "Ajouter un voyant doit-il changer les probabilités des autres ?",
)
def alpha_per_column(X, y, n_classes, alpha=1.0):
    return smoothed(X, y, n_classes, alpha, X.shape[1] * alpha)


@mistake(
    "Le dénominateur ne suit pas alpha.",
    "Avec alpha=0.5, combien d'observations fictives ajoute-t-on en tout à une classe ?",
)
def fixed_denominator(X, y, n_classes, alpha=1.0):
    return smoothed(X, y, n_classes, alpha, 2)


@mistake(
    "Les probabilités d'une classe sont normalisées sur l'ensemble des voyants.",
    "Plusieurs voyants peuvent s'allumer à la fois : une ligne de probas doit-elle avoir une somme de 1 ?",
)
def multinomial(X, y, n_classes, alpha=1.0):
    priors, probabilities = reference.bayes_entrainer(X, y, n_classes, alpha)
    return priors, probabilities / probabilities.sum(axis=1, keepdims=True)


@mistake("L'argument alpha est ignoré.", "Votre résultat change-t-il avec alpha=0.5 ?")
def alpha_ignored(X, y, n_classes, alpha=1.0):
    return reference.bayes_entrainer(X, y, n_classes)


@mistake(
    "Les probabilités a priori sont lissées, elles aussi.",
    "Que doit valoir celle d'une classe absente de y ?",
)
def smoothed_priors(X, y, n_classes, alpha=1.0):
    priors, probabilities = reference.bayes_entrainer(X, y, n_classes, alpha)
    return (priors * len(y) + alpha) / (len(y) + n_classes * alpha), probabilities


@mistake(
    "Les classes absentes de y n'ont pas leur place.",
    "Combien de lignes probas doit-il avoir ? À quoi sert l'argument n_classes ?",
)
def present_classes_only(X, y, n_classes, alpha=1.0):
    priors, probabilities = reference.bayes_entrainer(X, y, n_classes, alpha)
    return priors[priors > 0], probabilities[priors > 0]


@mistake("a_priori contient des effectifs, et non des parts.", "Que doit valoir la somme de a_priori ?")
def counts_for_priors(X, y, n_classes, alpha=1.0):
    priors, probabilities = reference.bayes_entrainer(X, y, n_classes, alpha)
    return priors * len(y), probabilities


@mistake("probas est transposé.", "Une ligne de probas décrit-elle une classe ou un voyant ?")
def transposed(X, y, n_classes, alpha=1.0):
    priors, probabilities = reference.bayes_entrainer(X, y, n_classes, alpha)
    return priors, np.transpose(probabilities)


@mistake(
    "Le dénominateur compte les exemples de toutes les classes.",
    "Un voyant toujours allumé dans une classe rare doit-il y avoir une petite probabilité ?",
)
def divided_by_n(X, y, n_classes, alpha=1.0):
    members = np.arange(n_classes)[:, None] == y
    return members.mean(axis=1), (members @ X + alpha) / (len(y) + 2 * alpha)


@mistake(
    "Seul le dernier exemple de chaque classe est compté dans les voyants allumés.",
    "Partez de t = np.zeros(2) : que vaut t après t[[0, 0]] += 1 ?",
)
def repeated_indices(X, y, n_classes, alpha=1.0):
    sizes, lit = np.bincount(y, minlength=n_classes), np.zeros((n_classes, X.shape[1]))
    lit[y] += X
    return sizes / len(y), (lit + alpha) / (sizes[:, None] + 2 * alpha)
