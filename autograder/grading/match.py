"""Work out which of the student's cells stands for which of the instructor's.

The surest evidence goes first, and each pass sees only what the earlier ones left.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, takewhile

from autograder.assignment import Master, Slot
from autograder.grading.cells import Cell, plain_text
from autograder.names import names_in

Matches = dict[Slot, Cell]
LEAST_LIKENESS = 0.6


def match(master: Master, cells: list[Cell]) -> Matches:
    matches: Matches = {}
    for evidence in (_by_grade_id, _by_text, _by_cell_id, _by_names):
        slots = [slot for slot in master.slots if slot not in matches]
        taken = set(matches.values())
        matches |= evidence(master, slots, [cell for cell in cells if cell not in taken], matches)
    for in_gap in (_by_likeness, _by_position):
        for slots, between in list(_gaps(master, cells, matches)):
            taken = set(matches.values())
            matches |= in_gap(slots, [cell for cell in between if cell not in taken])
    return matches


def is_unchanged(slot: Slot, cell: Cell) -> bool:
    return cell.text == plain_text(slot.released)


def _by_grade_id(master: Master, slots: list[Slot], cells: list[Cell], _: Matches) -> Matches:
    def fit(slot: Slot, cell: Cell) -> tuple[bool, ...]:
        """Rank the copies of one cell, and cells from elsewhere that have the same grade_id."""
        answered = bool(cell.text) and not is_unchanged(slot, cell)
        return (
            cell.tags.get("checksum") == slot.tags.get("checksum") or is_unchanged(slot, cell),
            answered == slot.is_answer,
            cell.id == slot.node.get("id"),
        )

    matches = {}
    for slot in slots:
        copies = [
            cell
            for cell in cells
            if slot.grade_id
            and cell.tags.get("grade_id") == slot.grade_id
            and bool(cell.tags.get("solution")) == slot.is_answer
        ]
        if copies:
            matches[slot] = max(copies, key=lambda cell: fit(slot, cell))
    return matches


def _by_text(master: Master, slots: list[Slot], cells: list[Cell], _: Matches) -> Matches:
    """A stub is no evidence: the answer may be in a copy of that cell."""
    recurring = Counter(plain_text(slot.released) for slot in master.slots)
    return _pair(
        [s for s in slots if not s.is_answer and recurring[plain_text(s.released)] == 1],
        cells,
        lambda slot: plain_text(slot.released),
        lambda cell: cell.text,
    )


def _by_cell_id(master: Master, slots: list[Slot], cells: list[Cell], known: Matches) -> Matches:
    ids = {slot.node.get("id") for slot in master.slots}
    if any(cell.id in ids and cell.id != slot.node.get("id") for slot, cell in known.items()):
        return {}  # A tool has renumbered the cells.
    answered_first = sorted(cells, key=lambda cell: not cell.text or "YOUR " in cell.text)
    return _pair(slots, answered_first, lambda slot: slot.node.get("id", ""), lambda cell: cell.id)


def _pair(
    slots: list[Slot],
    cells: list[Cell],
    slot_key: Callable[[Slot], str],
    cell_key: Callable[[Cell], str],
) -> Matches:
    first = {cell_key(cell): cell for cell in reversed(cells) if cell_key(cell)}
    return {slot: first.pop(slot_key(slot)) for slot in slots if slot_key(slot) in first}


def _by_names(master: Master, slots: list[Slot], cells: list[Cell], _: Matches) -> Matches:
    """The one cell that defines what this answer, and no other, has to define."""
    matches: Matches = {}
    for slot in slots:
        others = {n for other, names in master.wanted.items() if other is not slot for n in names}
        own = master.wanted.get(slot, frozenset()) - others
        defining = [c for c in cells if own and own & names_in(as_code(c)).defined]
        written = [cell for cell in defining if not is_unchanged(slot, cell)] or defining
        if len(written) == 1 and written[0] not in matches.values():
            matches[slot] = written[0]
    return matches


def _gaps(
    master: Master, cells: list[Cell], matches: Matches
) -> Iterator[tuple[list[Slot], list[Cell]]]:
    """Each run of unmatched slots, with the unmatched cells beside its matched neighbours."""
    taken = set(matches.values())
    for is_matched, group in groupby(master.slots, key=matches.__contains__):
        if is_matched:
            continue
        slots = list(group)
        above, below = slots[0].index - 1, slots[-1].index + 1
        start = cells.index(matches[master.slots[above]]) + 1 if above >= 0 else 0
        end = cells.index(matches[master.slots[below]]) if below < len(master.slots) else len(cells)
        after = list(takewhile(lambda cell: cell not in taken, cells[start:]))
        before = list(takewhile(lambda cell: cell not in taken, reversed(cells[:end])))[::-1]
        yield slots, [cell for cell in after or before if cell.text]


def _by_likeness(slots: list[Slot], cells: list[Cell]) -> Matches:
    """Find the instructor's cells that were edited, or whose text recurs."""
    matches: Matches = {}
    words = {cell: set(re.findall(r"\w+", cell.source)) for cell in cells}
    for slot in slots:
        ours = set(re.findall(r"\w+", slot.released))
        likeness = {
            cell: 2 * len(ours & theirs) / (len(ours) + len(theirs))
            for cell, theirs in words.items()
            if ours and not slot.is_answer and cell.kind == slot.kind
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        if best and likeness[best] >= LEAST_LIKENESS:
            matches[slot] = best
            del words[best]
    return matches


def _by_position(slots: list[Slot], cells: list[Cell]) -> Matches:
    answers = [slot for slot in slots if slot.is_answer]
    cells = [cell for cell in cells if cell.tags.get("solution") or not cell.tags]
    if len(answers) == len(cells) == 1 and answers[0].kind == "markdown":
        return {answers[0]: cells[0]}
    matches: Matches = {}
    for kind in ("code", "markdown"):
        wanted = [slot for slot in answers if slot.kind == kind]
        offered = [cell for cell in cells if cell.kind == kind]
        if len(wanted) == 1 and offered:  # The rest stay beside it, as cells of the student's own.
            written = [cell for cell in offered if not is_unchanged(wanted[0], cell)]
            matches[wanted[0]] = (written or offered)[0]
        elif len(wanted) == len(offered):
            matches |= zip(wanted, offered, strict=True)
    return matches


def as_code(cell: Cell) -> str:
    """The code in a cell that was retyped as Markdown, with or without a fence round it."""
    fenced = re.fullmatch(r"\s*```\w*\n(.*?)\n```\s*", cell.source, re.DOTALL)
    return fenced[1] if fenced and cell.kind != "code" else cell.source
