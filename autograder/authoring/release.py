"""Write release/, the students' version of an assignment."""

import nbformat

from autograder.assignment import Assignment
from autograder.course import Course
from autograder.files import Files, mirror
from autograder.record.gradebook import open_gradebook
from autograder.record.reconcile import reconcile


def release_files(assignment: Assignment) -> Files:
    notebooks = {
        f"{master.name}.ipynb": f"{nbformat.v4.writes(master.release)}\n".encode()
        for master in assignment.notebooks
    }
    return assignment.files | notebooks


def write_release(course: Course, assignment: Assignment) -> None:
    with course.lock(), open_gradebook(course) as book:
        reconcile(book, assignment)
        mirror(course.release(assignment.name), release_files(assignment))
