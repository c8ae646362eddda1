"""What the widgets compute. tests/browser/test_widgets.py works them in JupyterLab."""

import numpy as np
import pytest
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import GaussianNB

from helpers import load_200_wines, load_iris
from helpers.widgets import FoldMachine, Quiz, SplitterExplorer, StrategyChooser, quiz

CHAPTERS = sorted(int(path.stem) for path in quiz.QUESTIONS.glob("*.toml"))


def test_the_fold_machine_shows_the_scores_of_scikit_learn():
    X, y = load_200_wines()
    y = y.map({0: "white", 1: "red"})
    machine = FoldMachine(GaussianNB(), X, y, seed=7)
    assert machine.classes == ["red", "white"]
    for k, folds in machine.folds_by_k.items():
        cv = StratifiedKFold(int(k), shuffle=True, random_state=7)
        expected = cross_val_score(GaussianNB(), X, y, cv=cv)
        assert [np.mean(fold["right"]) for fold in folds] == pytest.approx(expected)
        assert sum(len(fold["labels"]) for fold in folds) == 200


def test_the_explorer_counts_what_each_splitter_guards():
    for name, views in SplitterExplorer().views.items():
        for view in views.values():
            splits = view["splits"]
            if "Group" in name:
                assert not any(split["shared_groups"] for split in splits)
            if name == "StratifiedKFold":
                assert np.ptp([split["rare"] for split in splits]) <= 1
                assert all(split["shared_groups"] for split in splits)
            assert any(split["later_rows"] for split in splits) == ("Time" not in name)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_quiz_has_four_questions_with_feedback_on_every_option(chapter):
    questions = Quiz(chapter).questions
    assert len(questions) >= 4
    for question in questions:
        options = question["options"]
        assert len(options) >= 3
        assert len({option["text"] for option in options}) == len(options)
        assert len({option["feedback"] for option in options} - {""}) == len(options)


def test_the_right_option_has_no_favourite_place():
    places = [
        [option["right"] for option in question["options"]].index(True)
        for chapter in CHAPTERS
        for question in Quiz(chapter).questions
    ]
    assert np.bincount(places).max() < len(places) / 2


def test_markup_in_a_question_stays_text(tmp_path, monkeypatch):
    entry = "[[question]]\nask = 'Is `a<b`?'\nright = ['<i>', '&']\nwrong = []"
    (tmp_path / "01.toml").write_text(entry)
    monkeypatch.setattr(quiz, "QUESTIONS", tmp_path)
    (question,) = Quiz(1).questions
    assert question["text"] == "Is <code>a&lt;b</code>?"
    assert question["options"] == [{"text": "&lt;i&gt;", "feedback": "&amp;", "right": True}]


@pytest.mark.parametrize(
    ("make", "still"),
    [
        (lambda: FoldMachine(GaussianNB(), *load_200_wines()), "image/png"),
        (SplitterExplorer, "image/png"),
        (StrategyChooser, "text/html"),
        (lambda: Quiz(1), "text/html"),
    ],
)
def test_a_still_comes_with_the_live_view(make, still):
    shown, _ = make()._repr_mimebundle_()
    assert set(shown) == {"application/vnd.jupyter.widget-view+json", still, "text/plain"}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: FoldMachine(GaussianNB(), *load_iris()), "150 rows in 3 classes"),
        (lambda: FoldMachine(GaussianNB(), np.zeros((700, 1)), [0, 1] * 350), "600 rows at most"),
        (lambda: SplitterExplorer("kfold"), "Choose one of"),
        (lambda: Quiz(99), "chapter=99"),
    ],
)
def test_bad_input_is_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
