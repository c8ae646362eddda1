"""Data for the corpus. Each function returns arguments for `audit`."""

import numpy as np
import pandas as pd

import helpers


def _arrays(arguments):
    return {name: np.asarray(value) for name, value in arguments.items()}


def cancer_frame():
    """190 tumours and 8 measurements, with gaps in the index."""
    X, y = helpers.load_cancer()
    return {"X": X.iloc[::3, :8], "y": y.iloc[::3]}


def cancer():
    return _arrays(cancer_frame())


def tiny():
    """24 tumours."""
    return {name: value[::8] for name, value in cancer().items()}


def iris():
    """Three classes, sorted, with a duplicate row."""
    X, y = helpers.load_iris()
    return {"X": X.to_numpy(), "y": pd.factorize(y)[0]}


def diabetes_frame():
    X, y = helpers.load_diabetes()
    return {"X": X.iloc[:200], "y": y.iloc[:200]}


def diabetes():
    return _arrays(diabetes_frame())


def penguins():
    """String columns, string labels and missing values."""
    table = helpers.load_penguins()
    return {"X": table.drop(columns="species"), "y": table["species"]}


def cars():
    """Regression, with whole-number columns and a name."""
    table = helpers.load_auto()
    return {"X": table.drop(columns="mpg"), "y": table["mpg"]}


def wines():
    """Many duplicate rows, and a rare class."""
    table = helpers.load_wine_quality().iloc[:400]
    return {"X": table.iloc[:, :11], "y": (table["quality"] >= 7).astype(int)}


def wine_arrays():
    return _arrays(wines())


def gappy():
    """An array with a tenth of its cells missing."""
    X, y = cancer().values()
    return {"X": np.where(np.random.default_rng(0).random(X.shape) < 0.1, np.nan, X), "y": y}


def noise():
    """80 rows, 300 columns and no signal."""
    rng = np.random.default_rng(0)
    return {"X": rng.normal(size=(80, 300)), "y": rng.integers(0, 2, 80)}


def survey():
    """Small whole numbers only, so that nearly every row has twins."""
    rng = np.random.default_rng(0)
    X = rng.integers(0, 4, size=(240, 3))
    return {"X": X, "y": (X.sum(axis=1) + rng.normal(size=240) > 4.5).astype(int)}


def reviews():
    """A list of texts."""
    rng = np.random.default_rng(0)
    y = rng.integers(0, 2, 120)
    words = [f"word{number}" for number in range(150)]
    return {
        "X": [" ".join([*rng.choice(words, 8), ("dull", "fine")[label]]) for label in y],
        "y": y,
    }


def large():
    """20,000 rows."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(20_000, 5))
    return {"X": X, "y": X @ np.arange(5) + rng.normal(size=len(X))}


def speakers_frame():
    """330 recordings by 15 speakers."""
    X, y, groups = helpers.load_vowels()
    return {"X": X.iloc[::3], "y": y.iloc[::3], "groups": groups.iloc[::3]}


def speakers():
    return _arrays(speakers_frame())


def bikes():
    """400 hours in order."""
    table = helpers.load_bikeshare().iloc[:400]
    return {
        "X": table[["hr", "temp", "hum", "windspeed"]],
        "y": table["bikers"],
        "time": table.index,
    }


def bike_arrays():
    return _arrays(bikes())


def untimed_bikes():
    return {name: bikes()[name] for name in ("X", "y")}


def sensor():
    """Daily readings with gaps, indexed by date."""
    rng = np.random.default_rng(0)
    dates = pd.date_range("2020-01-01", periods=240)
    level = rng.normal(size=240).cumsum()
    X = pd.DataFrame({"level": level, "flow": rng.gamma(3, size=240)}, index=dates)
    X.loc[rng.random(240) < 0.06, "level"] = np.nan
    return {
        "X": X,
        "y": pd.Series(2 * level + rng.normal(size=240), dates, name="y"),
        "time": dates,
    }


def shops():
    """Weekly sales of four shops, with a date column, in no order."""
    rng = np.random.default_rng(0)
    weeks = pd.date_range("2021-01-03", periods=60, freq="W")
    X = pd.DataFrame(
        {"date": weeks.repeat(4), "shop": list("abcd") * 60, "price": rng.gamma(9, size=240)}
    )
    X = X.sample(frac=1, random_state=0).reset_index(drop=True)
    return {
        "X": X,
        "y": (rng.poisson(60, 240) - X["price"].round()).rename("sales"),
        "time": X["date"],
    }
