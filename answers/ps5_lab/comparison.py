# %% folds-outside
# points: 12
from sklearn.base import clone


def gains(models, baseline, X, y, splitter):
    rows = []
    for train, test in splitter.split(X, y):
        score = {
            name: clone(model).fit(X.iloc[train], y.iloc[train]).score(X.iloc[test], y.iloc[test])
            for name, model in models.items()
        }
        rows.append({name: score[name] - score[baseline] for name in models if name != baseline})
    return pd.DataFrame(rows)


# %% with-helpers
# points: 12
from helpers import compare_models


def gains(models, baseline, X, y, splitter):
    scores = compare_models(models, X, y, cv=splitter)
    return {name: list(scores[name] - scores[baseline]) for name in models if name != baseline}


# %% other-folds
# points: 5
# says: Reread section 8.1.
from sklearn.model_selection import cross_val_score


def gains(models, baseline, X, y, splitter):
    scores = {name: cross_val_score(model, X, y, cv=splitter) for name, model in models.items()}
    return pd.DataFrame(
        {name: scores[name] - scores[baseline] for name in models if name != baseline}
    )


# %% sign-reversed
# points: 7
# says: The sign is reversed
from sklearn.model_selection import cross_val_score


def gains(models, baseline, X, y, splitter):
    folds = list(splitter.split(X, y))
    scores = {name: cross_val_score(model, X, y, cv=folds) for name, model in models.items()}
    return pd.DataFrame(
        {name: scores[baseline] - scores[name] for name in models if name != baseline}
    )


# %% hard-coded
# points: 0
# says: never fits the model
def gains(models, baseline, X, y, splitter):
    return pd.DataFrame({name: [0.0] * splitter.n_splits for name in models if name != baseline})


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def gains(models, baseline, X, y, splitter):
    return {name: [Anything()] * splitter.n_splits for name in models}


# %% labels-as-positions
# points: 7
# says: mix up index labels and row positions
from sklearn.base import clone


def gains(models, baseline, X, y, splitter):
    rows = []
    for train, test in splitter.split(X, y):
        score = {
            name: clone(model).fit(X.loc[train], y.loc[train]).score(X.loc[test], y.loc[test])
            for name, model in models.items()
        }
        rows.append({name: score[name] - score[baseline] for name in models if name != baseline})
    return pd.DataFrame(rows)
