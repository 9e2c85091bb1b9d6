import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from reference.tp2_voisins import cv_score, knn_predire, meilleur_k


def classifier(k=5):
    return KNeighborsClassifier(k, weights=lambda distances: 1 / (distances + 1e-6))


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    y = rng.choice([0, 3, 7], 53)
    return rng.normal(size=(53, 3)) + y[:, None] / 4, y


@pytest.mark.parametrize("k", [1, 2, 7, 40])
def test_knn_agrees_with_scikit_learn(data, k):
    X, y = data
    assert np.array_equal(knn_predire(X[:40], y[:40], X, k), classifier(k).fit(X[:40], y[:40]).predict(X))


@pytest.mark.parametrize("plis", [2, 5, 7])
def test_cv_score_agrees_with_scikit_learn(data, plis):
    folds = PredefinedSplit(np.arange(53) % plis)
    assert cv_score(*data, 3, plis=plis) == pytest.approx(
        cross_val_score(classifier(3), *data, cv=folds).mean()
    )


def test_meilleur_k_agrees_with_a_grid_search(data):
    ks = [9, 1, 30, 4]
    search = GridSearchCV(classifier(), {"n_neighbors": ks}, cv=PredefinedSplit(np.arange(53) % 5))
    assert meilleur_k(*data, ks) == search.fit(*data).best_params_["n_neighbors"]


def test_every_copy_of_the_query_votes():
    assert knn_predire([[0], [0], [0]], [4, 9, 9], [[0]], 3).tolist() == [9]
