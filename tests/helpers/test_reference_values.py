"""The library's loaders, splitters and summaries give the course's reference figures."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import loguniform
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import f1_score, make_scorer, precision_score, recall_score
from sklearn.model_selection import (
    GridSearchCV,
    LeaveOneOut,
    RandomizedSearchCV,
    StratifiedKFold,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeClassifier

import helpers
from helpers import GroupSplitter, KFoldSplitter, TimeSplitter, score_folds, summarize_folds

MSE = "neg_mean_squared_error"
STRATIFIED = StratifiedKFold(5, shuffle=True, random_state=42)


def shuffled(k=5):
    return KFoldSplitter(k, shuffle=True, random_state=42)


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def close_to(expected):
    return pytest.approx(expected, abs=1e-6)


def assert_matches(scores, entry):
    expected = [entry["mean"], entry["sd"], entry["min"], entry["max"], *entry["folds"]]
    assert summarize_folds(scores).tolist() == close_to(expected)


def test_single_split(reference):
    X, y = helpers.load_cancer()
    for seed, expected in reference["single_split"]["accuracy_by_seed"].items():
        split = train_test_split(X.index, stratify=y, random_state=int(seed))
        tree = DecisionTreeClassifier(max_depth=4, random_state=0)
        assert score_folds(tree, X, y, cv=[split]) == close_to([expected])


def test_plain_and_stratified_folds(reference):
    X, y = helpers.load_cancer()
    model = scaled(LogisticRegression(max_iter=2000))
    for cv, scoring, entry in [
        (shuffled(), "accuracy", reference["kfold"]),
        (STRATIFIED, "f1", reference["stratified_f1"]),
        (shuffled(), "roc_auc", reference["stratified_auc"]["kfold"]),
        (STRATIFIED, "roc_auc", reference["stratified_auc"]["stratified"]),
    ]:
        assert_matches(score_folds(model, X, y, cv=cv, scoring=scoring), entry)


def test_our_stratified_folds_have_the_reference_class_counts(reference):
    X, y = helpers.load_cancer()
    counts = [[y[test].sum(), len(test)] for _, test in helpers.StratifiedSplitter().split(X, y)]
    expected = reference["stratified_auc"]["stratified_label1_count_size_share"]
    assert sorted(counts) == sorted(row[:2] for row in expected)


def test_made_up_groups(reference):
    X, y = helpers.load_cancer()
    forest = RandomForestClassifier(300, random_state=42)
    scores = score_folds(forest, X, y, cv=GroupSplitter(), groups=X.index // 3)
    assert_matches(scores, reference["group_kfold_made_up_groups"])


def test_time_series(reference):
    t = np.arange(120)
    y = 0.4 * t + np.sin(t / 6)
    mae = -score_folds(Ridge(), t[:, None], y, cv=TimeSplitter(), scoring="neg_mean_absolute_error")
    assert_matches(mae, reference["time_series_trend"])

    sales = helpers.make_monthly_sales()
    X = pd.DataFrame({"lag 2": sales.shift(2), "lag 1": sales.shift(1), "t": t}).dropna()
    mse = -score_folds(scaled(Ridge()), X, sales[X.index], cv=TimeSplitter(), scoring=MSE)
    assert_matches(mse, reference["monthly_sales"])


def test_the_lab_with_either_class_positive(reference):
    models = {
        "Logistic regression": scaled(LogisticRegression(max_iter=2000)),
        "Decision tree": DecisionTreeClassifier(max_depth=4, random_state=42),
        "Random forest": RandomForestClassifier(300, random_state=42),
    }
    scoring = {name: name for name in ["accuracy", "precision", "recall", "f1", "roc_auc"]} | {
        "malignant precision": make_scorer(precision_score, pos_label=0),
        "malignant recall": make_scorer(recall_score, pos_label=0),
        "malignant f1": make_scorer(f1_score, pos_label=0),
        "malignant missed_cancers": make_scorer(lambda y, said: ((y == 0) & (said == 1)).sum()),
    }
    scores = helpers.compare_models(models, *helpers.load_cancer(), cv=STRATIFIED, scoring=scoring)
    for prefix, setup in [("", "lab_benign_positive"), ("malignant ", "lab_malignant_positive")]:
        for model, metrics in reference[setup]["models"].items():
            for metric, entry in metrics.items():
                assert_matches(scores[prefix + metric][model], entry)


def test_least_squares_on_diabetes(reference):
    X, y = helpers.load_diabetes()
    model = scaled(LinearRegression())
    for k, entry in reference["diabetes_by_k"]["by_k"].items():
        assert_matches(score_folds(model, X, y, cv=shuffled(int(k))), entry)

    order = np.random.default_rng(42).permutation(len(X))
    splits = [(order[train], order[test]) for train, test in KFoldSplitter().split(X)]
    from_scratch = reference["kfold_from_scratch"]
    assert_matches(score_folds(model, X, y, cv=splits), from_scratch["r2"])
    assert_matches(-score_folds(model, X, y, cv=splits, scoring=MSE), from_scratch["mse"])

    leak, prescaled = reference["scaling_leak_linear"], StandardScaler().fit_transform(X)
    assert_matches(-score_folds(model, X, y, cv=5, scoring=MSE), leak["correct"])
    assert_matches(-score_folds(LinearRegression(), prescaled, y, cv=5, scoring=MSE), leak["leaky"])


def test_leave_one_out(reference):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((30, 3))
    y = X @ [2, -1, 0.5] + rng.normal(0, 0.5, 30)
    for name, cv in [("loo", LeaveOneOut()), ("five_fold", KFoldSplitter())]:
        mse = -score_folds(scaled(LinearRegression()), X, y, cv=cv, scoring=MSE)
        assert_matches(mse, reference["leave_one_out"][name])


def test_searches(reference):
    X, y = helpers.load_diabetes()
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=0)
    options = {"cv": KFoldSplitter(), "scoring": MSE}
    grid = GridSearchCV(
        scaled(Ridge()), {"ridge__alpha": reference["ridge_grid_search"]["alphas"]}, **options
    )
    draws = RandomizedSearchCV(
        make_pipeline(PolynomialFeatures(), StandardScaler(), Ridge()),
        {"polynomialfeatures__degree": [1, 2, 3], "ridge__alpha": loguniform(1e-3, 1e3)},
        n_iter=20,
        random_state=0,
        **options,
    )
    for name, search in [("ridge_grid_search", grid), ("randomized_search", draws)]:
        search.fit(X_train, y_train)
        assert -search.best_score_ == close_to(reference[name]["best_cv_mse"])
        assert -search.score(X_test, y_test) == close_to(reference[name]["test_mse"])
    assert draws.best_params_ == close_to(reference["randomized_search"]["best"])
