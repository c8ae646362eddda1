"""Data that is made up, so that the truth behind it is known."""

import numpy as np
import pandas as pd


def make_monthly_sales(*, n_months: int = 120, seed: int = 5) -> pd.Series:
    """Simulate a shop's sales: steady growth, a yearly season and noise.

    Parameters
    ----------
    n_months : int, default=120
    seed : int, default=5

    Returns
    -------
    sales : Series of shape (n_months,)
        Indexed by month, from 0.

    Examples
    --------
    >>> make_monthly_sales().head(3).round().tolist()
    [96.0, 104.0, 117.0]
    """
    month = pd.RangeIndex(n_months, name="month")
    noise = np.random.default_rng(seed).normal(0, 5, n_months)
    sales = 100 + 0.5 * month + 20 * np.sin(2 * np.pi * month / 12) + noise
    return pd.Series(sales, index=month, name="sales")
