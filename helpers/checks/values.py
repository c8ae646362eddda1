"""Turn what a student returned into plain values, and compare those.

Every comparison is made on the plain copy. So a list, an array and a Series are alike, and an
object that claims to equal everything gets nowhere. Messages quote nothing from the value but
the name of its type, because the value may have been made from hidden data.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence, ValuesView
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers.checks.outcomes import CheckFailed
from helpers.checks.running import require


def number(value: Any, what: str = "The result") -> float:
    """Read one number."""
    array = _floats(value, what, "one number")
    require(array.size == 1, f"{what} should be one number, not several or none.")
    return float(array.item())


def numbers(value: Any, length: int | None = None, what: str = "The result") -> NDArray[np.float64]:
    """Read a flat run of numbers, of the given length if there is one."""
    array = _floats(value, what, "a list, array or Series of numbers")
    _require_flat(array, length, what)
    return array


def labels(value: Any, length: int | None = None, what: str = "The result") -> NDArray[Any]:
    """Read a flat run of labels, which may be numbers or strings."""
    try:
        array = np.array(np.asarray(_listed(value)).tolist())
    except TypeError, ValueError:
        array = np.array(None)
    if array.dtype.kind not in "biufU":
        raise wrong_type(value, what, "a list, array or Series of numbers or strings")
    _require_flat(array, length, what)
    return array


def entries(value: Any, keys: Sequence[Hashable], what: str = "The result") -> dict[Any, Any]:
    """Read the given keys from a dict or Series. Other keys are ignored."""
    if not isinstance(value, Mapping | pd.Series):
        raise wrong_type(value, what, "a dict")
    require(
        all(key in value for key in keys),
        f"{what} lacks a key that the question asks for. Check the names and their spelling.",
    )
    return {key: value[key] for key in keys}


def table(
    value: Any,
    columns: Sequence[Hashable],
    n_rows: int | None = None,
    *,
    index: Sequence[Hashable] | None = None,
) -> pd.DataFrame:
    """Read the given numeric columns from a DataFrame or a dict of columns.

    Other columns are ignored. With `index`, the rows must carry just those labels, and they
    stay in the student's order. Without it, the rows are numbered afresh.
    """
    try:
        frame = pd.DataFrame(value)
    except TypeError, ValueError:
        raise wrong_type(value, "The result", "a DataFrame, with columns of one length") from None
    require(
        all(column in frame.columns for column in columns),
        "The table lacks a column that the question asks for. Check the names, and that rows "
        "and columns are not swapped.",
    )
    require(
        n_rows is None or len(frame) == n_rows,
        "The table has the wrong number of rows. Check what the question says each row stands for.",
    )
    rows = None if index is None else labels(list(frame.index), what="The index").tolist()
    require(
        index is None or (len(frame) == len(index) and set(rows or []) == set(index)),
        "The table's index does not hold the labels that the question asks for, once each.",
    )
    return pd.DataFrame({c: numbers(frame[c], what="Each column") for c in columns}, index=rows)


def close(got: ArrayLike, expected: ArrayLike, tolerance: float = 1e-6) -> bool:
    """Say whether two sets of numbers have one shape and agree. NaN agrees with NaN."""
    left, right = np.asarray(got, dtype=float), np.asarray(expected, dtype=float)
    return left.shape == right.shape and np.allclose(
        left, right, rtol=0, atol=tolerance, equal_nan=True
    )


def equal(
    got: ArrayLike,
    expected: ArrayLike,
    message: str,
    mistakes: Mapping[str, ArrayLike] | None = None,
    *,
    tolerance: float = 1e-6,
) -> None:
    """Require numbers to agree, and name the misconception where it is a known one.

    `mistakes` maps a message to what an answer with that misconception would return.
    `message` is for any other miss.
    """
    if close(got, expected, tolerance):
        return
    for diagnosis, mistaken in (mistakes or {}).items():
        require(not close(got, mistaken, tolerance), diagnosis)
    raise CheckFailed(message)


def wrong_type(value: Any, what: str, wanted: str) -> CheckFailed:
    if value is None:
        return CheckFailed(f"{what} should be {wanted}, but it is None. Is a `return` missing?")
    return CheckFailed(f"{what} should be {wanted}. Yours has type {type(value).__name__[:16]}.")


def _listed(value: Any) -> Any:
    return list(value) if isinstance(value, Iterator | ValuesView) else value


def _floats(value: Any, what: str, wanted: str) -> NDArray[np.float64]:
    try:
        if value is not None:
            return np.array(_listed(value), dtype=float)
    except TypeError, ValueError:
        pass
    raise wrong_type(value, what, wanted)


def _require_flat(array: NDArray[Any], length: int | None, what: str) -> None:
    require(array.ndim == 1, f"{what} should be a flat list of values, not one value or a table.")
    require(
        length is None or len(array) == length,
        f"{what} has the wrong length. Check what the question says each entry stands for.",
    )
