"""The steps that commands are made of, each from a course to something that a person reads."""

from pathlib import Path

from autograder.assignment import Assignment
from autograder.authoring.material import copy_course
from autograder.batch import grade_class
from autograder.course import Course, open_course
from autograder.errors import UserError
from autograder.files import write_file
from autograder.output.feedback import write_feedback
from autograder.output.report import report_page
from autograder.output.summary import print_summary, progress_bar
from autograder.record.gradebook import open_gradebook
from autograder.record.reconcile import reconcile
from autograder.record.standings import Standing, load_standings
from autograder.run.engine import Engine
from autograder.settings import load_config
from autograder.source import load_assignment
from autograder.terminal import say, short


def new_course(folder: Path) -> Course:
    """With every assignment in its gradebook, so that Formgrader can use it at once."""
    copy_course(folder)
    course = open_course(load_config(folder))
    with open_gradebook(course) as book:
        for name in course.assignments():
            reconcile(book, load_assignment(course, name))
    return course


def grade_and_summarise(
    course: Course, name: str, engine: Engine, chosen: list[str] | None = None, force: bool = False
) -> None:
    assignment = load_assignment(course, name)
    _ = course.zone  # A wrong setting should stop the command before it changes anything.
    submitters = course.submitters(assignment.name)
    for student in chosen or []:
        if student not in submitters:
            folder = short(course.submitted(assignment.name, student))
            raise UserError(f"{student!r} has no submission: there is no {folder}. Check the id.")
    if not submitters:
        raise UserError(
            f"Nobody has handed in {assignment.name}. Run `heldout collect {assignment.name}`, "
            f"or put each notebook in {short(course.submitted(assignment.name, 'STUDENT'))}."
        )
    students = list(dict.fromkeys(chosen or submitters))
    with course.lock(), open_gradebook(course) as book:
        graded = grade_class(
            course, book, assignment, engine, students, force=force, progress=progress_bar
        )
        standings = load_standings(course, book, assignment)
        standings = [s for s in standings if not chosen or s.student in chosen]
        write_feedback(course, assignment, standings)
    print_summary(assignment, standings, graded)
    say(f"\nFeedback is in {short(course.feedback(assignment.name, 'STUDENT'))}")


def current_standings(course: Course, assignment: Assignment) -> list[Standing]:
    with course.lock(), open_gradebook(course) as book:
        return load_standings(course, book, assignment)


def write_class_report(course: Course, assignment: Assignment, path: Path | None = None) -> Path:
    """The feedback that it links to is brought up to date too."""
    path = (path or course.reports / f"{assignment.name}.html").absolute()
    with course.lock(), open_gradebook(course) as book:
        standings = load_standings(course, book, assignment)
        write_feedback(course, assignment, standings)
    write_file(path, report_page(course, assignment, standings, path.parent))
    return path
