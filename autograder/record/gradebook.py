"""Open a course's gradebook."""

from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader.api import Gradebook
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import NullPool, create_engine, inspect, text
from sqlalchemy.exc import DatabaseError
lazy from alembic.script import ScriptDirectory

from autograder.course import Course
from autograder.errors import UserError


@contextmanager
def open_gradebook(course: Course) -> Iterator[Gradebook]:
    try:
        _stamp_if_new(course.layout.db_url)
        with Gradebook(course.layout.db_url, course.layout.course_id) as book:
            yield book
    except DatabaseError as error:
        fix = "Close any program that is writing to it, or restore it from a backup."
        if "no such column" in str(error.orig):
            fix = "Back it up, then run `nbgrader db upgrade`."
        raise UserError(f"The gradebook cannot be used ({error.orig}). {fix}") from error


def _stamp_if_new(url: str) -> None:
    """nbgrader would start `alembic` for this, which is slow and need not be on the PATH."""
    engine = create_engine(url, poolclass=NullPool)  # So that an error leaves nothing open.
    with engine.begin() as connection:
        if inspect(connection).get_table_names() in ([], ["alembic_version"]):
            head = ScriptDirectory(ALEMBIC_DIR).get_current_head()
            for statement in (
                "CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) NOT NULL)",
                "DELETE FROM alembic_version",
                "INSERT INTO alembic_version VALUES (:head)",
            ):
                connection.execute(text(statement), {"head": head})
