"""Where each student stands: the gradebook's marks, joined with what grading found.

Export, feedback, the class report and the summary all read this, so they cannot disagree.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from nbgrader import api
from nbgrader.preprocessors import AssignLatePenalties
from sqlalchemy import Connection, Row, Table, select, update

from autograder.assignment import Assignment, Question, Slot
from autograder.course import Course
from autograder.errors import UserError
from autograder.grading.result import Mark, Result, Status, read_result, status_of
from autograder.grading.submission import Submission, read_submission
from autograder.record.marks import COMMENTS, GRADES, NOTEBOOKS, STUDENTS, SUBMISSIONS, find_ids


@dataclass(frozen=True)
class Entry:
    """One graded cell of one student."""

    points: float | None
    """With extra credit. None until a person has marked it."""
    by_hand: bool
    needs_marking: bool
    mark: Mark | None
    """None if stock nbgrader graded it."""


@dataclass(frozen=True)
class Standing:
    student: str
    name: str
    status: Status
    causes: list[str] = field(default_factory=list)
    entries: dict[Slot, Entry] = field(default_factory=dict)
    comments: dict[tuple[str, str], str] = field(default_factory=dict)
    """What markers wrote, under (notebook, grade_id)."""
    penalties: dict[str, float] = field(default_factory=dict)
    """For lateness, by notebook."""
    submitted: datetime | None = None
    due: datetime | None = None
    """With any extension. Both times are in UTC."""
    result: Result | None = None
    receipts: dict[str, bytes] = field(default_factory=dict)

    @property
    def score(self) -> float | None:
        if self.status in ("needs_attention", "missing"):
            return None
        earned = sum(entry.points or 0 for entry in self.entries.values())
        return round(earned - sum(self.penalties.values()), 6)

    @property
    def seconds_late(self) -> float:
        return _seconds_late(self.submitted, self.due)

    @property
    def rechecks(self) -> list[str]:
        """Cells whose answer or points changed after a person marked them."""
        return [s.grade_id for s, e in self.entries.items() if e.by_hand and e.needs_marking]

    def points_for(self, question: Question) -> float | None:
        """None while none of a question's points are decided."""
        entries = [self.entries.get(slot) for slot in question.graded if slot.points]
        decided = [entry.points for entry in entries if entry and entry.points is not None]
        return (
            round(sum(decided), 6) if self.score is not None and (decided or not entries) else None
        )


@dataclass
class _Rows:
    """A student's rows in the gradebook."""

    submission: Row[Any] | None = None
    notebooks: dict[str, Row[Any]] = field(default_factory=dict)
    grades: dict[tuple[str, str], Row[Any]] = field(default_factory=dict)
    comments: dict[tuple[str, str], Row[Any]] = field(default_factory=dict)


def load_standings(
    course: Course, book: api.Gradebook, assignment: Assignment, only: str | None = None
) -> list[Standing]:
    """Late penalties follow the current dates and marks, so this also brings them up to date."""
    known = book.db.query(api.Assignment).filter_by(name=assignment.name).one_or_none()
    due = known.duedate if known else None
    submitters = {s for s in course.submitters(assignment.name) if only in (None, s)}
    penalties = AssignLatePenalties(config=course.config)
    penalties.init_plugin()
    rows = _read_rows(book, assignment.name, only) if known else {}
    standings, changes = [], []
    with book.engine.connect() as db:
        names = {
            row.id: " ".join(filter(None, [row.first_name, row.last_name]))
            for row in db.execute(select(STUDENTS))
        }
    everyone = [only] if only else sorted({*names, *submitters, *course.student_folders()})
    for student in course.enrolled(everyone):
        own = rows.get(student, _Rows())
        files = read_submission(course, assignment.name, student) if student in submitters else None
        result = read_result(course.autograded(assignment.name, student))
        standing = _standing(assignment, student, names.get(student, ""), own, files, result, due)
        for name, notebook in own.notebooks.items():
            penalty = _penalty(penalties.plugin_inst, standing, name)
            standing.penalties[name] = penalty or 0.0
            if standing.entries and penalty != notebook.late_submission_penalty:
                changes.append((notebook.id, penalty))
        standings.append(standing)
    with book.engine.begin() as db:
        for notebook_id, penalty in changes:
            this = NOTEBOOKS.c.id == notebook_id
            db.execute(update(NOTEBOOKS).where(this).values(late_submission_penalty=penalty))
    return standings


def _read_rows(book: api.Gradebook, assignment: str, only: str | None) -> dict[str, _Rows]:
    ids = find_ids(book, assignment)
    chosen = [SUBMISSIONS.c.assignment_id == ids.assignment]
    chosen += [SUBMISSIONS.c.student_id == only] if only else []
    notebook_names = {value: name for name, value in ids.notebooks.items()}
    cells = {value: key for key, value in [*ids.graded.items(), *ids.commented.items()]}
    rows: dict[str, _Rows] = defaultdict(_Rows)

    def read(db: Connection, table: Table) -> list[Row[Any]]:
        joined = SUBMISSIONS.join(NOTEBOOKS)
        joined = joined if table is NOTEBOOKS else joined.join(table)
        query = select(table, SUBMISSIONS.c.student_id).select_from(joined).where(*chosen)
        return list(db.execute(query))

    with book.engine.connect() as db:
        for row in db.execute(select(SUBMISSIONS).where(*chosen)):
            rows[row.student_id].submission = row
        for row in read(db, NOTEBOOKS):
            rows[row.student_id].notebooks[notebook_names[row.notebook_id]] = row
        for row in read(db, GRADES):
            rows[row.student_id].grades[cells[row.cell_id]] = row
        for row in read(db, COMMENTS):
            rows[row.student_id].comments[cells[row.cell_id]] = row
    return rows


def _standing(
    assignment: Assignment,
    student: str,
    name: str,
    rows: _Rows,
    files: Submission | None,
    result: Result | None,
    due: datetime | None,
) -> Standing:
    if files is None and not rows.notebooks:  # An extension alone makes a row for the submission.
        return Standing(student, name, "missing", due=due)
    if reason := _why_out_of_date(assignment, rows, files, result):
        cause = f"{reason} Run `heldout grade {assignment.name}`."
        return Standing(student, name, "needs_attention", [cause], due=due)
    assert rows.submission
    marks = result.mark_at if result else {}
    entries = {
        slot: _entry(slot, rows.grades[slot.address], marks.get(slot.address))
        for slot in assignment.graded
    }
    causes = [
        entry.mark.message
        for entry in entries.values()
        if entry.mark and entry.mark.outcome == "for_attention" and not entry.by_hand
    ]
    is_waiting = any(entry.needs_marking for entry in entries.values())
    return Standing(
        student,
        name,
        status_of(causes, is_waiting),
        list(dict.fromkeys(causes)),
        entries,
        comments={key: r.manual_comment for key, r in rows.comments.items() if r.manual_comment},
        submitted=rows.submission.timestamp,
        due=due + rows.submission.extension if due and rows.submission.extension else due,
        result=result,
        receipts=files.receipts if files else {},
    )


def _why_out_of_date(
    assignment: Assignment, rows: _Rows, files: Submission | None, result: Result | None
) -> str:
    grades = [rows.grades.get(slot.address) for slot in assignment.graded]
    if not rows.notebooks:
        return "This submission has not been graded."
    if None in grades or (files and result and result.fingerprint.assignment != assignment.digest):
        return "The assignment has changed since this was graded."
    if files and result and result.fingerprint.submission != files.digest:
        return "The submission has changed since it was graded."
    tests = [g for s, g in zip(assignment.graded, grades, strict=True) if g and s.role == "test"]
    if not result and any(g.auto_score is None and g.manual_score is None for g in tests):
        return "Grading did not finish."  # Stock nbgrader would export this as 0.
    return ""


def _entry(slot: Slot, grade: Row[Any], mark: Mark | None) -> Entry:
    by_hand = grade.manual_score is not None
    points = grade.manual_score if by_hand else grade.auto_score
    if points is not None:
        points += grade.extra_credit or 0
    needs_marking = bool(slot.points) and (grade.needs_manual_grade or points is None)
    return Entry(points, by_hand, needs_marking, mark)


def _seconds_late(submitted: datetime | None, due: datetime | None) -> float:
    return max(0.0, (submitted - due).total_seconds()) if submitted and due else 0.0


def _penalty(plugin: Any, standing: Standing, notebook: str) -> float | None:
    if not standing.seconds_late:
        return None
    score = sum(e.points or 0 for slot, e in standing.entries.items() if slot.notebook == notebook)
    try:
        penalty = plugin.late_submission_penalty(standing.student, score, standing.seconds_late)
    except Exception as error:
        raise UserError(
            f"The course's late penalty plugin failed ({error!r}). Correct it."
        ) from error
    return None if penalty is None else min(max(penalty, 0.0), score)
