"""The reference of tp3_evaluation against scikit-learn and brute force, and the columns that grade it."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

from graders.tp3_evaluation import cases
from graders.tp3_evaluation import test_colonnes_suspectes as columns
from reference import tp3_evaluation as reference

SCORED = cases.DISTINCT + cases.TIED + cases.ANY_SCALE


@pytest.mark.parametrize("pred", [[0, 0, 0, 0, 0], [1, 1, 0, 1, 0], [0, 0, 1, 1, 0]])
@pytest.mark.parametrize("y", [[0, 0, 0, 0, 0], [1, 1, 1, 1, 1], [1, 0, 0, 0, 1]])
def test_metrics_match_scikit_learn(y, pred):
    found = reference.metriques(y, pred)
    ratios = metrics.precision_recall_fscore_support(y, pred, average="binary", zero_division=0)[:3]
    assert [found["precision"], found["rappel"], found["F1"]] == pytest.approx(ratios)
    assert found["exactitude"] == metrics.accuracy_score(y, pred)
    assert np.array_equal(found["matrice"], metrics.confusion_matrix(y, pred, labels=[0, 1]))


def test_curves_and_area_match_scikit_learn():
    for y, scores in SCORED:
        # scikit-learn goes up the scores, and ends on a point of its own.
        curve = np.array(metrics.precision_recall_curve(y, scores)[:2])[:, -2::-1]
        np.testing.assert_allclose(reference.precision_rappel(y, scores), curve)
        roc = metrics.roc_curve(y, scores, drop_intermediate=False)[:2]
        np.testing.assert_allclose(reference.courbe_roc(y, scores), roc)
        assert reference.auc(y, scores) == pytest.approx(metrics.roc_auc_score(y, scores))


@pytest.mark.parametrize("costs", [(1, 1), (10, 1), (0.3, 2.5)])
def test_no_threshold_is_cheaper(costs):
    for y, scores in SCORED:
        alerts = scores >= np.r_[reference.seuil_optimal(y, scores, *costs), scores, np.inf][:, None]
        paid = costs[0] * (~alerts @ y) + costs[1] * (alerts @ (1 - y))
        assert paid[0] == pytest.approx(paid.min())


def test_never_and_always_alerting():
    assert reference.seuil_optimal([1, 0, 0], [0.1, 0.5, 0.9], 1, 10) == np.inf
    assert reference.seuil_optimal([0], [0.5], 1, 1) == np.inf
    assert reference.seuil_optimal([1, 1], [-2, 3], 1, 1) == -2


@pytest.mark.parametrize("errors", [[], [3], [3, 12], [6, 7], range(20, 25)])
def test_suspects_match_a_stump_on_two_valued_columns(errors):
    x, y = columns.copy(25, errors)
    score = cross_val_score(DecisionTreeClassifier(max_depth=1), x[:, None], y, cv=KFold(5)).mean()
    assert reference.colonnes_suspectes(x[:, None], y, ["a"]) == (["a"] if score > 0.95 else [])


def free_accuracy(rng, x, y, fold):
    """The accuracy on `fold`, with every free choice made at random."""
    seen, labels = np.delete(x, fold), np.delete(y, fold)
    values = np.unique(seen)
    cuts = values[:-1] + rng.uniform(0.01, 0.99) * np.diff(values)
    if not len(cuts) or rng.random() < 0.5:
        cuts = np.append(cuts, rng.choice([values[0] - 0.5, values[-1] + 0.5, np.inf]))
    rules = [(t, above) for t in rng.permutation(cuts) for above in rng.permutation([True, False])]
    t, above = max(rules, key=lambda rule: np.sum(((seen > rule[0]) == rule[1]) == labels))
    return np.mean(((x[fold] > t) == above) == y[fold])


@pytest.mark.parametrize("name", ["obvious", "both_directions", "best_threshold", "held_out", "folds"])
def test_no_free_choice_changes_the_verdict_on_a_column(name):
    rng = np.random.default_rng(0)
    check = getattr(columns, f"test_{name}")
    (listed,) = (mark.args[1] for mark in check.pytestmark if mark.name == "parametrize")

    def freely(X, y, names):
        folds = np.array_split(np.arange(len(y)), 5)
        return names if np.mean([free_accuracy(rng, X[:, 0], y, fold) for fold in folds]) > 0.95 else []

    for case in listed * 10:
        check(answer=freely, case=case.values[0])
