"""What `grade` shows in the terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import median

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from autograder.assignment import Assignment
from autograder.record.standings import Standing
from autograder.terminal import printable, say
from autograder.wording import counted, number

LONGEST_TABLE = 30
STYLES = {"graded": "green", "needs_marking": "cyan", "needs_attention": "red", "missing": "dim"}


def progress_bar(done: Iterator[str], total: int) -> Iterator[str]:
    columns = (
        "Grading",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
    )
    with Progress(
        *columns, console=Console(stderr=True), disable=not total, refresh_per_second=4
    ) as bar:
        yield from bar.track(done, total)


def print_summary(assignment: Assignment, standings: list[Standing], graded: list[str]) -> None:
    if len(standings) <= LONGEST_TABLE:
        Console().print(_table(assignment, standings))
    counts = Counter[str](standing.status for standing in standings)
    parts = [f"{counts[status]} {status}" for status in STYLES if counts[status]]
    say(f"{counted(len(standings), 'student')}: {', '.join(parts)}.")
    if scores := sorted(s.score for s in standings if s.score is not None):
        low, middle, high = map(number, (scores[0], median(scores), scores[-1]))
        say(f"Scores out of {number(assignment.points)}: {low} to {high}, median {middle}.")
    if unchanged := sum(s.result is not None for s in standings) - len(graded):
        say(f"{counted(unchanged, 'earlier result')} kept.")
    _print_grouped("Needs attention", {s.student: s.causes for s in standings})
    _print_grouped(
        "Changed since it was marked, so look again",
        {s.student: [", ".join(s.rechecks)] for s in standings if s.rechecks},
    )
    _print_grouped(
        "Repaired",
        {s.student: s.result.repairs for s in standings if s.result and s.student in graded},
    )


def _table(assignment: Assignment, standings: list[Standing]) -> Table:
    score = Column(f"Score / {number(assignment.points)}", justify="right")
    table = Table(Column("Student", overflow="fold"), score, "Status", box=box.SIMPLE_HEAD)
    for standing in standings:
        status = Text(standing.status, STYLES[standing.status])
        if standing.seconds_late:
            status.append(" (late)", "yellow")
        table.add_row(Text(printable(standing.student)), number(standing.score), status)
    return table


def _print_grouped(heading: str, notes: dict[str, list[str]]) -> None:
    """Each note once, with the students that it is about."""
    students = defaultdict(list)
    for student, own in notes.items():
        for note in own:
            students[note].append(student)
    if students:
        say(f"\n{heading}:")
    for note, names in list(students.items())[:LONGEST_TABLE]:
        more = f" and {len(names) - 8} more" if len(names) > 8 else ""
        say(f"  {', '.join(names[:8])}{more}: {note}")
    if len(students) > LONGEST_TABLE:
        say(f"  ... and {len(students) - LONGEST_TABLE} more, all in `heldout report`.")
