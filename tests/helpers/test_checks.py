"""The checks accept every honest form of an answer, and nothing else."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, StratifiedKFold

from helpers import checks
from helpers.checks import CheckFailed


class Anything:
    def __eq__(self, other):
        return True


class AgreeableFloat(float):
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0.0


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        iter,
        np.array,
        lambda values: pd.Series(values, index=[9, 4]),
        lambda values: pd.Series(values, dtype="Float64"),
        lambda values: dict(enumerate(values)).values(),
        lambda values: [Decimal(value) for value in values],
    ],
)
def test_numbers_are_read_from_any_container(form):
    assert checks.numbers(form([0.5, 2.0]), 2).tolist() == [0.5, 2.0]


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (None, "`return` missing"),
        (Anything(), "type Anything"),
        ([Anything(), Anything()], "should be a list"),
        (0.5, "flat list"),
        ([[1, 2], [3, 4]], "flat list"),
        ([1, 2, 3], "wrong length"),
    ],
)
def test_other_values_are_refused_with_the_reason(value, said):
    with pytest.raises(CheckFailed, match=said):
        checks.numbers(value, 2)


def test_a_number_that_claims_to_equal_everything_is_compared_by_its_value():
    assert not checks.close(checks.number(AgreeableFloat(3)), 4)
    assert not checks.close(checks.numbers([AgreeableFloat(3)]), [4])


@pytest.mark.parametrize("read", [checks.number, checks.labels, lambda v: checks.entries(v, "a")])
def test_an_object_that_equals_everything_is_never_read(read):
    with pytest.raises(CheckFailed):
        read(Anything())


def test_one_number_is_not_broadcast_to_match_several():
    assert not checks.close(1, [1, 1])
    assert not checks.close([np.nan], [1])
    assert checks.close([np.nan, 1], [np.nan, 1 + 1e-9])


@pytest.mark.parametrize(
    "value",
    [
        {"b": [3, 4], "a": (1, 2)},
        [{"a": 1, "b": 3}, {"a": 2, "b": 4}],
        pd.DataFrame({"note": ["x", "y"], "b": [3, 4], "a": [1, 2]}, index=[7, 5]),
    ],
)
def test_a_table_is_read_by_its_column_names(value):
    assert checks.table(value, ["a", "b"], 2).to_numpy().tolist() == [[1, 3], [2, 4]]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"columns": ["b"]}, "lacks a column"),
        ({"columns": ["a"], "n_rows": 3}, "number of rows"),
        ({"columns": ["a"], "index": ["p", "r"]}, "index does not hold"),
    ],
)
def test_a_table_of_the_wrong_shape_is_refused(options, said):
    with pytest.raises(CheckFailed, match=said):
        checks.table(pd.DataFrame({"a": [1, 2]}, index=["p", "q"]), **options)


@pytest.mark.parametrize(("got", "said"), [([-1], "sign"), ([7], "other")])
def test_a_known_mistake_gets_its_own_message(got, said):
    with pytest.raises(CheckFailed, match=said):
        checks.equal(got, [1], "other", {"sign": [-1]})


def test_a_right_answer_passes_even_where_a_mistake_would_give_the_same():
    assert checks.equal([0], [0], "other", {"sign": [-0]}) is None


@pytest.mark.parametrize("seed", range(10))
def test_scikit_learns_folds_obey_the_rules_until_one_row_is_dropped(seed):
    rng = np.random.default_rng(seed)
    k = int(rng.integers(2, 6))
    X, y = checks.sample_classes({"a": int(rng.integers(10, 40)), "b": 7}, seed=seed)
    folds = checks.splits(
        StratifiedKFold(k, shuffle=True, random_state=seed).split(X, y), len(y), k
    )
    checks.partition(folds, len(y))
    checks.stratified(folds, y)
    assert checks.same_splits(folds, [(train[::-1], test) for train, test in reversed(folds)])
    (train, test), *others = folds
    for damaged, said in [((train, test[1:]), "never tested"), ((train[1:], test), "neither side")]:
        assert not checks.same_splits(folds, [damaged, *others])
        with pytest.raises(CheckFailed, match=said):
            checks.partition([damaged, *others], len(y))


@pytest.mark.parametrize(
    ("value", "said"),
    [
        (KFold(2), "list of"),
        ([], "holds no"),
        ([([0, 1], [1, 2])], "both sides"),
        ([([0, 1], [])], "is empty"),
        ([([0, 0], [1])], "twice"),
        ([([0], [4])], "row positions"),
        ([([0], [-1])], "row positions"),
        ([([True, False], [False, True])], "not a mask"),
    ],
)
def test_malformed_splits_are_refused_with_the_reason(value, said):
    with pytest.raises(CheckFailed, match=said):
        checks.splits(value, n_rows=4)


def test_each_rule_catches_the_splitter_that_breaks_it():
    rows = np.arange(12)
    checks.whole_groups(list(GroupKFold(3).split(rows, groups=rows % 4)), rows % 4)
    with pytest.raises(CheckFailed, match="one patient"):
        checks.whole_groups(list(KFold(3).split(rows)), rows % 4, "patient")
    with pytest.raises(CheckFailed, match="not stratified"):
        checks.stratified(list(KFold(3).split(rows)), rows < 6)
    with pytest.raises(CheckFailed, match="more than once"):
        checks.partition(list(ShuffleSplit(3, test_size=6, random_state=0).split(rows)), 12)


def test_fold_numbers_stand_for_splits():
    assert checks.same_splits(checks.numbered([1, 0, 1], 3, 2), [([0, 2], [1]), ([1], [0, 2])])
    with pytest.raises(CheckFailed, match="from 0"):
        checks.numbered([1, 2, 1], 3, 2)
