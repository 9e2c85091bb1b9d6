import numpy as np
from hypothesis import example

from bareme.checks import as_array, check, close, expect_unchanged, fail, mistake
from graders.tp2_voisins.cases import drawn
from graders.tp2_voisins.folds import examples_of
from reference import tp2_voisins as reference


class Search:
    """One call of meilleur_k, beside a scripted cv_score. `pairs` holds each k of ks with its score."""

    def __init__(self, answer, pairs, spare=10, unlisted=0.0, data=None):
        self.ks = list(pairs) if isinstance(pairs, dict) else [k for k, _ in pairs]
        self.scores, self.unlisted, self.calls = dict(pairs), unlisted, []
        # With no spare rows, the largest k can be the whole of a training set.
        n = (max(self.ks) + 3) // 4 * 5 + spare
        # Each script has data of its own, so that an answer may remember the scores of data that it has seen.
        self.X = (np.arange(n)[:, None] // 2 + hash(tuple(self.scores.items())) % 9973) / -3
        self.y = np.arange(n) // 2 % 2
        self.X, self.y = data or (self.X, self.y)
        self.result = answer.using(cv_score=self._score)(self.X, self.y, self.ks)

    def _score(self, Xtr, ytr, k, plis=5, *_, **__):
        self.calls.append((Xtr, ytr, k, plis))
        return np.float64(self.scores.get(k, self.unlisted))  # Serves as a Python float and as a NumPy one.

    @property
    def code(self):
        """The same call for the notebook, whose own cv_score comes back afterwards."""
        n = len(self.y)
        return (
            f"from unittest.mock import patch\n"
            f"essai = lambda Xtr, ytr, k, plis=5: np.float64({self.scores}.get(k, {self.unlisted}))\n"
            f"with patch.dict(globals(), cv_score=essai):\n"
            f"    print(meilleur_k(np.arange({n})[:, None] // 2 / -3, np.arange({n}) // 2 % 2, {self.ks}))"
        )

    def require(self, holds, sentence, **expected):
        if not holds:
            fail(sentence, paste=self.code, **expected)

    def expect_data(self):
        self.require(self.calls, "meilleur_k doit appeler la fonction cv_score du notebook.")
        data = examples_of(self.X, self.y)
        for Xtr, ytr, _, _ in self.calls:
            same = np.array_equal(Xtr, self.X) and np.array_equal(ytr, self.y)
            self.require(
                same or examples_of(Xtr, ytr) == data,
                "cv_score doit recevoir Xtr et ytr, entiers et inchangés.",
            )

    def expect_best(self, squeeze=True):
        best = max(self.scores, key=self.scores.get)
        winners = [k for k in self.scores if self.scores[k] == self.scores[best]]
        self.require(
            any(close(self.result, k, squeeze=squeeze) for k in winners),
            f"Avec un cv_score d'essai, le meilleur score, {self.scores[best]}, revient à k = {best}.",
            expected=best,
        )


def rugged(rng, size, top, best):
    """Scores with no pattern, for ks in no order, that peak at position `best`."""
    ks = rng.permutation(top)[:size] + 1
    scores = rng.integers(1, 90, size) / 100
    scores[best] = 0.9
    return dict(zip(ks.tolist(), scores.tolist(), strict=True))


@check(1.25)
def test_calls(answer):
    """Les valeurs de k sont évaluées par cv_score, sur les données reçues."""
    results = []
    # The sizes differ here and in test_best, so that scores remembered by size cost only test_any_scores.
    for spare, scores in enumerate([{3: 0.6, 5: 0.7, 7: 0.8}, {3: 0.7, 5: 0.9, 7: 0.5}], 21):
        search = Search(answer, scores, spare)
        results.append(as_array(search.result))
        search.expect_data()
        search.require(len({k for _, _, k, _ in search.calls}) > 1, "cv_score n'évalue qu'une valeur de k.")
    assert not close(*results) or results[0] in (3, 5, 7), "Le résultat ne dépend ni de ks ni des scores."


@check(0.75)
def test_best(answer):
    """Le résultat est la valeur de ks qui obtient le meilleur score."""
    # The best is never at an end: a loop that misses one costs only the next check.
    scripts = {1: 0.6, 3: 0.9, 5: 0.7}, {3: 0.5, 5: 0.7, 7: 0.8, 9: 0.6}, {3: 0.7, 5: 0.8, 7: 0.6, 9: 0.5}
    for spare, scores in enumerate(scripts, 11):
        Search(answer, scores, spare).expect_best()


def expect_fresh_scores(answer):
    """Scores may be remembered for the same rows, labels and k, and for nothing less."""
    X, y = np.arange(-15.0, 0)[:, None], np.arange(15) % 2
    for data, scores in (
        ((X, y), {1: 0.6, 3: 0.9, 5: 0.7}),
        ((X, y), {1: 0.6, 7: 0.5, 5: 0.7}),
        ((X, np.roll(y, 1)), {1: 0.9, 3: 0.6, 5: 0.7}),
        ((np.roll(X, 1), y), {1: 0.6, 3: 0.7, 5: 0.9}),
    ):
        Search(answer, scores, data=data).expect_best()


@check(0.5)
@example(
    cases=[
        {5: 0.9, 1: 0.6, 3: 0.7},
        {1: 0.8, 3: 0.6, 5: 0.9},
        {1: 0.9, 3: 0.6, 5: 0.8},
        {4: 0.5},
        {2: 0.5, 8: 0.6},
        [(3, 0.6), (3, 0.6), (1, 0.5), (5, 0.8), (7, 0.7)],
        {3: 0.0, 2: 0.0},
        {6: 0.1, 2: 0.3, 4: 0.2},
        {1: 0.8, 3: 0.5, 7: 0.8},
        {2: 0.5, 3: 0.5, 5: 0.6, 4: 0.5},
        {1: 1.0, 2: 0.9},
        {1: 0.999, 2: 1.0},
        {1: 0.8, 3: 0.80000001, 5: 0.8},
    ]
)
@example(cases=[{1: 0.6, 450: 0.7}, {k: 0.9 if k == 40 else (80 - k) / 100 for k in range(1, 41)}])
@drawn(lambda rng: [rugged(rng, 6, 12, 4), rugged(rng, 25, 60, 21)])
def test_any_scores(answer, cases):
    """Le choix reste juste quel que soit l'ordre de ks, et si les scores sont serrés, égaux ou nuls."""
    for scores in cases:
        search = Search(answer, scores, spare=0, unlisted=1.0)
        search.expect_best(squeeze=False)
        if search.calls:
            search.expect_data()
        for _, _, _, plis in search.calls:
            search.require(plis == 5, f"cv_score doit garder ses 5 plis par défaut ; elle en reçoit {plis}.")
    expect_fresh_scores(answer)


@check(0.5, supporting=True)
def test_arguments(answer):
    """Les arguments ne sont pas modifiés."""
    expect_unchanged(answer)


PROBES = (
    {7: 0.5, 3: 0.7, 9: 0.8, 5: 0.6},
    {2: 0.6, 4: 0.7, 6: 0.3, 8: 0.9, 10: 0.4},
    {8: 0.9, 6: 0.2, 4: 0.6, 2: 0.4},
)


def chooses(rule):
    """The answer returns what `rule(ks, scores)` does."""
    return lambda answer: all(close(Search(answer, s).result, rule(list(s), s)) for s in PROBES)


def climb(ks, score):
    """The last of ks before the score first falls."""
    scores = [*map(score, ks), -1]
    return next(k for i, k in enumerate(ks) if scores[i + 1] < scores[i])


@mistake(
    "La fonction renvoie la position du meilleur k dans la liste, pas sa valeur.",
    "Si ks vaut [3, 5, 7], que désigne le résultat de argmax ?",
    shows=chooses(lambda ks, scores: ks.index(max(ks, key=scores.get))),
)
def returns_index(Xtr, ytr, ks):
    return np.argmax([reference.cv_score(Xtr, ytr, k) for k in ks])


@mistake(
    "La fonction renvoie le rang du meilleur k, compté à partir de 1, pas sa valeur.",
    "La liste ks est-elle toujours [1, 2, 3…] ?",
    shows=chooses(lambda ks, scores: ks.index(max(ks, key=scores.get)) + 1),
)
def returns_rank(Xtr, ytr, ks):
    return np.argmax([reference.cv_score(Xtr, ytr, k) for k in ks]) + 1


@mistake(
    "La fonction renvoie toujours le plus grand k.",
    "Votre maximum compare-t-il les k, ou leurs scores ?",
    shows=chooses(lambda ks, scores: max(ks)),
)
def largest_k(Xtr, ytr, ks):
    return max((k, reference.cv_score(Xtr, ytr, k)) for k in ks)[0]


@mistake(
    "La fonction renvoie toujours le dernier k.",
    "Quand un k bat le record, retenez-vous aussi son score ?",
    shows=chooses(lambda ks, scores: ks[-1]),
)
def last_k(Xtr, ytr, ks):
    return [k for k in ks if reference.cv_score(Xtr, ytr, k) > -1][-1]


@mistake(
    "La fonction renvoie le meilleur score, pas le k qui l'obtient.",
    "Le résultat est-il un élément de ks ?",
    shows=chooses(lambda ks, scores: max(scores.values())),
)
def returns_score(Xtr, ytr, ks):
    return max(reference.cv_score(Xtr, ytr, k) for k in ks)


@mistake(
    "La fonction choisit le score le plus bas.",
    "cv_score mesure-t-elle des erreurs ou des réussites ?",
    shows=chooses(lambda ks, scores: min(ks, key=scores.get)),
)
def lowest_score(Xtr, ytr, ks):
    return min(ks, key=lambda k: reference.cv_score(Xtr, ytr, k))


@mistake(
    "La recherche s'arrête dès que le score baisse.",
    "Le score peut-il remonter après un creux ? Toutes les valeurs de ks ont-elles leur chance ?",
    shows=lambda answer: any(
        chooses(lambda ks, scores, order=order: climb(order(ks), scores.get))(answer)
        for order in (sorted, list)
    ),
)
def stops_at_first_drop(Xtr, ytr, ks):
    return climb(sorted(ks), lambda k: reference.cv_score(Xtr, ytr, k))


@mistake(
    "Les scores suivent l'ordre croissant des k, mais le gagnant est lu dans la liste non triée.",
    "Avec ks = [5, 1, 3], à quel k correspond votre premier score ?",
    shows=chooses(lambda ks, scores: ks[sorted(ks).index(max(ks, key=scores.get))]),
)
def scores_misaligned(Xtr, ytr, ks):
    return ks[np.argmax([reference.cv_score(Xtr, ytr, k) for k in sorted(ks)])]


def skips_validation(answer):
    """It never calls cv_score, and has knn_predire predict the very rows that it learns from."""
    X, y = np.arange(20.0)[:, None], np.arange(20) % 2
    calls = []

    def knn_predire(Xtr, ytr, X, k, *_, **__):
        calls.append(np.array_equal(Xtr, X))
        return np.zeros(len(X), dtype=int)

    answer.using(knn_predire=knn_predire)(X, y, [1, 3])
    return bool(calls) and all(calls) and not Search(answer, PROBES[0]).calls


@mistake(
    "Les valeurs de k sont jugées sur les données d'apprentissage, sans validation croisée.",
    "Quelle exactitude obtient k = 1 sur les lignes qu'il a apprises ? Quelle fonction évite ce piège ?",
    shows=skips_validation,
)
def training_accuracy(Xtr, ytr, ks):
    return max(ks, key=lambda k: np.mean(reference.knn_predire(Xtr, ytr, Xtr, k) == ytr))
