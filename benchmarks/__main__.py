"""Run the benchmarks: all of them, or those that are named."""

import compileall
import platform
import tempfile
from collections.abc import Callable
from pathlib import Path

import click
from joblib import cpu_count

from benchmarks import commands, grading

PARTS: dict[str, Callable[[Path, int], None]] = {
    "weekly": grading.weekly,
    "lab": grading.lab,
    "scale": grading.scale,
    "commands": commands.commands,
    "library": commands.library,
    "chapters": commands.chapters,
    "assignments": commands.assignments,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--students", type=click.IntRange(1), default=100, show_default=True)
def main(parts: tuple[str, ...], students: int) -> None:
    """Time heldout on an idle machine. With stock nbgrader's share, all parts take over an hour."""
    for package in ("autograder", "helpers"):
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    print(f"{cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[part](Path(folder), students)


main()
