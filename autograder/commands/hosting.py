"""`hub`, `gradescope` and `doctor`."""

import os
import shlex
import sys
from pathlib import Path

import click

from autograder.commands import FOLDER, INPUT_FILE, OUTPUT_FILE, open_here
from autograder.errors import UserError
from autograder.files import write_file
from autograder.terminal import say, short
lazy from autograder.course import open_course
lazy from autograder.doctor import examine
lazy from autograder.gradescope.bundle import autograder_zip
lazy from autograder.hub.plan import plan_hub
lazy from autograder.hub.roster import read_roster
lazy from autograder.settings import load_config
lazy from autograder.wording import number


@click.command()
@click.argument("roster", type=INPUT_FILE)
@click.option(
    "--instructor",
    "instructors",
    multiple=True,
    required=True,
    metavar="LOGIN",
    help="Once for each instructor and teaching assistant.",
)
@click.option(
    "--dir",
    "folder",
    type=FOLDER,
    default="/srv/heldout",
    show_default=True,
    help="Where the hub's own files go.",
)
@click.option("--ip", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(1, 65533),
    default=8000,
    show_default=True,
    help="The next two are used too, on loopback.",
)
@click.option("--yes", is_flag=True, help="Do not ask before making the changes.")
def hub(
    roster: Path, instructors: tuple[str, ...], folder: Path, ip: str, port: int, yes: bool
) -> None:
    """Set up or update a JupyterHub for this course and the logins in ROSTER."""
    if sys.platform != "linux" or os.geteuid() != 0:
        raise UserError("Setting up a hub needs root on Linux. Run the command with sudo.")
    course = open_course(load_config(Path.cwd()))
    staff = sorted(set(map(str.lower, instructors)))
    plan = plan_hub(course, read_roster(roster), staff, folder.resolve(), ip, port)
    say("This will:")
    for step in plan.steps:
        say(f"  - {step.change}")
    for login, reason in plan.refused.items():
        say(f"{login} is left out: {reason}.")
    if not yes:
        click.confirm("Go ahead?", abort=True)
    for step in plan.steps:
        step.make()
    say(f"Done. Start the hub, or restart it, as root:\n  {shlex.join(plan.site.start_command)}")


@click.command()
@click.argument("assignment")
@click.option("--output", type=OUTPUT_FILE, help="[default: reports/ASSIGNMENT-gradescope.zip]")
def gradescope(assignment: str, output: Path | None) -> None:
    """Write an autograder zip for Gradescope."""
    course, loaded = open_here(assignment)
    path = output or course.reports / f"{loaded.name}-gradescope.zip"
    write_file(path, autograder_zip(course, loaded))
    automatic = sum(slot.points for slot in loaded.graded if slot.role == "test")
    say(f"Wrote {short(path)}. It holds the solutions.")
    say(f"In Gradescope, set the autograder's points to {number(automatic)}.")
    if manual := loaded.points - automatic:
        say(f"Enable manual grading for the other {number(manual)}.")


@click.command()
def doctor() -> None:
    """Check the installation, the course and its hub, and name each fix."""
    failed = False
    for name, faults in examine(Path.cwd()):
        say(f"{'FIX' if faults else 'ok '}  {name}")
        for fault in faults:
            say(f"     {fault}")
        failed |= bool(faults)
    if failed:
        raise SystemExit(1)
