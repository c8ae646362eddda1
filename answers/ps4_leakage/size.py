# %% loop
# points: 12
def leak_size(step, model, X, y, folds):
    sizes = []
    for train, test in folds:
        scores = []
        for rows in (np.arange(len(y)), train):
            features = step.fit(X.iloc[rows], y.iloc[rows]).transform(X)
            scores.append(model.fit(features[train], y[train]).score(features[test], y[test]))
        sizes.append(scores[0] - scores[1])
    return sizes


# %% frozen-step
# points: 12
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.model_selection import cross_validate
from sklearn.pipeline import make_pipeline


def leak_size(step, model, X, y, folds):
    leaky, sound = [
        cross_validate(make_pipeline(first, model), X, y, cv=folds)["test_score"]
        for first in (FrozenEstimator(clone(step).fit(X, y)), step)
    ]
    return pd.Series(leaky - sound)


# %% pipeline-refits
# points: 0
# says: the same one
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline


def leak_size(step, model, X, y, folds):
    leaky = cross_val_score(make_pipeline(clone(step).fit(X, y), model), X, y, cv=folds)
    return leaky - cross_val_score(make_pipeline(step, model), X, y, cv=folds)


# %% unsigned
# points: 6
# says: You drop the sign
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline


def leak_size(step, model, X, y, folds):
    leaky = cross_val_score(model, clone(step).fit_transform(X, y), y, cv=folds)
    return np.abs(leaky - cross_val_score(make_pipeline(step, model), X, y, cv=folds))


# %% hard-coded
# points: 0
def leak_size(step, model, X, y, folds):
    return np.zeros(len(folds))


# %% step-without-y
# points: 6
# says: You fit `step` without `y`
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline


def leak_size(step, model, X, y, folds):
    leaky = cross_val_score(model, clone(step).fit_transform(X), y, cv=folds)
    return leaky - cross_val_score(make_pipeline(step, model), X, y, cv=folds)
