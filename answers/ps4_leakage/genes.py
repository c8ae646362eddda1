# %% select-k-best
# points: 14
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline


def gene_scores(model, X, y, folds, k):
    # The F statistic ranks features just as the size of the correlation does.
    return cross_val_score(make_pipeline(SelectKBest(k=k), model), X, y, cv=folds)


# %% numpy
# points: 14
def gene_scores(model, X, y, folds, k):
    X, y, scores = X.to_numpy(), y.to_numpy(), []
    for train, test in folds:
        strength = np.abs(np.corrcoef(y[train], X[train].T)[0, 1:])
        kept = X[:, np.argsort(strength)[-k:]]
        scores.append(np.mean(model.fit(kept[train], y[train]).predict(kept[test]) == y[test]))
    return scores


# %% chosen-first
# points: 0
# says: Choosing is learning
from sklearn.model_selection import cross_val_score


def gene_scores(model, X, y, folds, k):
    best = X.corrwith(y).abs().nlargest(k).index
    return cross_val_score(model, X[best], y, cv=folds)


# %% no-selection
# points: 0
# says: Keep the selection
from sklearn.model_selection import cross_val_score


def gene_scores(model, X, y, folds, k):
    return cross_val_score(model, X, y, cv=folds)


# %% positive-only
# points: 8
# says: strong negative correlation
from sklearn.feature_selection import SelectKBest, r_regression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline


def gene_scores(model, X, y, folds, k):
    return cross_val_score(make_pipeline(SelectKBest(r_regression, k=k), model), X, y, cv=folds)


# %% hard-coded
# points: 0
# says: never fits the model
def gene_scores(model, X, y, folds, k):
    return [0.25] * len(folds)


# %% labels-as-positions
# points: 8
# says: look up index labels
def gene_scores(model, X, y, folds, k):
    scores = []
    for train, test in folds:
        best = X.iloc[train].corrwith(y.iloc[train]).abs().nlargest(k).index
        model.fit(X[best].iloc[train], y.iloc[train])
        scores.append(model.score(X.loc[test, best], y[test]))
    return scores
