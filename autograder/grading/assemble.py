"""Build the notebook that is graded: the instructor's, with the student's work put into it."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from autograder.assignment import Master, Slot
from autograder.grading.cells import Cell, plain_text, without_leading_blanks
from autograder.grading.match import Matches, as_code, is_unchanged
from autograder.names import additions
from autograder.wording import counted


@dataclass(frozen=True, eq=False)
class Piece:
    """One cell of the assembled notebook."""

    key: str
    kind: str
    source: str
    by_student: bool
    slot: Slot | None = None
    """None for a cell that the student added."""
    answer: Slot | None = None
    """The answer that the student's work in this cell is counted as part of."""
    attachments: dict[str, Any] = field(default_factory=dict)
    is_spare: bool = False
    """Pasted from another assignment, or a reused test cell. It runs only if it is needed."""

    @property
    def is_test(self) -> bool:
        return self.slot is not None and self.slot.role == "test"


def assemble(master: Master, cells: list[Cell], matches: Matches) -> list[Piece]:
    extras = _place_extras(master, cells, matches)
    pieces = list(extras[-1])
    for slot in master.slots:
        pieces += _fill(slot, matches.get(slot))
        pieces += extras[slot.index]
    return _attribute(master, pieces)


def _fill(slot: Slot, cell: Cell | None) -> list[Piece]:
    ours = Piece(slot.key, slot.kind, without_leading_blanks(slot.source), False, slot)
    if cell is None or not cell.text or is_unchanged(slot, cell):
        return [ours]
    source = as_code(cell) if slot.kind == "code" else cell.source
    if slot.is_answer or slot.role == "open":
        return [replace(ours, source=source, by_student=True, attachments=cell.attachments)]
    # The cell is the instructor's, but an import or a helper that was typed into it still counts.
    added = additions(source, slot.source) if slot.kind == "code" else ""
    if not added:
        return [ours]
    return [ours, Piece(f"{slot.key}+", "code", added, True, is_spare=True)]


def _place_extras(master: Master, cells: list[Cell], matches: Matches) -> dict[int, list[Piece]]:
    """The student's own cells, under the index of the slot that each follows."""
    slot_of = {cell: slot for slot, cell in matches.items()}
    known = {plain_text(slot.released) for slot in master.slots} | {""}
    known |= {cell.text for slot, cell in matches.items() if slot.is_answer}
    own_answers = [cell.tags for slot, cell in matches.items() if slot.is_answer]
    extras: dict[int, list[Piece]] = defaultdict(list)
    follows = _past_restored_setup(master, matches, -1)
    for number, cell in enumerate(cells):
        if cell in slot_of:
            follows = _past_restored_setup(master, matches, slot_of[cell].index)
        elif cell.text not in known:
            is_spare = bool(cell.tags.get("grade_id")) and cell.tags not in own_answers
            if cell.kind == "code" or cell.tags.get("solution") or not is_spare:
                piece = Piece(f"{master.name}+{number}", cell.kind, cell.source, True)
                is_spare = is_spare and cell.kind == "code"
                extras[follows].append(
                    replace(piece, attachments=cell.attachments, is_spare=is_spare)
                )
    return extras


def _past_restored_setup(master: Master, matches: Matches, index: int) -> int:
    """A cell of the student's may well use the set-up that they deleted above it."""
    for slot in master.slots[index + 1 :]:
        if slot in matches or slot.is_answer or slot.is_graded:
            break
        index = slot.index
    return index


def _attribute(master: Master, pieces: list[Piece]) -> list[Piece]:
    """A cell belongs to the answer above it, until new instructions begin."""
    upcoming = list(master.answers)
    current = upcoming[0] if upcoming else None
    attributed = []
    for piece in pieces:
        if piece.slot and piece.slot.is_answer:
            current = upcoming.pop(0)
        elif piece.slot and piece.kind == "markdown" and upcoming:
            current = upcoming[0]
        attributed.append(replace(piece, answer=current))
    return attributed


def describe_repairs(master: Master, cells: list[Cell], matches: Matches) -> list[str]:
    """Tell the instructor how the student's notebook differed from the one released."""
    tagged = [slot for slot in master.slots if slot.grade_id]
    present = {slot: matches[slot] for slot in tagged if slot in matches}
    taken = set(matches.values())
    spare_ids = [cell.tags.get("grade_id") for cell in cells if cell not in taken]
    damage = {
        "Restored missing cells": [
            s for s in master.slots if s not in matches and (s.kind == "code" or s.is_answer)
        ],
        "Used the instructor's version of": [
            s for s, cell in present.items() if not s.is_answer and not is_unchanged(s, cell)
        ],
        "Restored the cell type of": [s for s, cell in present.items() if cell.kind != s.kind],
        "Placed without nbgrader's metadata": [
            s for s, cell in present.items() if cell.tags.get("grade_id") != s.grade_id
        ],
        "Found duplicates of": [s for s in tagged if s.grade_id in spare_ids],
    }
    repairs = [f"{what}: {_listed(slots)}." for what, slots in damage.items() if slots]
    order = [cells.index(matches[slot]) for slot in master.slots if slot in matches]
    if order != sorted(order):
        repairs.append("Put reordered cells back in order.")
    ours = [slot.grade_id for slot in tagged]
    if foreign := sum(bool(name) and name not in ours for name in spare_ids):
        repairs.append(f"Set aside {counted(foreign, 'cell')} that this assignment does not have.")
    return repairs


def _listed(slots: list[Slot]) -> str:
    names = [slot.grade_id or f"cell {slot.index + 1}" for slot in slots]
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
