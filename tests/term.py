"""Downloads and grade files as Canvas and Moodle make them, and `heldout` run in this process."""

import csv
import io
import os
import sys
import tempfile
import zipfile
from contextlib import chdir, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from courses import answered, as_bytes, configure, exercise, load, write_source

from autograder import cli
from autograder.hub.site import closed_above

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (51),ps1 (52),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,7.00,(read only)
"Lund, Åse",11,00071,alund,A,4.50,,90.00
"Park, Sam",12,00072,spark,A,3.00,,60.00
"Park, Sam",13,00073,spark2,B,5.00,,100.00
"Reyes, Noé",14,00074,nreyes,B,,2.00,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 21","Åse Lund",alund@example.edu,"Submitted for grading",,7.00,Yes,Monday,-,
"Participant 22","Sam Park",spark@example.edu,"Submitted for grading",,7.00,Yes,Monday,-,"- Good.
See me."
"Participant 23","Sam Park",spark2@example.edu,"Submitted for grading",,7.00,Yes,Monday,-,
"Participant 24","Noé Reyes",nreyes@example.edu,"No submission",2.00,7.00,Yes,-,-,
"""


def make_course(root, settings="", **options):
    """A course of one exercise, with the configuration that `heldout init` writes."""
    write_source(root, exercise(**options))
    configure(root, settings)
    return root


def work(root, points=7):
    """A notebook that earns 7, 4, 3 or 0 points from the tests."""
    blank = {7: [], 4: ["double"], 3: ["total"], 0: ["double", "total"]}[points]
    return as_bytes(answered(load(root)[1], **dict.fromkeys(blank)))


def run(root, *arguments):
    """A UserError is raised as it is."""
    with chdir(root):
        done = CliRunner().invoke(cli.heldout, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def read_zip(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def files_in(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


@contextmanager
def open_folder():
    """A short path that other accounts can reach, which pytest's own folders are not."""
    with tempfile.TemporaryDirectory(prefix="ho-", dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def python_for_all():
    """An interpreter that any account can run. Skips unless we are root, who can become them."""
    if sys.platform != "linux" or os.geteuid() != 0:
        pytest.skip("needs root on Linux, to run things as other accounts")
    python = Path(sys.executable).resolve()
    if closed_above(python):
        pytest.skip("needs a Python that every account can read")
    return python
