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

# %% right plain_python_cumulative_cuts
import random
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    random.seed(graine)
    classes = {}
    for i, c in enumerate(y):
        classes.setdefault(c, []).append(i)
    train, val, test = [], [], []
    for idx in classes.values():
        random.shuffle(idx)
        a, b = int((1 - part_val - part_test) * len(idx)), int((1 - part_test) * len(idx))
        train += idx[:a]; val += idx[a:b]; test += idx[b:]
    return train, val, test

# %% right sklearn_twice
from sklearn.model_selection import train_test_split
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    reste, test = train_test_split(np.arange(len(y)), test_size=part_test, stratify=y, random_state=graine)
    train, val = train_test_split(reste, test_size=part_val / (1 - part_test), stratify=y[reste], random_state=graine)
    return train, val, test

# %% right sklearn_holdout_then_halves
from sklearn.model_selection import train_test_split
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    p = part_val + part_test
    train, reste = train_test_split(np.arange(len(y)), test_size=p, stratify=y, random_state=graine)
    val, test = train_test_split(reste, test_size=part_test / p, stratify=y[reste], random_state=graine)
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

# %% wrong second_cut_not_stratified: only the test is stratified
from sklearn.model_selection import train_test_split
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    reste, test = train_test_split(np.arange(len(y)), test_size=part_test, stratify=y, random_state=graine)
    train, val = train_test_split(reste, test_size=part_val / (1 - part_test), random_state=graine)
    return train, val, test

# %% wrong second_cut_unseeded: the second cut has no random_state
from sklearn.model_selection import train_test_split
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    reste, test = train_test_split(np.arange(len(y)), test_size=part_test, stratify=y, random_state=graine)
    train, val = train_test_split(reste, test_size=part_val / (1 - part_test), stratify=y[reste])
    return train, val, test

# %% wrong two_classes: only labels 0 and 1
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in (0, 1):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)

# %% wrong consecutive_labels: labels taken to be 0 to K-1
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in range(len(set(y))):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)

# %% wrong no_shuffle: the first rows of each class
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = np.flatnonzero(y == c)
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)

# %% wrong rolled: a random block, not a random draw
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = np.roll(np.flatnonzero(y == c), rng.integers(10**6))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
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

# %% wrong default_seed: the default is 42
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=42):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)

# %% wrong default_share: the default part_val is 0.15
def decoupage_stratifie(y, part_val=0.15, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)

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

# %% wrong overlap: the validation rows stay in train
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(np.r_[idx[:a], idx[a + b:]])
    return np.array(train), np.array(val), np.array(test)

# %% wrong swapped: test before val
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(test), np.array(val)

# %% wrong positions_in_class: indices within the class
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.sum(y == c))
        a, b = round(part_val * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)

# %% wrong whole_percent_tens: shares rounded to one decimal
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        idx = rng.permutation(np.flatnonzero(y == c))
        a, b = round(round(part_val, 1) * len(idx)), round(part_test * len(idx))
        val.extend(idx[:a])
        test.extend(idx[a:a + b])
        train.extend(idx[a + b:])
    return np.array(train), np.array(val), np.array(test)


# %% wrong first_in_train: the first row of each class always trains
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        lignes = np.flatnonzero(y == c)
        lignes = np.append(rng.permutation(lignes[1:]), lignes[0])
        a, b = round(part_val * len(lignes)), round(part_test * len(lignes))
        val += list(lignes[:a])
        test += list(lignes[a : a + b])
        train += list(lignes[a + b :])
    return train, val, test


# %% wrong binary_only: all faults are one class
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    y = y > y.min()
    train, val, test = [], [], []
    for c in np.unique(y):
        lignes = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(lignes)), round(part_test * len(lignes))
        val += list(lignes[:a])
        test += list(lignes[a : a + b])
        train += list(lignes[a + b :])
    return train, val, test

# %% wrong sklearn_unstratified: stratify forgotten
from sklearn.model_selection import train_test_split as tts
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    r, te = tts(np.arange(len(y)), test_size=part_test, random_state=graine)
    tr, va = tts(r, test_size=part_val / (1 - part_test), random_state=graine)
    return tr, va, te

# %% right two_more
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        i = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(i)) + 2, round(part_test * len(i)) - 1
        val += list(i[:a])
        test += list(i[a:a + b])
        train += list(i[a + b:])
    return train, val, test

# %% wrong percent: shares rounded to percents
def decoupage_stratifie(y, part_val=0.2, part_test=0.2, graine=0):
    part_val, part_test = int(100 * part_val) / 100, int(100 * part_test) / 100
    rng = np.random.default_rng(graine)
    train, val, test = [], [], []
    for c in np.unique(y):
        i = rng.permutation(np.flatnonzero(y == c))
        a, b = round(part_val * len(i)), round(part_test * len(i))
        val += list(i[:a])
        test += list(i[a:a + b])
        train += list(i[a + b:])
    return train, val, test
