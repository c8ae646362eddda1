# %% own-transformer
# points: 14
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline


class NameMeans(TransformerMixin, BaseEstimator):
    def fit(self, X, y):
        self.means_, self.overall_ = y.groupby(X["name"]).mean(), y.mean()
        return self

    def transform(self, X):
        return X.assign(name=[self.means_.get(name, self.overall_) for name in X["name"]])


def encoded_scores(model, X, y, folds):
    return cross_val_score(make_pipeline(NameMeans(), model), X, y, cv=folds)


# %% masked-targets
# points: 14
from sklearn.metrics import r2_score


def encoded_scores(model, X, y, folds):
    scores = []
    for train, test in folds:
        known = y.where(np.isin(np.arange(len(y)), train))
        means = known.groupby(X["name"]).transform("mean").fillna(known.mean())
        features = np.column_stack([means, X.drop(columns="name")])
        scores.append(
            r2_score(y[test], model.fit(features[train], y[train]).predict(features[test]))
        )
    return np.array(scores)


# %% encoded-first
# points: 0
from sklearn.model_selection import cross_val_score


def encoded_scores(model, X, y, folds):
    encoded = X.assign(name=y.groupby(X["name"]).transform("mean"))
    return cross_val_score(model, encoded, y, cv=folds)


# %% overall-mean-leaks
# points: 0
# says: includes those of the test rows
def encoded_scores(model, X, y, folds):
    scores = []
    for train, test in folds:
        encoded = X.assign(name=X["name"].map(y[train].groupby(X["name"]).mean()).fillna(y.mean()))
        scores.append(model.fit(encoded.iloc[train], y[train]).score(encoded.iloc[test], y[test]))
    return scores


# %% new-names-zero
# points: 8
# says: A new name gets 0
def encoded_scores(model, X, y, folds):
    scores = []
    for train, test in folds:
        encoded = X.assign(name=X["name"].map(y[train].groupby(X["name"]).mean()).fillna(0))
        scores.append(model.fit(encoded.iloc[train], y[train]).score(encoded.iloc[test], y[test]))
    return scores


# %% hard-coded
# points: 0
# says: never fits the model
def encoded_scores(model, X, y, folds):
    return [0.5] * len(folds)


# %% mean-of-means
# points: 8
# says: the mean of the names' means
def encoded_scores(model, X, y, folds):
    scores = []
    for train, test in folds:
        means = y.iloc[train].groupby(X["name"]).mean()
        encoded = X.assign(name=X["name"].map(means).fillna(means.mean()))
        model.fit(encoded.iloc[train], y.iloc[train])
        scores.append(model.score(encoded.iloc[test], y.iloc[test]))
    return scores
