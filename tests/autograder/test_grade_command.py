"""`heldout grade` as an instructor runs it, on a plain nbgrader course with no configuration."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest
from courses import (
    DOUBLE,
    SECRET,
    answered,
    exercise,
    exported,
    hand_in,
    heldout,
    load,
    write_source,
)

from autograder.files import read_tree

ODD_IDS = ["Ada King", "King, Ada", "ada [2]", "李明", "أحمد", "a*", 'say "hi"', "<b>&", "100%"]


@pytest.fixture
def root(tmp_path, engine):  # The engine skips these tests where there is no sandbox.
    write_source(tmp_path, exercise())
    return tmp_path


def test_a_class_is_graded_summarised_and_exported(root):
    assignment = load(root)[1]
    for student in [*ODD_IDS, "=1+1"]:
        hand_in(root, student, answered(assignment))
    hand_in(root, "half", answered(assignment, double="def double(x):\n    return x + 2"))
    hand_in(root, "broken", b"<html>")
    (root / "submitted/absent").mkdir()
    before = read_tree(root / "submitted")

    done = heldout(root, "grade", "ps1")
    assert "13 students: 11 graded, 1 needs_attention, 1 missing." in done.stdout
    assert "broken: lab.ipynb is an HTML page" in done.stdout
    assert done.stderr.startswith("Grading") and done.stderr.count("\n") == 1
    assert read_tree(root / "submitted") == before
    assert SECRET.encode() not in b"".join(read_tree(root / "feedback").values())

    rows = {student: list(row.values())[1:] for student, row in exported(root).items()}
    assert rows == {
        **dict.fromkeys([*ODD_IDS, "'=1+1"], ["7", "7", "graded", "3", "4"]),
        "half": ["5", "7", "graded", "1", "4"],
        "broken": ["", "7", "needs_attention", "", ""],
        "absent": ["", "7", "missing", "", ""],
    }


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["grade", "ps11"], "Did you mean ps1?"),
        (["grade", "ps1"], "Nobody has handed in ps1"),
        (["grade", "ps1", "--student", "nobody"], "Check the id"),
        (["grade", "ps1", "--memory", "lots"], "as in 512M"),
        (["grade", "ps1", "--jobs", "0"], "--jobs"),
        (["grade", "ps1", "--cell-timeout", "nan"], "--cell-timeout"),
        (["grade", "ps1", "--fast"], "No such option"),
        (["export", "ps9"], "no assignment"),
        (["init", "source"], "not empty"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(root, arguments, said):
    before = sorted(root.rglob("*"))
    done = heldout(root, *arguments, ok=False)
    assert said in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)
    assert sorted(root.rglob("*")) == before


def test_a_folder_that_is_no_course_is_left_empty(tmp_path):
    assert "is not a course" in heldout(tmp_path, "export", "ps1", ok=False).stderr
    assert not list(tmp_path.iterdir())


def start_grading(root, scratch):
    return subprocess.Popen(
        [sys.executable, "-m", "autograder", "grade", "ps1", "--jobs", "2"],
        cwd=root,
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # Tests that a shell runs in the background would pass on an order to ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def hand_in_slow_class(root):
    slow = f"import subprocess, time\nsubprocess.Popen(['sleep', '99'])\ntime.sleep(0.3)\n{DOUBLE}"
    notebook = answered(load(root)[1], double=slow)
    for number in range(10):
        hand_in(root, f"s{number}", notebook)


def assert_whole_class_has_full_marks(root):
    assert [row["score"] for row in exported(root).values()] == ["7"] * 10
    with closing(sqlite3.connect(root / "gradebook.db")) as book:
        assert book.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert book.execute("SELECT count(*) FROM grade").fetchall() == [(30,)]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT], ids=["kill -9", "Ctrl-C"])
def test_an_interrupted_run_leaves_nothing_behind_and_a_second_one_finishes(root, tmp_path, stop):
    hand_in_slow_class(root)
    grader = start_grading(root, tmp_path)
    while len(list(root.glob("autograded/*"))) < 3:
        assert grader.poll() is None
        time.sleep(0.01)
    started = psutil.Process(grader.pid).children(recursive=True)
    scratch = started[0].cwd()
    grader.send_signal(stop)
    assert grader.wait() != 0
    _, alive = psutil.wait_procs(started, timeout=20)
    assert [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []
    assert not os.path.lexists(scratch)
    assert {row["score"] for row in exported(root).values()} == {"7", ""}

    heldout(root, "grade", "ps1")
    assert_whole_class_has_full_marks(root)


def test_two_graders_at_once_take_turns(root, tmp_path):
    hand_in_slow_class(root)
    graders = [start_grading(root, tmp_path) for _ in range(2)]
    assert [grader.wait() for grader in graders] == [0, 0]
    assert_whole_class_has_full_marks(root)


def test_help_imports_nothing_heavy():
    code = "import sys, autograder.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nbgrader", "nbformat", "numpy", "traitlets", "jupyterhub"} & set(loaded)
