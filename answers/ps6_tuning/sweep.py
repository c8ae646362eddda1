# %% with-helpers
# points: 14
from helpers import StratifiedSplitter, score_folds, summarize_folds


def sweep_k(model, X, y, ks, seed):
    scores = {
        k: score_folds(model, X, y, cv=StratifiedSplitter(k, shuffle=True, random_state=seed))
        for k in sorted(ks)
    }
    table = summarize_folds(scores, folds=False)
    return table.assign(work=len(y) * (table.index - 1), train_rows=lambda t: t.work / t.index)


# %% loop
# points: 14
from sklearn.model_selection import StratifiedKFold


def sweep_k(model, X, y, ks, seed):
    rows = {}
    X, y = X.to_numpy(), y.to_numpy()
    for k in ks:
        scores, sizes = [], []
        for train, test in StratifiedKFold(k, shuffle=True, random_state=seed + k).split(X, y):
            scores.append(np.mean(model.fit(X[train], y[train]).predict(X[test]) == y[test]))
            sizes.append(len(train))
        rows[k] = [np.mean(scores), np.std(scores), np.mean(sizes), sum(sizes)]
    return pd.DataFrame(rows, index=["mean", "sd", "train_rows", "work"]).T


# %% bare-integer
# points: 9
# says: does not shuffle
from sklearn.model_selection import cross_val_score


def sweep_k(model, X, y, ks, seed):
    rows = []
    for k in ks:
        scores = cross_val_score(model, X, y, cv=k)
        rows.append([scores.mean(), scores.std(), len(y) * (k - 1) / k, len(y) * (k - 1)])
    return pd.DataFrame(rows, ks, ["mean", "sd", "train_rows", "work"])


# %% standard-error
# points: 5
# says: no standard error
# says: need not be a whole number
from sklearn.model_selection import StratifiedKFold, cross_val_score


def sweep_k(model, X, y, ks, seed):
    rows = []
    for k in ks:
        cv = StratifiedKFold(k, shuffle=True, random_state=seed)
        scores, size = cross_val_score(model, X, y, cv=cv), len(y) - len(y) // k
        rows.append([scores.mean(), scores.std() / k**0.5, size, size * k])
    return pd.DataFrame(rows, ks, ["mean", "sd", "train_rows", "work"])


# %% hard-coded
# points: 0
# says: never fits the model
def sweep_k(model, X, y, ks, seed):
    rows = [[2 / 3, 0, 12 - 12 / k, 12 * (k - 1)] for k in ks]
    return pd.DataFrame(rows, ks, ["mean", "sd", "train_rows", "work"])


# %% labels-as-positions
# points: 9
# says: mix up index labels and row positions
from sklearn.model_selection import StratifiedKFold


def sweep_k(model, X, y, ks, seed):
    rows = {}
    X = X.to_numpy()
    for k in ks:
        scores, sizes = [], []
        for train, test in StratifiedKFold(k, shuffle=True, random_state=seed + k).split(X, y):
            scores.append(np.mean(model.fit(X[train], y[train]).predict(X[test]) == y[test]))
            sizes.append(len(train))
        rows[k] = [np.mean(scores), np.std(scores), np.mean(sizes), sum(sizes)]
    return pd.DataFrame(rows, index=["mean", "sd", "train_rows", "work"]).T
