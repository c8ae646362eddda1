"""Turn any table into numbers, so that its rows can be recognised and compared."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]
Ids = NDArray[np.intp]
Mask = NDArray[np.bool_]

SPARSE_WIDTH = 32
TOLERANCE = 1e-9


def length(data: Any) -> int:
    """The number of rows, or 0 for something that has none."""
    if isinstance(data, list | tuple):
        return len(data)
    if not (hasattr(type(data), "__array__") or sparse.issparse(data)):
        return 0
    return int(data.shape[0]) if getattr(data, "shape", ()) else 0


def encode(data: Any) -> Floats:
    """A 2-D float array in which equal cells are equal and missing cells are NaN."""
    if not length(data):
        return np.empty((0, 1))
    if sparse.issparse(data):
        if data.shape[1] <= SPARSE_WIDTH:
            return data.toarray().astype(float)
        columns = np.arange(data.shape[1])
        folding = sparse.csr_array((_weights(len(columns)), (columns, columns % SPARSE_WIDTH)))
        return (data @ folding).toarray()
    if isinstance(data, pd.DataFrame) and not _is_numeric(data):
        return np.column_stack([_encode_column(column.to_numpy()) for _, column in data.items()])
    try:
        array = np.asarray(data)
    except ValueError:  # rows of unequal length
        array = np.array([repr(row) for row in data])
    array = array.reshape(len(array), -1)
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    return np.column_stack([_encode_column(column) for column in array.T])


def _is_numeric(frame: pd.DataFrame) -> bool:
    return all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in frame.dtypes)


def _encode_column(column: NDArray) -> Floats:
    if column.dtype.kind in "biuf":
        return column.astype(float)
    if column.dtype.kind in "mM":
        return np.where(np.isnat(column), np.nan, column.astype(np.int64))
    try:
        codes, values = pd.factorize(column)
    except TypeError:  # cells that cannot be hashed, such as dicts
        codes, values = pd.factorize(np.array([repr(cell) for cell in column], dtype=object))
    if pd.api.types.infer_dtype(values) in (
        "integer",
        "floating",
        "mixed-integer-float",
        "boolean",
    ):
        numbers = values.astype(float)
    else:
        numbers = pd.util.hash_array(values.astype(str).astype(object), categorize=False) / 2.0**64
    return np.append(numbers, np.nan)[codes]


@lru_cache(maxsize=64)
def _weights(width: int) -> Floats:
    return np.random.default_rng(0).uniform(1, 2, width)


def row_hashes(matrix: Floats) -> NDArray[np.uint64]:
    """One number a row, equal for equal rows."""
    # Adding zero turns -0.0 into 0.0, and NaN has many bit patterns.
    bits = np.where(np.isnan(matrix), np.pi * 1e300, matrix + 0.0).view(np.uint64)
    bits ^= bits >> np.uint64(31)
    bits *= _weights(matrix.shape[1]).view(np.uint64) | np.uint64(1)
    bits ^= bits >> np.uint64(29)
    return bits.sum(axis=1, dtype=np.uint64)


@dataclass(frozen=True, eq=False)
class Imprint:
    """A table boiled down to one number a row: enough to tell which rows have changed."""

    weights: Floats
    values: Floats

    @classmethod
    def of(cls, matrix: Floats) -> Imprint:
        matrix = _finite(matrix)
        scale = np.abs(matrix).max(axis=0, initial=0)
        weights = _weights(matrix.shape[1]) / np.where(scale > 1e-12, scale, 1)
        return cls(weights, matrix @ weights)

    def changed(self, matrix: Floats) -> Mask:
        """Which rows differ by more than rounding. All of them, if the shape differs."""
        if matrix.shape != (len(self.values), len(self.weights)):
            return np.ones(len(self.values), dtype=bool)
        return ~(np.abs(_finite(matrix) @ self.weights - self.values) <= TOLERANCE)

    def is_reshuffle_of(self, other: Imprint) -> bool:
        """Whether the columns hold the same values, which make up other rows."""
        return bool(
            np.array_equal(self.weights, other.weights)
            and abs(self.values.sum() - other.values.sum()) <= TOLERANCE
            and not np.array_equal(np.sort(self.values), np.sort(other.values))
        )

    @property
    def digest(self) -> int:
        return hash(self.values.tobytes())


def _finite(matrix: Floats) -> Floats:
    finite = np.isfinite(matrix)
    return matrix if finite.all() else np.where(finite, matrix, -0.7310585)
