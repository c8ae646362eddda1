"""What to report about a set of fold scores."""

from typing import Any

import pandas as pd

from helpers._inputs import score_columns


def summarize_folds(scores: Any, *, folds: bool = True) -> pd.Series | pd.DataFrame:
    """Give the mean, SD, minimum and maximum of fold scores, and the scores themselves.

    The SD divides by the number of folds (``ddof=0``). It describes these folds, and is not
    a standard error.

    Parameters
    ----------
    scores : array-like of shape (n_splits,), or a dict or DataFrame of them
        A DataFrame has a column for each model, as `compare_models` returns it.
    folds : bool, default=True
        Whether to list each fold's score after the summary.

    Returns
    -------
    summary : Series or DataFrame
        ``mean``, ``sd``, ``min``, ``max``, ``fold 1``, ``fold 2`` and so on. For several
        models, a row for each.

    Examples
    --------
    >>> summarize_folds({"steady": [0.8, 0.8], "erratic": [0.9, 0.7]})
             mean   sd  min  max  fold 1  fold 2
    steady    0.8  0.0  0.8  0.8     0.8     0.8
    erratic   0.8  0.1  0.7  0.9     0.9     0.7
    """
    rows = {}
    for name, values in score_columns(scores).items():
        row = {"mean": values.mean(), "sd": values.std(), "min": values.min(), "max": values.max()}
        if folds:
            row |= {f"fold {fold}": value for fold, value in enumerate(values, start=1)}
        rows[name] = row
    summary = pd.DataFrame.from_dict(rows, orient="index")
    return summary if isinstance(scores, dict | pd.DataFrame) else summary.iloc[0].rename(None)
