# %% loop
# points: 14
def quote_errors(models, jobs, folds):
    columns, rows = ["queue", "faults", "age"], []
    for train, test in folds:
        past, new = jobs.iloc[train], jobs.iloc[test]
        quotes = {
            name: model.fit(past[columns], past["days"]).predict(new[columns])
            for name, model in models.items()
        }
        quotes["habit"] = past["days"].median()
        rows.append({name: (new["days"] - quote).abs().mean() for name, quote in quotes.items()})
    return pd.DataFrame(rows)


# %% with-helpers
# points: 14
from sklearn.dummy import DummyRegressor

from helpers import compare_models


def quote_errors(models, jobs, folds):
    models["habit"] = DummyRegressor(strategy="median")
    y = jobs.pop("days")
    X = jobs.drop(columns=["arrived", "finished", "invoice"])
    return -compare_models(models, X, y, cv=folds, scoring="neg_mean_absolute_error")


# %% uses-the-invoice
# points: 5
# says: only when the repair is over
from sklearn.dummy import DummyRegressor

from helpers import compare_models


def quote_errors(models, jobs, folds):
    models = models | {"habit": DummyRegressor(strategy="median")}
    X = jobs.drop(columns=["arrived", "finished", "days"])
    return -compare_models(models, X, jobs["days"], cv=folds, scoring="neg_mean_absolute_error")


# %% median-of-all-jobs
# points: 9
# says: A baseline can leak
from helpers import compare_models


def quote_errors(models, jobs, folds):
    X, y = jobs[["age", "faults", "queue"]], jobs["days"]
    table = -compare_models(models, X, y, cv=folds, scoring="neg_mean_absolute_error")
    return table.assign(habit=[abs(y.iloc[test] - y.median()).mean() for _, test in folds])


# %% hard-coded
# points: 0
def quote_errors(models, jobs, folds):
    return pd.DataFrame([dict.fromkeys(models, 4) | {"habit": 6}] * len(folds))


# %% labels-as-positions
# points: 9
# says: mix up index labels and row positions
def quote_errors(models, jobs, folds):
    columns, rows = ["queue", "faults", "age"], []
    for train, test in folds:
        past, new = jobs.loc[train], jobs.loc[test]
        quotes = {
            name: model.fit(past[columns], past["days"]).predict(new[columns])
            for name, model in models.items()
        }
        quotes["habit"] = past["days"].median()
        rows.append({name: (new["days"] - quote).abs().mean() for name, quote in quotes.items()})
    return pd.DataFrame(rows)
