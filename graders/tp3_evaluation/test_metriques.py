import numpy as np

from bareme.checks import (
    check,
    close,
    expect,
    expect_unchanged,
    fail,
    mistake,
    one_change_each,
    passes,
    shrinks,
)
from graders.tp3_evaluation.cases import over
from reference import tp3_evaluation as reference


def rows(tn, fp, fn, tp):
    """The labels and predictions that have this confusion matrix."""
    return np.repeat([0, 0, 1, 1], [tn, fp, fn, tp]), np.repeat([0, 1, 0, 1], [tn, fp, fn, tp])


def shuffled(rng, counts):
    return tuple(rng.permutation(np.array(rows(*counts)), axis=1))


def ordinary(rng):
    yield rows(2, 0, 2, 1)
    yield rows(4, 1, 2, 1)
    yield rows(1, 3, 1, 2)
    for _ in range(5):
        yield shuffled(rng, rng.integers(1, 12, 4))


def sparse(_):
    """Every way for cells of the matrix to be empty."""
    for counts in list(np.ndindex(2, 2, 2, 2))[1:]:
        yield rows(*counts)
    yield from one_change_each(rows(1, 1, 0, 1), np.array([[1, 0, 0], [1, 1, 0]]))
    yield rows(3, 0, 2, 0)
    yield rows(3, 2, 0, 0)


def large(rng):
    # A count is lost by way of a rate, over all rows or over one class: 1 / 49 * 49 < 1.
    for counts in [46, 1, 1, 1], [48, 1, 48, 1], [1, 48, 1, 48]:
        yield rows(*counts)
    for counts in ([703, 3, 2, 1], [2, 1, 3, 601], [1, 500, 400, 1], rng.integers(260, 400, 4)):
        yield shuffled(rng, counts)


def entry(result, key):
    """The value under `key`, forgiving capitals and accents, which only `test_exact` marks."""
    if not isinstance(result, dict):
        expect(result, {})
    for name, value in result.items():
        if str(name).lower().replace("é", "e") == key.lower():
            return value
    return fail(f"Il manque la clé {key!r} dans le dictionnaire.")


@shrinks(y="n", pred="n")
def expect_all(answer, y, pred):
    expect(answer(y, pred), reference.metriques(y, pred))


def expect_entries(answer, cases, key):
    for case in cases:
        expected = reference.metriques(*case)[key]
        expect(entry(answer(*case), key), expected, f"la clé {key!r}", atol=0.006, squeeze=True)


def expect_formula(answer, cases, key):
    """A slip in the counting spoils every key: it is forgiven if all is right when no two rows are alike."""
    distinct = [rows(1, 1, 0, 1), rows(0, 0, 1, 1), rows(0, 1, 1, 1), rows(1, 1, 1, 1)]
    if not any(passes(expect_entries, answer, offered, key) for offered in (cases, distinct)):
        expect_entries(answer, cases, key)


@check(0.25)
@over(ordinary)
def test_accuracy(answer, cases):
    """L'exactitude est la part des prédictions justes."""
    expect_formula(answer, cases, "exactitude")


@check(0.25)
@over(ordinary)
def test_precision(answer, cases):
    """La précision est la part des alertes qui sont de vraies pannes."""
    expect_formula(answer, cases, "precision")


@check(0.25)
@over(ordinary)
def test_recall(answer, cases):
    """Le rappel est la part des pannes qui sont repérées."""
    expect_formula(answer, cases, "rappel")


@check(0.25)
@over(ordinary)
def test_f1(answer, cases):
    """Le F1 est la moyenne harmonique de la précision et du rappel."""
    expect_formula(answer, cases, "F1")


@check(0.25)
@over(ordinary)
def test_matrix(answer, cases):
    """La matrice est [[VN, FP], [FN, VP]]."""
    expect_formula(answer, cases, "matrice")


@check(0.25, supporting=True)
@over(sparse)
def test_zero_denominators(answer, cases):
    """Un quotient dont le dénominateur est nul vaut 0."""
    for key in ("precision", "rappel", "F1"):
        expect_entries(answer, [(y, pred) for y, pred in cases if not np.any(y & pred)], key)


@check(0.25)
@over(ordinary, sparse, large)
def test_exact(answer, cases):
    """Les cinq clés sont bien écrites et leurs valeurs exactes, d'une ligne à plus de mille."""
    for case in cases:
        expect_all(answer, *case)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def five_keys(result, *_):
    return [result[key] for key in ("exactitude", "precision", "rappel", "F1", "matrice")]


def breaks_without_true_positive(answer):
    def breaks(*counts):
        try:
            result = answer(*rows(*counts))
        except ZeroDivisionError:
            return True
        return np.isnan(five_keys(result)[:4]).any()

    usual = rows(4, 1, 2, 1)
    return close(answer(*usual), reference.metriques(*usual)) and (breaks(1, 0, 0, 0) or breaks(1, 1, 1, 0))


def loses_empty_cells(answer):
    if not close(answer(*rows(4, 1, 2, 1)), reference.metriques(*rows(4, 1, 2, 1))):
        return False
    try:
        return np.size(answer(*rows(2, 0, 0, 0))["matrice"]) < 4
    except ValueError as error:
        return "reshape" in str(error) or "not enough values" in str(error)


def misspells_a_key(answer):
    result, expected = answer(*rows(4, 1, 2, 1)), reference.metriques(*rows(4, 1, 2, 1))
    return not set(expected) <= set(result) and all(close(entry(result, k), v) for k, v in expected.items())


@mistake(
    "FP et FN sont échangés dans la matrice.",
    "Les lignes de votre matrice sont-elles les vraies classes, ou les prédictions ?",
    view=five_keys,
)
def transposed(y, pred):
    result = reference.metriques(y, pred)
    return {**result, "matrice": np.transpose(result["matrice"])}


@mistake(
    "La matrice commence par les vrais positifs.",
    "Quelle classe occupe la ligne 0 et la colonne 0 dans l'énoncé ?",
    view=lambda result, *_: [*five_keys(result)[:4], np.diag(result["matrice"])],
)
def positives_first(y, pred):
    result = reference.metriques(y, pred)
    return {**result, "matrice": np.flip(result["matrice"])}


@mistake(
    "La précision et le rappel sont échangés.",
    "Lequel des deux se divise par le nombre d'alertes, et lequel par le nombre de pannes ?",
    view=lambda result, *_: five_keys(result)[:4],
)
def precision_for_recall(y, pred):
    result = reference.metriques(y, pred)
    return {**result, "precision": result["rappel"], "rappel": result["precision"]}


@mistake(
    "Le F1 est une moyenne arithmétique.",
    "Que devrait valoir le F1 d'un détecteur de rappel 1 et de précision presque nulle ?",
    view=five_keys,
)
def arithmetic_f1(y, pred):
    result = reference.metriques(y, pred)
    return {**result, "F1": (result["precision"] + result["rappel"]) / 2}


@mistake(
    "Un couple (y, pred) qui se répète n'est compté qu'une fois.",
    "Après a = np.zeros(2) puis a[[0, 0]] += 1, que vaut a[0] ?",
    view=lambda result, *_: result["matrice"],
)
def counted_once(y, pred):
    return reference.metriques(*np.unique([y, pred], axis=1))


@mistake("Le F1 est deux fois trop petit.", "Que donne votre formule quand P = R = 1 ?", view=five_keys)
def half_f1(y, pred):
    result = reference.metriques(y, pred)
    return {**result, "F1": result["F1"] / 2}


@mistake(
    "Sans aucune alerte, votre précision vaut 1.",
    "Que dit le contrat d'un quotient dont le dénominateur est nul ?",
    view=lambda result, *_: result["precision"],
)
def empty_precision_is_one(y, pred):
    result = reference.metriques(y, pred)
    return result if np.any(pred) else {**result, "precision": 1.0}


@mistake(
    "Une division par zéro n'est pas prévue.",
    "Que valent vos dénominateurs s'il n'y a aucune alerte, aucune panne, ou aucun vrai positif ?",
    shows=breaks_without_true_positive,
)
def unguarded(y, pred):
    result = reference.metriques(y, pred)
    precision, recall = float(result["precision"]), float(result["rappel"])
    return {**result, "F1": 2 * precision * recall / (precision + recall)}


@mistake(
    "Les cases vides de la matrice disparaissent.",
    "Combien de nombres votre comptage donne-t-il quand y et pred ne contiennent que des 0 ?",
    shows=loses_empty_cells,
)
def empty_cells_lost(y, pred):
    return {**reference.metriques(y, pred), "matrice": np.bincount(2 * y + pred).reshape(2, 2)}


@mistake(
    "Une clé n'est pas écrite comme dans l'énoncé.",
    "Les majuscules et les accents de vos clés sont-ils ceux du contrat ?",
    shows=misspells_a_key,
)
def lowercase_keys(y, pred):
    return {key.lower(): value for key, value in reference.metriques(y, pred).items()}
