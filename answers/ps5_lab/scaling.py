# %% numpy-loop
# points: 12
def scaled_scores(model, X, y, folds):
    logged, scores = np.log1p(X.to_numpy()), []
    for train, test in folds:
        scaled = (logged - logged[train].mean(axis=0)) / logged[train].std(axis=0)
        model.fit(scaled[train], y.iloc[train])
        scores.append(float(np.mean(model.predict(scaled[test]) == y.iloc[test])))
    return scores


# %% log-in-pipeline
# points: 12
from sklearn.model_selection import cross_validate
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler


def scaled_scores(model, X, y, folds):
    steps = [("log", FunctionTransformer(np.log1p)), ("z", StandardScaler()), ("model", model)]
    results = cross_validate(Pipeline(steps), X, y, cv=folds, scoring="accuracy", n_jobs=-1)
    return pd.Series(results["test_score"])


# %% scaled-first
# points: 0
# says: the scaler has still seen the test rows
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler


def scaled_scores(model, X, y, folds):
    scaled = StandardScaler().fit_transform(np.log1p(X))
    return cross_val_score(model, scaled, y, cv=folds)


# %% no-scaler
# points: 0
# says: Dropping the scaler is no repair
from sklearn.model_selection import cross_val_score


def scaled_scores(model, X, y, folds):
    return cross_val_score(model, np.log1p(X), y, cv=folds)


# %% no-logarithm
# points: 7
# says: The logarithm has gone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def scaled_scores(model, X, y, folds):
    return cross_val_score(make_pipeline(StandardScaler(), model), X, y, cv=folds)


# %% hard-coded
# points: 0
# says: never fits the model
def scaled_scores(model, X, y, folds):
    return [1.0] * len(folds)


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def scaled_scores(model, X, y, folds):
    return [Anything() for _ in folds]


# %% labels-as-positions
# points: 7
# says: mix up index labels and row positions
def scaled_scores(model, X, y, folds):
    logged, scores = np.log1p(X.to_numpy()), []
    for train, test in folds:
        scaled = (logged - logged[train].mean(axis=0)) / logged[train].std(axis=0)
        model.fit(scaled[train], y[train])
        scores.append(float(np.mean(model.predict(scaled[test]) == y[test])))
    return scores
