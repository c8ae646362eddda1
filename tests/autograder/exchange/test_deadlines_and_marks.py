"""The how-tos of docs/deadlines-and-marks.md, step by step."""

import re
import time
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from courses import grade_in_process, gradebook, mark_by_hand
from nbgrader.utils import parse_utc
from term import files_in, rows_of, work

from autograder.errors import UserError
from autograder.term.dates import parse_date

CHICAGO = ZoneInfo("America/Chicago")
MANUAL = Path(__file__).parents[3] / "docs" / "deadlines-and-marks.md"


@pytest.fixture
def outcome(term, engine):
    """Collect and grade, then give the student's exported score and status."""

    def outcome(*options):
        term.heldout("collect", "ps1", *options)
        grade_in_process(term.root, engine)
        (row,) = rows_of(term.heldout("export", "ps1"))[1:]
        return row[1], row[3]

    return outcome


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("2027-01-15 17:00", "2027-01-15 23:00"),
        ("2027-07-15T17:00", "2027-07-15 22:00"),
        ("2027-07-15 9:30", "2027-07-15 14:30"),
        ("2027-01-15", "2027-01-16 05:59:59"),
        ("2027-11-07 01:30-0500", "2027-11-07 06:30"),
    ],
)
def test_a_date_is_read_in_the_courses_zone(typed, utc):
    assert parse_date(typed, CHICAGO) == datetime.fromisoformat(utc)


@pytest.mark.parametrize("typed", ["01/02/2027", "friday", "2027-03-14 02:30", "2027-11-07 01:30"])
def test_an_unclear_date_is_refused(typed):
    with pytest.raises(UserError, match="not a date|clocks change"):
        parse_date(typed, CHICAGO)


def test_a_due_date_is_shown_in_the_zone_and_outlives_a_new_release(term):
    term.heldout("release", "ps1", "--due", "2027-03-01 17:00")
    assert "due 2027-03-01 17:00 CST" in term.heldout("release", "ps1")
    with gradebook(term.root) as book:
        assert book.find_assignment("ps1").duedate == datetime(2027, 3, 1, 23)
    assert "due" not in term.heldout("release", "ps1", "--due", "none")


def test_a_penalty_follows_the_due_date_and_the_extension(term, outcome):
    term.heldout("release", "ps1", "--due", "2020-01-01")
    term.submit()
    assert outcome() == ("0", "graded")
    term.heldout("extend", "ps1", term.student, "--until", "2200-01-01")
    assert outcome() == ("7", "graded")
    assert "2020-01-03 23:59 CST" in term.heldout("extend", "ps1", term.student, "--days", 2)
    assert outcome() == ("0", "graded")
    term.heldout("release", "ps1", "--due", "2200-01-01")
    assert outcome() == ("7", "graded")


def test_an_extension_can_come_before_the_work(term, outcome):
    term.heldout("release", "ps1", "--due", "2020-01-01")
    with pytest.raises(UserError, match="no student"):
        term.heldout("extend", "ps1", term.student, "--days", 1)
    with gradebook(term.root) as book:
        book.add_student(term.student)
    term.heldout("extend", "ps1", term.student, "--until", "2200-01-01")
    assert outcome() == ("", "missing")
    term.submit()
    assert outcome() == ("7", "graded")


def test_the_manuals_penalty_rule(term, outcome):
    (rule,) = re.findall(r"```python\n(from nbgrader.plugins.*?)```", MANUAL.read_text(), re.DOTALL)
    with (term.root / "nbgrader_config.py").open("a") as config:
        config.write(rule)
    term.submit()
    term.heldout(
        "release", "ps1", "--due", datetime.fromtimestamp(time.time() - 30 * 3600, CHICAGO)
    )
    assert outcome() == ("5.6", "graded")


def test_a_late_resubmission_waits_for_an_extension_or_a_decision(term, outcome):
    term.submit(3)
    term.heldout("collect", "ps1")
    due = parse_utc((term.submitted / "timestamp.txt").read_text())
    term.heldout("release", "ps1", "--due", f"{due}Z")
    term.submit(7)
    assert f"--take {term.student}" in term.heldout("collect", "ps1")
    assert outcome() == ("3", "graded")
    assert "late attempt that was not graded" in term.heldout("return", "ps1")

    term.heldout("extend", "ps1", term.student, "--days", 1)
    assert outcome() == ("7", "graded")
    term.heldout("extend", "ps1", term.student, "--days", 0)
    assert outcome() == ("3", "graded")
    assert outcome("--take", term.student) == outcome() == ("0", "graded")
    assert work(term.root, 3) in files_in(term.root / "attempts").values()


def test_an_overridden_grade_outlives_a_regrade(term, engine, outcome):
    term.submit(3)
    assert outcome() == ("3", "graded")
    mark_by_hand(term.root, term.student, "total_right", 2.5)
    grade_in_process(term.root, engine, force=True)
    assert outcome() == ("5.5", "graded")


def test_needs_attention_is_resolved_by_repairing_the_submission(term, outcome):
    term.submit(b"{ cut short")
    assert outcome() == ("", "needs_attention")
    (term.submitted / "lab.ipynb").write_bytes(work(term.root))
    assert outcome() == ("7", "graded")


def test_needs_attention_is_resolved_by_marking_each_cell(term, outcome):
    term.submit(b"{ cut short")
    for cell, points in {"double_small": 1, "double_any": 0, "total_right": 4}.items():
        assert outcome() == ("", "needs_attention")
        mark_by_hand(term.root, term.student, cell, points)
    assert outcome() == ("5", "graded")
