"""Cases, and the results that the contract allows where it leaves ties free."""

import math
import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from bareme.checks import fail

TERRAINS = ("bitume", "gravier", "sable", "herbe")


def tried(*by_hand, draw=lambda rng: []):
    """Give a check its list of `cases`: those written by hand first, then those of `draw(rng)`."""
    cases = st.integers(0, 2**32).map(lambda seed: [*by_hand, *draw(random.Random(seed))])
    return lambda test: settings(max_examples=2)(given(cases=cases)(test))


def is_label(value):
    return isinstance(value, (str, int, float))


def expect_label(found, allowed, unwrap=False):
    """`unwrap` forgives a label that comes alone in a list."""
    if unwrap and isinstance(found, list) and len(found) == 1:
        (found,) = found
    if not (is_label(found) and found in allowed):
        wanted = " ou ".join(map(repr, allowed[:4]))
        fail(f"Le résultat doit être l'étiquette {wanted}.", expected=allowed[0])


def expect_swayed(answer, first, second, change):
    """Two ties between 'a' and 'b' that go to 'a', then to 'b'. A rule applied backwards passes too."""
    winners = set()
    # Repeated, so that a draw by lot does not pass by luck.
    for _ in range(6):
        results = answer(*first), answer(*second)
        if results == ("b", "b"):
            answer(*first)  # The student is shown the last call, which should be the wrong one.
        assert results in (("a", "b"), ("b", "a")), (
            f"Pour {change}, l'une des classes 'a' et 'b' doit gagner, puis l'autre ; "
            f"votre code donne {results[0]!r:.20}, puis {results[1]!r:.20}."
        )
        winners.add(results)
    assert len(winners) == 1, "Le même appel ne donne pas toujours le même gagnant."


def leaders(scores):
    """The keys with the highest score, to within rounding."""
    return [key for key in scores if math.isclose(scores[key], max(scores.values()), rel_tol=1e-12)]


def most_frequent(labels):
    return leaders(Counter(labels))


def ballots(rng, count, labels=TERRAINS):
    """Lists of labels whose first k hold a tie, beside a class that is not part of it."""
    cases = []
    for _ in range(count):
        other, *tied = rng.sample(labels, rng.choice([3, 3, 4]))
        votes = rng.randint(1, 3)
        voters = tied * votes + [other] * (votes - 1)
        rng.shuffle(voters)
        cases.append((voters + rng.choices(labels, k=rng.randint(0, 8)), len(voters)))
    return cases


# Each has one winner among the first k, which is not always the first, the last or the commonest overall.
CLEAR_BALLOTS = (
    (list("abbaa"), 3),
    (list("abbb"), 1),
    (list("ccabbbb"), 4),
    (list("bacca"), 4),
    ([2, 0, 0, 2, 2], 3),
    (list("abb"), 3),
)


def on_a_line(positions, labels):
    return [([position], label) for position, label in zip(positions, labels, strict=True)]


def cloud(rng, n, d=2, labels=TERRAINS, scale=1.0, offset=0.0):
    return [([offset + scale * rng.uniform(-1, 1) for _ in range(d)], rng.choice(labels)) for _ in range(n)]


def grid(rng, n, labels=TERRAINS[:3]):
    """Whole coordinates: duplicate examples and equal distances."""
    return [([rng.randint(-2, 2), rng.randint(-2, 2)], rng.choice(labels)) for _ in range(n)]


def query(examples, k):
    """The first example gives the point to classify."""
    return examples[1:], examples[0][0], k


def electable(examples, point, k):
    """The labels that win the vote under some way of settling ties."""
    distances = [math.dist(measures, point) for measures, _ in examples]
    reach = sorted(distances)[:k][-1]
    sure, tied = Counter(), Counter()
    for distance, (_, label) in zip(distances, examples, strict=True):
        if math.isclose(distance, reach, rel_tol=1e-12):
            tied[label] += 1
        elif distance < reach:
            sure[label] += 1
    seats, labels = min(k, len(examples)) - sure.total(), list(sure + tied)

    def can_win(label):
        votes = sure[label] + min(seats, tied[label])
        room = sum(min(tied[other], votes - sure[other]) for other in labels)
        return votes >= max(sure.values(), default=0) and room >= seats

    return list(filter(can_win, labels))


def has_equal_distances(examples, point):
    return len({f"{math.dist(measures, point):.11e}" for measures, _ in examples}) < len(examples)
