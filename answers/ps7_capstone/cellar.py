# %% stratified-groups
# points: 12
from sklearn.model_selection import StratifiedGroupKFold


def cellar_folds(X, y):
    wine = X.groupby(list(X.columns)).ngroup()
    return list(StratifiedGroupKFold(5, shuffle=True, random_state=1).split(X, y, wine))


# %% dealt-by-hand
# points: 12
def cellar_folds(X, y):
    wines = list(zip(y, map(tuple, X.to_numpy()), strict=True))
    fold_of_wine = {wine: n % 5 for n, wine in enumerate(sorted(set(wines)))}
    fold = np.array([fold_of_wine[wine] for wine in wines])
    return [(np.where(fold != k)[0], np.where(fold == k)[0]) for k in range(5)]


# %% only-stratified
# points: 5
# says: Rows of one wine are on both sides
from sklearn.model_selection import StratifiedKFold


def cellar_folds(X, y):
    return list(StratifiedKFold(5, shuffle=True, random_state=0).split(X, y))


# %% only-grouped
# points: 7
# says: has no superb wine
from sklearn.model_selection import GroupKFold


def cellar_folds(X, y):
    return list(GroupKFold(5).split(X, y, X.groupby(list(X.columns)).ngroup()))


# %% plain-folds
# points: 0
from sklearn.model_selection import KFold


def cellar_folds(X, y):
    return list(KFold(5, shuffle=True, random_state=0).split(X))


# %% labels-as-positions
# points: 5
# says: mix up index labels and row positions
from sklearn.model_selection import StratifiedKFold


def cellar_folds(X, y):
    firsts = X.drop_duplicates().index
    return [(firsts[a], firsts[b]) for a, b in StratifiedKFold(5).split(firsts, y[firsts])]


# %% sum-as-id-drops-wines
# points: 5
# says: never tested
from sklearn.model_selection import StratifiedKFold


def cellar_folds(X, y):
    firsts = np.flatnonzero(~X.sum(axis=1).duplicated())
    return [(firsts[a], firsts[b]) for a, b in StratifiedKFold(5).split(firsts, y.iloc[firsts])]


# %% sum-as-group-keeps-every-wine
# points: 12
from sklearn.model_selection import StratifiedGroupKFold


def cellar_folds(X, y):
    return list(StratifiedGroupKFold(5).split(X, y, X.sum(axis=1)))
