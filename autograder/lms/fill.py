"""Fill the grades into the LMS's own grade file."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from autograder.assignment import Assignment
from autograder.errors import UserError
from autograder.lms.gradefile import GradeFile, moodle_maximum
from autograder.lms.people import Roster
from autograder.lms.table import as_number, cell, column, plain
from autograder.output.export import as_text
from autograder.record.standings import Standing
from autograder.term.ledger import Ledger
from autograder.wording import counted, number

CANVAS_TITLE = re.compile(r"(?P<title>.*?)\s*\((?P<id>\d+)\)", re.DOTALL)


@dataclass(frozen=True)
class Filled:
    content: bytes
    notes: list[str]


def fill_grades(
    file: GradeFile,
    assignment: Assignment,
    standings: list[Standing],
    ledger: Ledger,
    title: str | None = None,
) -> Filled:
    """Only a finished grade is written. An emptied cell would clear a grade in Canvas."""
    place, maximum = (
        _canvas_column(file, title or assignment.name)
        if file.lms == "canvas"
        else _moodle_column(file)
    )
    heading = cell(file.header, place)
    if abs(maximum - assignment.points) > 0.005:  # Both systems round to two decimals.
        raise UserError(
            f"{heading!r} in {file.path} is out of {number(maximum)}, but {assignment.name} is out "
            f"of {number(assignment.points)}. Correct the points in {file.lms.title()}, and "
            "download the file again."
        )
    handed_in = {s.student: s for s in standings if s.status != "missing"}
    ids = _students_by_key(file, ledger, handed_in)
    rows = [list(row) for row in file.table.rows]
    notes, filled = defaultdict(list), 0
    for person in file.people:
        row, standing = rows[person.row], handed_in.get(ids[person.key])
        _keep_as_text(file, row)
        if standing is None:
            continue
        if standing.status != "graded":
            notes[f"Left as it was ({standing.status})"].append(standing.student)
        elif cell(row, place).upper() in ("EX", "N/A"):
            notes["Left as it was (excused or not assigned)"].append(standing.student)
        else:
            row += [""] * (len(file.header) - len(row))
            row[place] = number(standing.score)
            filled += 1
            if file.lms == "moodle" and not 0 <= (standing.score or 0) <= maximum:
                notes["Outside the range that Moodle imports"].append(standing.student)
    if absent := sorted(handed_in.keys() - set(ids.values())):
        notes[f"Handed in, but not in {file.path.name}"] = absent
    lines = [f"{note}: {', '.join(students)}" for note, students in notes.items()]
    content = replace(file.table, rows=rows).to_bytes()
    return Filled(content, [f"Filled in {counted(filled, 'grade')} under {heading!r}.", *lines])


def _students_by_key(
    file: GradeFile, ledger: Ledger, handed_in: dict[str, Standing]
) -> dict[str, str]:
    roster = Roster(file)
    collected = {key for key in ledger.students if key.startswith(f"{file.lms}:")}
    if collected and not collected & {f"{file.lms}:{key}" for key in roster.by_key}:
        raise UserError(
            f"{file.path} has none of the students who were collected: it is for another "
            "assignment or course. Download this assignment's."
        )
    return roster.student_ids(ledger.students, handed_in)


def _canvas_column(file: GradeFile, wanted: str) -> tuple[int, float]:
    headings = (cell(file.header, place) for place in range(len(file.header)))
    titles = {
        p: match for p, text in enumerate(headings) if (match := CANVAS_TITLE.fullmatch(text))
    }
    places = [
        p for p, match in titles.items() if plain(wanted) in map(plain, [match[0], *match.groups()])
    ]
    if len(places) != 1:
        choices = ", ".join(repr(titles[place][0]) for place in places or titles) or "none"
        raise UserError(
            f"{file.path} has {counted(len(places), 'column')} for {wanted!r}. "
            f"Choose with --column. Its assignments: {choices}."
        )
    name = column(file.header, "Student", "LastName")
    for row in file.table.rows[file.header_row :]:
        maximum = as_number(cell(row, places[0]))
        if plain(cell(row, name)) == "pointspossible" and maximum is not None:
            return places[0], maximum
    raise UserError(
        f"{file.path} gives no Points Possible for {titles[places[0]][0]!r}, so the maximum cannot "
        "be checked. Export the gradebook again."
    )


def _moodle_column(file: GradeFile) -> tuple[int, float]:
    place = moodle_maximum(file.table, file.header_row)
    texts = {cell(file.table.rows[person.row], place) for person in file.people}
    maxima = {as_number(text) for text in texts}
    if place is None or len(maxima) > 1 or (maximum := maxima.pop()) is None:
        raise UserError(
            f"{file.path} does not give one Maximum Grade for everyone. Set the assignment's grade "
            "type to Point, and download the worksheet again."
        )
    named = column(file.header, "Grade")
    return place - 1 if named is None else named, maximum


def _keep_as_text(file: GradeFile, row: list[str]) -> None:
    """Students choose their names. What staff wrote is imported again, and so is not touched."""
    if file.lms == "canvas":
        by_staff = range(column(file.header, "Section", "ID") or 0, len(row))
    else:
        comments = column(file.header, "Feedback comments")
        comments = len(file.header) - 1 if comments is None else comments
        by_staff = range(comments, comments + 1)
    for place, text in enumerate(row):
        if place not in by_staff and text.strip() != "-" and as_number(text.strip()) is None:
            row[place] = as_text(text)
