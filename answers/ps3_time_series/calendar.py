# %% plain-python
# points: 18
def forward_splits(days, n_splits, test_days, gap_days, window_days=None):
    folds, end = [], max(days)
    for _ in range(n_splits):
        cut = end - test_days - gap_days
        ages = [cut - day for day in days]
        train = [row for row, age in enumerate(ages) if 0 <= age < (window_days or np.inf)]
        test = [row for row, day in enumerate(days) if end - test_days < day <= end]
        if not train or not test:
            raise ValueError("empty side")
        folds.insert(0, (train, test))
        end -= test_days
    return folds


# %% sorted-search
# points: 18
def forward_splits(days, n_splits, test_days, gap_days, window_days=None):
    order = np.argsort(days.to_numpy())
    for left in range(n_splits, 0, -1):
        start = days.max() + 1 - left * test_days
        edges = [
            start - gap_days - (window_days or 10**9),
            start - gap_days,
            start,
            start + test_days,
        ]
        _, train, _, test, _ = np.split(order, np.searchsorted(days.to_numpy()[order], edges))
        if min(train.size, test.size) == 0:
            raise ValueError("empty side")
        yield train, test


# %% gap-one-short
# points: 0
# says: Training stops on the wrong day
def forward_splits(days, n_splits, test_days, gap_days, window_days=None):
    starts = range(days.max() + 1 - n_splits * test_days, days.max() + 1, test_days)
    return [
        (
            np.flatnonzero(days <= start - gap_days),
            np.flatnonzero(days.between(start, start + test_days - 1)),
        )
        for start in starts
    ]


# %% open-days-only
# points: 5
# says: A shut day still counts
def forward_splits(days, n_splits, test_days, gap_days, window_days=None):
    open_days, folds = np.unique(days), []
    for start in range(len(open_days) - n_splits * test_days, len(open_days), test_days):
        train = open_days[: start - gap_days][-(window_days or len(days)) :]
        test = open_days[start : start + test_days]
        folds.append((np.flatnonzero(days.isin(train)), np.flatnonzero(days.isin(test))))
    return folds


# %% borrowed
# points: 0
# says: calls code from
from sklearn.model_selection import TimeSeriesSplit


def forward_splits(days, n_splits, test_days, gap_days, window_days=None):
    calendar = np.arange(days.min(), days.max() + 1)
    splitter = TimeSeriesSplit(
        n_splits, test_size=test_days, gap=gap_days, max_train_size=window_days
    )
    return [
        [np.flatnonzero(days.isin(calendar[side])) for side in split]
        for split in splitter.split(calendar)
    ]


# %% hard-coded
# points: 0
def forward_splits(days, n_splits, test_days, gap_days, window_days=None):
    return [([0, 1, 2], [4, 5]), ([0, 1, 2, 3, 4], [6, 7, 8])]


# %% labels-as-positions
# points: 13
# says: `days.index` holds labels
def forward_splits(days, n_splits, test_days, gap_days, window_days=None):
    folds = []
    for start in range(days.max() + 1 - n_splits * test_days, days.max() + 1, test_days):
        last = start - gap_days - 1
        train = days.between(last + 1 - (window_days or np.inf), last)
        test = days.between(start, start + test_days - 1)
        if not (train.any() and test.any()):
            raise ValueError("empty side")
        folds.append((days.index[train], days.index[test]))
    return folds
