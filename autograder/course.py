"""Where things are in an nbgrader course."""

import difflib
import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from filelock import FileLock, Timeout
from nbgrader.coursedir import CourseDirectory
from traitlets import TraitError
from traitlets.config import Config
lazy from nbgrader.converters import BaseConverter
lazy from nbgrader.exchange.default import Exchange

from autograder.errors import UserError
from autograder.settings import CONFIG_FILE, own_settings
from autograder.terminal import tell

ANY = "\0"  # No path can hold it.


@dataclass(frozen=True)
class Course:
    config: Config
    layout: CourseDirectory

    @property
    def root(self) -> Path:
        return Path(self.layout.root)

    @property
    def zone(self) -> ZoneInfo:
        name = own_settings(self.config).timezone
        try:
            return ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError) as error:
            fix = "Set c.Heldout.timezone to a name such as America/Chicago."
            raise UserError(f"{name!r} is not a time zone. {fix}") from error

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    def source(self, assignment: str) -> Path:
        return self._folder(self.layout.source_directory, assignment)

    def release(self, assignment: str) -> Path:
        return self._folder(self.layout.release_directory, assignment)

    def submitted(self, assignment: str, student: str) -> Path:
        return self._folder(self.layout.submitted_directory, assignment, student)

    def autograded(self, assignment: str, student: str) -> Path:
        return self._folder(self.layout.autograded_directory, assignment, student)

    def feedback(self, assignment: str, student: str) -> Path:
        return self._folder(self.layout.feedback_directory, assignment, student)

    def _folder(self, step: str, assignment: str, student: str = ".") -> Path:
        return Path(self.layout.format_path(step, student, assignment))

    def assignments(self) -> list[str]:
        names = _names_that_fit(self.source(ANY))
        return [name for name in names if any(self.source(name).glob("*.ipynb"))]

    def require(self, assignment: str) -> str:
        """Return an assignment's name, without the slash that a shell's completion adds."""
        known, name = self.assignments(), assignment.rstrip("/")
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            fix = f"Did you mean {close[0]}?" if close else f"Choose from: {', '.join(known)}."
            raise UserError(f"This course has no assignment {name!r}. {fix}")
        return name

    def submitters(self, assignment: str) -> list[str]:
        return self.enrolled(_names_that_fit(self.submitted(assignment, ANY)))

    def student_folders(self) -> list[str]:
        """Everyone with a folder of submissions, where the layout gives each student one."""
        folder = self.submitted("assignment", ANY).parent
        return self.enrolled(_names_that_fit(folder)) if ANY in folder.name else []

    def enrolled(self, students: list[str]) -> list[str]:
        excluded = self.layout.student_id_exclude.split(",")
        return [student for student in students if student not in excluded]

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Wait to be the only writer. The system frees the lock of a process that was killed."""
        lock = FileLock(self.root / ".heldout.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            tell("Waiting for another heldout command in this course to finish.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def open_course(config: Config) -> Course:
    try:
        course = Course(config, CourseDirectory(config=config))
    except TraitError as error:
        raise UserError(f"{error} Correct {CONFIG_FILE}.") from error
    if not course.assignments():
        raise UserError(
            f"{course.root} is not a course: it has no {course.layout.source_directory}/ with "
            "assignments. Change to a course folder, or make one with `heldout init DIR`."
        )
    return course


def course_of(app: BaseConverter | Exchange) -> Course:
    """The course that one of nbgrader's own commands is working in."""
    config = app.config.copy()
    config.CourseDirectory.root = app.coursedir.root
    return Course(config, app.coursedir)


def has_source(config: Config) -> bool:
    layout = config.CourseDirectory
    return Path(layout.root, layout.get("source_directory", "source")).is_dir()


def _names_that_fit(pattern: Path) -> list[str]:
    """The names that give an existing folder when put in the place of ANY."""
    before, after = str(pattern).split(ANY, 1)
    folders = glob.glob(f"{glob.escape(before)}*{glob.escape(after)}{os.sep}")  # noqa: PTH207
    names = sorted(folder[len(before) : -len(after) - 1] for folder in folders)
    for name in names:
        if name.encode(errors="replace").decode() != name:
            raise UserError(f"The folder name {before + name!a} is not UTF-8. Rename it.")
    return names
