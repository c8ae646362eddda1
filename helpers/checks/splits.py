"""Read a student's (train, test) pairs, and check the rules that folds obey."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers._inputs import Split
from helpers.checks.running import require
from helpers.checks.values import labels, numbers, wrong_type


def splits(value: Any, n_rows: int, n_splits: int | None = None) -> list[Split]:
    """Read (train, test) pairs of row positions. No side is empty, and the sides share no row."""
    try:
        pairs = [(train, test) for train, test in value]
    except TypeError, ValueError:
        raise wrong_type(value, "The result", "a list of (train, test) pairs") from None
    require(pairs, "The result holds no (train, test) pair.")
    require(
        n_splits is None or len(pairs) == n_splits,
        "The number of (train, test) pairs is not the number that was asked for.",
    )
    folds = [(_positions(train, n_rows), _positions(test, n_rows)) for train, test in pairs]
    for train, test in folds:
        require(
            np.intersect1d(train, test).size == 0,
            "A row is on both sides of one split, so the model would be tested on a row that "
            "it has already seen.",
        )
    return folds


def numbered(value: Any, n_rows: int, n_splits: int) -> list[Split]:
    """Read a fold number for each row, and return the (train, test) pairs that they stand for."""
    fold_of_row = numbers(value, n_rows)
    require(
        np.array_equal(np.unique(fold_of_row), np.arange(n_splits)),
        "The fold numbers should run from 0 to `n_splits - 1`, and each must be given to a row.",
    )
    tested = [fold_of_row == fold for fold in range(n_splits)]
    return [(np.flatnonzero(~test), np.flatnonzero(test)) for test in tested]


def partition(folds: Sequence[Split], n_rows: int) -> None:
    """Require each row to be tested once, and trained on in every other fold."""
    times = np.bincount(np.concatenate([test for _, test in folds]), minlength=n_rows)
    require(
        times.max() == 1,
        "Some rows are tested more than once. Folds are not separate random splits: cut the "
        "rows into parts once, and let each part take one turn as the test rows.",
    )
    require(
        times.min() == 1,
        "Some rows are never tested. Every row needs a fold, also when the rows do not divide "
        "evenly.",
    )
    require(
        all(len(train) + len(test) == n_rows for train, test in folds),
        "Some rows are on neither side of a split. Each fold trains on all the rows that it "
        "does not test.",
    )


def stratified(folds: Sequence[Split], y: ArrayLike, slack: int = 1) -> None:
    """Require the test folds' counts of each class to differ by at most `slack` rows."""
    classes, codes = np.unique(y, return_inverse=True)
    counts = [np.bincount(codes[test], minlength=len(classes)) for _, test in folds]
    require(
        np.ptp(counts, axis=0).max() <= slack,
        "The folds are not stratified: one holds more than its share of a class. Shuffling "
        "alone leaves that to luck.",
    )


def whole_groups(folds: Sequence[Split], groups: ArrayLike, group: str = "group") -> None:
    """Require each group to stay on one side of each split. `group` is what to call one."""
    groups = np.asarray(groups)
    for train, test in folds:
        require(
            np.intersect1d(groups[train], groups[test]).size == 0,
            f"Rows of one {group} are on both sides of a split, so the model is tested on a "
            f"{group} that it already knows.",
        )


def same_splits(first: Sequence[Split], second: Sequence[Split]) -> bool:
    """Say whether two lists hold the same splits, in any order."""

    def plain(folds: Sequence[Split]) -> list[tuple[list[int], list[int]]]:
        return sorted((sorted(train), sorted(test)) for train, test in folds)

    return plain(first) == plain(second)


def _positions(side: Any, n_rows: int) -> NDArray[np.intp]:
    rows = labels(side, what="Each side of a split")
    require(rows.size, "One side of a split is empty. Each needs training rows and test rows.")
    require(
        rows.dtype.kind in "iu" and rows.min() >= 0 and rows.max() < n_rows,
        "A split should hold row positions: integers from 0 to one less than the number of "
        "rows, not a mask, index labels or the data itself.",
    )
    require(np.unique(rows).size == rows.size, "One side of a split lists a row twice.")
    return np.sort(rows).astype(np.intp)
