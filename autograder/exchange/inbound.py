"""Collect from the exchange. Its folders belong to students, so nothing in them is believed.

An attempt is dated by the last change to any of its files and folders, as the system recorded it:
`st_ctime`, which an owner can move forward but never back.
"""

import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
lazy import pwd  # Windows has none, and no exchange either.

from autograder.course import Course
from autograder.errors import Unusable, UserError
from autograder.files import Files, digest
from autograder.grading.submission import LONGEST_PATH, MAX_DEPTH, require_collectable
from autograder.term.attempts import Attempt, Tally, open_desk, require_offered
from autograder.term.dates import deadlines


def collect_exchange(
    course: Course, exchange: Path, assignment: str, take: Collection[str] = (), only: str = ""
) -> Tally:
    inbound = exchange / "inbound"
    if not inbound.is_dir():
        raise UserError(f"Nothing is posted in {exchange}. Run `heldout release {assignment}`.")
    folders = defaultdict(list)
    for path in sorted(inbound.iterdir()):
        student, found, _ = path.name.partition(f"+{assignment}+")
        if found and only in ("", student):
            folders[student].append(path)
    require_offered(take, folders)
    check_owner = course.config.ExchangeCollect.get("check_owner", True)
    with open_desk(course, assignment, take) as desk:
        deadline_of = deadlines(course, assignment)

        def attempts(student: str) -> Iterator[Attempt]:
            for path in folders[student]:
                try:
                    yield _read_attempt(path, student, check_owner)
                except Unusable as cause:
                    desk.tally.left_out.append(f"{path.name}: {cause}")
                except OSError as error:
                    desk.tally.left_out.append(f"{path.name}: it cannot be read ({error.strerror})")

        for student in course.enrolled(list(folders)):
            desk.receive(student, attempts(student), deadline_of(student))
    return desk.tally


@dataclass
class _Reading:
    owner: int
    files: Files = field(default_factory=dict)
    changed: float = 0.0
    entries: int = 0
    size: int = 0


def _read_attempt(path: Path, student: str, check_owner: bool) -> Attempt:
    if not student.isprintable() or student[:1] in ("", "."):
        raise Unusable("it is not named after a student")
    reading = _Reading(path.lstat().st_uid)
    if check_owner and (owner := _account(reading.owner)) != student:
        raise Unusable(f"it belongs to the account {owner}, not to {student}")
    with _opened(str(path), None, "the submission", reading) as folder:
        _read_folder(folder, "", reading)
    files = {
        name: content
        for name, content in reading.files.items()
        if name.partition("/")[0] != "timestamp.txt"
    }
    notebooks = [name.removesuffix(".ipynb") for name in files if name.endswith(".ipynb")]
    return Attempt(
        id=digest(path.name, files),
        time=datetime.fromtimestamp(reading.changed, UTC).replace(tzinfo=None),
        source="exchange",
        reply_to=[name for name in notebooks if name and name.isprintable() and "/" not in name],
        files=files,
    )


def _read_folder(folder: int, prefix: str, reading: _Reading) -> None:
    if prefix.count("/") > MAX_DEPTH or len(os.fsencode(prefix)) > LONGEST_PATH:
        raise Unusable(f"its folders nest deeper than the limit of {MAX_DEPTH}")
    for name in os.listdir(folder):
        with _opened(name, folder, prefix + name, reading) as opened:
            status = os.fstat(opened)
            reading.entries += 1
            reading.size += status.st_size if stat.S_ISREG(status.st_mode) else 0
            require_collectable(reading.entries, reading.size)
            if stat.S_ISDIR(status.st_mode):
                _read_folder(opened, f"{prefix}{name}/", reading)
            else:
                with open(opened, "rb", closefd=False) as file:  # noqa: PTH123
                    reading.files[prefix + name] = file.read(status.st_size)


@contextmanager
def _opened(name: str, folder: int | None, label: str, reading: _Reading) -> Iterator[int]:
    """What is checked is what was opened, so swapping in a link meanwhile gains nothing."""
    if stat.S_ISLNK(os.lstat(name, dir_fd=folder).st_mode):
        raise Unusable(f"{label} is a link")
    opened = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
    try:
        status = os.fstat(opened)
        if status.st_uid != reading.owner:  # A hard link to someone else's file, say.
            raise Unusable(f"{label} belongs to the account {_account(status.st_uid)}")
        if not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
            raise Unusable(f"{label} is neither a file nor a folder")
        yield opened
        reading.changed = max(reading.changed, os.fstat(opened).st_ctime)
    finally:
        os.close(opened)


def _account(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return f"#{uid}"
