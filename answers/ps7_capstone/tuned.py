# %% candidates-outside
# points: 18
from sklearn.base import clone
from sklearn.metrics import average_precision_score
from sklearn.model_selection import ParameterGrid


def tuned_scores(candidates, X, y, design):
    def score(model, settings, train, test):
        fitted = clone(model).set_params(**settings).fit(X.iloc[train], y.iloc[train])
        return average_precision_score(y.iloc[test], fitted.predict_proba(X.iloc[test])[:, 1])

    def nested(model, grid, train, test):
        inner = [(train[a], train[b]) for a, b in design(X.iloc[train], y.iloc[train])]
        best = max(ParameterGrid(grid), key=lambda s: sum(score(model, s, *f) for f in inner))
        return score(model, best, train, test)

    outer = design(X, y)
    return {name: [nested(*pair, *fold) for fold in outer] for name, pair in candidates.items()}


# %% design-as-splitter
# points: 18
from sklearn.model_selection import GridSearchCV, cross_val_score


class Splitter:
    def __init__(self, design):
        self.design = design

    def split(self, X, y, groups=None):
        return self.design(X, y)

    def get_n_splits(self, X, y, groups=None):
        return len(self.design(X, y))


def tuned_scores(candidates, X, y, design):
    outer, table = design(X, y), pd.DataFrame()
    for name, (model, grid) in candidates.items():
        search = GridSearchCV(model, grid, cv=Splitter(design), scoring="average_precision")
        table[name] = cross_val_score(search, X, y, cv=outer, scoring="average_precision")
    return table


# %% default-inner-folds-and-redrawn
# points: 6
# says: the inner folds must keep apart too
# says: they meet different folds
from sklearn.model_selection import GridSearchCV, cross_val_score


def tuned_scores(candidates, X, y, design):
    table = pd.DataFrame()
    for name, (model, grid) in candidates.items():
        search = GridSearchCV(model, grid, cv=2, scoring="average_precision")
        table[name] = cross_val_score(search, X, y, cv=design(X, y), scoring="average_precision")
    return table


# %% tuned-for-accuracy
# points: 11
# says: You tune for accuracy
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV


def tuned_scores(candidates, X, y, design):
    scorer, rows = get_scorer("average_precision"), []
    for train, test in design(X, y):
        part = X.iloc[train], y.iloc[train]
        fits = {n: GridSearchCV(*c, cv=design(*part)).fit(*part) for n, c in candidates.items()}
        rows.append({name: scorer(fit, X.iloc[test], y.iloc[test]) for name, fit in fits.items()})
    return pd.DataFrame(rows)


# %% not-nested
# points: 5
# says: Reread section 10.4.
from sklearn.model_selection import GridSearchCV


def tuned_scores(candidates, X, y, design):
    folds, table = design(X, y), pd.DataFrame()
    for name, (model, grid) in candidates.items():
        search = GridSearchCV(model, grid, cv=folds, scoring="average_precision").fit(X, y)
        results = pd.DataFrame(search.cv_results_).filter(like="split")
        table[name] = results.iloc[search.best_index_].to_numpy()
    return table


# %% labels-as-positions
# points: 11
# says: mix up index labels and row positions
from sklearn.base import clone
from sklearn.metrics import average_precision_score
from sklearn.model_selection import ParameterGrid


def tuned_scores(candidates, X, y, design):
    def score(model, settings, train, test):
        fitted = clone(model).set_params(**settings).fit(X.iloc[train], y[train])
        return average_precision_score(y[test], fitted.predict_proba(X.iloc[test])[:, 1])

    def nested(model, grid, train, test):
        inner = [(train[a], train[b]) for a, b in design(X.iloc[train], y[train])]
        best = max(ParameterGrid(grid), key=lambda s: sum(score(model, s, *f) for f in inner))
        return score(model, best, train, test)

    outer = design(X, y)
    return {name: [nested(*pair, *fold) for fold in outer] for name, pair in candidates.items()}
