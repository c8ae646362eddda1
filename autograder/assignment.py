"""The instructor's side of an assignment, as plain data."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from autograder.files import Files
from autograder.names import names_in

Role = Literal["answer", "written", "test", "task", "locked", "open"]
"""`written` is any answer that a person marks. An `open` cell is one that students may edit."""


@dataclass(frozen=True, eq=False)
class Slot:
    """One cell of the instructor's notebook."""

    notebook: str
    index: int
    role: Role
    node: dict[str, Any]
    """The cell as it is graded: with hidden tests and mark schemes, without solutions."""
    released: str
    solution: str

    @property
    def key(self) -> str:
        return f"{self.notebook}#{self.index}"

    @property
    def kind(self) -> str:
        return self.node["cell_type"]

    @property
    def source(self) -> str:
        return self.node["source"]

    @property
    def tags(self) -> dict[str, Any]:
        return self.node["metadata"].get("nbgrader", {})

    @property
    def grade_id(self) -> str:
        return self.tags.get("grade_id", "")

    @property
    def address(self) -> tuple[str, str]:
        """How the gradebook and a result know this cell."""
        return self.notebook, self.grade_id

    @property
    def is_answer(self) -> bool:
        return self.role in ("answer", "written")

    @property
    def is_graded(self) -> bool:
        return self.role in ("written", "test", "task")

    @property
    def is_hidden(self) -> bool:
        return self.kind == "code" and self.source != self.released

    @property
    def points(self) -> float:
        return float(self.tags["points"]) if self.is_graded else 0.0

    @property
    def label(self) -> str:
        """What students are told that this cell checks: its opening comment, as released."""
        comment = re.match(r'\s*(?:#+|""")\s*(\w.*?)\s*(?:""")?$', self.released, re.MULTILINE)
        if self.role == "test":
            return comment[1] if comment else self.grade_id
        return "Your answer" if self.role == "written" else "This task"


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    title: str
    answer: Slot | None
    graded: list[Slot]

    @property
    def points(self) -> float:
        return sum(slot.points for slot in self.graded)


@dataclass(frozen=True, eq=False)
class Master:
    """One notebook of the assignment."""

    name: str
    slots: list[Slot]
    release: dict[str, Any]
    """The notebook that students get."""

    @cached_property
    def answers(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_answer]

    @cached_property
    def wanted(self) -> dict[Slot, frozenset[str]]:
        """For each code answer, the names that the instructor's other cells expect from it."""
        code = [slot for slot in self.slots if slot.kind == "code"]
        used = {name for slot in code if not slot.is_answer for name in names_in(slot.source).used}
        return {
            slot: (names.defined & used) - _imported(slot.solution)
            for slot in code
            if slot.is_answer and (names := names_in(slot.solution))
        }

    @cached_property
    def questions(self) -> list[Question]:
        """An answer cell `q` and the graded cells `q_...` are one question. Others stand alone."""
        found: dict[str, Question] = {}
        title = ""
        for slot in self.slots:
            if slot.kind == "markdown" and not slot.is_answer:
                headings = re.findall(r"^#{1,6} +(.+?)[ #]*$", slot.released, re.MULTILINE)
                title = headings[-1] if headings else title
            if slot.is_graded:
                named = [
                    a for a in self.answers if f"{slot.grade_id}_".startswith(a.grade_id + "_")
                ]
                answer = max(named, key=lambda a: len(a.grade_id), default=None)
                name = (answer or slot).grade_id
                question = Question(name, title or name, answer or self._answer_under(slot), [])
                found.setdefault(name, question).graded.append(slot)
        return list(found.values())

    def _answer_under(self, test: Slot) -> Slot | None:
        """The nearest answer above that defines a name which the test uses, or else the nearest."""
        above = [slot for slot in self.wanted if slot.index < test.index and test.role == "test"]
        defining = [slot for slot in above if self.wanted[slot] & names_in(test.source).used]
        return next(reversed(defining or above), None)


@dataclass(frozen=True, eq=False)
class Assignment:
    name: str
    notebooks: list[Master]
    files: Files
    """Everything beside the notebooks."""
    editable: frozenset[str]
    """Files of which the student's version is used: nbgrader's `exclude_overwriting`."""
    digest: str
    """Changes when anything that bears on a grade does."""
    other_texts: list[frozenset[str]]
    """The cells of each other notebook in the course, to know one that is handed in by mistake."""

    @cached_property
    def questions(self) -> list[Question]:
        return [question for master in self.notebooks for question in master.questions]

    @cached_property
    def slots(self) -> list[Slot]:
        return [slot for master in self.notebooks for slot in master.slots]

    @cached_property
    def answers(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_answer]

    @cached_property
    def graded(self) -> list[Slot]:
        return [slot for slot in self.slots if slot.is_graded]

    @cached_property
    def points(self) -> float:
        return sum(slot.points for slot in self.graded)

    def column(self, question: Question) -> str:
        """A name for a question that is unique among all the notebooks."""
        is_unique = sum(other.id == question.id for other in self.questions) == 1
        return question.id if is_unique else f"{question.graded[0].notebook}/{question.id}"


def _imported(source: str) -> set[str]:
    """Names such as `np`, which say nothing of the question that a cell answers."""
    lines = re.findall(r"^(?:import|from) .*", source, re.MULTILINE)
    return {name for line in lines for name in names_in(line).defined}
