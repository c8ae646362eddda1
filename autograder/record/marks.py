"""Write one submission's marks in one transaction. What a person entered is never touched.

These are plain statements on nbgrader's tables: its own methods commit once for each cell.
"""

import uuid
from dataclasses import dataclass
from datetime import datetime

from nbgrader import api
from sqlalchemy import Connection, Table, bindparam, case, insert, select, update

from autograder.assignment import Assignment, Question
from autograder.files import digest
from autograder.grading.result import Result

STUDENTS: Table = api.Student.__table__
SUBMISSIONS: Table = api.SubmittedAssignment.__table__
NOTEBOOKS: Table = api.SubmittedNotebook.__table__
GRADES: Table = api.Grade.__table__
COMMENTS: Table = api.Comment.__table__

UPDATE_GRADE = (
    update(GRADES)
    .where(GRADES.c.id == bindparam("old_id"))
    .values(
        id=bindparam("new_id"),
        auto_score=bindparam("points"),
        # Decided in SQL, because someone may be entering a mark at this moment.
        needs_manual_grade=case(
            (GRADES.c.manual_score.is_(None), bindparam("undecided")),
            else_=GRADES.c.needs_manual_grade | bindparam("changed"),
        ),
    )
)


@dataclass(frozen=True)
class Ids:
    """The gradebook's ids for an assignment. Cells are under (notebook, grade_id)."""

    assignment: str
    notebooks: dict[str, str]
    graded: dict[tuple[str, str], str]
    commented: dict[tuple[str, str], str]


def find_ids(book: api.Gradebook, assignment: str) -> Ids:
    row = book.find_assignment(assignment)
    ids = Ids(
        row.id,
        {n.name: n.id for n in row.notebooks},
        {(n.name, c.name): c.id for n in row.notebooks for c in n.grade_cells + n.task_cells},
        {(n.name, c.name): c.id for n in row.notebooks for c in n.solution_cells + n.task_cells},
    )
    book.db.commit()
    return ids


def write_marks(
    book: api.Gradebook,
    ids: Ids,
    assignment: Assignment,
    student: str,
    timestamp: datetime | None,
    result: Result,
) -> None:
    with book.engine.begin() as db:
        _find_or_add(db, STUDENTS, id=student)
        submission = _find_or_add(db, SUBMISSIONS, assignment_id=ids.assignment, student_id=student)
        this = SUBMISSIONS.c.id == submission
        is_newer = db.scalar(select(SUBMISSIONS.c.timestamp).where(this)) != timestamp
        db.execute(update(SUBMISSIONS).where(this).values(timestamp=timestamp))
        for master in assignment.notebooks:
            notebook = _find_or_add(
                db, NOTEBOOKS, assignment_id=submission, notebook_id=ids.notebooks[master.name]
            )
            _write_grades(db, ids, notebook, master.questions, result, is_newer)
            cells = [cell for (name, _), cell in ids.commented.items() if name == master.name]
            present = _rows_by_cell(db, COMMENTS, notebook, cells)
            if rows := [{"notebook_id": notebook, "cell_id": c} for c in cells if c not in present]:
                db.execute(insert(COMMENTS), rows)


def _write_grades(
    db: Connection, ids: Ids, notebook: str, questions: list[Question], result: Result, newer: bool
) -> None:
    cells = {slot: ids.graded[slot.address] for q in questions for slot in q.graded}
    present = _rows_by_cell(db, GRADES, notebook, list(cells.values()))
    additions, updates = [], []
    for question in questions:
        work = _digest_of_work(question, result)
        for slot in question.graded:
            points = result.mark_at[slot.address].points
            # A grade's id is made from what is being marked, so a new id means that a person's
            # mark is for other work. Unlike a file, it outlives `nbgrader autograde --force`.
            new_id = uuid.uuid5(
                uuid.NAMESPACE_OID, f"{notebook} {cells[slot]} {slot.points} {work}"
            )
            old_id = present.get(cells[slot])
            if old_id is None:
                old_id = new_id.hex
                additions.append({"id": old_id, "notebook_id": notebook, "cell_id": cells[slot]})
            is_stock = uuid.UUID(old_id).version != 5  # Then only the timestamp can tell.
            changed = newer if is_stock else old_id != new_id.hex
            updates.append(
                {"old_id": old_id, "new_id": new_id.hex, "points": points}
                | {"undecided": points is None, "changed": changed}
            )
    if additions:
        db.execute(insert(GRADES), additions)
    if updates:
        db.execute(UPDATE_GRADE, updates)


def _digest_of_work(question: Question, result: Result) -> str:
    """A task has no answer cell, so all of its notebook counts."""
    notebook = question.graded[0].notebook
    written = [work for work in result.work if work.notebook == notebook and not work.is_edit]
    if not written:  # Then the mark is for files, or for a notebook that could not be read.
        return result.fingerprint.submission
    if question.answer:
        written = [work for work in written if work.answer == question.answer.grade_id]
    return digest(*(work.source.strip() for work in written))


def _find_or_add(db: Connection, table: Table, **values: str) -> str:
    if found := db.scalar(select(table.c.id).filter_by(**values)):
        return found
    row = {"id": api.new_uuid()} | values
    db.execute(insert(table), row)
    return row["id"]


def _rows_by_cell(db: Connection, table: Table, notebook: str, cells: list[str]) -> dict[str, str]:
    # Naming the cells lets the query use the table's only index.
    chosen = table.c.cell_id.in_(cells), table.c.notebook_id == notebook
    return dict(db.execute(select(table.c.cell_id, table.c.id).where(*chosen)).all())
