# %% reference
def evens():
    n = 0
    while True:
        yield n
        n += 2
# %% grader
@check(2)
def test_first(answer):
    "The even numbers come in order."
    expect(list(islice(answer(), 4)), [0, 2, 4, 6])
# %% right
import itertools
def evens():
    return itertools.count(0, 2)
# %% right
def evens():
    return range(0, 10**20, 2)
# %% wrong generator = evens() ⏎ [next(generator) for _ in range(4)]  # [2, 4, 6, 8]
def evens():
    yield from range(2, 10**9, 2)
# %% wrong we expect a list of 4 items; your code gives a list of 1 item | list(generator)  # [0]
def evens():
    yield 0
