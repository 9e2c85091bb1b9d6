# %% right shuffled_names
def decoupage_par_robot(robots, part_val=0.2, part_test=0.2, graine=0):
    noms = np.random.default_rng(graine).permutation(np.unique(robots))
    a, b = max(1, int(part_val * len(noms))), max(1, int(part_test * len(noms)))
    lots = noms[a + b:], noms[:a], noms[a:a + b]
    return tuple(np.flatnonzero(np.isin(robots, lot)) for lot in lots)


# %% right plain_python
import random
def decoupage_par_robot(robots, part_val=0.2, part_test=0.2, graine=0):
    noms = list(dict.fromkeys(robots))
    random.Random(graine).shuffle(noms)
    lot = dict.fromkeys(noms, 0)
    for k, part in ((2, part_test), (1, part_val)):
        for _ in range(round(part * len(lot)) or 1):
            lot[noms.pop()] = k
    return [[i for i, r in enumerate(robots) if lot[r] == k] for k in range(3)]


# %% wrong rows: splits rows
def decoupage_par_robot(robots, part_val=0.2, part_test=0.2, graine=0):
    idx = np.random.default_rng(graine).permutation(len(robots))
    a, b = int(part_val * len(idx)), int(part_test * len(idx))
    return idx[a + b:], idx[:a], idx[a:a + b]


# %% wrong no_minimum: a small fleet leaves a set empty
def decoupage_par_robot(robots, part_val=0.2, part_test=0.2, graine=0):
    noms = np.random.default_rng(graine).permutation(np.unique(robots))
    a, b = round(part_val * len(noms)), round(part_test * len(noms))
    lots = noms[a + b:], noms[:a], noms[a:a + b]
    return tuple(np.flatnonzero(np.isin(robots, lot)) for lot in lots)


# %% wrong returns_robots: names in place of rows
def decoupage_par_robot(robots, part_val=0.2, part_test=0.2, graine=0):
    noms = np.random.default_rng(graine).permutation(np.unique(robots))
    a, b = max(1, int(part_val * len(noms))), max(1, int(part_test * len(noms)))
    lots = noms[a + b:], noms[:a], noms[a:a + b]
    return lots
