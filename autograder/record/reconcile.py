"""Bring the gradebook's cells into line with source/, by grade_id, keeping people's marks."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from nbgrader import api
from sqlalchemy.orm import Session

from autograder.assignment import Assignment, Master, Slot
from autograder.terminal import short, tell

CellKey = tuple[type, str]


def reconcile(book: api.Gradebook, assignment: Assignment) -> None:
    """Make all changes in one transaction, after a backup if grading has begun."""
    session: Session = book.db()
    row = session.query(api.Assignment).filter_by(name=assignment.name).one_or_none()
    if row is None:
        session.add(row := api.Assignment(assignment.name, course_id=book.course_id))
    notebooks = {notebook.name: notebook for notebook in row.notebooks}
    wanted = {master.name: _wanted_cells(master) for master in assignment.notebooks}
    stored = {name: _stored_cells(notebook) for name, notebook in notebooks.items()}
    if stored != wanted and row.id and row.num_submissions:
        _back_up(book, assignment.name)

    gone, new = notebooks.keys() - wanted.keys(), wanted.keys() - notebooks.keys()
    if len(gone) == len(new) == 1:
        renamed = notebooks.pop(gone.pop())
        renamed.name = new.pop()
        notebooks[renamed.name] = renamed
    for name in gone:
        _remove_notebook(session, notebooks[name])
    for master in assignment.notebooks:
        notebook = notebooks.get(master.name) or api.Notebook(name=master.name)
        session.add(notebook)
        notebook.assignment = row
        notebook.kernelspec = json.dumps(master.release["metadata"].get("kernelspec", {}))
        _update_cells(session, notebook, master)
        _update_sources(session, notebook, master)
    session.commit()


def _kinds(slot: Slot) -> list[type]:
    kinds: list[type] = [api.SolutionCell] if slot.is_answer else []
    if slot.is_graded:
        kinds.append(api.TaskCell if slot.tags.get("task") else api.GradeCell)
    return kinds


def _wanted_cells(master: Master) -> dict[CellKey, float]:
    return {
        (kind, slot.grade_id): 0.0 if kind is api.SolutionCell else slot.points
        for slot in master.slots
        for kind in _kinds(slot)
    }


def _stored_cells(notebook: api.Notebook) -> dict[CellKey, float]:
    return {(type(c), c.name): getattr(c, "max_score", 0.0) for c in notebook._base_cells}


def _update_cells(session: Session, notebook: api.Notebook, master: Master) -> None:
    old = {(type(cell), cell.name): cell for cell in notebook._base_cells}
    takes_grades, takes_comments = {}, {}
    for slot in master.slots:
        for kind in _kinds(slot):
            cell = old.pop((kind, slot.grade_id), None) or kind(name=slot.grade_id)
            session.add(cell)
            if kind is not api.SolutionCell:
                cell.max_score, cell.cell_type = slot.points, slot.kind
                takes_grades[slot.grade_id] = cell
            if kind is not api.GradeCell:
                takes_comments[slot.grade_id] = cell
            cell.notebook = notebook
    session.flush()
    for cell in old.values():  # It was removed, or became another kind of cell.
        for table, heirs in ((api.Grade, takes_grades), (api.Comment, takes_comments)):
            rows = session.query(table).filter_by(cell_id=cell.id)
            if heir := heirs.get(cell.name):
                rows.update({"cell_id": heir.id})
            else:
                rows.delete()
        session.delete(cell)


def _update_sources(session: Session, notebook: api.Notebook, master: Master) -> None:
    """Stock nbgrader restores a student's locked cells from these."""
    old = {cell.name: cell for cell in notebook.source_cells}
    for slot in master.slots:
        if slot.grade_id and (slot.is_answer or slot.is_graded or slot.tags.get("locked")):
            cell = old.pop(slot.grade_id, None) or api.SourceCell(name=slot.grade_id)
            session.add(cell)
            cell.cell_type, cell.source = slot.kind, slot.source
            cell.locked, cell.checksum = not slot.is_answer, slot.tags.get("checksum")
            cell.notebook = notebook
    for cell in old.values():
        session.delete(cell)


def _remove_notebook(session: Session, notebook: api.Notebook) -> None:
    for submitted in notebook.submissions:
        for row in [*submitted.grades, *submitted.comments, submitted]:
            session.delete(row)
    for row in [*notebook._base_cells, *notebook.source_cells, notebook]:
        session.delete(row)


def _back_up(book: api.Gradebook, assignment: str) -> None:
    changed = f"The graded cells of {assignment} have changed since grading began."
    if book.engine.dialect.name != "sqlite":
        tell(f"{changed} Marks on removed cells are now only in your database server's backups.")
        return
    path = Path(book.engine.url.database)
    backup = path.with_name(f"{path.name}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak")
    backup.touch(mode=path.stat().st_mode & 0o777)
    with closing(sqlite3.connect(path)) as live, closing(sqlite3.connect(backup)) as copy:
        live.backup(copy)
    tell(f"{changed} The gradebook was backed up to {short(backup)}.")
