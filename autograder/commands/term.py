"""`release`, `collect`, `extend` and `return`: work going out, coming in and going back."""

from datetime import timedelta
from pathlib import Path

import click

from autograder.commands import INPUT_FILE, OUTPUT_FILE, open_here
from autograder.errors import UserError
from autograder.terminal import say, short
lazy from autograder.authoring.release import write_release
lazy from autograder.exchange.folders import find_exchange, post_assignment
lazy from autograder.exchange.inbound import collect_exchange
lazy from autograder.lms.collect import collect_archive
lazy from autograder.term.dates import due_date, grant_extension, parse_date, set_due_date
lazy from autograder.term.returning import return_feedback
lazy from autograder.wording import local_time


@click.command()
@click.argument("assignment")
@click.option(
    "--due", metavar="DATE", help='As in "2027-03-01 17:00", in the course\'s zone; or none.'
)
def release(assignment: str, due: str | None) -> None:
    """Write the students' version to release/, and post it to the exchange."""
    course, loaded = open_here(assignment)
    zone, exchange = course.zone, find_exchange(course)
    date = None if due is None or due.lower() == "none" else parse_date(due, zone)
    write_release(course, loaded)
    say(f"Wrote {short(course.release(loaded.name))}")
    if due is not None:
        set_due_date(course, loaded.name, date)
    if exchange:
        post_assignment(course, exchange, loaded.name)
        say("Posted it to the exchange.")
    if date := due_date(course, loaded.name):
        say(f"It is due {local_time(date, zone)}.")


@click.command()
@click.argument("assignment")
@click.argument("archive", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--roster", type=INPUT_FILE, help="The Canvas gradebook or Moodle worksheet.")
@click.option("--take", multiple=True, metavar="ID", help="Let this student's late attempt count.")
def collect(
    assignment: str, archive: Path | None, roster: Path | None, take: tuple[str, ...]
) -> None:
    """Collect work from the exchange, or from an LMS's zip or a folder."""
    course, loaded = open_here(assignment)
    if archive:
        tally = collect_archive(course, loaded, archive, roster, take)
    elif roster:
        raise UserError(
            "--roster goes with a download. Name the zip or folder after the assignment."
        )
    elif exchange := find_exchange(course):
        tally = collect_exchange(course, exchange, loaded.name, take)
    else:
        raise UserError(
            "This course has no exchange folder. Name the LMS's zip or a folder, as in "
            f"`heldout collect {loaded.name} submissions.zip`."
        )
    say("\n".join(tally.lines()))


@click.command()
@click.argument("assignment")
@click.argument("student")
@click.option("--days", type=click.IntRange(0, 3650), help="24 hours each. 0 takes it back.")
@click.option("--until", metavar="DATE", help="The student's new due date.")
def extend(assignment: str, student: str, days: int | None, until: str | None) -> None:
    """Give one student more time, before or after they hand in."""
    if (days is None) == (until is None):
        raise click.UsageError("Give either --days or --until.")
    course, loaded = open_here(assignment)
    zone, due = course.zone, due_date(course, loaded.name)
    if due is None:
        fix = f"Set one with `heldout release {loaded.name} --due DATE`."
        raise UserError(f"{loaded.name} has no due date. {fix}")
    length = timedelta(days or 0) if until is None else parse_date(until, zone) - due
    if length < timedelta():
        raise UserError(f"That is before the due date, {local_time(due, zone)}. Give a later one.")
    grant_extension(course, loaded, student, length)
    say(f"For {student}, {loaded.name} is due {local_time(due + length, zone)}.")


@click.command("return")
@click.argument("assignment")
@click.option("--output", type=OUTPUT_FILE, help="[default: reports/ASSIGNMENT-feedback.zip]")
def return_(assignment: str, output: Path | None) -> None:
    """Send finished feedback through the exchange, or zip it for the LMS."""
    say("\n".join(return_feedback(*open_here(assignment), output)))
