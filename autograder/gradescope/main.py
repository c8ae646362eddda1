"""What `run_autograder` runs: grade /autograder/submission, and write results.json."""

import json
import os
import pickle
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from autograder.batch import grade_safely
from autograder.course import Course
from autograder.files import write_file
from autograder.gradescope import ASSIGNMENT_FILE
from autograder.gradescope.results import results
from autograder.gradescope.unprivileged import run_as_nobody
from autograder.grading.submission import read_submission
from autograder.run.engine import Engine, local_engine
from autograder.run.job import Confinement, Limits
from autograder.run.launch import why_no_sandbox
from autograder.settings import RunSettings


def main(root: Path) -> None:
    assignment, limits, confine = pickle.loads((root / "source" / ASSIGNMENT_FILE).read_bytes())
    layout = CourseDirectory(
        root=str(root), directory_structure="{nbgrader_step}", submitted_directory="submission"
    )
    submission = read_submission(Course(Config(), layout), assignment.name, "student")
    with _engine(root, limits, confine) as engine:
        graded = grade_safely(assignment, submission, engine)
    content = json.dumps(results(assignment, graded.result), indent=1)
    write_file(root / "results" / "results.json", content.encode())


def _engine(root: Path, limits: Limits, confine: bool) -> AbstractContextManager[Engine]:
    if os.geteuid() == 0 and (not confine or why_no_sandbox()):
        root.chmod(0o700)  # It holds the solutions, and the hidden results of earlier attempts.
        return nullcontext(Engine(run_as_nobody, 1, RunSettings(limits, None)))
    return local_engine(RunSettings(limits, Confinement((str(root),)) if confine else None), 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
