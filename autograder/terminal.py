"""Printing for people. Names and messages can come from students, so they stay plain text."""

import sys
from pathlib import Path


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def tell(text: str) -> None:
    """Say something on stderr, where it cannot get into a redirected result."""
    print(printable(text), file=sys.stderr, flush=True)


def short(path: Path) -> str:
    """A path as the user would type it here."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
