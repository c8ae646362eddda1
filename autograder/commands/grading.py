"""`grade`, `export` and `report`."""

import math
import sys
from pathlib import Path

import click

from autograder.commands import INPUT_FILE, OUTPUT_FILE, open_here
from autograder.errors import UserError
from autograder.files import write_file
from autograder.terminal import say, short, tell
lazy from autograder.course import open_course
lazy from autograder.lms.fill import fill_grades
lazy from autograder.lms.gradefile import read_grade_file
lazy from autograder.output.export import grades_csv
lazy from autograder.run.engine import cluster_engine, local_engine
lazy from autograder.settings import load_config, run_settings
lazy from autograder.term.ledger import read_ledger
lazy from autograder.workflow import current_standings, grade_and_summarise, write_class_report


@click.command()
@click.argument("assignment")
@click.option("--student", "students", multiple=True, metavar="ID", help="Only this student.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Submissions at a time.")
@click.option("--force", is_flag=True, help="Grade unchanged submissions again too.")
@click.option(
    "--cell-timeout",
    type=click.FloatRange(0, 86400, min_open=True),
    metavar="SECONDS",
    help="CPU time for one cell.  [default: 30]",
)
@click.option("--memory", metavar="SIZE", help="Memory for one submission.  [default: 2G]")
@click.option("--no-sandbox", is_flag=True, help="Run student code with your own rights.")
@click.option("--scheduler", metavar="ADDRESS", help="Run student code on this Dask cluster.")
def grade(
    assignment: str,
    students: tuple[str, ...],
    jobs: int | None,
    force: bool,
    cell_timeout: float | None,
    memory: str | None,
    no_sandbox: bool,
    scheduler: str | None,
) -> None:
    """Grade the submissions and write their feedback."""
    if cell_timeout and math.isnan(cell_timeout):
        raise UserError("--cell-timeout needs a number of seconds.")
    config = load_config(Path.cwd())
    settings = run_settings(config, cell_timeout, memory, no_sandbox)
    opening = (
        cluster_engine(settings, scheduler, jobs) if scheduler else local_engine(settings, jobs)
    )
    with opening as engine:
        grade_and_summarise(open_course(config), assignment, engine, list(students), force)


@click.command()
@click.argument("assignment")
@click.option("--output", type=OUTPUT_FILE, help="Write to this file, not to the terminal.")
@click.option("--into", type=INPUT_FILE, help="Print this Canvas or Moodle file, filled in.")
@click.option("--column", metavar="TITLE", help="The assignment's title or id in Canvas.")
def export(assignment: str, output: Path | None, into: Path | None, column: str | None) -> None:
    """Print the grades as CSV, or fill them into the LMS's grade file."""
    if column and not into:
        raise click.UsageError("--column goes with --into.")
    course, loaded = open_here(assignment)
    standings = current_standings(course, loaded)
    if into:
        ledger = read_ledger(course, loaded.name)
        filled = fill_grades(read_grade_file(into), loaded, standings, ledger, column)
        table = filled.content
        tell("\n".join(filled.notes))
    else:
        table = grades_csv(loaded, standings)
    if output:
        write_file(output, table)
    else:
        sys.stdout.buffer.write(table)


@click.command()
@click.argument("assignment")
@click.option("--output", type=OUTPUT_FILE, help="[default: reports/ASSIGNMENT.html]")
def report(assignment: str, output: Path | None) -> None:
    """Write the class report, as one HTML page."""
    say(f"The class report is {short(write_class_report(*open_here(assignment), output))}")
