"""Turn the way that each cell ended into marks. Points need proof that the test finished."""

from functools import partial

from autograder.assignment import Master, Question, Slot
from autograder.grading.assemble import Piece
from autograder.grading.explain import (
    Transcript,
    check_message,
    explain_answer,
    explain_test,
    name_error,
)
from autograder.grading.result import NO_ANSWER, Mark
from autograder.names import names_in

ENVIRONMENT_ERRORS = ("PermissionError", "ModuleNotFoundError")


def score(master: Master, pieces: list[Piece], transcript: Transcript, stop: str) -> list[Mark]:
    """`stop` says why the run was abandoned, if it was."""
    marks = []
    for question in master.questions:
        work = [piece for piece in pieces if piece.by_student and piece.answer is question.answer]
        for slot in question.graded:
            if slot.role != "test":
                marks.append(_for_a_person(slot, work, pieces))
            elif slot.key not in transcript.endings:
                marks.append(for_attention(slot, f"The notebook was not run to its end: {stop}."))
            else:
                marks.append(_score_test(question, slot, work, pieces, transcript))
    return marks


def for_attention(slot: Slot, cause: str) -> Mark:
    if not slot.points and slot.role == "task":
        return Mark(*slot.address, "passed", 0.0)
    return Mark(*slot.address, "for_attention", None, cause)


def _for_a_person(slot: Slot, work: list[Piece], pieces: list[Piece]) -> Mark:
    mark = partial(Mark, *slot.address)
    if not slot.points:  # A rubric, or a question that carries no marks.
        return mark("passed", 0.0)
    loose = [p for p in pieces if p.by_student and not p.slot and p.kind == slot.kind]
    if slot.role == "written" and not work and not loose:
        return mark("blank", 0.0, NO_ANSWER)
    return mark("for_marking", None)


def _score_test(
    question: Question, slot: Slot, work: list[Piece], pieces: list[Piece], transcript: Transcript
) -> Mark:
    mark = partial(Mark, *slot.address)
    test, ending = transcript.pieces[slot.key], transcript.endings[slot.key]
    code = [piece for piece in work if piece.kind == "code" and question.answer]
    for piece in code:
        ended = transcript.endings.get(piece.key)
        if piece.slot is question.answer and ended and ended.state == "limit":
            overrun = explain_answer(transcript, piece)
            return mark("failed", 0.0, overrun.message if overrun else "")

    points = 0.0
    if ending.state == "finished":
        value = True if ending.value is None else ending.value
        points = slot.points * value if isinstance(value, bool) else value
        if not 0 <= points <= slot.points + 1e-9:  # A sum of tenths may overshoot a little.
            return for_attention(
                slot,
                f"Test {slot.grade_id} ended in a number that is not between 0 and its "
                f"{slot.points:g} points. Correct the test, or mark it by hand.",
            )
        if value is not False and points >= slot.points - 1e-9:
            return mark("passed", slot.points)
    if cause := _fault_of_the_course(transcript, pieces, test):
        return for_attention(slot, cause)
    if ending.error and ending.error.needs_marking and check_message(transcript, ending.error):
        return mark("for_marking", None, ending.error.feedback)
    if not points and question.answer and not code and not _reached_student(transcript, test):
        return mark("blank", 0.0, NO_ANSWER)
    why = explain_test(transcript, test, code)
    return mark("failed", points, why.message, why.cell, why.line)


def _reached_student(transcript: Transcript, test: Piece) -> bool:
    """Whether the answer may be somewhere else: in a file, or under another question."""
    error = transcript.endings[test.key].error
    places = [place for place, _ in transcript.student_frames(error)] if error else []
    written = [p for p in places if p not in transcript.pieces or transcript.pieces[p].by_student]
    return bool(written or any(name.endswith(".py") for name in transcript.own_files))


def _fault_of_the_course(transcript: Transcript, pieces: list[Piece], test: Piece) -> str:
    """Why a failure of this test may not be the student's, if there is such a reason."""
    student_has_run = False
    for piece in pieces[: pieces.index(test) + 1]:
        ending = transcript.endings.get(piece.key)
        if piece.by_student or not piece.slot or piece.slot.is_answer:
            student_has_run |= piece.kind == "code"
            continue
        if not ending or ending.state == "finished" or (piece.is_test and piece is not test):
            continue
        error = ending.error
        if error and transcript.student_frames(error):
            continue
        is_setup = not student_has_run and not piece.is_test and names_in(piece.source).defined
        if is_setup or (error and error.kind in ENVIRONMENT_ERRORS):
            how = name_error(transcript, piece, error) if error else "a stopped kernel"
            if ending.limit:
                how = transcript.limits.describe(ending.limit)
            name = piece.slot.grade_id or f"number {piece.slot.index + 1}"
            return f"The instructor's cell {name} met {how}. `heldout verify` shows more."
    return ""
