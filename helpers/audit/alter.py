"""Change some rows of the data: enough to move any statistic, yet still valid input."""

from collections.abc import Collection
from copy import deepcopy
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from helpers.audit.tables import Ids

# "all" moves measurements far and swaps categories; "measurements" leaves categories alone, in
# case the procedure splits or filters on them; "nudge" barely moves measurements; "stretch" takes
# whole numbers past their maximum, which "all" does not, since they may be categories; "centre"
# takes measurements most of the way to their median.
Strength = Literal["all", "measurements", "nudge", "stretch", "centre"]
FEW_VALUES = 12


def altered(data: Any, rows: Ids, strength: Strength, keep: Collection[int] = ()) -> Any:
    """A copy of `data` in which `rows` have other values, except in the columns to `keep`."""
    rng = np.random.default_rng(0)
    if sparse.issparse(data):
        result = data.tocoo(copy=True)
        chosen = np.isin(result.row, rows)
        result.data[chosen] *= rng.integers(2, 9, chosen.sum()).astype(result.dtype)
        return result.asformat(data.format)
    if isinstance(data, pd.Series):
        return altered(data.to_frame(), rows, strength, keep).iloc[:, 0].rename(data.name)
    if isinstance(data, pd.DataFrame):
        result = data.copy()
        for position, (_, column) in enumerate(data.items()):
            if position not in keep and column.dtype.kind not in "mM":
                values = _altered_column(_plain(column), rows, strength, rng)
                result.isetitem(position, pd.Series(values, data.index).astype(column.dtype))
        return result
    is_array = isinstance(data, np.ndarray)
    result = deepcopy(data) if is_array else np.array(data, dtype=object)
    columns = result.reshape(len(result), -1)
    for position in set(range(columns.shape[1])) - set(keep):
        values = columns[:, position]
        values = _plain(pd.Series(values).infer_objects()) if values.dtype == object else values
        if values.dtype.kind not in "mM":
            columns[rows, position] = _altered_column(values, rows, strength, rng)[rows]
    result[...] = columns.reshape(result.shape)
    return result if is_array else result.tolist()


def _plain(column: pd.Series) -> NDArray:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.to_numpy(dtype=object)
    return column.to_numpy()


def _altered_column(
    values: NDArray, rows: Ids, strength: Strength, rng: np.random.Generator
) -> NDArray:
    numeric = values.dtype.kind in "iuf"
    present = np.isfinite(values) if numeric else ~pd.isna(values)
    rows, result = rows[present[rows]], values.copy()
    if not len(rows):
        return result
    sample = values[present][:: max(1, len(values) // 500)]
    n_values = len(set(map(str, sample))) if values.dtype == object else len(np.unique(sample))
    whole = numeric and bool((sample % 1 == 0).all())
    measured = numeric and n_values > (max(50, len(sample) / 4) if whole else FEW_VALUES)
    if strength == "stretch":
        if numeric and not measured and n_values > 2:
            result[rows[-1]] = _within_type(2.0 * np.abs(values[present]).max() + 1, values.dtype)
    elif measured and strength == "centre":
        result[rows] = 0.9 * np.median(sample) + 0.1 * values[rows]
    elif measured:
        moved = _moved(values[rows].astype(float), values[present], strength == "nudge", whole, rng)
        result[rows] = _within_type(moved, values.dtype)
    elif strength == "all":
        free_text = not numeric and n_values > 0.9 * len(sample) and " " in str(sample[0])
        result[rows] = values[present.argmax()] if free_text else _other_categories(values, rows)
    return result


def _within_type(values: Any, dtype: np.dtype) -> Any:
    return (
        np.clip(values, np.iinfo(dtype).min, np.iinfo(dtype).max) if dtype.kind in "iu" else values
    )


def _moved(
    old: NDArray, column: NDArray, nudge: bool, whole: bool, rng: np.random.Generator
) -> NDArray:
    """Values past the end of the column's range that is far from them, of the same sign."""
    low, high = float(column.min()), float(column.max())
    middle = np.median(column[:: max(1, len(column) // 500)]) if len(old) < 20 or nudge else high
    if nudge:
        return old + np.sign(middle - old) if whole else old + 1e-3 * (middle - old)
    # Columns move by very different amounts, which upsets any ranking of them.
    reach = rng.uniform(0.5, 1, len(old)) * 10 ** rng.uniform(-1, 1)
    if (old.mean() > middle and low != 0) or high <= 0:
        new = low / (1 + reach) if low > 0 else low - reach * (high - low)
    else:
        new = high + reach * (high - low)
    return np.ceil(new) if whole else new


def _other_categories(values: NDArray, rows: Ids) -> NDArray:
    """Mostly the second commonest category, to unseat the mode.

    The list of categories, and the order in which they first appear, stay as they are: encoding
    with that list before the split tells a model nothing.
    """
    try:
        codes = pd.factorize(values)[0]
    except TypeError:  # cells that cannot be hashed
        return values[rows]
    kinds, first, counts = np.unique(codes, return_index=True, return_counts=True)
    first, counts = first[kinds >= 0], counts[kinds >= 0]
    if len(counts) < 2:
        return values[rows]
    commonest, second = np.argsort(-counts, kind="stable")[:2]
    new = np.where(codes[rows] == second, commonest, second)
    # Keep the runner-up where that loses nothing: the first row, and a share of the rest, change.
    if len(rows) > 6:
        new[(codes[rows] == second) & (np.arange(len(rows)) > 2)] = second
    new = np.where(first[new] < rows, new, 0)
    is_first = first[codes[rows]] == rows
    kept, swapped = values[rows], values[first[new]]
    return np.where(is_first, kept, swapped)
