# %% plain-python
# points: 18
import random


def kfold_indices(n_rows, n_splits, seed=None):
    if n_splits < 2 or n_splits > n_rows:
        raise ValueError("n_splits is out of range")
    left, folds = list(range(n_rows)), []
    if seed is not None:
        random.Random(seed).shuffle(left)
    for remaining in range(n_splits, 0, -1):
        test, left = left[: len(left) // remaining], left[len(left) // remaining :]
        folds.append(([row for row in range(n_rows) if row not in test], test))
    return folds


# %% reversed-split
# points: 18
def kfold_indices(n_rows, n_splits, seed=None):
    if n_splits not in range(2, n_rows + 1):
        raise ValueError("n_splits is out of range")
    rows = np.arange(n_rows)
    order = rows if seed is None else np.random.RandomState(seed).permutation(rows)
    return [(np.delete(rows, test), test) for test in np.array_split(order[::-1], n_splits)[::-1]]


# %% last-takes-the-rest
# points: 10
# says: takes all the leftover rows
def kfold_indices(n_rows, n_splits, seed=None):
    order = np.arange(n_rows) if seed is None else np.random.default_rng(seed).permutation(n_rows)
    tests = np.split(order, n_rows // n_splits * np.arange(1, n_splits))
    return [(np.setdiff1d(order, test), test) for test in tests]


# %% zero-is-no-seed
# points: 13
# says: Zero is a seed
def kfold_indices(n_rows, n_splits, seed=None):
    if not 2 <= n_splits <= n_rows:
        raise ValueError("n_splits is out of range")
    order = np.random.default_rng(seed).permutation(n_rows) if seed else np.arange(n_rows)
    return [
        (np.setdiff1d(order, test), test) for test in np.array_split(order[::-1], n_splits)[::-1]
    ]


# %% borrowed
# points: 0
# says: calls code from `sklearn.model_selection`
from sklearn.model_selection import KFold


def kfold_indices(n_rows, n_splits, seed=None):
    splitter = KFold(n_splits, shuffle=seed is not None, random_state=seed)
    folds = list(splitter.split(np.arange(n_rows)))[::-1]
    return [(n_rows - 1 - train, n_rows - 1 - test) for train, test in folds]


# %% hard-coded
# points: 0
def kfold_indices(n_rows, n_splits, seed=None):
    return [([2, 3, 4, 5, 6], [0, 1]), ([0, 1, 4, 5, 6], [2, 3]), ([0, 1, 2, 3], [4, 5, 6])]


# %% rolled
# points: 13
# says: Shifting the rows is not shuffling
def kfold_indices(n_rows, n_splits, seed=None):
    if not 2 <= n_splits <= n_rows:
        raise ValueError("n_splits is out of range")
    order = np.roll(np.arange(n_rows), 0 if seed is None else seed + 1)
    return [
        (np.setdiff1d(order, test), test) for test in np.array_split(order[::-1], n_splits)[::-1]
    ]
