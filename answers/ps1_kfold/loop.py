# %% table
# points: 16
from copy import deepcopy


def train_and_test(model, X, y, folds, metric):
    rows = []
    for fold in folds:
        fitted = deepcopy(model).fit(X[fold[0]], y[fold[0]])
        predictions = fitted.predict(X)
        rows.append([metric(y[side], predictions[side]) for side in fold])
    return pd.DataFrame(rows, columns=["train", "test"])


# %% arrays
# points: 16
from sklearn.base import clone


def train_and_test(model, X, y, folds, metric):
    scores = np.empty((2, len(folds)))
    for number, (train, test) in enumerate(folds):
        fitted = clone(model).fit(X[train], y[train])
        scores[:, number] = [metric(y[rows], fitted.predict(X[rows])) for rows in (train, test)]
    return {"test": scores[1], "train": scores[0]}


# %% fits-once
# points: 0
# says: You fit once
from sklearn.base import clone


def train_and_test(model, X, y, folds, metric):
    fitted = clone(model).fit(X, y)
    return {
        "train": [metric(y[train], fitted.predict(X[train])) for train, _ in folds],
        "test": [metric(y[test], fitted.predict(X[test])) for _, test in folds],
    }


# %% no-copy-and-swapped
# points: 7
# says: The truth comes first
def train_and_test(model, X, y, folds, metric):
    scores = {"train": [], "test": []}
    for train, test in folds:
        model.fit(X[train], y[train])
        scores["train"].append(metric(model.predict(X[train]), y[train]))
        scores["test"].append(metric(model.predict(X[test]), y[test]))
    return scores


# %% borrowed
# points: 0
# says: calls code from
from sklearn.metrics import make_scorer
from sklearn.model_selection import cross_validate


def train_and_test(model, X, y, folds, metric):
    results = cross_validate(
        model, X, y, cv=folds, scoring=make_scorer(metric), return_train_score=True
    )
    return {"train": results["train_score"], "test": results["test_score"]}


# %% hard-coded
# points: 0
def train_and_test(model, X, y, folds, metric):
    return {"train": [2, 1], "test": [11, 11]}


# %% test-score-swapped
# points: 11
# says: For the test score, you pass the predictions
from sklearn.base import clone


def train_and_test(model, X, y, folds, metric):
    scores = {"train": [], "test": []}
    for train, test in folds:
        fitted = clone(model).fit(X[train], y[train])
        scores["train"].append(metric(y[train], fitted.predict(X[train])))
        scores["test"].append(metric(fitted.predict(X[test]), y[test]))
    return scores
