# %% reference
def means(df):
    return df.groupby("city")["t"].mean()
# %% grader
READINGS = pd.DataFrame({"city": ["Pau", "Nice", "Pau"], "t": [1.0, 5.0, 2.0], "day": pd.to_datetime(["2027-01-01"] * 3)})

@check(1.5)
@cases(READINGS, READINGS.assign(t=[1.0, None, 2.0]))
def test_means(answer, df):
    "Each city has its mean."
    expect(answer(df), reference.means(df))

test_arguments = unchanged(0.5)

@mistake("These are sums.", "What are they divided by?")
def sums(df):
    return df.groupby("city")["t"].sum()
# %% right
def means(df):
    return df.groupby("city", sort=False).t.mean()
# %% wrong at label 'Nice', we expect 5.0; your code gives 1.5 | means(pd.DataFrame({'city': ['Pau', 'Nice', 'Pau']
import pandas as pd
def means(df):
    return pd.Series(df.groupby("city").t.mean().values, df.city.unique())
# %% wrong These are sums.
def means(df):
    return df.pivot_table("t", "city", aggfunc="sum")["t"]
# %% wrong we expect a Series of 2 values; your code gives an array of shape (2,)
def means(df):
    return df.groupby("city").t.mean().to_numpy()
# %% wrong the argument df no longer
def means(df):
    df.set_index("city", inplace=True)
    return df.groupby("city").t.mean()
