# %% right comparisons
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    train = np.where(dates + horizon < debut_val)[0]
    val = np.where((dates >= debut_val) & (dates + horizon < debut_test))[0]
    test = np.where(dates >= debut_test)[0]
    return train, val, test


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


# %% wrong where_tuple: np.where without [0]
def decoupage_temporel(dates, debut_val, debut_test, horizon=0):
    t = dates
    train = t + horizon < debut_val
    val = (debut_val <= t) & (t + horizon < debut_test)
    test = debut_test <= t
    return np.where(train), np.where(val), np.where(test)
