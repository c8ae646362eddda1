"""What `collect` remembers about an assignment, in attempts/ASSIGNMENT.json."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import write_file
from autograder.terminal import short

Source = Literal["exchange", "canvas", "moodle", "folder"]


@dataclass
class History:
    """One student's attempts."""

    times: dict[str, str] = field(default_factory=dict)
    """When each attempt came, in UTC, by its id. The first time that was seen stands."""
    current: str = ""
    """The attempt in submitted/, as it came. The instructor may have repaired it since."""
    marked_late: bool = False
    source: Source = "folder"
    reply_to: list[str] = field(default_factory=list)
    """The names under which that source expects feedback."""
    held: str = ""
    """A late attempt that has not replaced the on-time one."""
    late_counts: bool = False


@dataclass
class Ledger:
    histories: dict[str, History] = field(default_factory=dict)
    students: dict[str, str] = field(default_factory=dict)
    """Student ids by the LMS's own, as in `canvas:4230`."""


def attempts_folder(course: Course, assignment: str) -> Path:
    return course.root / "attempts" / assignment


def read_ledger(course: Course, assignment: str) -> Ledger:
    path = _path(course, assignment)
    if not path.exists():
        return Ledger()
    try:
        saved = json.loads(path.read_bytes())
        histories = {student: History(**each) for student, each in saved["histories"].items()}
        return Ledger(histories, saved["students"])
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{short(path)} is damaged. Remove it, and collect again.") from error


def write_ledger(course: Course, assignment: str, ledger: Ledger) -> None:
    write_file(_path(course, assignment), json.dumps(asdict(ledger), indent=1).encode())


def _path(course: Course, assignment: str) -> Path:
    return course.root / "attempts" / f"{assignment}.json"
