"""Formgrader's Collect and Release Feedback buttons, and the nbgrader commands behind them.

A course's nbgrader_config.py names these classes, which run `heldout collect` and `heldout return`.
"""

from pathlib import Path

from nbgrader.exchange import default

from autograder.course import Course, course_of
from autograder.errors import UserError
from autograder.exchange.inbound import collect_exchange
from autograder.source import load_assignment
from autograder.term.returning import return_feedback
from autograder.terminal import printable


class _Door(default.Exchange):
    def start(self) -> None:
        course = course_of(self)
        course.config.Exchange.root = self.root
        student = self.coursedir.student_id.removeprefix("*")
        try:
            lines = self.run(course, self.coursedir.assignment_id, student)
        except UserError as error:
            self.fail(str(error))
        self.log.info("%s", printable("\n".join(lines)))

    def run(self, course: Course, assignment: str, student: str) -> list[str]:
        raise NotImplementedError


class Collect(_Door, default.ExchangeCollect):
    def run(self, course: Course, assignment: str, student: str) -> list[str]:
        exchange = Path(self.root, self.coursedir.course_id)
        return collect_exchange(course, exchange, course.require(assignment), only=student).lines()


class ReleaseFeedback(_Door, default.ExchangeReleaseFeedback):
    def run(self, course: Course, assignment: str, student: str) -> list[str]:
        return return_feedback(course, load_assignment(course, assignment), only=student or None)
