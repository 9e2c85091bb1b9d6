import numpy as np

from bareme.checks import as_array, check, expect_unchanged, fail, mistake, one_change_each, shrinks
from graders.tp3_evaluation.cases import case, labels, ladders, mixed, over
from reference import tp3_evaluation as reference


def errors(t, y, scores):
    return np.sum(scores[y == 1] < t), np.sum(scores[y == 0] >= t)


def cost(t, y, scores, cout_fn, cout_fp):
    missed, false_alerts = errors(t, y, scores)
    return cout_fn * missed + cout_fp * false_alerts


def lowest(*args):
    return cost(reference.seuil_optimal(*args), *args)


def is_best(t, *args):
    return cost(t, *args) <= lowest(*args) * (1 + 1e-9)


def problem(y, scores, cout_fn=1, cout_fp=1):
    return *case(y, scores), float(cout_fn), float(cout_fp)


def inner(rng, scores, *costs, share=None):
    """A problem on these scores where it is best to alert on some rows only."""
    while True:
        args = problem(labels(rng, scores, share or rng.uniform(0.2, 0.8)), scores, *costs)
        if not is_best(np.inf, *args) and not is_best(-np.inf, *args):
            return args


def spread(rng, n):
    return rng.choice(np.arange(1, 50), n, replace=False) / 50


def separable(_):
    yield problem([0, 1], [0.1, 0.3])
    yield problem([1, 0, 0], [0.9, 0.2, 0.7])
    yield problem([1, 0, 1, 1, 1], [0.8, 0.1, 0.6, 0.9, 0.2])


def equal_costs(rng):
    """With classes of equal sizes, where error rates lead to the same threshold as counts."""
    yield problem([0, 1, 1, 0, 1, 0], [0.1, 0.3, 0.4, 0.6, 0.8, 0.2])
    yield problem([0, 0, 1, 0, 1, 1], [0.5, 0.6, 0.1, 0.7, 0.8, 0.9])
    for n in (6, 8, 12, 20, 40):
        yield inner(rng, spread(rng, n), share=0.5)


def unequal_costs(rng):
    yield problem([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 10, 1)
    yield problem([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], 1, 10)
    yield problem([0, 1, 0, 0, 1], [0.1, 0.2, 0.3, 0.4, 0.5], 3, 1)
    yield problem([0, 1, 0, 0, 1], [0.1, 0.2, 0.3, 0.4, 0.5], 3, 2)
    for n, *costs in ((8, 5, 1), (8, 1, 5), (15, 3, 2), (15, 2, 3), (40, 10, 1), (40, 1, 4)):
        yield inner(rng, spread(rng, n), *costs)


def extremes(_):
    yield problem([1, 0, 0], [0.1, 0.5, 0.9], 1, 10)
    yield problem([1, 1, 0], [0.1, 0.5, 0.9], 10, 1)
    yield problem([0, 0, 0], [0.1, 0.5, 0.9])
    yield problem([1, 1, 1], [0.1, 0.5, 0.9])


def tied(rng):
    for y in ([0, 0, 0, 1, 1], [0, 1, 0, 0, 1], [0, 1, 1, 0, 1], [0, 0, 1, 1, 1], [0, 0, 1, 0, 1]):
        yield problem(y, [0.1, 0.3, 0.3, 0.3, 0.8])
    for n, k in ((9, 3), (12, 4), (20, 5), (40, 8)):
        yield inner(rng, rng.permutation(np.arange(n) % k + 1) / 10)


def scaled(rng):
    for ladder in ladders(5):
        yield problem([0, 0, 1, 1, 1], ladder)
        yield problem([0, 0, 0, 1, 1], ladder)
    for ladder in ladders(16):
        yield inner(rng, rng.permutation(ladder))


def corners(_):
    """Never and always alerting, on every scale; fractional, far apart, tiny or nearly equal costs."""
    for label in (0, 1):
        for score in 0.5, -1e6, 1e6:
            yield problem([label], [score])
            yield problem([label, label, 1 - label], [score] * 3)
    yield from one_change_each(problem([1, 0, 1], [1, 2, 3], 3, 2), problem([0, 1, 1], [2, 1, 3], 1, 4))
    # Every way to label three rows with a tie.
    for scores in [0, 0, 0], [0.1, 0.9, 0.9], [0.9, 0.9, 0.1], [0.1, 0.1, 0.9]:
        for y in np.ndindex(2, 2, 2):
            yield problem(y, scores, 1, 1.5 if y[0] else 0.7)
    for ladder in ladders(3):
        yield problem([1, 0, 0], ladder, 1, 2)
        yield problem([1, 1, 0], ladder, 2, 1)
        for label in (0, 1):
            yield problem([label] * 3, ladder)
    for costs in ((0.6, 0.4), (1.9, 1.1), (1.00001, 1), (1e6, 999_999.98), (1e6, 0.01), (6e-11, 4e-11)):
        yield problem([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], *costs)
        yield problem([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], *costs[::-1])
    # Even the lowest cost is above 1e9, which is no stand-in for infinity.
    yield problem([0, 1] * 1002, [11, 12] + [13] * 2002, 1e6, 1e6)
    # The cost rises for over a hundred thresholds before it falls to its minimum, from either end.
    y = np.repeat([0, 1, 0, 1], [5, 110, 115, 5])
    yield problem(y, np.arange(235))
    yield problem(1 - y, -np.arange(235))
    # One row decides, and is lost by way of a rate: 1 / 49 * 49 < 1, and so with 98.
    y, scores = np.repeat([0, 1, 0, 1], [97, 48, 1, 1]), np.repeat([0.2, 0.7], [145, 2])
    for costs in (3, 2), (2, 3):
        yield problem(y, scores, *costs)
        yield problem(1 - y, -scores, *costs[::-1])
    # A ratio of 300 or more still matters.
    for count in (299, 301):
        y, scores = np.repeat([1, 0], [1, count]), np.repeat([0.2, 0.7], [1, count])
        yield problem(y, scores, 300, 1)
        yield problem(1 - y, -scores, 1, 300)


def priced(rng):
    for y, scores in mixed(rng):
        # Plain loops are quadratic, and the cases below are long enough.
        if len(y) < 1000:
            yield problem(y, scores, *rng.integers(1, 40, 2) / 10)
    # One best cut among a thousand, at two neighbouring places: no sample of the thresholds holds both.
    for cut in rng.integers(50, 250) + np.arange(2):
        yield problem((np.arange(1030) >= cut).astype(int), np.arange(1030), 3, 2)
    # A narrow dip, far from a wide one that is nearly as deep and that a coarse search would refine.
    y = np.r_[np.zeros(4, int), np.arange(60) % 2, np.ones(4, int), np.arange(260) % 2]
    for cut in rng.integers(280, 320) + np.arange(2):
        spike = np.repeat([cut + 0.25, cut + 0.5], 7)
        yield problem(np.r_[y, np.repeat([0, 1], 7)], np.r_[np.arange(len(y)), spike])
    # Nor does any grid of quantiles hold all the cuts between a few lone rows.
    scores = np.repeat(np.arange(6) / 10, [550, 1, 1, 1, 1, 550])
    for cut in (0.15, 0.25):
        yield problem((scores > cut).astype(int), scores)
    yield *case([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]), 3, 2
    # One cost is an integer, which must not set the type of the other.
    yield *case([1, 1, 0, 0, 0], [0.5] * 5), 1.9, 1
    yield *case([1, 1, 1, 0, 0], [0.5] * 5), 1, 1.9


@shrinks(y="n", scores="n")
def expect_threshold(answer, y, scores, cout_fn, cout_fp, lenient):
    """`lenient` forgives a threshold that is meant for `score > t`, is in float32, or comes with its cost."""
    found = answer(*(args := (y, scores, cout_fn, cout_fp)))
    if lenient and isinstance(found, list) and len(found) == 2:
        found = found[0]
    t = float(as_array(found, (), "le seuil", squeeze=lenient))
    meant = (t, np.nextafter(t, np.inf), round(t, 6)) if lenient else (t,)
    if not any(is_best(value, *args) for value in meant):
        missed, false_alerts = errors(t, y, scores)
        fail(
            f"Votre seuil donne FN = {missed} et FP = {false_alerts}, soit un coût de "
            f"{cost(t, *args):.9g} ; un autre seuil ne coûte que {lowest(*args):.9g}."
        )


def expect_best(answer, cases, lenient=True):
    for args in cases:
        expect_threshold(answer, *args, lenient)


@check(1)
@over(separable)
def test_separable(answer, cases):
    """Quand un seuil sépare les deux classes sans erreur, il est trouvé."""
    expect_best(answer, cases)


@check(0.625)
@over(equal_costs)
def test_equal_costs(answer, cases):
    """À coûts égaux, la coupure choisie fait le moins d'erreurs possible."""
    expect_best(answer, cases)


@check(0.625)
@over(unequal_costs)
def test_unequal_costs(answer, cases):
    """Une panne manquée coûte cout_fn, et une fausse alerte cout_fp."""
    expect_best(answer, cases)


@check(0.5)
@over(extremes)
def test_extremes(answer, cases):
    """Ne jamais alerter, ou alerter toujours, est parfois le moins cher."""
    expect_best(answer, cases, lenient=False)


@check(0.25)
@over(tied)
def test_ties(answer, cases):
    """Des scores égaux passent en alerte ensemble."""
    expect_best(answer, cases)


@check(0.25)
@over(scaled)
def test_scales(answer, cases):
    """Les scores peuvent être négatifs, très grands ou très proches."""
    expect_best(answer, cases)


@check(0.5)
@over(separable, equal_costs, unequal_costs, tied, scaled, corners, priced)
def test_exact(answer, cases):
    """Avec une alerte là où score >= t, aucun seuil n'est moins cher, quels que soient scores et coûts."""
    expect_best(answer, cases, lenient=False)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def candidates(scores):
    return [np.inf, *np.unique(scores)[::-1]]


def cost_if_strict(t, *args):
    return cost(np.nextafter(t, np.inf), *args)


def as_if_strict(t, y, scores, *costs):
    """A midpoint suits both comparisons, so only a threshold that is a score shows which one was used."""
    if is_best(-np.inf, y, scores, *costs) or is_best(np.inf, y, scores, *costs):
        return None
    return [cost_if_strict(t, y, scores, *costs) / costs[0], t in scores]


def cost_of_rates(t, y, scores, cout_fn, cout_fp):
    return cost(t, y, scores, cout_fn / max(np.sum(y), 1), cout_fp / max(np.sum(1 - y), 1))


def solves(answer, *cases):
    return all(is_best(answer(*args), *args) for args in cases)


def solves_plain_cases(answer):
    return solves(answer, *list(unequal_costs(np.random.default_rng(0)))[:4])


def assumes_a_range(answer):
    """Finds "never" among probabilities, and narrow gaps, but not "never" on some other scale."""
    never = [problem([1, 0, 0], scores, 1, 10) for scores in ([0.1, 0.5, 0.9], [2, 5, 1e6], [-3, -2, -1])]
    return solves_plain_cases(answer) and solves(answer, never[0], *narrow()) and not solves(answer, *never)


def narrow():
    return [problem([0, 0, 1, 1], [0.1, low, low + 1e-9, 0.9]) for low in (0.31234, 0.71234)]


def misses_narrow_gaps(answer):
    wide = problem([0, 0, 1, 1], [0.1, 0.3, 0.7, 0.9])
    return solves_plain_cases(answer) and solves(answer, wide) and not solves(answer, *narrow())


def splits_ties(answer):
    ties = list(tied(np.random.default_rng(0)))
    untied = [problem(y, scores + np.arange(len(y)) / 1000) for y, scores, *_ in ties]
    return solves_plain_cases(answer) and solves(answer, *untied) and not solves(answer, *ties)


def stops_early(answer):
    """Stays in the first dip of the cost, coming from one end or the other."""
    scores = np.arange(1, 8) / 10
    easy = [problem((np.arange(7) >= cut).astype(int), scores) for cut in (2, 5)]
    dips = problem([0, 1, 1, 1, 1, 0, 1], scores), problem([0, 1, 0, 0, 0, 0, 1], scores)
    found = [cost(answer(*args), *args) for args in dips]
    return solves(answer, *easy) and sorted(found) == [1, 4]


def truncates_costs(answer):
    y, scores = [0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9]
    whole, fractions = ([problem(y, scores, k * a, k * b) for a, b in ((3, 2), (2, 3))] for k in (1, 0.1))
    return solves_plain_cases(answer) and solves(answer, *whole) and not solves(answer, *fractions)


@mistake(
    "Ne jamais alerter ne fait pas partie des seuils essayés.",
    "Le plus haut de vos seuils déclenche-t-il encore une alerte ?",
    view=lambda t, *args: cost(t, *args) / args[2],
)
def scores_only(y, scores, cout_fn, cout_fp):
    return min(np.unique(scores), key=lambda t: cost(t, y, scores, cout_fn, cout_fp))


@mistake(
    "Alerter sur toutes les lignes ne fait pas partie des seuils essayés.",
    "Le plus bas de vos seuils met-il en alerte le plus bas score ?",
    view=lambda t, *args: cost(t, *args) / args[2],
)
def never_always(y, scores, cout_fn, cout_fp):
    return min(candidates(scores)[:-1], key=lambda t: cost(t, y, scores, cout_fn, cout_fp))


@mistake(
    "Les deux coûts sont échangés.",
    "Une panne manquée est-elle un faux négatif ou un faux positif ?",
    view=lambda t, y, scores, cout_fn, cout_fp: cost(t, y, scores, cout_fp, cout_fn) / cout_fn,
)
def costs_swapped(y, scores, cout_fn, cout_fp):
    return reference.seuil_optimal(y, scores, cout_fp, cout_fn)


@mistake(
    "Le coût est calculé avec score > t, au lieu de score >= t.",
    "Une ligne dont le score est égal à votre seuil est-elle en alerte ?",
    view=as_if_strict,
)
def strict_comparison(y, scores, cout_fn, cout_fp):
    return min(np.unique(scores), key=lambda t: cost_if_strict(t, y, scores, cout_fn, cout_fp))


@mistake(
    "Les coûts multiplient des taux d'erreur, au lieu de nombres d'erreurs.",
    "Le prix d'une panne manquée dépend-il du nombre total de pannes ?",
    view=lambda t, y, *rest: cost_of_rates(t, y, *rest) / rest[1] if np.ptp(y) else None,
)
def rates(y, scores, cout_fn, cout_fp):
    return min(candidates(scores), key=lambda t: cost_of_rates(t, y, scores, cout_fn, cout_fp))


@mistake(
    "Le seuil vient d'une formule qui ne regarde pas les données.",
    "Cette formule suppose des probabilités bien calibrées. Est-ce le cas de ces scores ?",
)
def bayes(y, scores, cout_fn, cout_fp):
    return cout_fp / (cout_fn + cout_fp)


@mistake(
    "Le seuil choisi est le plus cher.",
    "Cherchez-vous un minimum ou un maximum ?",
    view=lambda t, *args: cost(t, *args) / args[2],
)
def dearest(y, scores, cout_fn, cout_fp):
    return max(candidates(scores), key=lambda t: cost(t, y, scores, cout_fn, cout_fp))


@mistake("La fonction renvoie le coût minimal, et non le seuil.", "Quel seuil atteint ce coût ?")
def returns_cost(y, scores, cout_fn, cout_fp):
    return lowest(y, scores, cout_fn, cout_fp)


def keeps_an_end(answer):
    """Whatever the labels, it alerts on no row, on the highest alone, or on all."""
    # The scores change too, so that a stale cache is not taken for this.
    cases = [problem([0] * cut + [1] * (5 - cut), np.arange(1, 6) / (6 + cut)) for cut in range(6)]
    return {np.sum(args[1] >= answer(*args)) for args in cases} in ({0}, {1}, {5})


@mistake(
    "Le seuil renvoyé est toujours à un bout de l'échelle, quelles que soient les étiquettes.",
    "Quand un seuil bat le record, retenez-vous aussi son coût ? Vos candidats sont-ils tous différents ?",
    shows=keeps_an_end,
)
def record_not_kept(y, scores, cout_fn, cout_fp):
    return [t for t in candidates(scores) if cost(t, y, scores, cout_fn, cout_fp) < np.inf][-1]


@mistake(
    "Votre seuil « jamais d'alerte » ne dépasse pas toujours tous les scores.",
    "Que donne-t-il si les scores sont très grands, ou tous négatifs ?",
    shows=assumes_a_range,
)
def never_is_two(y, scores, cout_fn, cout_fp):
    return min(reference.seuil_optimal(y, scores, cout_fn, cout_fp), max(2, scores.max()))


@mistake(
    "Aucun des seuils essayés ne passe entre deux scores proches.",
    "Vos seuils viennent-ils d'une grille ou d'un arrondi ? À quels seuils le coût change-t-il vraiment ?",
    shows=misses_narrow_gaps,
)
def grid(y, scores, cout_fn, cout_fp):
    return min([*np.linspace(0, 1, 51), np.inf], key=lambda t: cost(t, y, scores, cout_fn, cout_fp))


@mistake(
    "Les lignes de même score ne sont pas toutes comptées ensemble.",
    "Quand le seuil atteint un score, combien des lignes qui ont ce score passent en alerte ?",
    shows=splits_ties,
)
def cuts_into_ties(y, scores, cout_fn, cout_fp):
    order = np.argsort(scores, kind="stable")
    savings = np.cumsum(np.append(0, np.where(y[order] == 1, -cout_fn, cout_fp)))
    return np.append(scores[order], np.inf)[np.argmax(savings)]


@mistake(
    "La recherche s'arrête au premier creux du coût.",
    "Une fois que le coût a remonté, peut-il redescendre plus bas ?",
    shows=stops_early,
)
def first_dip(y, scores, cout_fn, cout_fp):
    thresholds = candidates(scores)
    costs = [cost(t, y, scores, cout_fn, cout_fp) for t in thresholds]
    return thresholds[np.argmax(np.diff(costs, append=np.inf) > 0)]


@mistake(
    "Les coûts perdent leur partie décimale.",
    "Quel est le type du tableau où vous les rangez ?",
    shows=truncates_costs,
)
def whole_costs(y, scores, cout_fn, cout_fp):
    return min(candidates(scores), key=lambda t: int(cost(t, y, scores, cout_fn, cout_fp)))
