"""Render the HTML pages. Every value is escaped, and no page can run a script."""

import re
from datetime import UTC, datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.course import Course
from autograder.errors import UserError
from autograder.settings import own_settings


def render(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(**values).encode(errors="replace")


def number(value: float | None) -> str:
    """Points as people write them: 7, 7.5, 0.3333."""
    return "" if value is None else f"{value + 0.0:.4f}".rstrip("0").rstrip(".")


def course_zone(course: Course) -> ZoneInfo:
    name = own_settings(course.config).timezone
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        fix = "Set c.Heldout.timezone to a name such as America/Chicago."
        raise UserError(f"{name!r} is not a time zone. {fix}") from error


def local_time(utc: datetime, zone: ZoneInfo) -> str:
    return f"{utc.replace(tzinfo=UTC).astimezone(zone):%Y-%m-%d %H:%M %Z}"


def _with_code(text: str) -> Markup:
    """Set `this` as code."""
    return Markup(re.sub(r"`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("autograder.output"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"number": number, "with_code": _with_code, "local_time": local_time}
    return environment
