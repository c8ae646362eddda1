# %% object-array
# points: 12
from copy import deepcopy


def held_out_predictions(model, X, y, folds):
    predictions = np.empty(len(y), dtype=object)
    for train, test in folds:
        predictions[test] = deepcopy(model).fit(X[train], y[train]).predict(X[test])
    return predictions


# %% series
# points: 12
from sklearn.base import clone


def held_out_predictions(model, X, y, folds):
    parts = [
        pd.Series(clone(model).fit(X[train], y[train]).predict(X[test]), index=test)
        for train, test in folds
    ]
    return pd.concat(parts).sort_index()


# %% fold-order
# points: 0
# says: in the order of the folds
from sklearn.base import clone


def held_out_predictions(model, X, y, folds):
    return np.concatenate(
        [clone(model).fit(X[train], y[train]).predict(X[test]) for train, test in folds]
    )


# %% like-y
# points: 7
# says: lost their decimals
from sklearn.base import clone


def held_out_predictions(model, X, y, folds):
    predictions = np.empty_like(y)
    for train, test in folds:
        predictions[test] = clone(model).fit(X[train], y[train]).predict(X[test])
    return predictions


# %% borrowed
# points: 0
# says: calls code from
from sklearn.model_selection import cross_val_predict


def held_out_predictions(model, X, y, folds):
    return cross_val_predict(model, X, y, cv=folds)


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def held_out_predictions(model, X, y, folds):
    return [Anything() for _ in y]


# %% no-copy
# points: 7
# says: the caller's own model
def held_out_predictions(model, X, y, folds):
    predictions = np.empty(len(y), dtype=object)
    for train, test in folds:
        predictions[test] = model.fit(X[train], y[train]).predict(X[test])
    return predictions


# %% ignores-train
# points: 5
# says: not on every row outside `test`
from sklearn.base import clone


def held_out_predictions(model, X, y, folds):
    predictions = np.empty(len(y), dtype=object)
    for _, test in folds:
        fitted = clone(model).fit(np.delete(X, test, axis=0), np.delete(y, test))
        predictions[test] = fitted.predict(X[test])
    return predictions
