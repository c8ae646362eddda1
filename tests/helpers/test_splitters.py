import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, TimeSeriesSplit

from helpers import GroupSplitter, KFoldSplitter, StratifiedSplitter, TimeSplitter

quick = settings(max_examples=80, deadline=None, derandomize=True)
seeds = st.none() | st.integers(0, 1000)
labels = st.lists(st.sampled_from("abcdefgh"), min_size=6, max_size=60).map(np.array)
ALL = [KFoldSplitter, StratifiedSplitter, GroupSplitter, TimeSplitter]


def as_lists(splits):
    return [(train.tolist(), test.tolist()) for train, test in splits]


@quick
@given(st.integers(2, 12), st.integers(0, 50), seeds)
def test_kfold_gives_scikit_learns_folds(n_splits, spare_rows, seed):
    X = np.zeros(n_splits + spare_rows)
    options = {"shuffle": seed is not None, "random_state": seed}
    ours, theirs = KFoldSplitter(n_splits, **options), KFold(n_splits, **options)
    assert as_lists(ours.split(X)) == as_lists(theirs.split(X))


@quick
@given(labels, st.integers(2, 6), seeds)
def test_stratified_folds_partition_the_rows_and_share_each_class_evenly(y, n_splits, seed):
    splitter = StratifiedSplitter(n_splits, shuffle=seed is not None, random_state=seed)
    splits = as_lists(splitter.split(y, y))
    assert sorted(row for _, test in splits for row in test) == list(range(len(y)))
    assert all(sorted(train + test) == list(range(len(y))) for train, test in splits)
    counts = np.array([[np.sum(y[test] == label) for label in set(y)] for _, test in splits])
    assert np.ptp(counts, axis=0).max() <= 1
    assert np.ptp(counts.sum(axis=1)) <= 1
    assert splits == as_lists(splitter.split(y, y))


def test_another_seed_gives_other_stratified_folds():
    y = np.arange(40) % 2
    first, second = (StratifiedSplitter(shuffle=True, random_state=seed) for seed in (0, 1))
    assert as_lists(first.split(y, y)) != as_lists(second.split(y, y))


@quick
@given(labels.filter(lambda groups: len(set(groups)) > 1), st.data())
def test_group_folds_are_scikit_learns_and_never_share_a_group(groups, data):
    n_splits = data.draw(st.integers(2, len(set(groups))))
    splits = as_lists(GroupSplitter(n_splits).split(groups, groups=groups))
    assert splits == as_lists(GroupKFold(n_splits).split(groups, groups=groups))
    assert all(set(groups[train]).isdisjoint(groups[test]) for train, test in splits)


@quick
@given(st.integers(1, 60), st.integers(2, 8), st.integers(0, 6), st.none() | st.integers(1, 20))
def test_time_splits_and_refusals_are_scikit_learns(n_rows, n_splits, gap, window):
    X = np.zeros(n_rows)
    ours = TimeSplitter(n_splits, gap=gap, max_train_size=window)
    try:
        expected = as_lists(TimeSeriesSplit(n_splits, gap=gap, max_train_size=window).split(X))
    except ValueError:
        with pytest.raises(ValueError, match="empty side"):
            ours.split(X)
    else:
        assert as_lists(ours.split(X)) == expected
        assert all(max(train) + gap < min(test) for train, test in expected)


@pytest.mark.parametrize("splitter", ALL)
@pytest.mark.parametrize("container", [np.array, list, sparse.csr_array, pd.DataFrame])
def test_a_search_accepts_every_splitter_on_every_kind_of_table(splitter, container):
    X, y = container(np.ones((24, 2))), pd.Series([0, 1] * 12, index=range(100, 76, -1))
    search = GridSearchCV(DummyClassifier(), {"strategy": ["prior"]}, cv=splitter(3))
    assert search.fit(X, y, groups=np.arange(24) // 4).n_splits_ == 3


@pytest.mark.parametrize("splitter", ALL)
@pytest.mark.parametrize("n_splits", [1, -2, 2.5, "5", True, None])
def test_a_bad_number_of_folds_is_quoted(splitter, n_splits):
    with pytest.raises(ValueError, match=f"Got n_splits={n_splits!r}"):
        splitter(n_splits)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: KFoldSplitter(5).split(range(4)), "n_splits=5 for 4 rows"),
        (lambda: KFoldSplitter(random_state=1), "Pass shuffle=True"),
        (lambda: StratifiedSplitter(2).split(range(4)), "y is missing"),
        (lambda: StratifiedSplitter(2).split(range(4), [0, 1]), "X has 4 rows"),
        (lambda: StratifiedSplitter(2).split(range(2), [0.5, 1.5]), "not classes"),
        (lambda: GroupSplitter(2).split(range(4)), "groups is missing"),
        (lambda: GroupSplitter(3).split(range(4), groups=list("aabb")), "for 2 groups"),
        (lambda: GroupSplitter(2).split(range(3), groups=[1, np.nan, 2]), "no value at row 1"),
        (lambda: GroupSplitter(2).split(range(3), groups=["a", None, "b"]), "no value at row 1"),
        (lambda: GroupSplitter(2).split(range(3), groups=["a", np.nan, "b"]), "no value at row 1"),
        (lambda: TimeSplitter(gap=-1), "gap=-1"),
        (lambda: TimeSplitter(max_train_size=0), "max_train_size=0"),
    ],
)
def test_bad_input_is_refused_before_any_iteration(call, message):
    with pytest.raises(ValueError, match=message):
        call()
