import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from helpers import (
    compare_models,
    load_diabetes,
    load_iris,
    load_vowels,
    nested_cv,
    score_folds,
    summarize_folds,
)


@settings(max_examples=10, deadline=None, derandomize=True)
@given(st.integers(2, 6), st.integers(0, 99), st.sampled_from([None, "neg_mean_absolute_error"]))
def test_the_plain_loop_is_cross_val_score(n_splits, seed, scoring):
    X, y = load_diabetes()
    X.index = y.index = X.index[::-1]  # Rows are taken by position, whatever their labels.
    options = {"cv": KFold(n_splits, shuffle=True, random_state=seed), "scoring": scoring}
    expected = cross_val_score(Ridge(), X, y, **options)
    np.testing.assert_allclose(score_folds(Ridge(), X, y, **options), expected)


def test_an_integer_stratifies_for_classifiers_and_the_model_stays_unfitted():
    X, y = load_iris()
    model = KNeighborsClassifier()
    expected = cross_val_score(model, X, y, cv=3)
    np.testing.assert_allclose(score_folds(model, X, y, cv=3), expected)
    np.testing.assert_allclose(compare_models({"knn": model}, X, y, cv=3)["knn"], expected)
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize("one_use", [False, True])
def test_twins_tie_on_every_fold_although_the_splitter_has_no_seed(one_use):
    X, y = load_diabetes()
    cv = KFold(shuffle=True)
    scores = compare_models({"b": Ridge(), "a": Ridge()}, X, y, cv=cv.split(X) if one_use else cv)
    assert list(scores.columns) == ["b", "a"]
    assert list(scores.index) == [1, 2, 3, 4, 5]
    assert scores["a"].equals(scores["b"])


def test_used_up_splits_and_unnamed_models_are_refused():
    X, y = load_diabetes()
    with pytest.raises(ValueError, match="only once"):
        compare_models({"ridge": Ridge()}, X, y, cv=iter([]))
    with pytest.raises(ValueError, match="dict with names"):
        compare_models([Ridge()], X, y, cv=3)


def test_nesting_is_cross_validating_a_search():
    X, y = load_diabetes()
    grid, inner, outer = {"alpha": [0.01, 1]}, KFold(3), KFold(4, shuffle=True, random_state=0)
    scoring = "neg_mean_squared_error"
    search = GridSearchCV(Ridge(), grid, cv=inner, scoring=scoring)
    results = nested_cv(Ridge(), grid, X, y, inner=inner, outer=outer, scoring=scoring)
    np.testing.assert_allclose(results["outer_score"], cross_val_score(search, X, y, cv=outer))


def test_groups_reach_the_inner_loop():
    X, y, speakers = load_vowels()
    grid, cv = {"n_neighbors": [1, 15]}, GroupKFold(3)
    search = GridSearchCV(KNeighborsClassifier(), grid, cv=cv)
    expected = cross_val_score(search, X, y, groups=speakers, cv=cv, params={"groups": speakers})
    results = nested_cv(KNeighborsClassifier(), grid, X, y, inner=cv, outer=cv, groups=speakers)
    np.testing.assert_allclose(results["outer_score"], expected)


def test_fixed_inner_splits_are_refused():
    X, y = load_diabetes()
    with pytest.raises(ValueError, match="inner must be a splitter"):
        nested_cv(Ridge(), {"alpha": [1]}, X, y, inner=list(KFold().split(X)), outer=3)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.floats(-1e3, 1e3), min_size=1, max_size=12))
def test_the_summary_describes_and_keeps_the_folds(scores):
    folds = pd.Series(scores)
    expected = [folds.mean(), folds.std(ddof=0), min(scores), max(scores), *scores]
    np.testing.assert_allclose(summarize_folds(scores), expected, atol=1e-9)
    assert list(summarize_folds(scores, folds=False).index) == ["mean", "sd", "min", "max"]


def test_models_keep_their_order_and_may_differ_in_k():
    summary = summarize_folds({"z": [1, 2], "a": [1, 2, 6]})
    assert list(summary["mean"].items()) == [("z", 1.5), ("a", 3)]


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([], "one score for each fold"),
        ({}, "no scores"),
        (0.9, "one score for each fold"),
        ([[1, 2], [3, 4]], r"shape \(2, 2\)"),
        (["high"], "must hold numbers"),
        ({"tree": [0.9, np.nan]}, "Fold 2 of 'tree' is nan"),
    ],
)
def test_scores_that_cannot_be_summarized_are_refused(scores, message):
    with pytest.raises(ValueError, match=message):
        summarize_folds(scores)


def test_other_processes_give_the_same_comparison():
    scoring = {"r2": "r2", "process": lambda *_: os.getpid()}
    here, there = (
        compare_models({"ridge": Ridge()}, *load_diabetes(), cv=3, scoring=scoring, n_jobs=n_jobs)
        for n_jobs in (None, 2)
    )
    pd.testing.assert_frame_equal(here["r2"], there["r2"])
    assert set(here["process", "ridge"]) == {os.getpid()}
    assert os.getpid() not in set(there["process", "ridge"])
