# %% right vectorised
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma

# %% wrong loops_one_pass_variance: loses the variance far from zero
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

# %% right sklearn
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
def preparer(Xtr, X):
    return make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()).fit(Xtr).transform(X)

# %% right pandas
import pandas as pd
def preparer(Xtr, X):
    med = pd.DataFrame(Xtr).median().fillna(0)
    A = pd.DataFrame(Xtr).fillna(med)
    return (pd.DataFrame(X).fillna(med) - A.mean()) / A.std(ddof=0).replace(0, 1)

# %% wrong drops_empty_column: SimpleImputer's default
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
def preparer(Xtr, X):
    return make_pipeline(SimpleImputer(strategy="median"), StandardScaler()).fit(Xtr).transform(X)

# %% right guard_at_the_limit
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma < 1e-6] = 1
    return (B - mu) / sigma

# %% wrong mean: fills with the mean
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmean(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma

# %% wrong lower_median: no midpoint
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanquantile(Xtr, 0.5, axis=0, method="lower"))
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

# %% wrong before_filling: statistics of the known values
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = np.nanmean(Xtr, axis=0), np.nanstd(Xtr, axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma

# %% wrong own_medians: X is filled from X
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), np.nanmedian(X, axis=0), X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma

# %% wrong own_scale: X is scaled from X
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = B.mean(axis=0), B.std(axis=0)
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

# %% wrong epsilon: adds 1e-8
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma += 1e-8
    return (B - mu) / sigma

# %% wrong no_guard: divides by zero
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    return (B - mu) / sigma

# %% wrong wide_guard: small columns count as constant
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma < 1e-4] = 1
    return (B - mu) / sigma

# %% wrong variance_guard: small variances count as zero
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[np.isclose(sigma ** 2, 0)] = 1
    return (B - mu) / sigma

# %% wrong constant_zeroed: a constant column gives 0
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = np.inf
    return (B - mu) / sigma

# %% wrong empty_column: stays NaN
def preparer(Xtr, X):
    med = np.nanmedian(Xtr, axis=0)
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma

# %% wrong float32: single precision
def preparer(Xtr, X):
    Xtr, X = Xtr.astype("f4"), X.astype("f4")
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma

# %% wrong clipped: bounds the result
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return np.clip((B - mu) / sigma, -100, 100)

# %% wrong in_place: fills X itself
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = X
    np.copyto(B, med, where=np.isnan(B))
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return (B - mu) / sigma

# %% wrong squeezed: drops axes of length one
def preparer(Xtr, X):
    med = np.nan_to_num(np.nanmedian(Xtr, axis=0))
    A = np.where(np.isnan(Xtr), med, Xtr)
    B = np.where(np.isnan(X), med, X)
    mu, sigma = A.mean(axis=0), A.std(axis=0)
    sigma[sigma == 0] = 1
    return np.squeeze((B - mu) / sigma)

# %% right shifted_one_pass
def preparer(Xtr, X):
    med = np.array([np.median(c[~np.isnan(c)]) if (~np.isnan(c)).any() else 0.0 for c in Xtr.T])
    T = np.where(np.isnan(Xtr), med, Xtr)
    Z = np.where(np.isnan(X), med, X)
    mu = T.mean(axis=0)
    s = np.sqrt(((T - med) ** 2).mean(0) - (T - med).mean(0) ** 2)
    s[s == 0] = 1
    return (Z - mu) / s

# %% right affine
def preparer(Xtr, X):
    med = np.array([np.median(c[~np.isnan(c)]) if (~np.isnan(c)).any() else 0.0 for c in Xtr.T])
    T = np.where(np.isnan(Xtr), med, Xtr)
    Z = np.where(np.isnan(X), med, X)
    mu = T.mean(axis=0)
    s = T.std(axis=0)
    s[s == 0] = 1
    return Z / s - mu / s
