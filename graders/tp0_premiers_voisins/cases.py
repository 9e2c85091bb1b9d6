"""Cases, and the results that the statement allows where it leaves ties free."""

import math
import random
from statistics import multimode

from hypothesis import strategies as st

from bareme.checks import fail
from graders.common import seeds

CLASSES = st.sampled_from([("bitume", "gravier", "sable", "herbe"), (0, 1, -3, 1000)])

# Each has one winner among the first k, which is not always the first, the last or the commonest overall.
CLEAR_BALLOTS = (list("abbaa"), 3), (list("abbb"), 1), (list("bacca"), 4), ([2, 0, 0], 3), (["a"], 1)


@st.composite
def tied_ballots(draw):
    """Labels whose first k hold a tie, beside a class that is one vote behind."""
    classes, rng = draw(CLASSES), random.Random(draw(seeds))
    behind, *tied = rng.sample(classes, draw(st.integers(3, 4)))
    votes = draw(st.integers(1, 3))
    voters = tied * votes + [behind] * (votes - 1)
    rng.shuffle(voters)
    return voters + rng.choices(classes, k=draw(st.integers(0, 8))), len(voters)


@st.composite
def neighbourhoods(draw):
    """Examples, a point and k. No two examples are at the same distance from the point."""
    size, dimension = draw(st.integers(3, 12)), draw(st.integers(1, 4))
    classes, rng = draw(CLASSES)[:3], random.Random(draw(seeds))
    point, *others = ([rng.randint(-90, 90) / 10 for _ in range(dimension)] for _ in range(size + 1))
    by_distance = {round(math.dist(other, point), 6): other for other in others}
    examples = [(measures, rng.choice(classes)) for measures in by_distance.values()]
    return examples, point, draw(st.integers(1, len(examples)))


def on_a_line(positions, labels):
    return [([position], label) for position, label in zip(positions, labels, strict=True)]


def nearest(examples, point, k):
    return sorted(examples, key=lambda example: math.dist(example[0], point))[:k]


def elected(examples, point, k):
    return multimode(label for _, label in nearest(examples, point, k))


def best(scores):
    """The keys with the highest score, to within rounding."""
    return [key for key in scores if math.isclose(scores[key], max(scores.values()))]


def expect_label(found, allowed):
    if not (isinstance(found, (str, int, float)) and found in allowed):
        fail(f"Le résultat doit être l’étiquette {' ou '.join(map(repr, allowed))}.", expected=allowed[0])
