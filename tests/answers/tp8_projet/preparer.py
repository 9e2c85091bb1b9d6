# %% right vectorised
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma


# %% right loops_one_pass_variance
import math, statistics
def preparer(Xtr, X):
    Z = [[0.0] * len(X[0]) for _ in X]
    for j in range(len(X[0])):
        med = statistics.median([r[j] for r in Xtr if not math.isnan(r[j])] or [0])
        col = [med if math.isnan(r[j]) else r[j] for r in Xtr]
        mu = sum(col) / len(col)
        sigma = math.sqrt(sum(v * v for v in col) / len(col) - mu * mu) if len(set(col)) > 1 else 1
        for i, r in enumerate(X):
            Z[i][j] = ((med if math.isnan(r[j]) else r[j]) - mu) / sigma
    return Z


# %% right pandas
import pandas as pd
def preparer(Xtr, X):
    med = pd.DataFrame(Xtr).median().fillna(0)
    A = pd.DataFrame(Xtr).fillna(med)
    return (pd.DataFrame(X).fillna(med) - A.mean()) / A.std(ddof=0).replace(0, 1)


# %% wrong mean: fills with the mean
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmean(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma


# %% wrong ddof: divides by n - 1
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0, ddof=1)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma


# %% wrong pooled: fitted on both
def preparer(Xtr, X):
    Xtr = np.vstack([Xtr, X])
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma


# %% wrong no_guard: divides by zero
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    return (B - mu) / sigma
