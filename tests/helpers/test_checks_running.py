"""How a test meets a student's function: apart from the notebook, watched and audited."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers import checks
from helpers.checks import CheckFailed, NeedsMarking

X, y = checks.sample_numbers(30, seed=0)


def run(answer, line="answer()", without=()):
    """Run an answer cell and then a test cell in one namespace, as a notebook does."""
    test = f"@checks.test('2.1', without={without})\ndef test(answer):\n    {line}"
    exec(f"{answer}\nfrom helpers import checks\n{test}", {"__name__": "__main__"})


def test_a_students_names_do_not_reach_the_test(capsys):
    run("max = np = 0.98\ndef answer(): return [1, 2]", "assert max(np.array(answer())) == 2")
    assert capsys.readouterr().out == "Passed.\n"


def test_a_warning_is_kept_from_stock_nbgrader(recwarn):
    run("import warnings\ndef answer(): warnings.warn('slow')")
    assert not recwarn


@pytest.mark.parametrize(
    ("message", "feedback"),
    [("No.", "No. Reread section 2.1."), ("No. Reread section 10.4.", "No. Reread section 10.4.")],
)
def test_every_message_names_one_section(message, feedback):
    with pytest.raises(CheckFailed) as failure:
        run("def answer(): pass", f"checks.require(False, {message!r})")
    assert failure.value.feedback == str(failure.value) == feedback


def test_a_missing_function_is_named():
    with pytest.raises(CheckFailed, match="no function called `answer`"):
        run("answer = 3")


def test_only_a_value_error_counts_as_a_refusal():
    checks.refuses(lambda: int("x"), "No.")
    with pytest.raises(CheckFailed, match="No."):
        checks.refuses(lambda: None, "No.")
    with pytest.raises(ZeroDivisionError):
        checks.refuses(lambda: 1 / 0, "No.")


@pytest.mark.parametrize(
    "answer",
    [
        "from sklearn.model_selection import KFold as Mine\ndef answer(): return Mine(2)",
        "from sklearn.model_selection import KFold\ncv = KFold(2)\n"
        "def answer(): yield from cv.split([0, 1])",
        "def answer():\n    import helpers\n    return helpers.summarize_folds([1, 2])",
    ],
)
def test_a_borrowed_implementation_is_noticed_however_it_is_reached(answer):
    with pytest.raises(CheckFailed, match="ready-made"):
        run(answer, without=["sklearn.model_selection", "helpers"])


def test_an_import_that_is_never_used_is_no_borrowing(tmp_path, monkeypatch, capsys):
    (tmp_path / "ready_made.py").write_text("def solve(): pass\nsolve()")
    monkeypatch.syspath_prepend(tmp_path)
    run("def answer():\n    import ready_made", without=["ready_made"])
    assert capsys.readouterr().out == "Passed.\n"


def by_hand(model, folds):
    for train, test in folds:
        model.fit(X.to_numpy()[train], y[train]).score(X.to_numpy()[train], y[train])
        model.predict(X.to_numpy()[test])


def in_a_pipeline(model, folds):
    cross_val_score(make_pipeline(model), X, y, cv=folds)


@pytest.mark.parametrize("evaluate", [by_hand, in_a_pipeline])
def test_a_watch_recovers_the_splits_and_settings_in_any_style(evaluate):
    watch, folds = checks.Watch(Ridge(3)), list(KFold(3, shuffle=True, random_state=0).split(X))
    evaluate(watch.model, folds)
    assert checks.same_splits(watch.splits(X), folds)
    assert [fit.params["alpha"] for fit in watch.fits()] == [3, 3, 3]


@pytest.mark.parametrize(
    ("evaluate", "said"),
    [
        (lambda model: 0.9, "never fits"),
        (lambda model: model.fit(X, y).score(X, y), "measures its memory"),
        (lambda model: cross_val_score(model, X + 1, y), "not rows of `X`"),
    ],
)
def test_a_watch_says_why_it_saw_no_held_out_rows(evaluate, said):
    watch = checks.Watch(Ridge())
    evaluate(watch.model)
    with pytest.raises(CheckFailed, match=said):
        watch.splits(X)


def test_the_audit_passes_a_pipeline_and_fails_a_leak():
    checks.sound(lambda X, y: cross_val_score(make_pipeline(StandardScaler(), Ridge()), X, y), X, y)
    with pytest.raises(CheckFailed, match=r"^[A-Z].*pipeline\. Reread section 7.4.$") as failure:
        checks.sound(
            lambda X, y: cross_val_score(Ridge(), StandardScaler().fit_transform(X), y),
            X,
            y,
            sections={"leak": "7.4"},
        )
    assert not isinstance(failure.value, NeedsMarking)


def test_typed_in_numbers_fail_without_troubling_a_person():
    with pytest.raises(CheckFailed, match="whatever the data") as failure:
        checks.sound(lambda X, y: [0.9, 0.8], X, y)
    assert not isinstance(failure.value, NeedsMarking)


def test_a_procedure_that_the_audit_cannot_follow_goes_to_a_person():
    with pytest.raises(NeedsMarking):
        checks.sound(lambda X, y: np.abs(y[20:] - y[:20].mean()).mean(), X, y)
