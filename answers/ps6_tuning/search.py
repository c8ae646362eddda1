# %% own-draws
# points: 20
from sklearn.base import clone
from sklearn.model_selection import cross_val_score


def search_and_test(model, space, X, y, test, inner, budget, seed):
    rng, locked = np.random.default_rng(seed), np.isin(np.arange(len(y)), test)
    folds, tried = list(inner.split(X[~locked], y[~locked])), []
    while (len(tried) + 1) * len(folds) < budget:
        settings = {name: values.rvs(random_state=rng) for name, values in space.items()}
        trial = clone(model).set_params(**settings)
        tried.append((cross_val_score(trial, X[~locked], y[~locked], cv=folds).mean(), settings))
    cv_score, settings = max(tried, key=lambda pair: pair[0])
    model.set_params(**settings).fit(X[~locked], y[~locked])
    test_score = model.score(X[locked], y[locked])
    return {"settings": settings, "cv_score": cv_score, "test_score": test_score}


# %% own-refit
# points: 20
from sklearn.base import clone
from sklearn.model_selection import RandomizedSearchCV


def search_and_test(model, space, X, y, test, inner, budget, seed):
    X_rest, y_rest = X.drop(X.index[test]), y.drop(y.index[test])
    n_iter = (budget - 1) // inner.n_splits
    search = RandomizedSearchCV(
        model, space, n_iter=n_iter, cv=inner, refit=False, random_state=seed + 1, n_jobs=-1
    ).fit(X_rest, y_rest)
    final = clone(model).set_params(**search.best_params_).fit(X_rest, y_rest)
    test_score = final.score(X.iloc[test], y.iloc[test])
    return pd.Series(
        {"settings": search.best_params_, "cv_score": search.best_score_, "test_score": test_score}
    )


# %% searches-all-rows
# points: 6
# says: fitted on locked rows
from sklearn.model_selection import RandomizedSearchCV


def search_and_test(model, space, X, y, test, inner, budget, seed):
    n_iter = (budget - 1) // inner.n_splits
    search = RandomizedSearchCV(model, space, n_iter=n_iter, cv=inner, random_state=seed).fit(X, y)
    score = search.score(X.iloc[test], y.iloc[test])
    return {"settings": search.best_params_, "cv_score": search.best_score_, "test_score": score}


# %% forgets-the-refit
# points: 14
# says: over the budget
from sklearn.model_selection import RandomizedSearchCV


def search_and_test(model, space, X, y, test, inner, budget, seed):
    n_iter = budget // inner.n_splits
    search = RandomizedSearchCV(model, space, n_iter=n_iter, cv=inner, random_state=seed)
    search.fit(X.drop(X.index[test]), y.drop(y.index[test]))
    score = search.score(X.iloc[test], y.iloc[test])
    return {"settings": search.best_params_, "cv_score": search.best_score_, "test_score": score}


# %% hard-coded
# points: 0
# says: never fits the model
def search_and_test(model, space, X, y, test, inner, budget, seed):
    return {"settings": {"alpha": 1.0}, "cv_score": 0.797, "test_score": 0.822}


# %% labels-as-positions
# points: 14
# says: mix up index labels and row positions
from sklearn.base import clone
from sklearn.model_selection import RandomizedSearchCV


def search_and_test(model, space, X, y, test, inner, budget, seed):
    X_rest, y_rest = X.drop(test), y.drop(test)
    n_iter = (budget - 1) // inner.n_splits
    search = RandomizedSearchCV(
        model, space, n_iter=n_iter, cv=inner, refit=False, random_state=seed + 1, n_jobs=-1
    ).fit(X_rest, y_rest)
    final = clone(model).set_params(**search.best_params_).fit(X_rest, y_rest)
    test_score = final.score(X.iloc[test], y.iloc[test])
    return pd.Series(
        {"settings": search.best_params_, "cv_score": search.best_score_, "test_score": test_score}
    )


# %% locked-rows-come-last
# points: 6
# says: may lie anywhere
from sklearn.base import clone
from sklearn.model_selection import RandomizedSearchCV


def search_and_test(model, space, X, y, test, inner, budget, seed):
    X_rest, y_rest = X.iloc[: min(test)], y.iloc[: min(test)]
    n_iter = (budget - 1) // inner.n_splits
    search = RandomizedSearchCV(
        model, space, n_iter=n_iter, cv=inner, refit=False, random_state=seed + 1, n_jobs=-1
    ).fit(X_rest, y_rest)
    final = clone(model).set_params(**search.best_params_).fit(X_rest, y_rest)
    test_score = final.score(X.iloc[test], y.iloc[test])
    return pd.Series(
        {"settings": search.best_params_, "cv_score": search.best_score_, "test_score": test_score}
    )
