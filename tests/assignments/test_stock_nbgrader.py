"""The solutions earn full marks without heldout's grader too."""

import os
import shutil
from pathlib import Path

from courses import gradebook, load, nbgrader

from autograder.authoring.kit import write_kit
from autograder.authoring.known import filled_in, solution_of
from autograder.files import write_files

ROOT = Path(__file__).parents[2]
NAMES = sorted(path.name for path in (ROOT / "source").iterdir())


def solved(name):
    assignment = load(ROOT, name)[1]
    return filled_in(assignment, {slot: solution_of(slot) for slot in assignment.answers})


def test_autograde_gives_every_test_full_marks(tmp_path):
    shutil.copytree(ROOT / "source", tmp_path / "source")
    for name in NAMES:
        write_files(tmp_path / "submitted/solver" / name, solved(name))
    for command in ("generate_assignment", "autograde"):
        done = nbgrader(tmp_path, command, "*")
        assert done.returncode == 0, done.stderr
    with gradebook(tmp_path) as book:
        for name in NAMES:
            (notebook,) = book.find_submission(name, "solver").notebooks
            marks = {grade.name: grade.auto_score for grade in notebook.grades}
            tests = {s.grade_id: s.points for s in load(ROOT, name)[1].graded if s.role == "test"}
            assert {grade_id: marks[grade_id] for grade_id in tests} == tests


def test_every_visible_test_can_be_passed_with_the_kit(tmp_path):
    write_kit(load(ROOT, NAMES[0])[0], tmp_path)
    for name in NAMES:
        write_files(tmp_path / "release" / name, solved(name))
    notebooks = sorted(tmp_path.glob("release/*/*.ipynb"))
    done = nbgrader(
        tmp_path, "validate", *notebooks, env=os.environ | {"PYTHONPATH": str(tmp_path)}
    )
    assert done.stdout.count("passes all the tests") == len(NAMES), done.stdout
