"""Several models side by side, and the choice between them."""

import copy

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import (
    GradientBoostingRegressor,
)
from sklearn.linear_model import (
    Lasso,
    Ridge,
    RidgeClassifier,
    SGDClassifier,
)
from sklearn.metrics import (
    f1_score,
    mean_squared_error,
)
from sklearn.model_selection import (
    GridSearchCV,
    KFold,
    RandomizedSearchCV,
    RepeatedStratifiedKFold,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    train_test_split,
    validation_curve,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    StandardScaler,
)
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import shuffle

from . import data, faulty, sound

FOLDS = KFold(3, shuffle=True, random_state=0)
DEPTHS = {"max_depth": [1, 2, 4]}


def models():
    return {
        "bayes": GaussianNB(),
        "tree": DecisionTreeClassifier(max_depth=2),
        "ridge": RidgeClassifier(),
    }


def tree(depth=None):
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


@sound(data.cancer)
def two_default_calls(X, y):
    return cross_val_score(GaussianNB(), X, y, cv=5), cross_val_score(tree(), X, y, cv=5)


@sound(data.wines)
def equal_seeds_and_a_sorted_table(X, y):
    rows = []
    for name, model in models().items():
        scores = cross_val_score(model, X, y, cv=StratifiedKFold(3, shuffle=True, random_state=1))
        rows.append({"model": name, "mean": scores.mean(), "sd": scores.std()})
    return pd.DataFrame(rows).sort_values("mean", ascending=False).reset_index(drop=True)


@sound(data.cancer_frame)
def unseeded_folds_drawn_once(X, y):
    folds = list(KFold(3, shuffle=True).split(X))
    means = {name: cross_val_score(m, X, y, cv=folds).mean() for name, m in models().items()}
    return {"means": means, "winner": max(means, key=means.get), "best": max(means.values())}


@sound(data.cancer)
def models_inside_the_fold_loop(X, y):
    scores = {name: [] for name in models()}
    for train, test in KFold(3, shuffle=True).split(X):
        for name, model in models().items():
            scores[name].append(model.fit(X[train], y[train]).score(X[test], y[test]))
    return pd.DataFrame(scores).describe()


@sound(data.cancer)
def paired_test(X, y):
    a, b = (cross_val_score(m, X, y, cv=FOLDS) for m in (GaussianNB(), tree(1)))
    return {"difference": (a - b).mean(), "p": stats.ttest_rel(a, b).pvalue}


@sound(data.diabetes)
def one_model_under_several_splitters(X, y):
    return {
        k: cross_val_score(Ridge(), X, y, cv=KFold(k, shuffle=True)).mean() for k in (2, 3, 4, 5)
    }


@sound(data.cancer)
def repeats_with_a_seed_each(X, y):
    scores = []
    for seed in range(5):
        X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
        model = DecisionTreeClassifier(random_state=seed).fit(X_train, y_train)
        scores.append(model.score(X_test, y_test))
    return np.median(scores)


@sound(data.cars)
def a_model_for_each_region(X, y):
    home, errors = X["origin"] == 1, []
    for rows, model in ((home, Ridge()), (~home, KNeighborsRegressor())):
        predicted = cross_val_predict(model, X.loc[rows, ["weight", "year"]], y[rows], cv=FOLDS)
        errors.extend(abs(predicted - y[rows]))
    return np.mean(errors)


@faulty("unfair", data.cancer)
def shared_splitter_without_a_seed(X, y):
    folds = StratifiedKFold(3, shuffle=True)
    return {name: cross_val_score(m, X, y, cv=folds) for name, m in models().items()}  # at fault


@faulty("unfair", data.wines)
def shared_splitter_with_a_generator(X, y):
    folds = KFold(3, shuffle=True, random_state=np.random.RandomState(0))
    rows = [(name, cross_val_score(m, X, y, cv=folds).mean()) for name, m in models().items()]
    return pd.DataFrame(rows, columns=["model", "mean"]).sort_values("mean", ignore_index=True)


@faulty("unfair", data.diabetes)
def a_difference_across_fold_counts(X, y):
    return cross_val_score(Ridge(), X, y, cv=3).mean() - cross_val_score(Lasso(), X, y, cv=5).mean()


@faulty("unfair", data.cancer)
def a_new_split_for_each_setting(X, y):
    scores = {}
    for k in (1, 5, 15):
        X_train, X_test, y_train, y_test = train_test_split(X, y)  # at fault
        scores[k] = KNeighborsClassifier(k).fit(X_train, y_train).score(X_test, y_test)
    return scores


@faulty("unfair", data.diabetes)
def a_list_of_settings_each_on_its_own_split(X, y):
    scores = []
    for seed, alpha in enumerate((0.1, 1.0, 10.0)):
        X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
        scores.append(Ridge(alpha).fit(X_train, y_train).score(X_test, y_test))
    return scores


@faulty("unfair", data.gappy)
def one_model_skips_incomplete_rows(X, y):
    complete = ~np.isnan(X).any(axis=1)
    return [cross_val_score(GaussianNB(), X[complete], y[complete]), cross_val_score(tree(), X, y)]


@faulty("unfair", data.penguins)
def column_sets_on_different_rows(X, y):
    scores = {}
    for columns in (["bill_length_mm"], ["bill_length_mm", "sex"]):
        table = pd.get_dummies(X[columns].dropna())
        scores[len(columns)] = cross_val_score(GaussianNB(), table, y[table.index], cv=FOLDS).mean()
    return scores


@faulty("unfair", data.cancer)
def folds_against_a_hold_out(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    return {
        "bayes": cross_val_score(GaussianNB(), X, y).mean(),
        "tree": tree().fit(X_train, y_train).score(X_test, y_test),
    }


@faulty("unfair", data.iris)
def reshuffled_for_each_model(X, y):
    return [cross_val_score(model, *shuffle(X, y), cv=3).mean() for model in models().values()]


@faulty("selection", data.cancer)
def best_score_of_a_search(X, y):
    search = GridSearchCV(tree(), DEPTHS, cv=3).fit(X, y)  # at fault
    return search.best_score_


@faulty("selection", data.diabetes)
def best_score_and_its_setting(X, y):
    search = RandomizedSearchCV(
        Ridge(),
        {"alpha": stats.loguniform(0.01, 10)},
        n_iter=4,
        cv=3,
        scoring="neg_mean_absolute_error",
    )
    search.fit(X, y)  # at fault
    spread = search.cv_results_["std_test_score"][search.best_index_]
    return {"mae": -search.best_score_, "sd": spread, **search.best_params_}


@faulty("selection", data.cancer)
def best_of_several_test_scores(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    best, best_k = 0, None
    for k in range(1, 12, 2):
        score = KNeighborsClassifier(k).fit(X_train, y_train).score(X_test, y_test)
        if score > best:
            best, best_k = score, k
    return best_k, best


@faulty("selection", data.diabetes)
def lowest_error_of_several(X, y):
    errors = [
        np.mean((cross_val_predict(Ridge(alpha), X, y, cv=3) - y) ** 2) for alpha in (0.01, 1, 100)
    ]
    return min(errors)


@faulty("selection", data.noise)
def best_of_several_columns(X, y):
    return max(cross_val_score(GaussianNB(), X[:, [j]], y, cv=2).mean() for j in range(6))


@faulty("selection", data.cancer)
def the_luckiest_seed(X, y):
    scores = []
    for seed in range(6):
        X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
        scores.append(GaussianNB().fit(X_train, y_train).score(X_test, y_test))
    return max(scores)


@faulty("selection", data.cancer)
def the_best_fold(X, y):
    return cross_val_score(GaussianNB(), X, y).max()


@faulty("selection", data.cancer)
def winner_scored_again(X, y):
    search = GridSearchCV(tree(), DEPTHS, cv=3).fit(X, y)  # at fault
    return cross_val_score(search.best_estimator_, X, y, cv=FOLDS)


@faulty("selection", data.cancer)
def winner_of_the_test_set_on_the_test_set(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    fitted = [model.fit(X_train, y_train) for model in models().values()]
    winner = max(fitted, key=lambda model: model.score(X_test, y_test))
    return f1_score(y_test, winner.predict(X_test))


@faulty("selection", data.cancer)
def best_in_each_fold(X, y):
    return [
        max(tree(d).fit(X[a], y[a]).score(X[b], y[b]) for d in (1, 2, 5)) for a, b in FOLDS.split(X)
    ]


@faulty("selection", data.cancer)
def threshold_tuned_on_the_test_set(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    chances = GaussianNB().fit(X_train, y_train).predict_proba(X_test)[:, 1]
    return max(f1_score(y_test, chances > cut) for cut in np.linspace(0.1, 0.9, 9))


@faulty("selection", data.diabetes)
def best_round_of_boosting(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    model = GradientBoostingRegressor(n_estimators=12, learning_rate=0.5).fit(X_train, y_train)
    return min(mean_squared_error(y_test, guess) for guess in model.staged_predict(X_test))


@sound(data.cancer)
def threshold_tuned_on_validation_rows(X, y):
    model = GaussianNB().fit(X[::3], y[::3])
    chances = model.predict_proba(X[1::3])[:, 1]
    cut = max(np.linspace(0.1, 0.9, 9), key=lambda cut: f1_score(y[1::3], chances > cut))
    return {"cut": cut, "f1": f1_score(y[2::3], model.predict_proba(X[2::3])[:, 1] > cut)}


@sound(data.cancer)
def nested_search(X, y):
    return cross_val_score(GridSearchCV(tree(), DEPTHS, cv=2, n_jobs=2), X, y, cv=FOLDS)


@sound(data.cancer)
def nested_by_hand_and_repeated(X, y):
    scores, depths = [], []
    for train, test in RepeatedStratifiedKFold(n_splits=2, n_repeats=2).split(X, y):
        depths.append(
            max((1, 2, 4), key=lambda d: cross_val_score(tree(d), X[train], y[train], cv=2).mean())
        )
        scores.append(tree(depths[-1]).fit(X[train], y[train]).score(X[test], y[test]))
    return {"scores": scores, "depths": depths}


@sound(data.cancer)
def search_then_a_test_set(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [0.1, 1.0]}, cv=3)
    search.fit(X_train, y_train)
    return {
        "validation": search.best_score_,
        "test": search.score(X_test, y_test),
        **search.best_params_,
    }


@sound(data.cancer)
def folds_for_all_and_a_test_for_the_winner(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    means = {
        name: cross_val_score(m, X_train, y_train, cv=3).mean() for name, m in models().items()
    }
    winner = models()[max(means, key=means.get)].fit(X_train, y_train)
    return means | {"test": winner.score(X_test, y_test)}


@sound(data.cancer)
def early_stopping_on_validation_rows(X, y):
    X_rest, X_test, y_rest, y_test = train_test_split(X, y)
    X_train, X_valid, y_train, y_valid = train_test_split(X_rest, y_rest)
    model, best, kept = SGDClassifier(), -1, None
    for _ in range(6):
        model.partial_fit(X_train, y_train, classes=[0, 1])
        if (score := model.score(X_valid, y_valid)) > best:
            best, kept = score, copy.deepcopy(model)
    return kept.score(X_test, y_test)


@sound(data.diabetes)
def the_whole_validation_curve(X, y):
    return validation_curve(Ridge(), X, y, param_name="alpha", param_range=[0.1, 1, 10], cv=3)


@sound(data.cancer)
def the_whole_grid(X, y):
    return pd.DataFrame(GridSearchCV(tree(), DEPTHS, cv=3).fit(X, y).cv_results_)


@sound(data.cancer)
def tuned_against_untuned(X, y):
    rivals = {
        "tuned": GridSearchCV(tree(), DEPTHS, cv=2),
        "plain": tree(),
        "dummy": DummyClassifier(),
    }
    return {name: cross_val_score(model, X, y, cv=FOLDS) for name, model in rivals.items()}


@faulty("leak", data.cancer)
def inner_indices_on_the_full_array(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        inner = {}
        for depth in (1, 2, 4):
            splits = KFold(2).split(X[train])
            inner[depth] = np.mean(
                [tree(depth).fit(X[a], y[a]).score(X[b], y[b]) for a, b in splits]
            )
        scores.append(
            tree(max(inner, key=inner.get)).fit(X[train], y[train]).score(X[test], y[test])
        )
    return scores


@faulty("leak", data.cancer)
def search_on_all_rows_then_a_test_set(X, y):
    search = GridSearchCV(tree(), DEPTHS, cv=3).fit(X, y)  # at fault
    _, X_test, _, y_test = train_test_split(X, y)
    return search.score(X_test, y_test)
