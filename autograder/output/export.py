"""Grades as CSV."""

import csv
import io

from autograder.assignment import Assignment
from autograder.record.standings import Standing
from autograder.wording import number


def grades_csv(assignment: Assignment, standings: list[Standing]) -> bytes:
    questions = [question for question in assignment.questions if question.points]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    columns = [as_text(assignment.column(question)) for question in questions]
    writer.writerow(["student", "score", "max_score", "status", *columns])
    for standing in standings:
        totals = [number(standing.score), number(assignment.points), standing.status]
        points = [number(standing.points_for(question)) for question in questions]
        writer.writerow([as_text(standing.student), *totals, *points])
    return text.getvalue().encode()


def as_text(cell: str) -> str:
    """Keep a spreadsheet from taking a name for a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell
