"""One warm, confined engine for all tests, and a small course to grade with it."""

from dataclasses import replace

import pytest
from courses import as_bytes, exercise, load, write_source
from traitlets.config import Config

from autograder.grading.pipeline import grade
from autograder.grading.submission import Submission
from autograder.run.engine import local_engine
from autograder.run.launch import why_no_sandbox
from autograder.settings import run_settings


@pytest.fixture(scope="session")
def engine():
    if reason := why_no_sandbox():
        pytest.skip(f"student code cannot be confined here: {reason}")
    with local_engine(run_settings(Config()), jobs=2) as engine:
        yield engine


@pytest.fixture(scope="session")
def arithmetic(tmp_path_factory):
    """The assignment `ps1`, in a course that also has a `ps2` with the same cell ids."""
    root = tmp_path_factory.mktemp("course")
    write_source(root, exercise())
    other = exercise()
    for cell in other:
        cell.source = cell.source.replace("oubl", "ripl").replace("total", "product")
        cell.source = cell.source.replace("umbers", "actors").replace("offset", "factor")
    write_source(root, other, "ps2")
    return load(root)[1]


@pytest.fixture(scope="session")
def graded(engine, arithmetic):
    """Grade a notebook, or a dict of files, on a real kernel."""

    def graded(work, assignment=arithmetic, **limits):
        files = {"lab.ipynb": work} if "cells" in work else work
        files = {n: c if isinstance(c, bytes) else as_bytes(c) for n, c in files.items()}
        limits = replace(engine.settings.limits, **limits)
        return grade(assignment, Submission(files), engine.run, limits)

    return graded


@pytest.fixture
def assignment_of(tmp_path):
    """Make an assignment from a list of cells."""

    def assignment_of(cells):
        write_source(tmp_path, cells)
        return load(tmp_path)[1]

    return assignment_of
