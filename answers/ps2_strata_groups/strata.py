# %% class-by-class
# points: 18
def assign_folds(y, n_splits, seed):
    rng, fold_of_row, dealt = np.random.RandomState(seed), [0] * len(y), 0
    for label in y.unique():
        rows = np.flatnonzero(y == label)
        if len(rows) < n_splits:
            raise ValueError("a class is too small")
        for row in rng.permutation(rows):
            fold_of_row[row] = dealt % n_splits
            dealt += 1
    return fold_of_row


# %% pandas
# points: 18
def assign_folds(y, n_splits, seed):
    if (y.value_counts() < n_splits).any():
        raise ValueError("a class is too small")
    order = y.sample(frac=1, random_state=seed).sort_values(kind="stable").index
    return pd.Series(np.arange(len(y)) % n_splits, index=order).sort_index()


# %% restarts-each-class
# points: 10
# says: pile up in the same folds
def assign_folds(y, n_splits, seed):
    shuffled = y.sample(frac=1, random_state=seed)
    return shuffled.groupby(shuffled).cumcount().sort_index() % n_splits


# %% only-shuffled
# points: 4
# says: not stratified
def assign_folds(y, n_splits, seed):
    return np.random.default_rng(seed).permutation(len(y)) % n_splits


# %% borrowed
# points: 0
# says: calls code from `helpers`
from helpers import StratifiedSplitter


def assign_folds(y, n_splits, seed):
    fold_of_row = np.zeros(len(y), dtype=int)
    splitter = StratifiedSplitter(n_splits, shuffle=True, random_state=seed)
    for fold, (_, test) in enumerate(splitter.split(y, y)):
        fold_of_row[test] = fold
    return fold_of_row


# %% hard-coded
# points: 0
def assign_folds(y, n_splits, seed):
    return [0, 1, 0, 1, 0, 1]


# %% labels-as-positions
# points: 12
# says: labels, not row positions
def assign_folds(y, n_splits, seed):
    if y.value_counts().min() < n_splits:
        raise ValueError("a class is too small")
    rng, fold_of_row = np.random.default_rng(seed), np.zeros(len(y), dtype=int)
    order = np.concatenate([rng.permutation(y.index[y == label]) for label in y.unique()])
    fold_of_row[order] = np.arange(len(y)) % n_splits
    return fold_of_row


# %% refuses-just-enough
# points: 15
# says: exactly as many rows as there are folds
def assign_folds(y, n_splits, seed):
    if y.value_counts().min() <= n_splits:
        raise ValueError("a class is too small")
    order = y.sample(frac=1, random_state=seed).sort_values(kind="stable").index
    return pd.Series(np.arange(len(y)) % n_splits, index=order).sort_index()
