"""What a student is told about a miss, and what they never are."""

import html
import re

import pytest
from courses import (
    SECRET,
    answer,
    answered,
    check,
    grade_in_process,
    hand_in,
    hidden,
    load,
    setup,
    solved,
    write_source,
)

from autograder.files import read_tree

CELLS = [
    setup("imports", "from helpers.checks import CheckFailed"),
    answer("q", solved("def echo(text):", "return text")),
    check("q_seen", "# Echoes a letter\nassert echo('a') == 'a'"),
    check("q_plain", hidden(f"assert echo({SECRET!r}) == {SECRET!r}, 'not {SECRET}'")),
    check("q_told", hidden("if echo('') != '': raise CheckFailed('Mind the empty text.')")),
    answer("later", solved("def other():", "return 1")),
    check("later_seen", "assert other() == 1"),
]
SPIES = {
    "printing": "def echo(text):\n    print(text)",
    "raising": "def echo(text):\n    raise ValueError(text)",
    "naming an error": "def echo(text):\n    raise type(text or 'E', (Exception,), {})",
    "naming a variable": "def echo(text):\n    return eval(text)",
    "posing as a check": "def echo(text):\n    raise CheckFailed(text)",
    "naming a file": "def echo(text):\n    exec(compile('1 / 0', f'./{text}', 'exec'))",
    "writing a file": "def echo(text):\n    open('seen.txt', 'a').write(text)",
    "keeping": "seen = []\ndef echo(text):\n    seen.append(text)",
}


@pytest.fixture(scope="module")
def feedback(tmp_path_factory, engine):
    """All the files that go back to each student, as text."""
    root = tmp_path_factory.mktemp("course")
    write_source(root, CELLS)
    assignment = load(root)[1]
    for student, source in SPIES.items():
        later = "raise ValueError(seen)" if student == "keeping" else "def other():\n    return 1"
        hand_in(root, student, answered(assignment, q=source, later=later))
    hand_in(root, "wrong", answered(assignment, q="def echo(text):\n    return 'b'"))
    hand_in(root, "faulty", answered(assignment, q="def echo(text):\n    n = 0\n    return 1 / n"))
    students, _ = grade_in_process(root, engine)
    returned = {student: read_tree(root / "feedback" / student) for student in students}
    for student in students:  # nbgrader's generate_feedback copies this file too.
        returned[student]["result"] = (
            root / "autograded" / student / "ps1/result.json"
        ).read_bytes()
    return {student: b"".join(files.values()).decode() for student, files in returned.items()}


def as_read(page):
    return html.unescape(re.sub(r"<[^>]+>", "", page))


@pytest.mark.parametrize("student", SPIES)
def test_a_hidden_test_cannot_be_brought_into_the_feedback(feedback, student):
    assert "Feedback on lab" in feedback[student]
    assert SECRET not in feedback[student]


def test_each_kind_of_test_says_what_it_may(feedback):
    page = as_read(feedback["wrong"])
    assert "assert echo('a') == 'a' failed." in page
    assert "A hidden test failed." in page
    assert "Mind the empty text." in page


def test_an_error_is_shown_at_the_students_own_line(feedback):
    assert "Line 3 (return 1 / n) raised ZeroDivisionError" in as_read(feedback["faulty"])
    assert "<mark>    return 1 / n</mark>" in feedback["faulty"]
