"""What grading found, as it is kept in result.json.

nbgrader copies that file into feedback/, so it holds nothing that its student may not see.
"""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

from autograder.errors import UserError

FILE_NAME = "result.json"
VERSION = 1
NO_ANSWER = "No answer."
Status = Literal["graded", "needs_marking", "needs_attention", "missing"]


@dataclass(frozen=True)
class Mark:
    """The automatic verdict on one graded cell."""

    notebook: str
    grade_id: str
    outcome: Literal["passed", "failed", "blank", "for_marking", "for_attention"]
    points: float | None
    """None when a person has to decide."""
    message: str = ""
    cell: str = ""
    line: int = 0
    """With `cell`, the student's line that the message is about."""


@dataclass(frozen=True)
class Work:
    """A cell that the student wrote."""

    notebook: str
    answer: str
    """The grade_id of the answer that it is part of."""
    cell: str
    kind: str
    source: str
    is_edit: bool = False
    """It is one of the instructor's cells, changed."""


@dataclass(frozen=True)
class Fingerprint:
    """A submission is graded again when any of these digests changes."""

    submission: str = ""
    assignment: str = ""
    grader: str = ""


@dataclass(frozen=True)
class Result:
    marks: list[Mark]
    work: list[Work] = field(default_factory=list)
    repairs: list[str] = field(default_factory=list)
    fingerprint: Fingerprint = Fingerprint()

    @cached_property
    def mark_at(self) -> dict[tuple[str, str], Mark]:
        """By the address of each graded cell."""
        return {(mark.notebook, mark.grade_id): mark for mark in self.marks}

    def to_json(self) -> bytes:
        causes = sorted({mark.message for mark in self.marks if mark.outcome == "for_attention"})
        waiting = any(mark.points is None for mark in self.marks)
        summary = {"version": VERSION, "status": status_of(causes, waiting), "causes": causes}
        return json.dumps(summary | asdict(self), indent=1).encode()


def status_of(causes: list[str], is_waiting: bool) -> Status:
    if causes:
        return "needs_attention"
    return "needs_marking" if is_waiting else "graded"


def read_result(folder: Path) -> Result | None:
    """None if there is none, or if a file of that name is someone else's."""
    try:
        record = json.loads((folder / FILE_NAME).read_bytes())
        if record["fingerprint"] and record["version"] > VERSION:
            raise UserError(f"{folder / FILE_NAME} is from a newer heldout. Upgrade this one.")
        return Result(
            marks=[Mark(**mark) for mark in record["marks"]],
            work=[Work(**work) for work in record["work"]],
            repairs=record["repairs"],
            fingerprint=Fingerprint(**record["fingerprint"]),
        )
    except OSError, ValueError, KeyError, TypeError:
        return None
