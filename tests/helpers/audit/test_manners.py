"""What the audit promises beside its verdicts: clear errors, a readable report and no trace."""

import random
import sys

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import StandardScaler

from helpers import audit

from .corpus import data


def plain(X, y):
    return cross_val_score(GaussianNB(), X, y)


def scaled_first(X, y):
    X = StandardScaler().fit_transform(X)
    return cross_val_score(GaussianNB(), X, y)


def unseeded(X, y):
    X.iloc[:, 0] = X.iloc[:, 0] * random.uniform(1, 2)
    return cross_val_score(GaussianNB(), X, y, cv=KFold(3, shuffle=True))


def failing(X, y):
    unseeded(X, y)
    raise KeyError("mine")


def state_of_the_world():
    classes = (GaussianNB, KFold, LogisticRegression, StandardScaler)
    methods = [dict(vars(base)) for each in classes for base in each.__mro__]
    methods = [{k: v for k, v in each.items() if k != "__slotnames__"} for each in methods]
    numpy_state = np.random.get_state()  # noqa: NPY002
    generators = (numpy_state[1].tobytes(), numpy_state[2], random.getstate())
    return methods, generators, sys.gettrace(), open


@pytest.mark.parametrize("procedure", [unseeded, failing])
def test_arguments_random_state_and_scikit_learn_are_left_as_they_were(procedure):
    arguments, before = data.cancer_frame(), state_of_the_world()
    if procedure is failing:
        with pytest.raises(KeyError, match="mine"):
            audit(procedure, **arguments)
    else:
        assert audit(procedure, **arguments).verdict == "sound"
    assert state_of_the_world() == before
    pd.testing.assert_frame_equal(arguments["X"], data.cancer_frame()["X"])


def test_only_the_first_run_prints_plots_and_writes(capsys, tmp_path):
    history = []

    def chatty(X, y):
        scores = plain(X, y)
        print("scored")
        plt.figure().gca().plot(scores)
        history.append(scores.mean())
        with (tmp_path / "log").open("a") as log:
            log.write("once")
        return scores

    plt.close("all")
    assert audit(chatty, **data.cancer()).verdict == "sound"
    assert capsys.readouterr().out == "scored\n"
    assert len(plt.get_fignums()) == len(history) == 1
    assert (tmp_path / "log").read_text() == "once"
    plt.close("all")


def test_the_result_is_that_of_a_plain_run():
    assert audit(plain, **data.cancer()).result.tolist() == plain(**data.cancer()).tolist()


@pytest.mark.parametrize(
    ("procedure", "reason"),
    [
        (lambda X, y: 0.97, "no model was fitted"),
        (lambda X, y: GaussianNB().fit(X, y).theta_.mean(), "no model was asked to predict"),
        (lambda X, y: [plain(X, y), 0.97][1], "does not depend on any prediction"),
    ],
)
def test_too_little_to_see_is_unknown(procedure, reason):
    report = audit(procedure, **data.cancer())
    assert report.verdict == "unknown" and reason in report.reason


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"procedure": 0.9}, "Pass the function itself"),
        ({"X": []}, "X has no rows"),
        ({"y": [0, 1]}, "y has 2 values for the 190 rows"),
        ({"groups": [np.nan] * 190}, "groups has missing values"),
        ({"time": ["3/4/2020"] * 190}, "pandas.to_datetime"),
    ],
)
def test_a_bad_argument_is_named_with_its_fix(change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        audit(**{"procedure": plain, **data.cancer(), **change})


def test_the_report_gives_the_line_the_rows_and_the_fix():
    report = audit(scaled_first, **data.cancer())
    line = scaled_first.__code__.co_firstlineno + 1
    assert [(finding.kind, finding.line) for finding in report.findings] == [("leak", line)]
    for form in (repr(report), report._repr_html_()):
        assert f"line {line} " in form and "190 rows" in form and "pipeline" in form
    assert "<svg" in report._repr_html_() and any(strip.at_fault.any() for strip in report.strips)


def test_markup_in_a_models_name_stays_text():
    model = type("<script>", (GaussianNB,), {})
    report = audit(lambda X, y: model().fit(X, y).score(X, y), **data.cancer())
    assert "&lt;script&gt;" in report._repr_html_() and "<script>" not in report._repr_html_()
