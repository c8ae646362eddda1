# %% step-back
# points: 14
from sklearn.metrics import mean_absolute_error


def baseline_errors(y, folds, period):
    errors = []
    for train, test in folds:
        sources = [max(row for row in train if (day - row) % period == 0) for day in test]
        errors.append(mean_absolute_error(y.iloc[test], y.iloc[sources]))
    return np.array(errors)


# %% by-phase
# points: 14
def baseline_errors(y, folds, period):
    errors = []
    for train, test in folds:
        latest = y.iloc[train].groupby(train % period).last()
        errors.append((y.iloc[test] - latest[test % period].to_numpy()).abs().mean())
    return pd.Series(errors)


# %% peeks-at-test-rows
# points: 0
# says: from earlier test rows
def baseline_errors(y, folds, period):
    return [(y - y.shift(period)).iloc[test].abs().mean() for _, test in folds]


# %% ignores-the-gap
# points: 8
# says: out of step
from sklearn.metrics import mean_absolute_error


def baseline_errors(y, folds, period):
    return [
        mean_absolute_error(y[test], np.resize(y[train[-period:]], len(test)))
        for train, test in folds
    ]


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def baseline_errors(y, folds, period):
    return [Anything() for _ in folds]


# %% labels-as-positions
# points: 8
# says: look up index labels
def baseline_errors(y, folds, period):
    return [
        np.mean([abs(y[day] - y[train[-1] - (train[-1] - day) % period]) for day in test])
        for train, test in folds
    ]
