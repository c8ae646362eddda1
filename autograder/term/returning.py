"""Send finished feedback back the way that the work came."""

from collections import defaultdict
from pathlib import Path

from autograder.assignment import Assignment
from autograder.course import Course
from autograder.exchange.folders import find_exchange, post_feedback
from autograder.files import Files, write_file, zipped
from autograder.lms.feedback import feedback_files
from autograder.output.feedback import feedback_page
from autograder.record.gradebook import open_gradebook
from autograder.record.standings import load_standings
from autograder.term.ledger import History, read_ledger
from autograder.terminal import short
from autograder.wording import counted


def return_feedback(
    course: Course, assignment: Assignment, output: Path | None = None, only: str | None = None
) -> list[str]:
    """Return lines that say what was done. With `output`, everything goes into that zip."""
    zone, exchange = course.zone, None if output else find_exchange(course)
    with course.lock(), open_gradebook(course) as book:
        standings = load_standings(course, book, assignment, only)
        histories = read_ledger(course, assignment.name).histories
    notes, posted, packed = defaultdict(list), 0, 0
    files: Files = {}
    for standing in standings:
        history = histories.get(standing.student, History())
        if history.held:
            notes["Has a late attempt that was not graded"].append(standing.student)
        if standing.status != "graded":
            if standing.status != "missing":
                notes[f"Held back ({standing.status})"].append(standing.student)
            continue
        pages = {m.name: feedback_page(assignment, m, standing, zone) for m in assignment.notebooks}
        secret = standing.receipts.get("submission_secret.txt", b"").decode(errors="replace")
        if exchange and secret:
            # Assignment List looks for a page under each of the student's own notebook names.
            first = next(iter(pages.values()))
            post_feedback(course, exchange, secret, dict.fromkeys(history.reply_to, first) | pages)
            posted += 1
        else:
            files |= feedback_files(assignment, standing, history, pages)
            packed += 1
    lines = []
    if posted:
        lines.append(f"Sent feedback to {counted(posted, 'student')} through the exchange.")
    path = output or course.reports / f"{assignment.name}-feedback.zip"
    if files:
        write_file(path, zipped(files))
        lines.append(f"Feedback for {counted(packed, 'student')} is in {short(path.absolute())}")
    lines = lines or ["No finished feedback was there to return."]
    return lines + [f"{note}: {', '.join(students)}" for note, students in notes.items()]
