"""The class report: how the class did, what to reteach, and who is waiting for a person."""

import os
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from urllib.parse import quote

from autograder.assignment import Assignment, Question
from autograder.course import Course
from autograder.output.feedback import feedback_path, unique_title
from autograder.output.pages import render
from autograder.record.standings import Standing

BINS = 10
MOST_MISCONCEPTIONS = 10
REREAD = re.compile(r"\s*Reread (sections? .*?)\.?$")


@dataclass(frozen=True)
class QuestionRow:
    title: str
    maximum: float
    decided: int
    passed: int
    mean: float | None


@dataclass(frozen=True)
class Misconception:
    question: str
    message: str
    section: str
    students: list[str]


def report_page(
    course: Course, assignment: Assignment, standings: list[Standing], folder: Path
) -> bytes:
    """`folder` is where the page will be, for its links."""
    scores = [standing.score for standing in standings if standing.score is not None]
    titles = {q: unique_title(m, q) for m in assignment.notebooks for q in m.questions if q.points}
    pages = {
        s.student: feedback_path(course, assignment, s.student) for s in standings if s.entries
    }
    return render(
        "report.html",
        assignment=assignment,
        standings=standings,
        counts=Counter(standing.status for standing in standings),
        middle=median(scores) if scores else None,
        mean=round(mean(scores), 1) if scores else None,
        histogram=histogram(scores, assignment.points),
        questions=[_question_row(question, titles[question], standings) for question in titles],
        misconceptions=misconceptions(titles, standings)[:MOST_MISCONCEPTIONS],
        links={s: quote(Path(os.path.relpath(p, folder)).as_posix()) for s, p in pages.items()},
        zone=course.zone,
    )


def histogram(scores: list[float], maximum: float) -> list[int]:
    """Students in each tenth of the maximum. Full marks and extra credit count in the last."""
    bins = Counter(min(BINS - 1, max(0, int(BINS * s / (maximum or 1) + 1e-9))) for s in scores)
    return [bins[index] for index in range(BINS)]


def _question_row(question: Question, title: str, standings: list[Standing]) -> QuestionRow:
    points = [
        standing.points_for(question) or 0.0
        for standing in standings
        if standing.score is not None
        and not any(standing.entries[slot].needs_marking for slot in question.graded)
    ]
    passed = sum(earned >= question.points - 1e-6 for earned in points)
    average = round(mean(points), 1) if points else None
    return QuestionRow(title, question.points, len(points), passed, average)


def misconceptions(titles: dict[Question, str], standings: list[Standing]) -> list[Misconception]:
    """Failures grouped by message, commonest first. Line numbers and counts make no difference."""
    groups: dict[tuple[Question, str], dict[str, str]] = defaultdict(dict)
    for standing in standings:
        for question in titles:
            for slot in question.graded:
                entry = standing.entries.get(slot)
                if entry and entry.mark and entry.mark.outcome == "failed" and not entry.by_hand:
                    message = entry.mark.message
                    if not REREAD.search(message):
                        message = f"{slot.label}: {re.sub(r'^Line .*?`[)]', 'The code', message)}"
                    gist = re.sub(r"\d[\d.,]*", "", message)
                    groups[question, gist][standing.student] = message
    found = []
    for (question, _), messages in groups.items():
        example = next(iter(messages.values()))
        section = REREAD.search(example)
        text, where = REREAD.sub("", example), section[1] if section else ""
        found.append(Misconception(titles[question], text, where, list(messages)))
    return sorted(found, key=lambda each: (-len(each.students), not each.section))
