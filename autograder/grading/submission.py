"""Read a submission's folder: within limits, and without following a link."""

import os
from dataclasses import dataclass, field
from datetime import datetime
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

from nbgrader.utils import parse_utc

from autograder.course import Course
from autograder.errors import Unusable
from autograder.files import MB, Files, digest

MAX_BYTES = 100 * MB
MAX_FILES = 2000
MAX_DEPTH = 20
LONGEST_PATH = 1000
CLUTTER = [".ipynb_checkpoints", "__pycache__", "*.pyc", "__MACOSX", "._*", ".DS_Store", ".git"]
RECEIPTS = ("timestamp.txt", "submission_secret.txt")


@dataclass(frozen=True)
class Submission:
    files: Files
    receipts: Files = field(default_factory=dict)
    """The exchange's own files. It needs them beside the feedback, to return that."""
    timestamp: datetime | None = None
    links: list[str] = field(default_factory=list)
    refusal: str = ""

    @cached_property
    def digest(self) -> str:
        return digest(self.files, self.receipts, self.refusal, *self.links)


def read_submission(course: Course, assignment: str, student: str) -> Submission:
    folder = course.submitted(assignment, student)
    try:
        if any(path.is_symlink() and student in path.parts for path in (folder, folder.parent)):
            raise Unusable("The submission is a symbolic link. Put the files themselves there.")
        names, links = _list_files(folder, [*CLUTTER, *course.layout.ignore])
        files = {name: (folder / name).read_bytes() for name in names}
        receipts = {name: files.pop(name) for name in RECEIPTS if name in files}
        return Submission(files, receipts, _timestamp(receipts), links)
    except Unusable as refusal:
        return Submission({}, refusal=str(refusal))
    except OSError as error:
        return Submission({}, refusal=f"The submission cannot be read: {error.strerror}.")


def require_collectable(n_files: int, size: int) -> None:
    if n_files > MAX_FILES or size > MAX_BYTES:
        raise Unusable(f"it is over the limit of {MAX_FILES:,} files or {MAX_BYTES // MB} MB")


def _list_files(folder: Path, ignored: list[str]) -> tuple[list[str], list[str]]:
    """The regular files and the links under `folder`. No content is read."""
    files: list[str] = []
    links: list[str] = []
    pending, count, size = [""], 0, 0
    while pending:
        prefix = pending.pop()
        if prefix.count("/") > MAX_DEPTH:
            raise Unusable(f"The submission's folders nest deeper than the limit of {MAX_DEPTH}.")
        with os.scandir(folder / prefix) as entries:
            for entry in entries:
                if any(fnmatch(entry.name, pattern) for pattern in ignored):
                    continue
                if (count := count + 1) > MAX_FILES:
                    raise Unusable(f"The submission is over the limit of {MAX_FILES:,} files.")
                if entry.is_symlink():
                    links.append(prefix + entry.name)
                elif entry.is_dir():
                    pending.append(f"{prefix}{entry.name}/")
                elif entry.is_file():
                    files.append(prefix + entry.name)
                    size += entry.stat().st_size
    if size > MAX_BYTES:
        raise Unusable(f"The submission is over the size limit of {MAX_BYTES // MB} MB.")
    return sorted(files), sorted(links)


def _timestamp(receipts: Files) -> datetime | None:
    try:
        return parse_utc(receipts.get("timestamp.txt", b"").decode("utf-8-sig").strip() or None)
    except (ValueError, OverflowError) as error:
        raise Unusable("timestamp.txt does not hold a date. Correct or remove it.") from error
