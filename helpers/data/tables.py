"""Data sets that are stored beside this file."""

from pathlib import Path

import pandas as pd


def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(Path(__file__).with_name(f"{name}.csv"))


def load_wine_quality() -> pd.DataFrame:
    """Load 6,497 Portuguese wines: 11 measurements, ``quality`` (3 to 9) and ``colour``.

    Returns
    -------
    wines : DataFrame of shape (6497, 13)
        Red wines first. The duplicate rows of the original are kept.

    Notes
    -----
    Cortez, Cerdeira, Almeida, Matos and Reis (2009), doi:10.24432/C56S3T. CC BY 4.0.

    Examples
    --------
    >>> print(load_wine_quality().duplicated().sum())
    1177
    """
    return _read("wine_quality")


def load_200_wines() -> tuple[pd.DataFrame, pd.Series]:
    """Load a fixed sample of 100 red and 100 white wines, with no duplicates.

    Returns
    -------
    X : DataFrame of shape (200, 2)
        ``alcohol`` and ``density``.
    y : Series of shape (200,)
        1 is red and 0 is white. The rows are in no particular order.

    Notes
    -----
    Drawn from `load_wine_quality`, which gives the credit and the licence.

    Examples
    --------
    >>> X, y = load_200_wines()
    >>> list(X.columns), int(y.sum())
    (['alcohol', 'density'], 100)
    """
    wines = load_wine_quality().drop_duplicates()
    sample = wines.groupby("colour").sample(100, random_state=0)
    sample = sample.sample(frac=1, random_state=2, ignore_index=True)
    return sample[["alcohol", "density"]], sample["colour"].eq("red").astype(int).rename("is_red")


def load_vowels() -> tuple[pd.DataFrame, pd.Series, pd.Series]:
    """Load 990 recordings: 15 speakers say each of 11 vowels, with 6 frames of each.

    Returns
    -------
    X : DataFrame of shape (990, 10)
    y : Series of shape (990,)
        The vowel, spelled inside a word: ``hid``, ``hId``, ``hEd`` and so on.
    speakers : Series of shape (990,)

    Notes
    -----
    Deterding, Niranjan and Robinson, doi:10.24432/C58P4S. CC BY 4.0.

    Examples
    --------
    >>> X, y, speakers = load_vowels()
    >>> y.nunique(), speakers.nunique()
    (11, 15)
    """
    vowels = _read("vowel")
    return vowels.drop(columns=["speaker", "vowel"]), vowels["vowel"], vowels["speaker"]


def load_glass() -> tuple[pd.DataFrame, pd.Series]:
    """Load 214 fragments of glass, sorted by type, with their chemistry.

    Returns
    -------
    X : DataFrame of shape (214, 9)
    y : Series of shape (214,)
        The type: 1 to 3 are windows, 5 containers, 6 tableware and 7 headlamps.

    Notes
    -----
    German (1987), doi:10.24432/C5WW2P. CC BY 4.0.

    Examples
    --------
    >>> X, y = load_glass()
    >>> print((y == 6).sum())
    9
    """
    glass = _read("glass")
    return glass.drop(columns="Type"), glass["Type"]


def load_penguins() -> pd.DataFrame:
    """Load 344 penguins of three species, with numbers, categories and missing values.

    Returns
    -------
    penguins : DataFrame of shape (344, 8)

    Notes
    -----
    Horst, Hill and Gorman; Palmer Station LTER. CC0.

    Examples
    --------
    >>> print(load_penguins()["body_mass_g"].count())
    342
    """
    return _read("penguins")


def load_auto() -> pd.DataFrame:
    """Load 392 cars of 1970 to 1982, with their fuel economy (``mpg``) and ``name``.

    Returns
    -------
    cars : DataFrame of shape (392, 9)

    Notes
    -----
    Quinlan (1993), doi:10.24432/C5859H; the complete rows, as in ISLR. CC BY 4.0.

    Examples
    --------
    >>> load_auto().loc[0, "name"]
    'chevrolet chevelle malibu'
    """
    return _read("auto")


def load_bikeshare() -> pd.DataFrame:
    """Load the bikes hired in Washington, DC in 8,645 hours of 2011, in time order.

    Returns
    -------
    hours : DataFrame of shape (8645, 15)
        The target is ``bikers``. It is the sum of ``casual`` and ``registered``, so neither
        of those may be a feature. ``day`` counts from 1 to 365; a few hours are absent.

    Notes
    -----
    Fanaee-T, doi:10.24432/C5W894; the 2011 hours, as in ISLP. CC BY 4.0.

    Examples
    --------
    >>> load_bikeshare()["bikers"].head(3).tolist()
    [16, 40, 32]
    """
    return _read("bikeshare")


def load_co2() -> pd.DataFrame:
    """Load the weekly carbon dioxide level at Mauna Loa, 1958 to 2001, in time order.

    Returns
    -------
    weeks : DataFrame of shape (2284, 2)
        ``date``, and ``co2`` in parts per million, which is missing in 59 weeks.

    Notes
    -----
    Keeling and Whorf (2004). Public domain.

    Examples
    --------
    >>> print(load_co2()["date"].min().date())
    1958-03-29
    """
    weeks = _read("co2")
    return weeks.assign(date=pd.to_datetime(weeks["date"].astype(str), format="%Y%m%d"))
