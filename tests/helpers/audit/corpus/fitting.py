"""What a model is fitted on and scored on, with stock estimators and home-made ones."""

import random

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import (
    RandomForestClassifier,
    StackingClassifier,
)
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier, RidgeCV, SGDClassifier
from sklearn.metrics import accuracy_score, confusion_matrix, roc_auc_score
from sklearn.model_selection import (
    KFold,
    ShuffleSplit,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    learning_curve,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import shuffle

from . import data, faulty, sound

FOLDS = KFold(3, shuffle=True, random_state=0)


class NearestMean:
    def fit(self, X, y):
        self.labels = np.unique(y)
        self.means = np.array([X[y == label].mean(axis=0) for label in self.labels])

    def predict(self, X):
        return self.labels[((X[:, None] - self.means) ** 2).sum(axis=2).argmin(axis=1)]


class Hoarder(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.X_ = np.vstack([getattr(self, "X_", X[:0]), X])
        self.y_ = np.r_[getattr(self, "y_", y[:0]), y]
        return self

    def predict(self, X):
        return self.y_[((X[:, None] - self.X_) ** 2).sum(axis=2).argmin(axis=1)]


@sound(data.iris)
def own_class_and_own_folds(X, y):
    rows = list(range(len(X)))
    random.shuffle(rows)
    model, scores = NearestMean(), []
    for k in range(3):
        test = rows[k::3]
        train = [row for row in rows if row not in test]
        model.fit(X[train], y[train])
        scores.append(
            sum(a == b for a, b in zip(model.predict(X[test]), y[test], strict=True)) / len(test)
        )
    return scores


@sound(data.diabetes)
def class_defined_inside(X, y):
    class LeastSquares(RegressorMixin, BaseEstimator):
        def fit(self, X, y):
            self.weights_ = np.linalg.lstsq(np.c_[X, np.ones(len(X))], y)[0]
            return self

        def predict(self, X):
            return np.c_[X, np.ones(len(X))] @ self.weights_

    return cross_val_score(LeastSquares(), X, y)


@faulty("leak", data.cancer)
def own_class_that_remembers(X, y):
    model = Hoarder()
    return [model.fit(X[train], y[train]).score(X[test], y[test]) for train, test in FOLDS.split(X)]


@faulty("leak", data.cancer)
def step_that_scales_each_batch(X, y):
    model = make_pipeline(FunctionTransformer(stats.zscore), SVC())
    return cross_val_score(model, X, y)


@faulty("leak", data.cancer)
def step_that_closes_over_all_rows(X, y):
    mean = X.mean(axis=0)  # at fault
    model = make_pipeline(FunctionTransformer(lambda rows: rows - mean), GaussianNB())
    return cross_val_score(model, X, y)


@faulty("leak", data.cancer)
def warm_forest(X, y):
    forest, scores = RandomForestClassifier(3, warm_start=True), []
    for train, test in FOLDS.split(X):
        forest.n_estimators += 3
        forest.fit(X[train], y[train])  # at fault
        scores.append(forest.score(X[test], y[test]))
    return scores


@faulty("leak", data.iris)
def partial_fits_across_folds(X, y):
    model, scores = GaussianNB(), []
    for train, test in FOLDS.split(X):
        model.partial_fit(X[train], y[train], classes=[0, 1, 2])  # at fault
        scores.append(accuracy_score(y[test], model.predict(X[test])))
    return np.mean(scores)


@sound(data.cancer)
def batches_within_a_fold(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        model = SGDClassifier()
        for batch in np.array_split(train, 4):
            model.partial_fit(X[batch], y[batch], classes=[0, 1])
        scores.append(model.score(X[test], y[test]))
    return scores


@faulty("leak", data.diabetes)
def training_error(X, y):
    model = Ridge().fit(X, y)  # at fault
    return np.sqrt(np.mean((model.predict(X) - y) ** 2))


@faulty("leak", data.cancer_frame)
def fitted_before_the_split(X, y):
    model = DecisionTreeClassifier().fit(X, y)  # at fault
    return [model.score(X.iloc[test], y.iloc[test]) for _, test in FOLDS.split(X)]


@faulty("leak", data.cancer)
def scored_on_everything(X, y):
    X_train, _, y_train, _ = train_test_split(X, y)
    model = GaussianNB().fit(X_train, y_train)  # at fault
    return roc_auc_score(y, model.predict_proba(X)[:, 1])


@faulty("leak", data.cancer)
def the_wrong_key(X, y):
    return cross_validate(GaussianNB(), X, y, return_train_score=True)["train_score"]  # at fault


@faulty("leak", data.diabetes)
def slices_that_overlap(X, y):
    model = Ridge().fit(X[:160], y[:160])  # at fault
    return model.score(X[159:], y[159:])


@faulty("leak", data.cancer)
def two_separate_splits(X, y):
    X_train, _, y_train, _ = train_test_split(X, y, random_state=0)
    _, X_test, _, y_test = train_test_split(X, y, random_state=1)
    return GaussianNB().fit(X_train, y_train).score(X_test, y_test)


@sound(data.cancer)
def predicts_all_rows_and_scores_the_held_out(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        predicted = GaussianNB().fit(X[train], y[train]).predict(X)
        scores.append(np.mean(predicted[test] == y[test]))
    return scores


@sound(data.cancer)
def training_score_beside_test_score(X, y):
    scores = cross_validate(DecisionTreeClassifier(), X, y, return_train_score=True)
    table = pd.DataFrame(scores).mean()
    table["gap"] = table["train_score"] - table["test_score"]
    return table


@sound(data.cancer)
def printed_training_score_and_final_refit(X, y):
    model = make_pipeline(StandardScaler(), SVC()).fit(X, y)
    print(model.score(X, y))
    scores = cross_val_score(clone(model), X, y, n_jobs=2)
    return {
        "model": model.fit(X, y),
        "mean": scores.mean(),
        "worst": scores.min(),
        "best": scores.max(),
    }


@sound(data.wines)
def pooled_predictions(X, y):
    return confusion_matrix(y, cross_val_predict(GaussianNB(), X, y))


@sound(data.diabetes)
def out_of_bag_bootstrap(X, y):
    rng, scores = np.random.default_rng(), []
    for _ in range(5):
        bag = rng.integers(0, len(X), len(X))
        rest = np.setdiff1d(np.arange(len(X)), bag)
        scores.append(Ridge().fit(X[bag], y[bag]).score(X[rest], y[rest]))
    return np.median(scores)


@sound(data.cancer)
def stratified_by_hand(X, y):
    fold = np.empty(len(y), dtype=int)
    for label in np.unique(y):
        fold[y == label] = np.arange((y == label).sum()) % 3
    scores = []
    for k in range(3):
        mean = X[fold != k].mean(axis=0)
        model = GaussianNB().fit(X[fold != k] - mean, y[fold != k])
        scores.append(model.score(X[fold == k] - mean, y[fold == k]))
    return scores


@sound(data.wine_arrays)
def shuffled_in_place(X, y):
    table = np.c_[X, y]
    np.random.default_rng(0).shuffle(table)
    train, test = table[:300], table[300:]
    return GaussianNB().fit(train[:, :-1], train[:, -1]).score(test[:, :-1], test[:, -1])


@sound(data.iris)
def plain_lists(X, y):
    pairs = list(zip(X.tolist(), y.tolist(), strict=True))
    random.Random(3).shuffle(pairs)
    model = KNeighborsClassifier().fit(
        [x for x, _ in pairs[30:]], [label for _, label in pairs[30:]]
    )
    return sum(model.predict([x])[0] == label for x, label in pairs[:30]) / 30


@sound(data.cancer)
def stacking_and_calibration(X, y):
    members = [
        ("bayes", CalibratedClassifierCV(GaussianNB(), cv=2)),
        ("tree", DecisionTreeClassifier()),
    ]
    return cross_val_score(StackingClassifier(members, cv=2), X, y, cv=2, scoring="neg_log_loss")


@sound(data.diabetes)
def stacking_by_hand(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    members = [Ridge(), KNeighborsRegressor()]
    level = np.column_stack([cross_val_predict(m, X_train, y_train, cv=3) for m in members])
    final = LinearRegression().fit(level, y_train)
    return final.score(
        np.column_stack([m.fit(X_train, y_train).predict(X_test) for m in members]), y_test
    )


@faulty("leak", data.diabetes)
def predictions_of_a_full_fit_as_a_feature(X, y):
    guess = DecisionTreeRegressor(max_depth=5).fit(X, y).predict(X)  # at fault
    return cross_val_score(Ridge(), np.c_[X, guess], y)


@sound(data.diabetes)
def curve_of_training_sizes(X, y):
    sizes, train, test = learning_curve(Ridge(), X, y, train_sizes=[0.5, 1.0], cv=3)
    return {"sizes": sizes, "train": train.mean(axis=1), "test": test.mean(axis=1)}


@sound(data.diabetes_frame)
def importances_beside_the_score(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X.iloc[:, :3], y)
    model = RidgeCV().fit(X_train, y_train)
    importances = permutation_importance(model, X_test, y_test, n_repeats=2).importances_mean
    return {"r2": model.score(X_test, y_test), "importances": importances, "weights": model.coef_}


@sound(data.cancer)
def result_as_text(X, y):
    scores = cross_val_score(GaussianNB(), *shuffle(X, y))
    return f"{scores.mean():.3f} ± {scores.std():.3f}"


@sound(data.cancer)
def subsample_for_speed(X, y):
    X, _, y, _ = train_test_split(X, y, train_size=100, stratify=y)
    return cross_val_score(GaussianNB(), X, y).mean()


@sound(data.cancer)
def weights_from_the_training_labels(X, y):
    scores = []
    for train, test in ShuffleSplit(4, test_size=0.3).split(X):
        weight = {0: y[train].mean(), 1: 1 - y[train].mean()}
        scores.append(
            RidgeClassifier(class_weight=weight).fit(X[train], y[train]).score(X[test], y[test])
        )
    return scores
