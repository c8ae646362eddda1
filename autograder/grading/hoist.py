"""Run a student's cell early when a cell above it would otherwise miss one of its names.

That is how an answer counts that was written in a new cell, wherever the cell is.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

from autograder.assignment import Master, Slot
from autograder.grading.assemble import Piece
from autograder.names import names_in

MAX_DEPTH = 20


@dataclass
class Plan:
    donors: dict[str, Piece]
    """For each name, the student's last cell that defines it."""
    pieces: list[Piece] = field(default_factory=list)
    defined: set[str] = field(default_factory=set)
    awaited: set[str] = field(default_factory=set)
    """Names used inside the student's functions, which a test may be about to call."""
    hoisted: list[str] = field(default_factory=list)


def hoist(master: Master, pieces: list[Piece]) -> tuple[list[Piece], list[str]]:
    """Return the cells to run, and the names for which a cell was brought forward."""
    reused = reused_names(master)
    donors = {name: piece for piece in pieces if piece.by_student for name in provides(piece)}
    plan = Plan(donors)
    for piece in pieces:
        if piece.is_spare:
            continue
        # A name that several questions use is only taken from this question's own cells.
        own = [other for other in pieces if other.by_student and other.answer is piece.answer]
        plan.donors = {name: donors[name] for name in donors.keys() - reused}
        plan.donors |= {name: other for other in own for name in provides(other) & reused}
        _add(plan, piece, piece.answer, chain=[])
    return plan.pieces, plan.hoisted


def reused_names(master: Master) -> set[str]:
    counts = Counter(name for names in master.wanted.values() for name in names)
    return {name for name, count in counts.items() if count > 1}


def provides(piece: Piece) -> frozenset[str]:
    """The names that a cell really defines. An untouched answer cell only holds their places."""
    if piece.kind != "code" or (piece.slot and piece.slot.is_answer and not piece.by_student):
        return frozenset()
    names = names_in(piece.source)
    return names.defined - names.placeholders


def _add(plan: Plan, piece: Piece, answer: Slot | None, chain: list[Piece]) -> None:
    if piece.kind != "code":
        plan.pieces.append(piece)
        return
    names = names_in(piece.source)
    chain, tried = [*chain, piece], set[str]()
    while len(chain) < MAX_DEPTH:
        needed = names.used | plan.awaited if piece.is_test else names.used_now
        missing = sorted((needed & plan.donors.keys()) - plan.defined - tried)
        if not missing:
            break
        tried.add(missing[0])
        if (donor := plan.donors[missing[0]]) not in chain:
            plan.hoisted.append(missing[0])
            _add(plan, donor, answer, chain)
    if len(chain) > 1:  # A copy, so that the cells below the original find what they expect.
        key = f"{piece.key}^{len(plan.pieces)}"
        piece = replace(piece, key=key, slot=None, answer=answer, is_spare=False)
    plan.pieces.append(piece)
    is_stub = piece.slot is not None and piece.slot.is_answer and not piece.by_student
    overwritten = names.defined - names.modules if is_stub else names.placeholders
    plan.defined -= overwritten & plan.donors.keys()
    plan.defined |= provides(piece)
    if piece.by_student:
        plan.awaited |= names.used_later
