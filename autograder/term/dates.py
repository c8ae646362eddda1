"""Due dates and extensions. People give them in the course's zone, and nbgrader keeps UTC."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from nbgrader import api

from autograder.assignment import Assignment
from autograder.course import Course
from autograder.errors import UserError
from autograder.record.gradebook import open_gradebook
from autograder.record.reconcile import reconcile


def parse_date(text: str, zone: ZoneInfo) -> datetime:
    """A day without a time means the end of that day."""
    typed = text.strip()
    typed += " 23:59:59" if re.fullmatch(r"\d{4}-?\d\d-?\d\d", typed) else ""
    try:
        moment = datetime.fromisoformat(re.sub(r" (\d:)", r" 0\1", typed))
        if moment.tzinfo is None:
            moment = moment.replace(tzinfo=zone)
            if moment.utcoffset() != moment.replace(fold=1).utcoffset():
                raise UserError(
                    f"The clocks change in {zone} at {typed}. Choose another time, or add the "
                    f'offset from UTC, as in "{moment:%Y-%m-%d %H:%M%z}".'
                )
        return moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError) as error:
        fix = 'Give the year first and a 24-hour time, as in "2027-03-01 17:00".'
        raise UserError(f"{text!r} is not a date. {fix}") from error


def due_date(course: Course, assignment: str) -> datetime | None:
    with open_gradebook(course) as book:
        return book.db.query(api.Assignment.duedate).filter_by(name=assignment).scalar()


def set_due_date(course: Course, assignment: str, due: datetime | None) -> None:
    with open_gradebook(course) as book:
        book.find_assignment(assignment).duedate = due
        book.db.commit()


def deadlines(course: Course, assignment: str) -> Callable[[str], datetime | None]:
    """A function from a student to their due date, with any extension."""
    due, submission = due_date(course, assignment), api.SubmittedAssignment
    with open_gradebook(course) as book:
        rows = book.db.query(submission.student_id, submission.extension).join(api.Assignment)
        extensions = dict(rows.filter(api.Assignment.name == assignment).all())
    return lambda student: due and due + (extensions.get(student) or timedelta())


def grant_extension(
    course: Course, assignment: Assignment, student: str, length: timedelta
) -> None:
    """It replaces an earlier extension. nbgrader keeps it on the student's submission."""
    with course.lock(), open_gradebook(course) as book:
        reconcile(book, assignment)
        known = {*course.student_folders(), *(each.id for each in book.students)}
        if student not in known:
            raise UserError(
                f"This course has no student {student!r}. Check the id, or add it with "
                f"`nbgrader db student add {student}`."
            )
        owner = book.db.merge(api.Student(id=student))
        row = book.find_assignment(assignment.name)
        rows = book.db.query(api.SubmittedAssignment)
        submission = rows.filter_by(assignment_id=row.id, student_id=student).one_or_none()
        submission = submission or api.SubmittedAssignment(assignment=row, student=owner)
        submission.extension = length or None
        book.db.add(submission)
        book.db.commit()
