"""Small made-up data sets. A test keeps its data hidden by keeping its sizes and seed hidden."""

from collections.abc import Hashable, Mapping

import numpy as np
import pandas as pd


def sample_classes(
    sizes: Mapping[Hashable, int], *, seed: int, n_features: int = 3, signal: float = 1.0
) -> tuple[pd.DataFrame, pd.Series]:
    """Make overlapping classes in random order. `sizes` gives the rows of each label.

    Neighbouring classes lie `signal` standard deviations apart on every feature.
    """
    rng = np.random.default_rng(seed)
    codes = rng.permutation(np.repeat(np.arange(len(sizes)), list(sizes.values())))
    X = rng.normal(size=(len(codes), n_features)) + signal * codes[:, None]
    return pd.DataFrame(X).add_prefix("x"), pd.Series(np.array(list(sizes))[codes], name="y")


def sample_numbers(
    n_rows: int, *, seed: int, n_features: int = 3
) -> tuple[pd.DataFrame, pd.Series]:
    """Make a regression problem: the target is the sum of the features, plus noise."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, n_features))
    y = X.sum(axis=1) + rng.normal(size=n_rows)
    return pd.DataFrame(X).add_prefix("x"), pd.Series(y, name="y")
