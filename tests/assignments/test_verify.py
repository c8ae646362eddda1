"""The seven assignments, each proved by the command that an instructor would use."""

from pathlib import Path

import pytest
from courses import heldout, load

from autograder.authoring.known import load_known

ROOT = Path(__file__).parents[2]
NAMES = sorted(path.name for path in (ROOT / "source").iterdir())


@pytest.mark.parametrize("name", NAMES)
def test_it_is_verified(name):
    assert f"{name}: ok" in heldout(ROOT, "verify", name).stdout


@pytest.mark.parametrize("name", NAMES)
def test_it_is_mostly_automatic_and_each_question_has_enough_known_answers(name):
    course, assignment = load(ROOT, name)
    tests = [slot for slot in assignment.graded if slot.role == "test"]
    assert sum(slot.points for slot in tests) >= 0.75 * assignment.points
    known = load_known(course, assignment)
    for question in assignment.questions:
        if most := sum(slot.points for slot in question.graded if slot in tests):
            declared = [a.points for a in known[question.answer] if not a.needs_marking]
            assert declared.count(most) >= 2, question.id
            assert sum(points < most for points in declared) >= 3, question.id
