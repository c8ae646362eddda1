"""A course's place in nbgrader's exchange, and what the instructor puts there."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from nbgrader.exchange import ExchangeError
from nbgrader.exchange.default import ExchangeReleaseAssignment
from nbgrader.utils import notebook_hash

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import write_file
from autograder.settings import CONFIG_FILE, DEFAULT_EXCHANGE

# Students can open a name that they know in `inbound` and `feedback`, but cannot list either.
MODES = {".": 0o755, "outbound": 0o755, "inbound": 0o2733, "feedback": 0o711}


def find_exchange(course: Course) -> Path | None:
    """None if the course has no exchange, or one that is not a folder, such as ngshare."""
    config = course.config
    if os.name == "nt" or "list" in config.ExchangeFactory:
        return None
    root = course.root / config.Exchange.get("root", DEFAULT_EXCHANGE)
    if root.is_dir() and course.layout.course_id:
        return root / course.layout.course_id
    if "root" not in config.Exchange:
        return None
    if root.is_dir():
        raise UserError(f"The exchange needs c.CourseDirectory.course_id. Set it in {CONFIG_FILE}.")
    raise UserError(f"The exchange {root} does not exist. Make it, or correct c.Exchange.root.")


def post_assignment(course: Course, exchange: Path, assignment: str) -> None:
    """It replaces an earlier version, for those who have yet to fetch it."""
    course.layout.assignment_id = assignment
    release = ExchangeReleaseAssignment(coursedir=course.layout, config=course.config)
    release.root, release.force = str(exchange.parent), True
    try:
        release.start()
    except ExchangeError as error:
        raise UserError(
            f"{error}. Run this as the course's account, or see `heldout doctor`."
        ) from error
    # nbgrader opens the root to all. Unless it is sticky, anyone can swap the course's folder.
    with suppress(PermissionError):  # Then `heldout doctor` names the fix.
        exchange.parent.chmod(exchange.parent.stat().st_mode | stat.S_ISVTX)


def post_feedback(course: Course, exchange: Path, secret: str, pages: dict[str, bytes]) -> None:
    """`pages` is by notebook. Only the holder of the submission's secret can name its files."""
    folder = exchange / "feedback"
    if not folder.is_dir():
        folder.mkdir(mode=0o700)
        folder.chmod(MODES["feedback"] | (0o2070 if course.layout.groupshared else 0))
    for notebook, page in pages.items():
        path = folder / f"{notebook_hash(secret=secret, notebook_id=notebook)}.html"
        write_file(path, page)
        path.chmod(0o644)
