"""The subcommands of `heldout`. Each imports what it needs when it runs, so `--help` is quick."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from autograder.assignment import Assignment
    from autograder.course import Course

FOLDER = click.Path(file_okay=False, path_type=Path)
INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)


def open_here(assignment: str) -> tuple["Course", "Assignment"]:
    """The course in the current folder, and one of its assignments."""
    from autograder.course import open_course
    from autograder.settings import load_config
    from autograder.source import load_assignment

    course = open_course(load_config(Path.cwd()))
    return course, load_assignment(course, assignment)
