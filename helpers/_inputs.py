"""Checks of arguments, kept here so that the code that students read stays short."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

Rows = NDArray[np.intp]
Split = tuple[Rows, Rows]


def count_rows(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


def check_whole_number(name: str, value: Any, *, minimum: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"Got {name}={value!r}. Pass a whole number, {minimum} or more.")


def check_enough(n_splits: int, count: int, unit: str) -> None:
    if n_splits > count:
        raise ValueError(
            f"Got n_splits={n_splits} for {count} {unit}, so a fold would be empty. "
            f"Use fewer folds or more {unit}."
        )


def check_seed(shuffle: bool, random_state: int | None) -> None:
    if random_state is not None and not shuffle:
        raise ValueError(
            f"Got random_state={random_state!r}, which does nothing while shuffle is False. "
            "Pass shuffle=True, or leave out the seed."
        )


def encode_labels(name: str, labels: ArrayLike | None, X: Any) -> Rows:
    """Number the distinct labels from 0 in sorted order, after checking that each row has one."""
    if labels is None:
        raise ValueError(f"{name} is missing. Pass {name}, with one label for each row of X.")
    # In a list, NumPy would turn a NaN among strings into the label "nan".
    values = np.asarray(labels, dtype=object if isinstance(labels, list) else None)
    if values.shape != (count_rows(X),):
        raise ValueError(
            f"{name} has shape {values.shape}, but X has {count_rows(X)} rows. "
            "Pass one label for each row."
        )
    codes, _ = pd.factorize(values, sort=True)
    if (codes < 0).any():
        raise ValueError(
            f"{name} has no value at row {codes.argmin()}. Label such rows or drop them."
        )
    return codes


def score_columns(scores: Any) -> dict[Any, NDArray[np.float64]]:
    """Read fold scores, or a dict or table of them, as one array for each name."""
    if isinstance(scores, dict | pd.DataFrame):
        columns = {name: score_array(column, repr(name)) for name, column in scores.items()}
        if not columns:
            raise ValueError("Got no scores. Pass the fold scores of at least one model.")
        return columns
    return {"": score_array(scores, "scores")}


def score_array(scores: Any, name: str) -> NDArray[np.float64]:
    try:
        values = np.asarray(scores, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers, one for each fold: {error}") from error
    if values.ndim != 1 or values.size == 0:
        raise ValueError(
            f"Got shape {values.shape} for {name}. Pass one score for each fold, "
            "or a dict or table of such scores for several models."
        )
    if not np.isfinite(values).all():
        fold = np.isfinite(values).argmin()
        raise ValueError(
            f"Fold {fold + 1} of {name} is {values[fold]}: its fit failed or its metric is "
            "undefined, as AUC is on a fold with one class. Mend that fold; do not drop it."
        )
    return values
