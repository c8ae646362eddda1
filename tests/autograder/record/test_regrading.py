"""What survives a second run, and what makes one grade a submission again."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from courses import (
    answered,
    check,
    exercise,
    grade_in_process,
    gradebook,
    hand_in,
    load,
    mark_by_hand,
    write_source,
)

from autograder.errors import UserError


@pytest.fixture
def root(tmp_path, engine):
    """Two students were graded, and a person has marked Ada's essay."""
    write_source(tmp_path, exercise(essay=True))
    for student in ("ada", "bo"):
        submit(tmp_path, student, why="One addition.")
    grade_in_process(tmp_path, engine)
    mark_by_hand(tmp_path, "ada", "why", 2.5, "Nearly.")
    return tmp_path


def submit(root, student, **answers):
    hand_in(root, student, answered(load(root)[1], **answers))


def test_a_second_run_grades_only_what_changed(root, engine):
    assert grade_in_process(root, engine)[0] == []
    submit(root, "bo", double=None)
    graded, standings = grade_in_process(root, engine)
    assert (graded, standings["bo"].score) == (["bo"], 4)


def test_changed_data_regrades_everyone(root, engine):
    (root / "source/ps1/numbers.txt").write_text("9\n")
    graded, standings = grade_in_process(root, engine)
    assert (graded, standings["bo"].score) == (["ada", "bo"], 3)


def test_changed_limits_regrade_everyone(root, engine):
    limits = replace(engine.settings.limits, cell_seconds=29)
    tighter = replace(engine, settings=replace(engine.settings, limits=limits))
    assert grade_in_process(root, tighter)[0] == ["ada", "bo"]


def test_a_mark_and_its_comment_survive_a_regrade(root, engine):
    _, standings = grade_in_process(root, engine, force=True)
    assert (standings["ada"].status, standings["ada"].score) == ("graded", 9.5)
    assert (standings["bo"].status, standings["bo"].score) == ("needs_marking", 7)
    assert "Nearly." in (root / "feedback/ada/ps1/lab.html").read_text()


def test_a_mark_is_kept_but_flagged_when_its_answer_changes(root, engine):
    submit(root, "ada", why="A shift by one bit.")
    ada = grade_in_process(root, engine)[1]["ada"]
    assert (ada.status, ada.score, ada.rechecks) == ("needs_marking", 9.5, ["why"])
    assert grade_in_process(root, engine, force=True)[1]["ada"].rechecks == ["why"]
    mark_by_hand(root, "ada", "why", 3)
    assert grade_in_process(root, engine, force=True)[1]["ada"].status == "graded"


def test_a_change_to_another_answer_does_not_flag_the_mark(root, engine):
    submit(root, "ada", why="One addition.", double=None)
    ada = grade_in_process(root, engine)[1]["ada"]
    assert (ada.status, ada.score) == ("graded", 6.5)


def test_marks_survive_added_removed_and_reweighted_tests(root, engine):
    mark_by_hand(root, "ada", "double_small", 0.5)
    cells = exercise(essay=True)
    cells[4] = check("double_zero", "assert double(0) == 0", 5)
    cells[8].metadata.nbgrader["points"] = 10
    write_source(root, cells)
    ada = grade_in_process(root, engine)[1]["ada"]
    assert (ada.status, ada.score) == ("graded", 5 + 2 + 10 + 2.5)
    with gradebook(root) as book:
        submission = book.find_submission("ps1", "ada")
        assert (submission.score, submission.max_score) == (19.5, 20)
    (backup,) = root.glob("gradebook.db.*.bak")
    with closing(sqlite3.connect(backup)) as old:
        marks = old.execute("SELECT manual_score FROM grade WHERE manual_score > 0").fetchall()
    assert sorted(marks) == [(0.5,), (2.5,)]


def test_marks_survive_renaming_the_notebook(root, engine):
    (root / "source/ps1/lab.ipynb").rename(root / "source/ps1/week1.ipynb")
    assert grade_in_process(root, engine)[1]["ada"].score == 9.5


def test_a_mark_survives_a_broken_resubmission(root, engine):
    hand_in(root, "ada", b"")
    ada = grade_in_process(root, engine)[1]["ada"]
    assert (ada.status, ada.score) == ("needs_attention", None)
    submit(root, "ada", why="One addition.")
    assert grade_in_process(root, engine)[1]["ada"].score == 9.5


def test_a_result_from_a_newer_version_is_not_overwritten(root, engine):
    path = root / "autograded/ada/ps1/result.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"version": 2}))
    with pytest.raises(UserError, match="newer heldout"):
        grade_in_process(root, engine)
