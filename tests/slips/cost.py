# %% reference
def cost(errors, w, lam):
    return sum(e**2 for e in errors) / len(errors) + lam * w**2, 2 * lam * w
# %% grader
@check(2)
@cases(*[([n, 3.0], n + 1.0, lam) for n in (1, 2, 3) for lam in (0, 0.5)])
def test_cost(answer, errors, w, lam):
    "It gives the cost, and its slope in w."
    expect(answer(errors, w, lam), reference.cost(errors, w, lam))

@mistake("The squares are summed.", "Is it a mean?", keeps=0.75)
def summed(errors, w, lam):
    return np.sum(np.square(errors)) + lam * w**2, 2 * lam * w

@mistake("The slope has no penalty.", "What is the slope of w**2?", keeps=0.75)
def flat(errors, w, lam):
    return reference.cost(errors, w, lam)[0], 0
# %% two_mistakes 0 line=none summed | The squares are summed. | another mistake too
def cost(errors, w, lam):
    return sum(e * e for e in errors) + lam * w**2, 0
# %% only_looks_summed 0 line=none part_1
def cost(errors, w, lam):
    return max(errors) ** 2 + lam * w**2, 2 * lam * w
