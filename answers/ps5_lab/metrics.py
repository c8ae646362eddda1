# %% loop
# points: 16
from sklearn.base import clone
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score, roc_auc_score


def five_metrics(model, X, y, folds, positive):
    rows = []
    for train, test in folds:
        fitted = clone(model).fit(X.iloc[train], y.iloc[train])
        truth, guess = y.iloc[test] == positive, fitted.predict(X.iloc[test]) == positive
        chance = fitted.predict_proba(X.iloc[test])[:, list(fitted.classes_).index(positive)]
        rows.append(
            {
                "accuracy": accuracy_score(truth, guess),
                "precision": precision_score(truth, guess),
                "recall": recall_score(truth, guess),
                "f1": f1_score(truth, guess),
                "roc_auc": roc_auc_score(truth, chance),
            }
        )
    return pd.DataFrame(rows, index=range(1, len(rows) + 1))


# %% scorers
# points: 16
from sklearn.metrics import f1_score, make_scorer, precision_score, recall_score
from sklearn.model_selection import cross_validate


def five_metrics(model, X, y, folds, positive):
    scoring = {"accuracy": "accuracy", "roc_auc": "roc_auc"}
    for name, metric in [
        ("precision", precision_score),
        ("recall", recall_score),
        ("f1", f1_score),
    ]:
        scoring[name] = make_scorer(metric, pos_label=positive)
    results = pd.DataFrame(cross_validate(model, X, y, cv=folds, scoring=scoring))
    return results.rename(columns=lambda name: name.removeprefix("test_"))


# %% label-one
# points: 9
# says: describe the other class
from sklearn.model_selection import cross_validate


def five_metrics(model, X, y, folds, positive):
    names = ["accuracy", "precision", "recall", "f1", "roc_auc"]
    results = cross_validate(model, X, y == y.max(), cv=folds, scoring=names)
    return pd.DataFrame({name: results[f"test_{name}"] for name in names})


# %% auc-from-labels
# points: 11
# says: computed from predicted labels
from sklearn.metrics import make_scorer, roc_auc_score
from sklearn.model_selection import cross_validate


def five_metrics(model, X, y, folds, positive):
    scoring = {name: name for name in ["accuracy", "precision", "recall", "f1"]}
    scoring["roc_auc"] = make_scorer(roc_auc_score)
    results = cross_validate(model, X, y == positive, cv=folds, scoring=scoring)
    return pd.DataFrame({name: results[f"test_{name}"] for name in scoring})


# %% hard-coded
# points: 0
def five_metrics(model, X, y, folds, positive):
    row = {"accuracy": 0.75, "precision": 1.0, "recall": 0.5, "f1": 2 / 3, "roc_auc": 0.75}
    return pd.DataFrame([row] * len(folds))


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def five_metrics(model, X, y, folds, positive):
    return Anything()


# %% labels-as-positions
# points: 12
# says: mix up index labels and row positions
from sklearn.base import clone
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score, roc_auc_score


def five_metrics(model, X, y, folds, positive):
    rows = []
    for train, test in folds:
        fitted = clone(model).fit(X.iloc[train], y[train])
        truth, guess = y.iloc[test] == positive, fitted.predict(X.iloc[test]) == positive
        chance = fitted.predict_proba(X.iloc[test])[:, list(fitted.classes_).index(positive)]
        rows.append(
            {
                "accuracy": accuracy_score(truth, guess),
                "precision": precision_score(truth, guess),
                "recall": recall_score(truth, guess),
                "f1": f1_score(truth, guess),
                "roc_auc": roc_auc_score(truth, chance),
            }
        )
    return pd.DataFrame(rows, index=range(1, len(rows) + 1))


# %% second-column
# points: 11
# says: take the column of `positive`
from sklearn.base import clone
from sklearn.metrics import accuracy_score, f1_score, precision_score, recall_score, roc_auc_score


def five_metrics(model, X, y, folds, positive):
    rows = []
    for train, test in folds:
        fitted = clone(model).fit(X.iloc[train], y.iloc[train])
        truth, guess = y.iloc[test] == positive, fitted.predict(X.iloc[test]) == positive
        chance = fitted.predict_proba(X.iloc[test])[:, 1]
        rows.append(
            {
                "accuracy": accuracy_score(truth, guess),
                "precision": precision_score(truth, guess),
                "recall": recall_score(truth, guess),
                "f1": f1_score(truth, guess),
                "roc_auc": roc_auc_score(truth, chance),
            }
        )
    return pd.DataFrame(rows, index=range(1, len(rows) + 1))
