# %% right plain
def distance(a, b):
    total = 0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total ** 0.5


# %% right expanded
def distance(a, b):
    return max(0, sum(x * x - 2 * x * y + y * y for x, y in zip(a, b))) ** 0.5


# %% right guard
def distance(a, b):
    total = 1e-12
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total ** 0.5


# %% wrong plane: two measures only
def distance(a, b):
    total = 0
    for i in range(2):
        total += (a[i] - b[i]) ** 2
    return total ** 0.5


# %% wrong in_place: subtracts in a
def distance(a, b):
    total = 0
    for i in range(len(a)):
        a[i] -= b[i]
        total += a[i] ** 2
    return total ** 0.5
