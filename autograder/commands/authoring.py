"""`init`, `demo`, `verify` and `kit`."""

from itertools import count
from pathlib import Path

import click

from autograder.commands import FOLDER
from autograder.terminal import say, short
from autograder.wording import counted
lazy from autograder.authoring import verify as proof
lazy from autograder.authoring.kit import write_kit
lazy from autograder.authoring.material import course_here_or_built_in
lazy from autograder.authoring.simulate import simulate_class
lazy from autograder.course import open_course
lazy from autograder.run.engine import trusted_engine
lazy from autograder.settings import load_config
lazy from autograder.source import load_assignment
lazy from autograder.workflow import grade_and_summarise, new_course, write_class_report

DEMO_ASSIGNMENT = "ps5_lab"
DEMO_CELL_SECONDS = 8  # One simulated student loops for ever, and nobody should wait 30 s for that.


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def init(folder: Path) -> None:
    """Make a course folder with all the material."""
    course = new_course(folder)
    say(f"Made a course in {folder}, with {counted(len(course.assignments()), 'assignment')}.")
    say("It holds the solutions. Students get a copy without them from `heldout kit DIR`.")


@click.command()
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
def demo(folder: Path | None) -> None:
    """Make a course, simulate a class on the lab, and grade it."""
    names = (Path("heldout-demo" + (f"-{n}" if n > 1 else "")) for n in count(1))
    folder = folder or next(name for name in names if not name.exists())
    course = new_course(folder)
    with trusted_engine(course.config, DEMO_CELL_SECONDS) as engine:
        lab = load_assignment(course, DEMO_ASSIGNMENT)
        students = simulate_class(course, lab)
        say(f"Made a course in {folder}. {len(students)} simulated students handed in the lab.")
        grade_and_summarise(course, lab.name, engine)
    say(f"Start with the class report, which links to it: {short(write_class_report(course, lab))}")


@click.command()
@click.argument("assignment", required=False)
def verify(assignment: str | None) -> None:
    """Prove an assignment, or all: solution, blank and known answers."""
    course = open_course(load_config(Path.cwd()))
    names = [course.require(assignment)] if assignment else course.assignments()
    failed = False
    with trusted_engine(course.config) as engine:
        for name in names:
            verdict = proof.verify(course, load_assignment(course, name), engine)
            known = counted(verdict.known_answers, "known answer")
            passed = f"ok (solution, blank, release, {known})"
            problems = counted(len(verdict.problems), "problem")
            say(f"{name}: {problems if verdict.problems else passed}")
            for problem in verdict.problems:
                say(f"  {problem}")
            failed |= bool(verdict.problems)
    if failed:
        raise SystemExit(1)


@click.command()
@click.argument("folder", metavar="DIR", type=FOLDER)
def kit(folder: Path) -> None:
    """Write or update the students' installable copy of the course."""
    beside = write_kit(course_here_or_built_in(), folder)
    say(f"The students' copy is in {folder}. Its README.md says how to install it.")
    for name in beside:
        say(f"  A changed file was kept. Its new version is {name}")
