"""The subcommands of `heldout`. Their imports are lazy, so that `--help` is quick."""

from pathlib import Path

import click

lazy from autograder.assignment import Assignment
lazy from autograder.course import Course, open_course
lazy from autograder.settings import load_config
lazy from autograder.source import load_assignment

FOLDER = click.Path(file_okay=False, path_type=Path)
INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)


def open_here(assignment: str) -> tuple[Course, Assignment]:
    """The course in the current folder, and one of its assignments."""
    course = open_course(load_config(Path.cwd()))
    return course, load_assignment(course, assignment)
