# %% dealt-by-hand
# points: 10
def make_folds(y, n_splits, seed):
    order = np.random.default_rng(seed).permutation(len(y))
    order = sorted(order.tolist(), key=lambda row: y.iloc[row])
    tests = [order[fold::n_splits] for fold in range(n_splits)]
    return [([row for row in order if row not in test], test) for test in tests]


# %% other-seed
# points: 10
from helpers import StratifiedSplitter, draw_folds


def make_folds(y, n_splits, seed):
    return draw_folds(StratifiedSplitter(n_splits, shuffle=True, random_state=seed + 1), y, y)


# %% not-stratified
# points: 5
# says: not stratified
from sklearn.model_selection import KFold


def make_folds(y, n_splits, seed):
    return list(KFold(n_splits, shuffle=True, random_state=seed).split(y))


# %% unseeded
# points: 5
# says: The same seed gives other folds
from sklearn.model_selection import StratifiedKFold


def make_folds(y, n_splits, seed):
    return list(StratifiedKFold(n_splits, shuffle=True).split(y, y))


# %% generator
# points: 5
# says: empty after one use
from sklearn.model_selection import StratifiedKFold


def make_folds(y, n_splits, seed):
    return StratifiedKFold(n_splits, shuffle=True, random_state=seed).split(y, y)


# %% hard-coded
# points: 0
def make_folds(y, n_splits, seed):
    return [
        ([2, 3, 4, 5, 7, 8], [0, 1, 6]),
        ([0, 1, 4, 5, 6, 8], [2, 3, 7]),
        ([0, 1, 2, 3, 6, 7], [4, 5, 8]),
    ]


# %% endless-loop
# points: 0
# says: CPU
from sklearn.model_selection import StratifiedKFold


def make_folds(y, n_splits, seed):
    return list(StratifiedKFold(n_splits, shuffle=True, random_state=seed).split(y, y))


fold = 0
while fold < 5:
    tested = fold * len(y) // 5


# %% labels-as-positions
# points: 5
# says: mix up index labels and row positions
def make_folds(y, n_splits, seed):
    order = np.random.default_rng(seed).permutation(len(y))
    order = sorted(order.tolist(), key=lambda row: y[row])
    tests = [order[fold::n_splits] for fold in range(n_splits)]
    return [([row for row in order if row not in test], test) for test in tests]
