"""Four splitters, written to be read. Each works wherever scikit-learn takes ``cv``.

The first three differ in one decision only: which fold each row belongs to.
"""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import type_of_target

from helpers._inputs import (
    Rows,
    Split,
    check_enough,
    check_seed,
    check_whole_number,
    count_rows,
    encode_labels,
)


def _hold_out_each(fold_of_row: Rows, n_splits: int) -> Iterator[Split]:
    for fold in range(n_splits):
        yield np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold)


@dataclass(frozen=True)
class _Splitter:
    n_splits: int = 5

    def __post_init__(self) -> None:
        check_whole_number("n_splits", self.n_splits, minimum=2)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of splits. scikit-learn passes the data, which is not needed."""
        return self.n_splits


@dataclass(frozen=True, kw_only=True)
class _ShufflingSplitter(_Splitter):
    shuffle: bool = False
    random_state: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_seed(self.shuffle, self.random_state)

    def _row_order(self, X: Any) -> Rows:
        check_enough(self.n_splits, count_rows(X), "rows")
        rows = np.arange(count_rows(X))
        return check_random_state(self.random_state).permutation(rows) if self.shuffle else rows


class KFoldSplitter(_ShufflingSplitter):
    """Cut the rows into folds like a deck of cards. Gives the same folds as ``KFold``.

    Parameters
    ----------
    n_splits : int, default=5
    shuffle : bool, default=False
    random_state : int, optional
        With a seed, every call of `split` shuffles in the same way.

    Examples
    --------
    >>> for train, test in KFoldSplitter(3).split(range(7)):
    ...     print(train, test)
    [3 4 5 6] [0 1 2]
    [0 1 2 5 6] [3 4]
    [0 1 2 3 4] [5 6]
    """

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Give the training and held-out row numbers of each split."""
        order = self._row_order(X)
        fold_of_row = np.empty_like(order)
        for fold, rows in enumerate(np.array_split(order, self.n_splits)):
            fold_of_row[rows] = fold
        return _hold_out_each(fold_of_row, self.n_splits)


class StratifiedSplitter(_ShufflingSplitter):
    """Sort the rows by class, then deal them out, so that each fold gets its share of each.

    The folds are as well balanced as those of ``StratifiedKFold``, but hold other rows. A class
    with fewer rows than there are folds is absent from some folds.

    Parameters
    ----------
    n_splits : int, default=5
    shuffle : bool, default=False
    random_state : int, optional
        With a seed, every call of `split` shuffles in the same way.

    Examples
    --------
    >>> y = np.array(list("aaaaaabbb"))
    >>> ["".join(y[test]) for train, test in StratifiedSplitter(3).split(y, y)]
    ['aab', 'aab', 'aab']
    """

    def split(self, X: Any, y: ArrayLike | None = None, groups: Any = None) -> Iterator[Split]:
        """Give the training and held-out row numbers of each split. `y` holds the classes."""
        class_of_row = encode_labels("y", y, X)
        order = self._row_order(X)
        if type_of_target(y) == "continuous":
            raise ValueError("y holds measurements, not classes. Bin it, or use KFoldSplitter.")
        by_class = order[np.argsort(class_of_row[order], kind="stable")]
        fold_of_row = np.empty_like(order)
        fold_of_row[by_class] = np.arange(len(order)) % self.n_splits
        return _hold_out_each(fold_of_row, self.n_splits)


class GroupSplitter(_Splitter):
    """Put each whole group, largest first, into the emptiest fold, as ``GroupKFold`` does.

    Parameters
    ----------
    n_splits : int, default=5

    Examples
    --------
    >>> patients = np.array(list("aaabbcd"))
    >>> splits = GroupSplitter(2).split(patients, groups=patients)
    >>> ["".join(patients[test]) for train, test in splits]
    ['aaac', 'bbd']
    """

    def split(self, X: Any, y: Any = None, groups: ArrayLike | None = None) -> Iterator[Split]:
        """Give the training and held-out row numbers of each split. `groups` labels the rows."""
        group_of_row = encode_labels("groups", groups, X)
        group_sizes = np.bincount(group_of_row)
        check_enough(self.n_splits, len(group_sizes), "groups")
        fold_sizes = np.zeros(self.n_splits, dtype=int)
        fold_of_group = np.empty_like(group_sizes)
        for group in np.argsort(group_sizes, kind="stable")[::-1]:
            emptiest = fold_sizes.argmin()
            fold_of_group[group] = emptiest
            fold_sizes[emptiest] += group_sizes[group]
        return _hold_out_each(fold_of_group[group_of_row], self.n_splits)


@dataclass(frozen=True)
class TimeSplitter(_Splitter):
    """Train on the past and hold out the block that follows, as ``TimeSeriesSplit`` does.

    The rows must be in time order.

    Parameters
    ----------
    n_splits : int, default=5
    gap : int, default=0
        Rows left out between the training rows and the held-out block.
    max_train_size : int, optional
        Train on at most this many of the latest rows: a sliding window.

    Examples
    --------
    >>> for train, test in TimeSplitter(2, gap=1).split(range(9)):
    ...     print(train, test)
    [0 1] [3 4 5]
    [0 1 2 3 4] [6 7 8]
    """

    _: KW_ONLY
    gap: int = 0
    max_train_size: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_whole_number("gap", self.gap, minimum=0)
        if self.max_train_size is not None:
            check_whole_number("max_train_size", self.max_train_size, minimum=1)

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """Give the training and held-out row numbers of each split, earliest first."""
        rows = np.arange(count_rows(X))
        block = len(rows) // (self.n_splits + 1)
        first_start = len(rows) - self.n_splits * block
        if block == 0 or first_start <= self.gap:
            raise ValueError(
                f"Got n_splits={self.n_splits} and gap={self.gap} for {len(rows)} rows, so the "
                "first split would have an empty side. Use fewer splits or a smaller gap."
            )
        window = self.max_train_size or len(rows)
        return (
            (rows[: start - self.gap][-window:], rows[start : start + block])
            for start in range(first_start, len(rows), block)
        )
