import numpy as np
from hypothesis import strategies as st

from bareme.checks import cases, check, close, expect, fail, mistake, unchanged
from graders.tp2_voisins.folds import examples_of
from reference import tp2_voisins as reference

# Rows almost equally far apart: whatever the folds, 8 neighbours or more drown the rare class.
Y = np.array([0, 0, 1] * 4 + [0, 0, 0])
X = np.c_[np.eye(15), Y]
# The score of each k, in the order of ks.
RUGGED = [{5: 0.6, 3: 0.9, 7: 0.7}, {4: 0.8, 6: 0.5, 9: 0.801}, {12: 0.9, 2: 0.6, 7: 0.8}]
scripts = st.dictionaries(st.integers(1, 10), st.integers(0, 10).map(lambda n: n / 10), min_size=1)


def choice(answer, scores):
    """What meilleur_k returns when cv_score gives these scores, and a better one to any other k."""

    def cv_score(Xtr, ytr, k, plis=5, *_, **__):
        assert examples_of(Xtr, ytr) == examples_of(X, Y), "cv_score doit recevoir Xtr et ytr, inchangés."
        assert plis == 5, "cv_score doit garder ses cinq plis."
        return np.float64(scores.get(k, 1))

    return answer.using(cv_score=cv_score)(X, Y, list(scores))


@check(1.5)
@cases([9, 1, 10], [2, 9], [10, 9, 2])
def test_best(answer, ks):
    """Le résultat est l’élément de ks qui réussit le mieux en validation croisée."""
    expect(answer(X, Y, ks), min(ks), "le meilleur k")


@check(1.25)
@cases(*RUGGED, {3: 0.0, 2: 0.0}, draw=scripts, count=3)
def test_any_scores(answer, scores):
    """Le choix suit les scores de cv_score, quel que soit l’ordre de ks."""
    found, best = choice(answer, scores), max(scores, key=scores.get)
    if not any(close(found, k) for k in scores if scores[k] == scores[best]):
        paste = (
            "from unittest.mock import patch\n"
            f"with patch.dict(globals(), cv_score=lambda Xtr, ytr, k, plis=5: {scores}.get(k, 1)):\n"
            f"    print(meilleur_k(np.c_[np.eye(15), {Y.tolist()}], np.array({Y.tolist()}), {list(scores)}))"
        )
        fail(f"Si cv_score donne les scores {scores}, le meilleur k est {best}.", best, paste=paste)


test_arguments = unchanged(0.25)


@mistake(
    "La fonction renvoie la position du meilleur k dans la liste, pas sa valeur.",
    "Si ks vaut [3, 5, 7], que désigne le résultat de argmax ?",
    shows=lambda answer: close([choice(answer, scores) for scores in RUGGED], [1, 2, 0]),
    keeps=0.6,
)
def returns_index(Xtr, ytr, ks):
    return np.argmax([reference.cv_score(Xtr, ytr, k) for k in ks])


def learns_every_row(answer):
    sizes = set()
    answer.using(knn_predire=lambda Xtr, ytr, X, k: sizes.add(len(ytr)) or np.zeros(len(X)))(X, Y, [1, 3])
    return sizes == {len(Y)} and close(choice(answer, {1: 0.5, 3: 0.9}), choice(answer, {1: 0.9, 3: 0.5}))


@mistake(
    "Les valeurs de k sont jugées sur les données d’apprentissage, sans validation croisée.",
    "Quelle exactitude obtient k = 1 sur les lignes qu’il a apprises ? Quelle fonction évite ce piège ?",
    shows=learns_every_row,
    keeps=0.3,
)
def training_accuracy(Xtr, ytr, ks):
    return max(ks, key=lambda k: np.mean(reference.knn_predire(Xtr, ytr, Xtr, k) == ytr))
