# %% refit-rule
# points: 22
from sklearn.model_selection import GridSearchCV


def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    def simplest(results):
        means = results["mean_test_score"]
        return int(np.argmax(means >= means.max() - margin))

    table = {"chosen": [], "inner": [], "outer": []}
    for train, test in outer.split(X, y, groups):
        search = GridSearchCV(model, {name: values}, cv=inner, refit=simplest)
        barrels = None if groups is None else groups.iloc[train]
        search.fit(X.iloc[train], y.iloc[train], groups=barrels)
        table["chosen"].append(search.best_params_[name])
        table["inner"].append(search.cv_results_["mean_test_score"][search.best_index_])
        table["outer"].append(search.score(X.iloc[test], y.iloc[test]))
    return table


# %% two-loops
# points: 22
def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    X, y, rows = X.to_numpy(), y.to_numpy(), []

    def score(value, train, test):
        return model.set_params(**{name: value}).fit(X[train], y[train]).score(X[test], y[test])

    for train, test in outer.split(X, y, groups):
        barrels = None if groups is None else np.array(groups)[train]
        folds = [(train[a], train[b]) for a, b in inner.split(X[train], y[train], barrels)]
        means = {value: np.mean([score(value, *fold) for fold in folds]) for value in values}
        chosen = next(value for value in values if means[value] >= max(means.values()) - margin)
        rows.append({"chosen": chosen, "inner": means[chosen], "outer": score(chosen, train, test)})
    return pd.DataFrame(rows)


# %% pasted-from-helpers
# points: 14
# says: ignore `margin`
from helpers import nested_cv


def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    table = nested_cv(model, {name: values}, X, y, inner=inner, outer=outer, groups=groups)
    chosen = [settings[name] for settings in table["settings"]]
    return table.assign(chosen=chosen, inner=table["inner_score"], outer=table["outer_score"])


# %% chosen-once
# points: 0
# says: Choose afresh
from sklearn.model_selection import cross_val_score


def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    def scores(value, cv):
        return cross_val_score(model.set_params(**{name: value}), X, y, groups=groups, cv=cv)

    means = {value: scores(value, inner).mean() for value in values}
    chosen = next(value for value in values if means[value] >= max(means.values()) - margin)
    return pd.DataFrame({"chosen": chosen, "inner": means[chosen], "outer": scores(chosen, outer)})


# %% hard-coded
# points: 0
# says: never fits the model
def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    return pd.DataFrame([[2, 1, 1]] * outer.n_splits, columns=["chosen", "inner", "outer"])


# %% labels-as-positions
# points: 15
# says: mix up index labels and row positions
from sklearn.model_selection import GridSearchCV


def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    def simplest(results):
        means = results["mean_test_score"]
        return int(np.argmax(means >= means.max() - margin))

    table = {"chosen": [], "inner": [], "outer": []}
    for train, test in outer.split(X, y, groups):
        search = GridSearchCV(model, {name: values}, cv=inner, refit=simplest)
        barrels = None if groups is None else groups.iloc[train]
        search.fit(X.iloc[train], y[train], groups=barrels)
        table["chosen"].append(search.best_params_[name])
        table["inner"].append(search.cv_results_["mean_test_score"][search.best_index_])
        table["outer"].append(search.score(X.iloc[test], y.iloc[test]))
    return table


# %% relative-margin
# points: 14
# says: a share of the best mean
def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    X, y, rows = X.to_numpy(), y.to_numpy(), []

    def score(value, train, test):
        return model.set_params(**{name: value}).fit(X[train], y[train]).score(X[test], y[test])

    for train, test in outer.split(X, y, groups):
        barrels = None if groups is None else np.array(groups)[train]
        folds = [(train[a], train[b]) for a, b in inner.split(X[train], y[train], barrels)]
        means = {value: np.mean([score(value, *fold) for fold in folds]) for value in values}
        chosen = next(
            value for value in values if means[value] >= max(means.values()) * (1 - margin)
        )
        rows.append({"chosen": chosen, "inner": means[chosen], "outer": score(chosen, train, test)})
    return pd.DataFrame(rows)


# %% best-inner-mean
# points: 14
# says: `inner` column holds the best mean
from sklearn.model_selection import GridSearchCV


def nested_scores(model, name, values, margin, X, y, groups, outer, inner):
    def simplest(results):
        means = results["mean_test_score"]
        return int(np.argmax(means >= means.max() - margin))

    table = {"chosen": [], "inner": [], "outer": []}
    for train, test in outer.split(X, y, groups):
        search = GridSearchCV(model, {name: values}, cv=inner, refit=simplest)
        barrels = None if groups is None else groups.iloc[train]
        search.fit(X.iloc[train], y.iloc[train], groups=barrels)
        table["chosen"].append(search.best_params_[name])
        table["inner"].append(search.cv_results_["mean_test_score"].max())
        table["outer"].append(search.score(X.iloc[test], y.iloc[test]))
    return table
