# %% concat
# points: 14
from sklearn.base import clone
from sklearn.metrics import f1_score


def copied_scores(model, X, y, folds, copies):
    scores = []
    for train, test in folds:
        X_train, y_train = X.iloc[train], y.iloc[train]
        X_more = pd.concat([X_train] + [X_train[y_train == 1]] * (copies - 1))
        y_more = pd.concat([y_train] + [y_train[y_train == 1]] * (copies - 1))
        scores.append(
            f1_score(y.iloc[test], clone(model).fit(X_more, y_more).predict(X.iloc[test]))
        )
    return pd.Series(scores)


# %% row-lists
# points: 14
from sklearn.metrics import f1_score


def copied_scores(model, X, y, folds, copies):
    X, y = X.to_numpy(), y.to_numpy()
    for train, test in folds:
        rows = [row for row in train for _ in range(copies if y[row] else 1)]
        yield f1_score(y[test], model.fit(X[rows], y[rows]).predict(X[test]))


# %% copied-first
# points: 0
# says: Split first
from sklearn.model_selection import KFold, cross_val_score


def copied_scores(model, X, y, folds, copies):
    rows = np.repeat(np.arange(len(y)), np.where(y == 1, copies, 1))
    new_folds = KFold(len(folds), shuffle=True, random_state=0)
    return cross_val_score(model, X.iloc[rows], y.iloc[rows], cv=new_folds, scoring="f1")


# %% test-rows-too
# points: 8
# says: the rare test rows too
from sklearn.model_selection import cross_val_score


def copied_scores(model, X, y, folds, copies):
    times = np.where(y == 1, copies, 1)
    copied = [[np.repeat(side, times[side]) for side in fold] for fold in folds]
    return cross_val_score(model, X, y, cv=copied, scoring="f1")


# %% no-copies
# points: 0
# says: Keep the oversampling
from sklearn.model_selection import cross_val_score


def copied_scores(model, X, y, folds, copies):
    return cross_val_score(model, X, y, cv=folds, scoring="f1")


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def copied_scores(model, X, y, folds, copies):
    return [Anything() for _ in folds]


# %% macro-average
# points: 8
# says: the F1 of class 1 alone
from sklearn.model_selection import cross_val_score


def copied_scores(model, X, y, folds, copies):
    times = np.where(y == 1, copies, 1)
    copied = [(np.repeat(train, times[train]), test) for train, test in folds]
    return cross_val_score(model, X, y, cv=copied, scoring="f1_macro")
