"""The subcommands of `heldout`. Each imports what it needs when it runs, so `--help` is quick."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from autograder.assignment import Assignment
    from autograder.course import Course


def open_here(assignment: str) -> tuple["Course", "Assignment"]:
    """The course in the current folder, and one of its assignments."""
    from autograder.course import open_course
    from autograder.settings import load_config
    from autograder.source import load_assignment

    course = open_course(load_config(Path.cwd()))
    return course, load_assignment(course, assignment)
