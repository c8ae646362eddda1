"""Read a Canvas gradebook export or a Moodle grading worksheet."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from autograder.errors import UserError
from autograder.lms.table import Table, as_number, cell, column, plain, readings

TITLE_ROWS = 50  # How far down the header may be.
GROUP = ("Group", "Gruppe", "Groupe", "Grupo")


@dataclass(frozen=True)
class Person:
    row: int
    key: str
    """The LMS's number: Canvas's `ID`, or Moodle's participant, which is for one assignment."""
    name: str
    login: str
    """Canvas's `SIS Login ID`, or the email address in Moodle. It can be empty."""
    number: str
    """The institution's student number."""
    label: str = ""
    """Moodle's `Identifier`, which stands in for the name in anonymous marking."""
    group: str = ""
    is_late: bool = False


@dataclass(frozen=True)
class GradeFile:
    path: Path
    lms: Literal["canvas", "moodle"]
    table: Table
    header_row: int
    people: list[Person]

    @property
    def header(self) -> list[str]:
        return self.table.rows[self.header_row]


def read_grade_file(path: Path) -> GradeFile:
    for table in readings(path):
        for top, header in enumerate(table.rows[:TITLE_ROWS]):
            if _is_canvas(header):
                return _checked(GradeFile(path, "canvas", table, top, _canvas(path, table, top)))
            if _is_moodle(table, top):
                return _checked(GradeFile(path, "moodle", table, top, _moodle(path, table, top)))
    raise UserError(
        f"{path} has neither the header of a Canvas gradebook (Student, ID, ...) nor that of a "
        "Moodle grading worksheet (Identifier, ..., Grade, Maximum Grade). Download it again."
    )


def moodle_maximum(table: Table, top: int) -> int | None:
    """The column of the maximum. The grade's comes before it, in every language."""
    header = table.rows[top]
    if column(header, "Identifier") is not None and column(header, "Grade") is not None:
        return column(header, "Maximum Grade")
    body = [row for row in table.rows[top + 1 :] if cell(row, 0)]
    for place in range(len(header) - 1, 2, -1):
        maxima = {as_number(cell(row, place)) for row in body}
        grades = (cell(row, place - 1) for row in body)
        if len(maxima) == 1 and None not in maxima:
            return place if all(not g or as_number(g) is not None for g in grades) else None
    return None


def _is_canvas(header: list[str]) -> bool:
    return None not in (column(header, "Student", "LastName"), column(header, "ID"))


def _is_moodle(table: Table, top: int) -> bool:
    header = table.rows[top]
    if None not in (column(header, "Identifier"), column(header, "Grade")):
        return True
    # A translated header: words alone, over rows that start with a participant.
    is_words = sum(bool(plain(heading)) for heading in header) > 4 and not _participant(header, 0)
    below = next((row for row in table.rows[top + 1 : top + TITLE_ROWS] if cell(row, 0)), [])
    return is_words and bool(_participant(below, 0)) and moodle_maximum(table, top) is not None


def _canvas(path: Path, table: Table, top: int) -> list[Person]:
    names = ("Student", "LastName", "FirstName", "ID", "SIS Login ID", "SIS User ID")
    places = [column(table.rows[top], name) for name in names]
    people = []
    for index, row in enumerate(table.rows[top + 1 :], top + 1):
        whole, last, first, key, login, number = (cell(row, place) for place in places)
        if match := re.fullmatch(r"'?0*(\d+)([.,]0{1,2})?", key):
            people.append(Person(index, match[1], whole or f"{last}, {first}", login, number))
        elif key and row != table.rows[top]:
            raise _bad_id(path, index, key)
    return people


def _moodle(path: Path, table: Table, top: int) -> list[Person]:
    header, body = table.rows[top], table.rows[top + 1 :]
    identifier = column(header, "Identifier") or 0
    is_translated = column(header, "Identifier") is None
    # Anonymous marking has no names: then the status is all that comes before the grade.
    has_names = is_translated and (moodle_maximum(table, top) or 0) > 3
    name = 1 if has_names else column(header, "Full name")
    email = next((place for place, text in enumerate(header) if "mail" in plain(text)), None)
    number, group = column(header, "ID number"), column(header, *GROUP)
    status = column(header, "Status")
    people = []
    for index, row in enumerate(body, top + 1):
        label = cell(row, identifier)
        if key := _participant(row, identifier):
            who = cell(row, name), cell(row, email), cell(row, number)
            is_late = bool(re.search(r"\blate\b", cell(row, status), re.IGNORECASE))
            people.append(Person(index, key, *who, label, cell(row, group), is_late))
        elif label and row != header and sum(map(bool, row)) > 2:
            raise _bad_id(path, index, label)
    return people


def _participant(row: list[str], place: int) -> str:
    match = re.fullmatch(r"\D+(\d+)", cell(row, place))
    return match[1] if match else ""


def _bad_id(path: Path, index: int, text: str) -> UserError:
    return UserError(
        f"Row {index + 1} of {path} has {text[:40]!r} where the student's id belongs. "
        "Download the file again."
    )


def _checked(file: GradeFile) -> GradeFile:
    if not file.people:
        raise UserError(f"{file.path} lists no students. Download it again.")
    seen: dict[str, Person] = {}
    for person in file.people:
        row, first = file.table.rows[person.row], seen.setdefault(person.key, person)
        where = f"Row {person.row + 1} of {file.path}"
        if any(text.strip() for text in row[len(file.header) :]):
            raise UserError(f"{where} has more cells than the header. Download the file again.")
        if (first.name, first.login) != (person.name, person.login):
            raise UserError(f"{where} has the id of row {first.row + 1}. Download the file again.")
    return file
