# %% right comparisons
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% right loop
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train, val, test = [], [], []
    for i, t in enumerate(dates):
        if t >= debut_test:
            test.append(i)
        elif t >= debut_val:
            if debut_test - t > horizon:
                val.append(i)
        elif debut_val - t > horizon:
            train.append(i)
    return train, val, test

# %% right in_date_order
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    ordre = np.argsort(dates)
    a, b, c, d = np.searchsorted(dates[ordre], [debut_val - horizon, debut_val, debut_test - horizon, debut_test])
    return ordre[:a], ordre[b:c], ordre[d:]

# %% right masks
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    return dates < debut_val - horizon, (debut_val <= dates) & (dates < debut_test - horizon), dates >= debut_test

# %% wrong no_horizon: ignores it
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong horizon_train_only: none before the test
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong horizon_sign: subtracts it
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates - horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates - horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong closed_train: a label on the limit is kept
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates + horizon <= debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong open_test: drops the first instant of the test
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates > debut_test)[0]
    return train, val, test

# %% wrong sorted_copy: indices of the sorted dates
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    dates = np.sort(dates)
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong float32: loses seconds
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    dates = dates.astype(np.float32)
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong whole_days: truncates dates
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    dates = dates.astype(int)
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong whole_horizon: truncates the horizon
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    horizon = int(horizon)
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong default_horizon: the default is 1
def decoupage_temporel(dates, debut_val, debut_test, horizon=1):
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test

# %% wrong refuses_empty: raises on an empty set
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    assert len(train) and len(val) and len(test)
    return train, val, test

# %% wrong from_zero: drops negative dates
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where((dates >= 0) & (dates + horizon < debut_val))[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test


# %% wrong clipped_horizon: horizon capped by the validation length
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    t, horizon = dates, min(horizon, debut_test - debut_val)
    train = t + horizon < debut_val
    val = (debut_val <= t) & (t + horizon < debut_test)
    test = debut_test <= t
    return np.flatnonzero(train), np.flatnonzero(val), np.flatnonzero(test)


# %% wrong purge_if_next: no purge when the next set is empty
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    t = dates
    train = t + horizon < debut_val
    val = (debut_val <= t) & (t + horizon < debut_test)
    test = debut_test <= t
    if not test.any():
        val = debut_val <= t
    return np.flatnonzero(train), np.flatnonzero(val), np.flatnonzero(test)

# %% wrong where_tuple: np.where without [0]
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    t = dates
    train = t + horizon < debut_val
    val = (debut_val <= t) & (t + horizon < debut_test)
    test = debut_test <= t
    return np.where(train), np.where(val), np.where(test)
