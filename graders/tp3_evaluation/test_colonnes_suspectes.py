import numpy as np

from bareme.checks import check, close, expect_unchanged, fail, mistake, shrinks
from graders.tp3_evaluation import columns
from graders.tp3_evaluation.cases import over
from reference import tp3_evaluation as reference


def decimal(worst, best, digits):
    low, high = (f"{float(value):.{digits}g}".replace(".", ",") for value in (worst, best))
    return low if low == high else f"{low} à {high}"


def explain(x, y, keep):
    ranges = list(columns.accuracy_ranges(x, y))
    return (
        f"Les cinq plis ont pour exactitudes {' ; '.join(decimal(*bounds, 3) for bounds in ranges)}. "
        f"Leur moyenne est de {decimal(*np.mean(ranges, axis=0), 5)} : "
        f"la colonne {'doit' if keep else 'ne doit pas'} être gardée."
    )


def verdict_of(answer, X, y, names):
    """Whether a lone column is kept. Its number, a set or None will do: only `test_names` marks those."""
    found = answer(X, y, names)
    items = list(found) if isinstance(found, list | np.ndarray | set) else found
    if items is None or items == []:
        return False
    # A true column number, unlike a mere zero, follows its column.
    if close(items, [0]) and close(answer(np.column_stack([np.zeros(len(y)), X]), y, ["b", *names]), [1]):
        return True
    if not isinstance(items, list) or not all(close(item, names[0]) for item in items):
        fail("On attend une liste de noms, pris dans noms.")
    return True


@shrinks(columns.is_settled, X="nd", y="n")
def expect_verdict(answer, X, y, names):
    kept = columns.to_keep(X, y, names)
    if verdict_of(answer, X, y, names) != bool(kept):
        fail(explain(X[:, 0], y, bool(kept)), expected=kept)


def expect_verdicts(answer, cases):
    for X, y, names, _ in cases:
        expect_verdict(answer, X, y, names)


@shrinks(columns.is_settled, X="nd", y="n", names="d")
def expect_names(answer, X, y, names):
    if not close(answer(X, y, names), kept := columns.to_keep(X, y, names)):
        fail("Votre résultat n'est pas la liste attendue.", expected=kept)


def expect_plain_verdicts(answer, cases):
    """A missed column gets a second chance, so that one slip does not fail every check."""
    for X, y, names, kept in cases:
        if verdict_of(answer, X, y, names) == bool(kept):
            continue
        if not (kept and close(answer(*columns.roomy(X[:, 0], y)), kept)):
            # Feedback shows the last call, which should be the small one.
            answer(X, y, names)
            fail(explain(X[:, 0], y, bool(kept)), expected=kept)


@check(1)
@over(columns.obvious)
def test_obvious(answer, cases):
    """Une colonne qui trahit y est gardée ; une colonne qui ne le prédit pas ne l'est pas."""
    expect_plain_verdicts(answer, cases)


@check(0.5)
@over(columns.lopsided)
def test_lopsided(answer, cases):
    """Le seuil passe entre les deux classes, même loin du centre de la colonne."""
    expect_plain_verdicts(answer, cases)


@check(0.625)
@over(columns.obvious_reversed)
def test_directions(answer, cases):
    """Le sens « au-dessus, c'est 0 » est essayé aussi."""
    expect_plain_verdicts(answer, cases)


@check(0.25)
@over(columns.near_the_line)
def test_mean(answer, cases):
    """C'est la moyenne des cinq exactitudes qui est comparée à 0,95."""
    expect_verdicts(answer, cases)


@check(0.125)
@over(columns.on_the_line)
def test_strictly_above(answer, cases):
    """Une moyenne d'exactement 0,95 ne suffit pas."""
    expect_verdicts(answer, cases)


@check(0.75)
@over(columns.held_out)
def test_no_leak(answer, cases):
    """Le seuil et le sens sont choisis sans regarder le pli mis de côté."""
    expect_verdicts(answer, cases)


@check(0.125)
@over(columns.fold_edges)
def test_folds(answer, cases):
    """Les plis sont ceux de np.array_split, et aucune ligne n'est oubliée."""
    expect_verdicts(answer, cases)


@check(0.375)
@over(columns.criteria, columns.reversed_columns, columns.fine_cuts)
def test_best_rule(answer, cases):
    """La règle retenue est la plus exacte de toutes sur les quatre autres plis."""
    expect_verdicts(answer, cases)


@check(0.125)
@over(columns.scaled_columns)
def test_scales(answer, cases):
    """Une colonne peut être constante, ou avoir des valeurs négatives, très grandes ou très proches."""
    expect_verdicts(answer, cases)


@check(0.125)
@over(columns.overlapping)
def test_overlap(answer, cases):
    """Le verdict reste juste sur des colonnes bruitées, dont la moyenne frôle 0,95."""
    expect_verdicts(answer, cases)


@check(0.25)
@over(columns.tables)
def test_names(answer, cases):
    """Le résultat est la liste des noms de toutes les colonnes gardées, dans l'ordre des colonnes."""
    for X, y, names, _ in cases:
        expect_names(answer, X, y, names)


@check(0.25, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


def best_rule(x, y, thresholds=np.unique, directions=(1, 0)):
    cuts = np.atleast_1d(thresholds(x))
    right = np.mean((x >= cuts[:, None]) == y, axis=1)
    scores = np.array([right if above else 1 - right for above in directions])
    direction, cut = np.unravel_index(np.argmax(scores), scores.shape)
    return cuts[cut], directions[direction]


def accuracy(x, y, rule):
    return np.mean(np.where(x >= rule[0], rule[1], 1 - rule[1]) == y)


def fold_scores(x, y, **options):
    return np.array(
        [
            accuracy(x[fold], y[fold], best_rule(np.delete(x, fold), np.delete(y, fold), **options))
            for fold in np.array_split(np.arange(len(y)), 5)
        ]
    )


def select(X, noms, keep):
    return [name for name, x in zip(noms, X.T, strict=True) if keep(x)]


def kept(answer, *cases):
    return [len(answer(*case[:3])) > 0 for case in cases]


def knows_the_line(answer):
    y = columns.alternating(60)
    cases = [columns.single(columns.copy(y, rows), y) for rows in ([0, 1], range(4), range(56, 60))]
    return kept(answer, *cases) == [True, False, False]


def forgives_a_block(answer):
    """Keeps a column that fails only because its telling rows all lie in the first fold."""
    blocks = columns.mirrored(*columns.with_rare(200, 1, ones=range(2, 38), zeros=[50, 90, 130]))
    return knows_the_line(answer) and all(kept(answer, *blocks))


def forgives_a_reversal(answer):
    y = columns.alternating(20)
    return all(kept(answer, columns.single(columns.copy(y, range(16, 20)), y)))


def forgives_a_lone_row(answer):
    """Places a value that only the held-out row has, on whichever side it belongs."""
    x, y = columns.with_rare(25, 1, ones=[7], errors=[12])
    cases = [(values[:, None], labels, ["a"]) for values, labels in ((x, y), (9 - x, 1 - y))]
    return all(kept(answer, *cases))


def tries_few_thresholds(answer):
    y = (np.arange(30) % 3 == 0).astype(int)
    x = 10.0 * y + np.arange(30) // 3 % 2 + np.where(y, 0, np.arange(30) % 4 * 2)
    skewed = columns.single(np.where(np.isin(np.arange(30), [3, 15, 27]), 1e5, x), y)
    return knows_the_line(answer) and kept(answer, skewed) == [False] and not forgives_a_block(answer)


def learns_from_some_rows(answer):
    """Places a value that ten rows share only if they are in every fold, at even and odd places."""
    rows = np.arange(50).reshape(5, 10)
    y = (rows.ravel() % 10 >= 4).astype(int)

    def learns(shared):
        return all(kept(answer, *columns.mirrored(np.where(np.isin(rows.ravel(), shared), 1, 9 * y), y)))

    others = rows[:, [4, 6]], rows[:, [5, 7]], rows[:2, 5:], rows[3:, 5:]
    return learns(rows[:, 4:6]) and not all(map(learns, others))


def drops_the_remainder(answer):
    y = columns.alternating(29)
    first, last = (columns.single(columns.copy(y, errors), y) for errors in ([0, 1, 2], [26, 27, 28]))
    return knows_the_line(answer) and kept(answer, first, last) == [False, True]


def judges_the_worst_fold(answer):
    """Five errors pass when each fold has one, and two do not when they share a fold."""
    y = columns.alternating(105)
    cases = [columns.single(columns.copy(y, rows), y) for rows in ([], range(0, 105, 21), [0, 1], [50, 51])]
    return kept(answer, *cases) == [True, True, False, False]


def one_bad_fold():
    y = columns.alternating(50)
    return [columns.single(columns.copy(y, fold[:4]), y) for fold in columns.folds(50)]


def moves_the_edges(answer):
    """Cuts 30 rows at the right places, and 32 rows elsewhere."""
    even = [case for edge in (6, 12, 18, 24) for case in columns.straddling(30, (edge - 1, edge))]
    uneven = [case for edge in (7, 14, 20, 26) for case in columns.straddling(32, (edge - 1, edge))]
    plain = columns.single(columns.copy(columns.alternating(32), [30]), columns.alternating(32))
    # Rows far from the edges, which any way of cutting puts in two different folds.
    sound = [plain, *even, *columns.straddling(32, (3, 10)), *columns.straddling(32, (22, 29))]
    return knows_the_line(answer) and all(kept(answer, *sound)) and not all(kept(answer, *uneven))


def mixes_comparisons(answer):
    """Loses the rows that sit on the threshold, and only those."""
    y = columns.alternating(60)
    apart, level = columns.separated(y), 9 * y + np.arange(60) // 2 % 2
    return any(
        kept(answer, *(columns.single(sign * x, y) for x in (apart, y, level))) == [True, False, False]
        for sign in (1, -1)
    )


def merges_close_values(answer):
    y = columns.alternating(20)
    return knows_the_line(answer) and kept(answer, columns.single(0.5 + 1e-9 * y, y)) == [False]


@mistake(
    "Le sens de la règle est choisi sur le pli mis de côté : une fuite dans le détecteur de fuites.",
    "Si la règle apprise a tout faux sur un pli, quelle exactitude lui donnez-vous ?",
)
def direction_on_held_out(X, y, noms):
    return select(X, noms, lambda x: np.mean(0.5 + abs(fold_scores(x, y) - 0.5)) > 0.95 + 1e-12)


@mistake(
    "Seul le sens « au-dessus, c'est 1 » est reconnu.",
    "Une colonne égale à 1 − y est-elle moins suspecte qu'une copie de y ?",
)
def one_direction(X, y, noms):
    return select(X, noms, lambda x: np.mean(fold_scores(x, y, directions=[1])) > 0.95)


@mistake(
    "La règle est choisie sur le pli qui sert à la juger.",
    "Sur quelles lignes cherchez-vous le seuil et le sens ?",
    shows=lambda answer: forgives_a_block(answer) and forgives_a_reversal(answer),
)
def fits_on_held_out(X, y, noms):
    def score(x):
        parts = zip(np.array_split(x, 5), np.array_split(y, 5), strict=True)
        return np.mean([accuracy(*part, best_rule(*part)) for part in parts])

    return select(X, noms, lambda x: score(x) > 0.95)


@mistake("Une moyenne d'exactement 0,95 est gardée.", "L'inégalité du contrat est-elle large ou stricte ?")
def at_least(X, y, noms):
    return select(X, noms, lambda x: np.mean(fold_scores(x, y)) >= 0.95)


@mistake(
    "Chaque pli doit dépasser 0,95, au lieu de leur moyenne.",
    "Quatre plis parfaits et un pli à 0,8 : quelle moyenne cela fait-il ?",
    shows=judges_the_worst_fold,
)
def every_fold(X, y, noms):
    return select(X, noms, lambda x: np.min(fold_scores(x, y)) > 0.95)


@mistake(
    "Seul le dernier pli est pris en compte.",
    "Que devient l'exactitude d'un pli quand la boucle passe au suivant ?",
    shows=lambda answer: kept(answer, *one_bad_fold()) == [True, True, True, True, False],
)
def last_fold_only(X, y, noms):
    return select(X, noms, lambda x: fold_scores(x, y)[-1] > 0.95)


@mistake(
    "La corrélation avec y remplace la règle à seuil.",
    "Une colonne qu'un seuil sépare parfaitement est-elle toujours très corrélée à y ?",
)
def correlation(X, y, noms):
    return select(X, noms, lambda x: np.ptp(x) > 0 and abs(np.corrcoef(x, y)[0, 1]) > 0.95)


@mistake("La fonction renvoie les numéros des colonnes.", "À quoi sert l'argument noms ?")
def indices(X, y, noms):
    return reference.colonnes_suspectes(X, y, list(range(len(noms))))


@mistake("Les noms sont triés par ordre alphabétique.", "Dans quel ordre le contrat les demande-t-il ?")
def alphabetical(X, y, noms):
    return sorted(reference.colonnes_suspectes(X, y, noms))


@mistake(
    "La recherche s'arrête à la première colonne suspecte.",
    "Un return ou un break interrompt-il votre boucle sur les colonnes ?",
)
def first_only(X, y, noms):
    return reference.colonnes_suspectes(X, y, noms)[:1]


@mistake(
    "Les exactitudes d'une colonne se mêlent à celles des colonnes précédentes.",
    "À quel moment remettez-vous à zéro la liste des exactitudes ?",
)
def not_reset(X, y, noms):
    scores = [fold_scores(x, y) for x in X.T]
    return [name for j, name in enumerate(noms) if np.mean(scores[: j + 1]) > 0.95]


@mistake(
    "La règle n'est pas apprise sur toutes les lignes des quatre autres plis.",
    "Avec 50 lignes, combien servent à choisir le seuil, et combien à le juger ?",
    shows=learns_from_some_rows,
)
def partial_training(X, y, noms):
    def score(x, fold):
        return accuracy(x[fold], y[fold], best_rule(np.delete(x, fold)[::2], np.delete(y, fold)[::2]))

    folds = np.array_split(np.arange(len(y)), 5)
    return select(X, noms, lambda x: np.mean([score(x, fold) for fold in folds]) > 0.95)


@mistake(
    "La règle est choisie sur toutes les lignes, y compris celles qui servent à la juger.",
    "Le pli mis de côté est-il bien absent quand vous cherchez le seuil ?",
    shows=lambda answer: forgives_a_block(answer) and forgives_a_lone_row(answer),
)
def no_validation(X, y, noms):
    return select(X, noms, lambda x: accuracy(x, y, best_rule(x, y)) > 0.95)


@mistake(
    "Les plis ne sont pas cinq blocs de lignes consécutives.",
    "Quelles lignes np.array_split(np.arange(n), 5) met-il dans le premier pli ? Et vous ?",
    shows=lambda answer: forgives_a_block(answer) and not forgives_a_lone_row(answer),
)
def interleaved(X, y, noms):
    order = np.argsort(np.arange(len(y)) % 5, kind="stable")
    return reference.colonnes_suspectes(X[order], y[order], noms)


@mistake(
    "Les dernières lignes ne sont dans aucun pli.",
    "Quelle taille ont vos plis quand n n'est pas un multiple de 5 ?",
    shows=drops_the_remainder,
)
def remainder_dropped(X, y, noms):
    n = len(y) // 5 * 5
    return reference.colonnes_suspectes(X[:n], y[:n], noms)


@mistake(
    "Quand n n'est pas un multiple de 5, vos plis ne sont pas ceux de np.array_split.",
    "Quelles tailles np.array_split donne-t-il aux cinq plis de 32 lignes ? Et vous ?",
    shows=moves_the_edges,
)
def long_last_fold(X, y, noms):
    def score(x, fold):
        return accuracy(x[fold], y[fold], best_rule(np.delete(x, fold), np.delete(y, fold)))

    folds = np.split(np.arange(len(y)), len(y) // 5 * np.arange(1, 5))
    return select(X, noms, lambda x: np.mean([score(x, fold) for fold in folds]) > 0.95)


@mistake(
    "Une valeur égale au seuil ne tombe pas du même côté à l'entraînement et sur le pli.",
    "Utilisez-vous la même comparaison, > ou >=, pour choisir la règle et pour l'appliquer ?",
    shows=mixes_comparisons,
)
def two_comparisons(X, y, noms):
    def score(x, fold):
        t, above = best_rule(np.delete(x, fold), np.delete(y, fold))
        return accuracy(x[fold], y[fold], (np.nextafter(t, np.inf), above))

    folds = np.array_split(np.arange(len(y)), 5)
    return select(X, noms, lambda x: np.mean([score(x, fold) for fold in folds]) > 0.95)


@mistake(
    "Tous les seuils ne sont pas essayés.",
    "Une médiane, une moyenne ou une grille tombent-elles toujours entre les deux classes ?",
    shows=tries_few_thresholds,
)
def few_thresholds(X, y, noms):
    return select(X, noms, lambda x: np.mean(fold_scores(x, y, thresholds=np.mean)) > 0.95)


@mistake(
    "Des valeurs proches, mais distinctes, sont confondues.",
    "Votre code contient-il un arrondi, une conversion, une marge ou une tolérance ?",
    shows=merges_close_values,
)
def rounded(X, y, noms):
    return reference.colonnes_suspectes(np.round(X, 6), y, noms)
