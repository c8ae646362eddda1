"""nbgrader's own commands, in a course with the configuration that `heldout init` writes."""

import pytest
from courses import (
    DOUBLE,
    SECRET,
    answered,
    configure,
    exercise,
    exported,
    gradebook,
    hand_in,
    heldout,
    load,
    mark_by_hand,
    nbgrader,
    write_source,
)

from autograder.authoring.release import write_release
from autograder.files import read_tree


@pytest.fixture
def root(tmp_path, engine):  # The engine skips these tests where there is no sandbox.
    write_source(tmp_path, exercise(essay=True))
    configure(tmp_path)
    write_release(*load(tmp_path))
    return tmp_path


def test_both_doors_give_the_same_grades_and_feedback(root):
    assignment = load(root)[1]
    peeking = f"open({str(root / 'source/ps1/lab.ipynb')!r})\n{DOUBLE}"
    raising = "def double(x):\n    raise ValueError(x)"
    hand_in(root, "right", answered(assignment, double=f"exit()\n{DOUBLE}", why="Easy."))
    hand_in(root, "peeking", answered(assignment, double=peeking, total="def total(): 1 / 0"))
    hand_in(root, "raising", answered(assignment, double=raising))

    assert nbgrader(root, "autograde", "ps1").returncode == 0
    mark_by_hand(root, "right", "why", 2, "Say more.")
    assert nbgrader(root, "autograde", "ps1", "--force", "--student", "right").returncode == 0
    assert nbgrader(root, "generate_feedback", "ps1").returncode == 0
    grades, feedback = exported(root), read_tree(root / "feedback")
    scores = {student: row["score"] for student, row in grades.items()}
    assert scores == {"right": "9", "peeking": "0", "raising": "4"}
    assert SECRET.encode() not in b"".join(feedback.values())
    assert b"-21" not in feedback["raising/ps1/lab.html"]
    with gradebook(root) as book:
        assert book.find_submission("ps1", "right").score == 9

    heldout(root, "grade", "ps1", "--force")
    assert exported(root) == grades
    pages = read_tree(root / "feedback")
    assert pages == {name: feedback[name] for name in pages}


def test_a_broken_installation_stops_nbgrader_and_runs_no_student_code(root):
    config = root / "nbgrader_config.py"
    config.write_text(config.read_text().replace("autograder.doors", "autograder.gone"))
    planting = f"open({str(root / 'planted')!r}, 'w')"
    hand_in(root, "ada", answered(load(root)[1], double=planting))
    assert nbgrader(root, "autograde", "ps1").returncode != 0
    assert not (root / "planted").exists()
    assert exported(root)["ada"]["status"] == "needs_attention"
