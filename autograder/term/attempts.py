"""Decide which of a student's attempts counts, and put it in submitted/. None is ever deleted."""

import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from pathlib import Path

from autograder.course import Course
from autograder.errors import UserError
from autograder.files import Files
from autograder.grading.submission import read_submission
from autograder.term.ledger import (
    History,
    Ledger,
    Source,
    attempts_folder,
    read_ledger,
    write_ledger,
)
from autograder.terminal import short
from autograder.wording import counted

STAMP = "%Y-%m-%d %H:%M:%S.%f UTC"


@dataclass(frozen=True)
class Attempt:
    id: str
    time: datetime
    """In UTC: when it was handed in or, from an LMS, first collected."""
    source: Source
    reply_to: list[str]
    marked_late: bool = False
    files: Files | None = None
    """None for the one that is already in submitted/."""


@dataclass
class Tally:
    new: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    flagged: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def lines(self) -> list[str]:
        total = len(self.new) + len(self.replaced) + len(self.unchanged)
        lines = [
            f"Collected {counted(total, 'submission')}: {len(self.new):,} new, "
            f"{len(self.replaced):,} resubmitted, {len(self.unchanged):,} unchanged."
        ]
        for heading, notes in (
            ("Resubmitted", self.replaced),
            ("For you to decide", self.flagged),
            ("Not collected", self.left_out),
        ):
            lines += [f"{heading}:", *(f"  {note}" for note in notes)] if notes else []
        return lines


@dataclass(frozen=True)
class Desk:
    """Where one assignment is handed in."""

    course: Course
    assignment: str
    ledger: Ledger
    take: Collection[str]
    """Students whose latest attempt counts, whatever it replaces."""
    tally: Tally = field(default_factory=Tally)

    def receive(
        self, student: str, offered: Iterable[Attempt], deadline: datetime | None = None
    ) -> None:
        history = self.ledger.histories.get(student, History())

        def is_late(attempt: Attempt) -> bool:
            if attempt.source == "exchange":
                return bool(deadline and attempt.time > deadline)
            return attempt.marked_late

        newest = on_time = None
        for attempt in self._with_current(student, history, offered):
            newest = _later(newest, attempt)
            on_time = on_time if is_late(attempt) else _later(on_time, attempt)
        if newest is None:
            return
        history.late_counts |= student in self.take
        chosen = newest if history.late_counts else on_time or newest
        self._install(student, history, chosen)
        history.held = "" if chosen is newest else newest.id
        if history.held:
            self._hold(student, newest)
        self.ledger.histories[student] = history

    def _with_current(
        self, student: str, history: History, offered: Iterable[Attempt]
    ) -> Iterator[Attempt]:
        """The attempts at the times first seen for them, and the one that was collected before."""
        has_current = bool(history.current) and self._folder(student).is_dir()
        current_is_offered = False
        for attempt in offered:
            if attempt.source != "exchange" and attempt.id in history.times:
                if student in self.take or not has_current:
                    del history.times[attempt.id]
                elif attempt.id not in (history.current, history.held):
                    self.tally.flagged.append(
                        f"{student}: this download has an attempt that a later one replaced. "
                        f"To go back to it, add --take {student}"
                    )
            time = history.times.setdefault(attempt.id, attempt.time.isoformat())
            current_is_offered |= attempt.id == history.current
            yield replace(attempt, time=datetime.fromisoformat(time))
        if has_current and not current_is_offered:
            came = datetime.fromisoformat(history.times[history.current])
            yield Attempt(
                history.current, came, history.source, history.reply_to, history.marked_late
            )

    def _install(self, student: str, history: History, attempt: Attempt) -> None:
        folder = self._folder(student)
        if not folder.exists():
            self._write(attempt, folder)
            self.tally.new.append(student)
        elif attempt.id == history.current or self._is_there(student, attempt):
            self.tally.unchanged.append(student)
        else:
            names = (self._kept(student) / f"replaced-{number}" for number in count(1))
            old = next(name for name in names if not name.exists())
            self._write(attempt, folder, old)
            self.tally.replaced.append(f"{student}: the earlier attempt is in {short(old)}")
        history.current, history.marked_late = attempt.id, attempt.marked_late
        # Work that came by email still gets its feedback where the student's upload did.
        if attempt.source != "folder" or history.source == "exchange":
            history.source, history.reply_to = attempt.source, attempt.reply_to

    def _hold(self, student: str, attempt: Attempt) -> None:
        folder = self._kept(student) / f"late-{attempt.id[:8]}"
        if attempt.files is not None and not folder.exists():
            self._write(attempt, folder)
        self.tally.flagged.append(
            f"{student}: a late attempt would replace on-time work, which still counts. It is in "
            f"{short(folder if folder.exists() else folder.parent)}. "
            f"To grade it instead, add --take {student}"
        )

    def _is_there(self, student: str, attempt: Attempt) -> bool:
        present = read_submission(self.course, self.assignment, student)
        return present.files | present.receipts == _stamped(attempt)

    def _write(self, attempt: Attempt, folder: Path, old: Path | None = None) -> None:
        """The folder appears whole or not at all. What was there moves to `old`."""
        staging = attempts_folder(self.course, self.assignment) / ".incoming"
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True)
        for name, content in _stamped(attempt).items():
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).write_bytes(content)
        if old:
            old.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(folder, old)
        folder.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staging, folder)

    def _folder(self, student: str) -> Path:
        return self.course.submitted(self.assignment, student)

    def _kept(self, student: str) -> Path:
        return attempts_folder(self.course, self.assignment) / student


@contextmanager
def open_desk(course: Course, assignment: str, take: Collection[str] = ()) -> Iterator[Desk]:
    with course.lock():
        desk = Desk(course, assignment, read_ledger(course, assignment), take)
        try:
            yield desk
        finally:
            if desk.ledger.histories:
                write_ledger(course, assignment, desk.ledger)


def require_offered(take: Collection[str], students: Collection[str]) -> None:
    for student in take:
        if student not in students:
            raise UserError(f"There is no attempt by {student!r} to take. Check the id.")


def _later(first: Attempt | None, second: Attempt) -> Attempt:
    return first if first and first.time > second.time else second


def _stamped(attempt: Attempt) -> Files:
    """Only the exchange's attempts are dated. An LMS applies its own late penalties."""
    stamp = {"timestamp.txt": attempt.time.strftime(STAMP).encode()}
    return (attempt.files or {}) | (stamp if attempt.source == "exchange" else {})
