"""Grade a class: several submissions at a time, and one writer."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from nbgrader.api import Gradebook

from autograder.assignment import Assignment
from autograder.course import Course
from autograder.errors import UserError
from autograder.files import digest, mirror, write_file
from autograder.grading.pipeline import Graded, grade
from autograder.grading.result import FILE_NAME, Fingerprint
from autograder.grading.submission import Submission, read_submission
from autograder.libraries import GRADING_LIBRARIES
from autograder.record.marks import find_ids, write_marks
from autograder.record.reconcile import reconcile
from autograder.record.standings import load_standings
from autograder.run.engine import Engine

Progress = Callable[[Iterator[str], int], Iterator[str]]


@dataclass(frozen=True)
class Finished:
    student: str
    submission: Submission
    graded: Graded


def grade_class(
    course: Course,
    book: Gradebook,
    assignment: Assignment,
    engine: Engine,
    students: list[str],
    *,
    force: bool = False,
    progress: Progress = lambda done, total: done,
) -> list[str]:
    """Grade those of `students` whose result is out of date, and return them.

    The caller holds the course's lock.
    """
    reconcile(book, assignment)
    ids = find_ids(book, assignment.name)
    grader = _digest_of_grader(engine)
    only = students[0] if len(students) == 1 else None
    current = {
        standing.student
        for standing in load_standings(course, book, assignment, only)
        if standing.result and standing.result.fingerprint.grader == grader and not force
    }
    pending = [student for student in students if student not in current]

    def grade_one(student: str) -> Finished:
        submission = read_submission(course, assignment.name, student)
        graded = grade_safely(assignment, submission, engine)
        fingerprint = Fingerprint(submission.digest, assignment.digest, grader)
        result = replace(graded.result, fingerprint=fingerprint)
        return Finished(student, submission, replace(graded, result=result))

    def record(finished: Finished) -> str:
        student, result = finished.student, finished.graded.result
        folder = course.autograded(assignment.name, student)
        # Until the last line this submission reads as out of date, wherever a crash falls.
        unfinished = replace(result, fingerprint=Fingerprint(assignment=assignment.digest))
        files = {name: c for name, c in finished.graded.files.items() if name != FILE_NAME}
        write_file(folder / FILE_NAME, unfinished.to_json())
        mirror(folder, files | finished.submission.receipts, keep=FILE_NAME)
        write_marks(book, ids, assignment, student, finished.submission.timestamp, result)
        write_file(folder / FILE_NAME, result.to_json())
        return student

    pool = ThreadPoolExecutor(engine.slots)
    try:
        # No list of the futures is kept, so each result is freed once it has been written.
        done = as_completed(pool.submit(grade_one, student) for student in pending)
        return list(progress((record(future.result()) for future in done), len(pending)))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def grade_safely(assignment: Assignment, submission: Submission, engine: Engine) -> Graded:
    """One submission that trips the grader itself must not stop the class."""
    try:
        return grade(assignment, submission, engine.run, engine.settings.limits)
    except UserError:
        raise
    except Exception as error:
        cause = f"The grader failed on this submission ({type(error).__name__}). Mark it by hand."
        refused = replace(submission, files={}, refusal=cause)
        return grade(assignment, refused, engine.run, engine.settings.limits)


def _digest_of_grader(engine: Engine) -> str:
    """Covers the grader's code, `helpers` with its data, the main libraries and the limits."""
    files = {}
    for package, pattern in (("autograder", "*.py"), ("helpers", "*.*")):
        spec = find_spec(package)
        for folder in map(Path, spec and spec.submodule_search_locations or []):
            for path in folder.rglob(pattern):
                if path.is_file() and path.suffix != ".pyc":
                    files[f"{package}/{path.relative_to(folder)}"] = path.read_bytes()
    confinement = engine.settings.confinement
    settings = repr((engine.settings.limits, confinement and confinement.readable))
    return digest(files, settings, repr(sys.version_info[:2]), *map(version, GRADING_LIBRARIES))
