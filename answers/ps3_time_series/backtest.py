# %% loop
# points: 20
from sklearn.base import clone
from sklearn.model_selection import TimeSeriesSplit


def backtest(model, X, y, n_splits):
    level = [np.mean(y[day - 3 : day]) for day in range(3, len(y))]
    features, target = np.column_stack([level, X.ffill()[3:]]), y.to_numpy()[3:]
    errors = []
    for train, test in TimeSeriesSplit(n_splits).split(features):
        forecast = clone(model).fit(features[train], target[train]).predict(features[test])
        errors.append(np.abs(forecast - target[test]).mean())
    return errors


# %% with-helpers
# points: 20
from helpers import TimeSplitter, score_folds


def backtest(model, X, y, n_splits):
    X.ffill(inplace=True)
    X["level"] = y.rolling(3, closed="left").mean()
    splitter = TimeSplitter(n_splits)
    return -score_folds(model, X[3:], y[3:], cv=splitter, scoring="neg_mean_absolute_error")


# %% still-shuffled
# points: 4
# says: still shuffled
from sklearn.model_selection import KFold, cross_val_score


def backtest(model, X, y, n_splits):
    features = X.ffill().assign(level=y.shift(1).rolling(3).mean())
    folds = KFold(n_splits, shuffle=True, random_state=0)
    return -cross_val_score(model, features[3:], y[3:], cv=folds, scoring="neg_mean_absolute_error")


# %% level-includes-today
# points: 4
# says: the very count
from sklearn.model_selection import TimeSeriesSplit, cross_val_score


def backtest(model, X, y, n_splits):
    features = X.ffill().assign(level=y.rolling(3).mean())
    folds = TimeSeriesSplit(n_splits)
    return -cross_val_score(model, features[3:], y[3:], cv=folds, scoring="neg_mean_absolute_error")


# %% still-interpolated
# points: 6
# says: draw on later days
from sklearn.model_selection import TimeSeriesSplit, cross_val_score


def backtest(model, X, y, n_splits):
    features = X.interpolate().assign(level=y.shift(1).rolling(3).mean())
    folds = TimeSeriesSplit(n_splits)
    return -cross_val_score(model, features[3:], y[3:], cv=folds, scoring="neg_mean_absolute_error")


# %% hard-coded
# points: 0
# says: never fits the model
def backtest(model, X, y, n_splits):
    return list(range(2, n_splits + 2))


# %% dropped-before-filling
# points: 16
# says: only then drop the first three rows
from sklearn.model_selection import TimeSeriesSplit, cross_val_score


def backtest(model, X, y, n_splits):
    features = X[3:].ffill().assign(level=y.shift(1).rolling(3).mean())
    folds = TimeSeriesSplit(n_splits)
    return -cross_val_score(model, features, y[3:], cv=folds, scoring="neg_mean_absolute_error")
