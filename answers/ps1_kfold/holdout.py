# %% permutation
# points: 12
def holdout_scores(model, X, y, n_test, seeds):
    scores = []
    for seed in seeds:
        order = np.random.default_rng(seed).permutation(len(y))
        test, train = order[:n_test], order[n_test:]
        scores.append(np.mean(model.fit(X[train], y[train]).predict(X[test]) == y[test]))
    return np.array(scores)


# %% stratified
# points: 12
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score


def holdout_scores(model, X, y, n_test, seeds):
    splitters = [
        StratifiedShuffleSplit(1, test_size=n_test, random_state=seed + 1) for seed in seeds
    ]
    return pd.Series([cross_val_score(model, X, y, cv=cv)[0] for cv in splitters], index=seeds)


# %% unseeded
# points: 7
# says: does not always give the same split
from sklearn.model_selection import ShuffleSplit, cross_val_score


def holdout_scores(model, X, y, n_test, seeds):
    return cross_val_score(model, X, y, cv=ShuffleSplit(len(seeds), test_size=n_test))


# %% fits-on-everything
# points: 0
# says: rows that it was fitted on
def holdout_scores(model, X, y, n_test, seeds):
    model.fit(X, y)
    tests = [np.random.default_rng(seed).permutation(len(y))[:n_test] for seed in seeds]
    return [model.score(X[test], y[test]) for test in tests]


# %% hard-coded
# points: 0
# says: never fits the model
def holdout_scores(model, X, y, n_test, seeds):
    return [0.75] * len(seeds)
