"""Render the HTML pages. Every value is escaped, and no page can run a script."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from autograder.wording import local_time, number


def render(template: str, **values: Any) -> bytes:
    return _environment().get_template(template).render(**values).encode(errors="replace")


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
