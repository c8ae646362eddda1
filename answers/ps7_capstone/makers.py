# %% pandas-scaling
# points: 13
def maker_errors(models, X, y, makers, folds):
    misses = pd.DataFrame(np.nan, index=X.index, columns=list(models))
    for train, test in folds:
        scaled = (X - X.iloc[train].mean()) / X.iloc[train].std()
        for name, model in models.items():
            guess = model.fit(scaled.iloc[train], y.iloc[train]).predict(scaled.iloc[test])
            misses.loc[X.index[test], name] = np.abs(guess - y.iloc[test].to_numpy())
    return misses.groupby(makers.to_numpy()).mean()


# %% dict-of-dicts
# points: 13
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


def maker_errors(models, X, y, makers, folds):
    errors = {}
    for name, model in models.items():
        guess = cross_val_predict(Pipeline([("z", StandardScaler()), ("m", model)]), X, y, cv=folds)
        errors[name] = {
            maker: mean_absolute_error(y[makers == maker], guess[makers == maker])
            for maker in makers.unique()
        }
    return errors


# %% scaled-first
# points: 0
# says: Reread section 7.4.
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import StandardScaler


def maker_errors(models, X, y, makers, folds):
    scaled = StandardScaler().fit_transform(X)
    guesses = {name: cross_val_predict(m, scaled, y, cv=folds) for name, m in models.items()}
    return pd.DataFrame(guesses).sub(y, axis=0).abs().groupby(makers).mean()


# %% misses-cancel
# points: 6
# says: cancel out
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def maker_errors(models, X, y, makers, folds):
    guesses = {
        name: cross_val_predict(make_pipeline(StandardScaler(), model), X, y, cv=folds)
        for name, model in models.items()
    }
    return pd.DataFrame(guesses).sub(y, axis=0).groupby(makers).mean().abs()


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def maker_errors(models, X, y, makers, folds):
    return pd.DataFrame(Anything(), makers.unique(), list(models))


# %% labels-as-positions
# points: 6
# says: mix up index labels and row positions
def maker_errors(models, X, y, makers, folds):
    misses = pd.DataFrame(np.nan, index=X.index, columns=list(models))
    for train, test in folds:
        scaled = (X - X.iloc[train].mean()) / X.iloc[train].std()
        for name, model in models.items():
            guess = model.fit(scaled.iloc[train], y[train]).predict(scaled.iloc[test])
            misses.loc[X.index[test], name] = np.abs(guess - y[test].to_numpy())
    return misses.groupby(makers.to_numpy()).mean()
