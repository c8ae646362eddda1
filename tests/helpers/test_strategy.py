"""The chooser's code runs as it stands, and does what its reasons say."""

from itertools import product

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Ridge

from helpers import audit
from helpers.strategy import SIZES, recommend

FLAGS = ("costly", "rare", "entities", "time", "tuning")
ANSWERS = [
    {"size": size, **dict(zip(FLAGS, flags, strict=True))}
    for size in SIZES
    for flags in product([False, True], repeat=len(FLAGS))
]
# Sizes matter only where rows run short, so the larger ones share a table, and often a design.
CASES = {(recommend(**a).code, a["size"] == "tiny"): a for a in ANSWERS}.values()


def label(answers):
    return "-".join([answers["size"], *(flag for flag in FLAGS if answers[flag])])


def problem(*, size, rare=False, **_):
    rows = np.arange(36 if size == "tiny" else 360)
    rng = np.random.default_rng(0)
    X = rng.standard_normal((len(rows), 2))
    if rare:
        model, grid, y = DummyClassifier(), {"strategy": ["prior"]}, rows % 5 == 0
    else:
        model, grid, y = Ridge(), {"alpha": [1.0]}, X[:, 0] + rng.standard_normal(len(rows))
    return {"model": model, "grid": grid, "X": X, "y": y, "groups": rows % 12}


def run(answers, **changes):
    names = problem(**answers) | changes
    exec(recommend(**answers).code, names)
    return names


# A block of a few rows may lack the rare class, or be too small for R², as the reasons warn.
@pytest.mark.filterwarnings("ignore:R.2 score is not", "ignore:One or more of the test scores")
@pytest.mark.filterwarnings("ignore:A single label was found", "ignore:y_pred contains classes")
@pytest.mark.parametrize("answers", CASES, ids=label)
def test_the_code_gives_scores_and_holds_out_what_will_be_new(answers):
    names = run(answers)
    assert np.isfinite(names["scores"]).all()
    groups = names["groups"]
    for train, test in names["cv"].split(
        names["X"], names["y"], groups if answers["entities"] else None
    ):
        assert len(train) and len(test) and not set(train) & set(test)
        if answers["entities"]:
            assert not set(groups[train]) & set(groups[test])
        if answers["time"]:
            assert train.max() < test.min()
        elif answers["rare"] and not answers["entities"]:
            assert names["y"][test].any()


def test_leave_one_out_scores_a_classifier_by_accuracy():
    scores = run({"size": "tiny"}, model=DummyClassifier(), y=np.arange(36) < 9)["scores"]
    assert scores.mean() == 0.75


@pytest.mark.parametrize("time", [False, True])
def test_groups_reach_the_inner_search(time):
    answers = {"size": "medium", "costly": True, "entities": True, "time": time, "tuning": True}

    def procedure(X, y, groups):
        return run(answers, X=X, y=y, groups=groups, grid={"alpha": [0.1, 10]})["scores"]

    data = problem(**answers)
    order = np.arange(len(data["y"])) if time else None
    report = audit(procedure, data["X"], data["y"], groups=data["groups"], time=order)
    assert report.verdict == "sound", report


def test_an_unknown_size_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="size='huge'.*'tiny'"):
        recommend(size="huge")
