import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.datasets import make_moons
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.svm import SVC

from helpers import Difference, compare_models, corrected_ttest


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(2, 60), st.integers(2, 10), st.integers(0, 999))
def test_it_is_scipys_paired_test_with_a_wider_error(n_scores, k, seed):
    first, second = np.random.default_rng(seed).uniform(size=(2, n_scores))
    plain = stats.ttest_rel(first, second)
    widening = np.sqrt(1 + n_scores / (k - 1))
    result = corrected_ttest(first, second, n_train=k - 1, n_test=1, confidence=0.9)
    assert result.t == pytest.approx(plain.statistic / widening)
    assert result.high - result.low == pytest.approx(
        np.ptp(plain.confidence_interval(0.9)) * widening
    )
    assert result.p > plain.pvalue
    assert (result.p < 0.1) == (not result.low <= 0 <= result.high)


def test_it_reproduces_scikit_learns_worked_example():
    # Its example "Statistical comparison of models using grid search" gives a one-sided p.
    X, y = make_moons(noise=0.352, random_state=1, n_samples=100)
    models = {kernel: SVC(kernel=kernel, random_state=0) for kernel in ("rbf", "linear")}
    cv = RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    scores = compare_models(models, X, y, cv=cv, scoring="roc_auc")
    result = corrected_ttest(scores["rbf"], scores["linear"], n_train=90, n_test=10)
    assert (round(result.t, 3), round(result.p / 2, 3)) == (0.750, 0.227)


def test_scores_with_no_spread_give_an_answer_and_not_nan():
    assert corrected_ttest([1, 2], [1, 2], n_train=4, n_test=1) == Difference(0, 0, 0, 0, 1)
    assert corrected_ttest([1, 2], [2, 3], n_train=4, n_test=1).p == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"second": [1, 2, 3]}, "2 and 3 scores"),
        ({"first": [1], "second": [2]}, "2 or more"),
        ({"first": [1, np.nan]}, "Fold 2 of first"),
        ({"n_train": 0}, "n_train=0"),
        ({"confidence": 95}, "such as 0.95"),
    ],
)
def test_bad_input_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        corrected_ttest(**{"first": [1, 2], "second": [2, 1], "n_train": 4, "n_test": 1} | change)
