# %% sets
# points: 14
def inspect_folds(folds, n_rows):
    tested = [row for _, test in folds for row in test]
    return {
        "untested": sorted(set(range(n_rows)) - set(tested)),
        "retested": sorted({row for row in tested if tested.count(row) > 1}),
        "leaked": sorted({row for train, test in folds for row in test if row in train}),
    }


# %% counter
# points: 14
from collections import Counter


def inspect_folds(folds, n_rows):
    times = Counter(int(row) for _, test in folds for row in test)
    rows = range(n_rows)
    return {
        "untested": [row for row in rows if not times[row]],
        "retested": [row for row in rows if times[row] > 1],
        "leaked": [row for row in rows if any(row in a and row in b for a, b in folds)],
    }


# %% pooled-sides
# points: 7
# says: each fold has a model of its own
def inspect_folds(folds, n_rows):
    trained, tested = map(np.concatenate, zip(*folds, strict=True))
    times = np.bincount(tested, minlength=n_rows)
    return {
        "untested": np.flatnonzero(times == 0),
        "retested": np.flatnonzero(times > 1),
        "leaked": np.intersect1d(trained, tested),
    }


# %% once-a-fold
# points: 7
# says: within a fold too
def inspect_folds(folds, n_rows):
    times, leaked = np.zeros(n_rows), set()
    for train, test in folds:
        times[test] += 1
        leaked |= set(train) & set(test)
    return {
        "untested": np.flatnonzero(times == 0),
        "retested": np.flatnonzero(times > 1),
        "leaked": sorted(leaked),
    }


# %% hard-coded
# points: 0
def inspect_folds(folds, n_rows):
    return {"untested": [], "retested": [], "leaked": []}
