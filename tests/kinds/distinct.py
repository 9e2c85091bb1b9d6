# %% reference
def distinct(v):
    return len(set(v))
# %% grader
@check(2)
@cases([1], [2, 3], [4, 4, 5])
def test_count(answer, v):
    "Each value counts once."
    expect(answer(v), reference.distinct(v))
# %% right
def distinct(v):
    w = given_order(v)
    return sum(a != b for a, b in zip(w, [None, *w]))
# %% wrong kept between calls | distinct([1])  # 1 ⏎ distinct([2, 3]) ⏎ Your result: 3 | all the calls share it
def distinct(v, seen=set()):
    seen.update(v)
    return len(seen)
# %% wrong kept between calls | distinct([2, 3])  # 2 ⏎ distinct([2, 3]) ⏎ Your result: 4
count = 0
def distinct(v):
    global count
    count += len(set(v))
    return count
