# %% reference
def pick(items):
    import random

    return random.choice(items)
# %% grader
@check(2)
@cases([4, 7], [1, 2, 3], [5])
def test_any(answer, items):
    "Each item may come out."
    assert {answer(items) for _ in range(60)} == set(items)
# %% past_the_end 0.5 line=3 IndexError
import random
def pick(items):
    return items[random.randint(0, len(items))]
