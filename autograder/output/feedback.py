"""A student's feedback page. It is built from marks and messages, never from a graded notebook."""

from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from autograder.assignment import Assignment, Master, Question
from autograder.course import Course
from autograder.files import mirror
from autograder.grading.result import NO_ANSWER, Work
from autograder.output.pages import render
from autograder.record.standings import Entry, Standing


@dataclass(frozen=True)
class Row:
    label: str
    state: str
    points: float | None
    maximum: float
    message: str


@dataclass(frozen=True)
class Section:
    question: Question
    title: str
    points: float | None
    rows: list[Row]
    comments: list[str]
    work: list[Work]
    blamed: set[tuple[str, int]]
    """The cells and lines that the messages are about."""

    @property
    def state(self) -> str:
        states = {row.state for row in self.rows}
        if "waiting" in states:
            return "waiting"
        return "full" if states <= {"full"} else "part" if self.points else "none"


def write_feedback(course: Course, assignment: Assignment, standings: list[Standing]) -> None:
    zone = course.zone
    for standing in standings:
        if standing.entries or standing.result:
            pages = {
                f"{master.name}.html": feedback_page(assignment, master, standing, zone)
                for master in assignment.notebooks
            }
            mirror(course.feedback(assignment.name, standing.student), pages | standing.receipts)


def feedback_path(course: Course, assignment: Assignment, student: str) -> Path:
    return course.feedback(assignment.name, student) / f"{assignment.notebooks[0].name}.html"


def feedback_page(
    assignment: Assignment, master: Master, standing: Standing, zone: ZoneInfo
) -> bytes:
    return render(
        "feedback.html",
        assignment=assignment,
        master=master,
        standing=standing,
        sections=sections(master, standing) if standing.score is not None else [],
        zone=zone,
    )


def sections(master: Master, standing: Standing) -> list[Section]:
    """What a student is told about each question."""
    return [_section(master, question, standing) for question in master.questions]


def _section(master: Master, question: Question, standing: Standing) -> Section:
    entries = {slot: standing.entries[slot] for slot in question.graded}
    rows: list[Row] = []
    for slot, entry in entries.items():
        state = _state(entry, slot.points)
        if slot.points or slot.role == "test":
            message = entry.mark.message if entry.mark and not entry.by_hand else ""
            if message and message in (row.message for row in rows):
                message = "" if message == NO_ANSWER else "The cause is the same as above."
            rows.append(Row(slot.label, state, entry.points, slot.points, message))
    answer = question.answer.grade_id if question.answer else None
    is_first = next(q for q in master.questions if q.answer is question.answer) is question
    commented = dict.fromkeys([answer if is_first else "", *(slot.grade_id for slot in entries)])
    if question is master.questions[-1]:  # A comment on an answer that nothing grades.
        graded = {other.answer for other in master.questions}
        commented |= dict.fromkeys(s.grade_id for s in master.answers if s not in graded)
    work = standing.result.work if standing.result else []
    return Section(
        question,
        title=unique_title(master, question),
        points=standing.points_for(question),
        rows=rows,
        comments=[
            c for name in commented if (c := standing.comments.get((master.name, name or "")))
        ],
        work=[w for w in work if (w.notebook, w.answer) == (master.name, answer) and not w.is_edit],
        blamed={(e.mark.cell, e.mark.line) for e in entries.values() if e.mark},
    )


def unique_title(master: Master, question: Question) -> str:
    is_shared = sum(other.title == question.title for other in master.questions) > 1
    return f"{question.title} ({question.id})" if is_shared else question.title


def _state(entry: Entry, maximum: float) -> str:
    if entry.points is None or entry.needs_marking:
        return "waiting"
    if not maximum and entry.mark and not entry.by_hand:
        return "full" if entry.mark.outcome == "passed" else "none"
    return "full" if entry.points >= maximum else "part" if entry.points else "none"
