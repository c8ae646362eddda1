"""Known answers: right and wrong ones in answers/ASSIGNMENT/, each with the points it deserves."""

import json
import re
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from autograder.assignment import Assignment, Slot
from autograder.course import Course
from autograder.errors import UserError
from autograder.files import Files
from autograder.terminal import short


@dataclass(frozen=True)
class KnownAnswer:
    name: str
    source: str
    points: float | None = None
    says: list[str] = field(default_factory=list)
    needs_marking: bool = False


def answers_folder(course: Course, assignment: str) -> Path:
    return course.root / "answers" / assignment


def load_known(course: Course, assignment: Assignment) -> dict[Slot, list[KnownAnswer]]:
    slots = {slot.grade_id: slot for slot in assignment.answers}
    known = {}
    for path in sorted(answers_folder(course, assignment.name).glob("*")):
        if path.suffix in (".py", ".md"):
            if path.stem not in slots:
                fix = f"Name it after one of: {', '.join(slots)}."
                raise UserError(f"{short(path)} matches no answer cell. {fix}")
            known[slots[path.stem]] = _read_answers(path)
    return known


def _read_answers(path: Path) -> list[KnownAnswer]:
    _, *parts = re.split(r"^# %% *(.*)\n", path.read_text("utf-8-sig"), flags=re.MULTILINE)
    answers = []
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        declared: dict[str, list[str]] = {"points": [], "says": [], "status": []}
        while line := re.match(r"# (points|says|status): *(.*)\n?", body):
            declared[line[1]].append(line[2].strip())
            body = body[line.end() :]
        try:
            points = float(declared["points"][0]) if path.suffix == ".py" else None
        except IndexError, ValueError:
            fix = "Put a line such as `# points: 2` under its name."
            raise UserError(f"{short(path)}: {name} does not declare its points. {fix}") from None
        unsure = "needs_marking" in declared["status"]
        answers.append(
            KnownAnswer(name.strip(), body.strip("\n"), points, declared["says"], unsure)
        )
    return answers


def solution_of(slot: Slot) -> str:
    """The instructor's answer, as a student would have typed it."""
    return re.sub(r"^.*(BEGIN|END) SOLUTION.*\n?", "", slot.solution, flags=re.MULTILINE).rstrip()


def filled_in(assignment: Assignment, answers: dict[Slot, str]) -> Files:
    """The files of a student who typed `answers` into the release."""
    files = dict(assignment.files)
    for master in assignment.notebooks:
        notebook = deepcopy(master.release)
        typed = {slot.grade_id: answers[slot] for slot in master.answers if slot in answers}
        for cell in notebook["cells"]:
            grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
            cell["source"] = typed.get(grade_id, cell["source"])
        files[f"{master.name}.ipynb"] = json.dumps(notebook, indent=1).encode()
    return files
