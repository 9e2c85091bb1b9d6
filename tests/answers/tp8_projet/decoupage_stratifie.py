# %% right per_class
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)


# %% right sklearn_twice
from sklearn.model_selection import train_test_split
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    reste, test = train_test_split(np.arange(len(y)), test_size=part_test, stratify=y, random_state=graine)
    train, val = train_test_split(reste, test_size=part_val / (1 - part_test), stratify=y[reste], random_state=graine)
    return train, val, test


# %% right masks_and_ceil
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    np.random.seed(graine)
    lot = np.zeros(len(y))
    for c in set(y):
        idx = np.where(y == c)[0]
        np.random.shuffle(idx)
        a, b = int(np.ceil(part_val * len(idx))), int(np.ceil(part_test * len(idx)))
        lot[idx[:a]] = 1
        lot[idx[-b:]] = 2
    return lot == 0, lot == 1, lot == 2


# %% wrong not_stratified: one shuffle of all rows
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    idx = np.random.default_rng(graine).permutation(len(y))
    a, b = int(part_val * len(y)), int(part_test * len(y))
    return idx[a + b:], idx[:a], idx[a:a + b]


# %% wrong share_of_rest: part_val is applied to what the test left
from sklearn.model_selection import train_test_split
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    reste, test = train_test_split(np.arange(len(y)), test_size=part_test, stratify=y, random_state=graine)
    train, val = train_test_split(reste, test_size=part_val, stratify=y[reste], random_state=graine)
    return train, val, test


# %% wrong loses_rows: the training size is rounded apart
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:][:int((1 - part_val - part_test) * len(idx))])
    return np.array(train), np.array(val), np.array(test)


# %% wrong zero_is_no_seed: graine=0 is taken for no seed
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine or None)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)
