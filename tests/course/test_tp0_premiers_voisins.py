import random
from pathlib import Path

import pytest
from scipy.stats import binom
from sklearn.datasets import load_digits
from sklearn.metrics import zero_one_loss
from sklearn.neighbors import KNeighborsClassifier

from graders.tp0_premiers_voisins import test_vote_au_hasard as draw_grader
from graders.tp0_premiers_voisins.cases import on_a_line
from reference import tp0_premiers_voisins as reference

DATA = Path(__file__).parents[2] / "source" / "tp0_premiers_voisins"


def cloud(rng, n):
    return [([rng.uniform(-1, 1) for _ in range(3)], rng.choice("ab")) for _ in range(n)]


@pytest.mark.parametrize("k", [1, 3, 7])
def test_neighbours_votes_and_errors_agree_with_scikit_learn(k):
    rng = random.Random(0)
    examples, tests = cloud(rng, 40), cloud(rng, 15)
    points, labels = zip(*tests, strict=True)
    model = KNeighborsClassifier(k).fit(*zip(*examples, strict=True))
    for point, distances, indices in zip(points, *model.kneighbors(points), strict=True):
        neighbours = reference.k_plus_proches(examples, point, k)
        assert neighbours == [examples[i] for i in indices]
        assert [reference.distance(measures, point) for measures, _ in neighbours] == pytest.approx(distances)
    predictions = model.predict(points).tolist()
    assert [reference.predire(examples, point, k) for point in points] == predictions
    assert reference.taux_erreur(examples, tests, k) == pytest.approx(zero_one_loss(labels, predictions))


def test_a_tie_by_distance_goes_as_in_scikit_learn():
    rng = random.Random(0)
    for _ in range(20):
        labels, distances = rng.sample("aabbcc", 6), sorted(rng.random() for _ in range(6))
        model = KNeighborsClassifier(6, weights="distance").fit([[d] for d in distances], labels)
        assert reference.vote_par_distance(labels, distances, 6) == model.predict([[0]])[0]


def test_the_digits_are_those_of_scikit_learn_and_are_recognised():
    digits = reference.lire_exemples(DATA / "chiffres.csv")
    X, y = load_digits(return_X_y=True)
    originals = set(zip(map(tuple, X.tolist()), map(str, y), strict=True))
    assert len({(tuple(pixels), digit) for pixels, digit in digits} & originals) == len(digits) == 200
    assert reference.taux_erreur(digits[:160], digits[160:], 3) < 0.1


def test_corners(tmp_path):
    (path := tmp_path / "mesures.csv").write_bytes(b"x,classe\r\n\r\n1.5,07")
    assert reference.lire_exemples(path) == [([1.5], "07")]
    assert reference.k_plus_proches(on_a_line([2, 1], "ab"), [0], 5) == on_a_line([1, 2], "ba")
    assert reference.vote_elargi(list("abccaa"), 2) == "c"
    assert reference.vote_elargi(list("cabba"), 2) == "b"
    assert reference.vote_par_frequence(list("abcccb"), 2) == "b"
    assert reference.vote_par_distance(list("abb"), [0, 8, 9], 3) == "b"
    assert reference.vote_par_distance(list("ab"), [0, 1], 2) == "a"


def test_a_fair_draw_almost_never_fails():
    count, likely = binom(draw_grader.DRAWS, 1 / 3), draw_grader.LIKELY
    assert 3 * (count.cdf(likely[0] - 1) + count.sf(likely[-1])) < 5e-7
