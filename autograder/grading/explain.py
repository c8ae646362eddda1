"""Say why a test failed, without giving away anything hidden.

Once a hidden test has run, any text that the student's code produces may carry its code or data.
From then on a message is made only of a check's own words, a built-in error's name, and lines
that the student has already seen.
"""

import builtins
import re
from dataclasses import dataclass
from functools import cached_property

from autograder.grading.assemble import Piece
from autograder.run.job import Ending, Error, Limits

LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Explanation:
    message: str
    cell: str = ""
    line: int = 0


@dataclass(frozen=True)
class Transcript:
    """A submission's cells in the order that they ran, and how each ended."""

    pieces: dict[str, Piece]
    endings: dict[str, Ending]
    limits: Limits
    own_files: frozenset[str]

    @cached_property
    def before_secrets(self) -> set[str]:
        keys = set()
        for key, piece in self.pieces.items():
            if piece.slot and piece.slot.is_hidden:
                break
            keys.add(key)
        return keys

    @cached_property
    def seen_text(self) -> str:
        """All that the student wrote or was given."""
        return "\n".join(
            piece.source if piece.by_student or not piece.slot else piece.slot.released
            for piece in self.pieces.values()
        )

    def student_frames(self, error: Error) -> list[tuple[str, int]]:
        return [(place, line) for place, line in error.frames if self._is_students(place)]

    def _is_students(self, place: str) -> bool:
        if piece := self.pieces.get(place):
            return piece.by_student or (piece.slot is not None and piece.slot.is_answer)
        return place in self.own_files

    def quote(self, place: str, line: int) -> str:
        lines = self.pieces[place].source.split("\n") if place in self.pieces else []
        return lines[line - 1].strip()[:LONGEST_QUOTE] if 0 < line <= len(lines) else ""


def check_message(transcript: Transcript, error: Error | None) -> str:
    """The message of a failed check. One that the student's own code raised does not count."""
    return error.feedback if error and not transcript.student_frames(error) else ""


def explain_test(transcript: Transcript, test: Piece, answers: list[Piece]) -> Explanation:
    ending = transcript.endings[test.key]
    if ending.state == "limit":
        return Explanation(f"Your code passed {transcript.limits.describe(ending.limit)}.")
    if ending.state == "crashed":
        return Explanation("The kernel ended while this test was running your code.")
    if ending.state == "unproven":
        return Explanation("This test did not run to its end. Remove any code that hides errors.")
    if ending.error is None:
        return Explanation("Your answer did not meet all of this test.")
    if not transcript.student_frames(ending.error) or ending.error.kind == "NameError":
        for piece in answers:  # The test may only have met the result of an earlier fault.
            if stopped := explain_answer(transcript, piece):
                said = check_message(transcript, ending.error)
                return Explanation(f"{stopped.message} {said}".strip(), stopped.cell, stopped.line)
    if message := check_message(transcript, ending.error):
        line = re.search(r"\b[Ll]ine (\d+)", message)
        only = answers[0].key if line and len(answers) == 1 else ""
        return Explanation(message, only, int(line[1]) if line and only else 0)
    if transcript.student_frames(ending.error):
        return _students_error(transcript, test, ending.error)
    return _tests_error(transcript, test, ending.error)


def explain_answer(transcript: Transcript, piece: Piece) -> Explanation | None:
    """What went wrong in one of the student's own cells, if anything did."""
    ending = transcript.endings.get(piece.key)
    if ending and ending.state == "limit":
        return Explanation(f"Your cell passed {transcript.limits.describe(ending.limit)}.")
    if ending and ending.error and transcript.student_frames(ending.error):
        return _students_error(transcript, piece, ending.error)
    return None


def _students_error(transcript: Transcript, running: Piece, error: Error) -> Explanation:
    place, line = transcript.student_frames(error)[-1]
    if error.kind == "NotImplementedError":
        return Explanation(f"Line {line} still raises NotImplementedError.", place, line)
    quoted = transcript.quote(place, line)
    where = f"Line {line} (`{quoted}`)" if quoted else f"Line {line} of {place}"
    if place in transcript.pieces and not quoted:
        where, line = "Your code", 0
    return Explanation(f"{where} raised {name_error(transcript, running, error)}.", place, line)


def _tests_error(transcript: Transcript, test: Piece, error: Error) -> Explanation:
    assert test.slot
    lines = [line for place, line in error.frames if place == test.key]
    quoted = transcript.quote(test.key, lines[-1]) if lines else ""
    is_visible = quoted in (line.strip() for line in test.slot.released.split("\n") if line.strip())
    named = name_error(transcript, test, error, may_quote=is_visible)
    if is_visible:
        return Explanation(
            f"`{quoted}` failed" + ("." if named == "AssertionError" else f": {named}.")
        )
    which = "A hidden test" if test.slot.is_hidden else "This test"
    if error.kind == "AssertionError":
        return Explanation(f"{which} failed.")
    return Explanation(f"{which} could not use your answer: it met {named}.")


def name_error(transcript: Transcript, running: Piece, error: Error, may_quote: bool = True) -> str:
    kind = error.kind if isinstance(getattr(builtins, error.kind, None), type) else "an error"
    detail = " ".join(error.detail.split())
    missing = re.fullmatch(r"(?:name|No module named) '([\w.]+)'(?: is not defined)?", detail)
    is_safe = (
        running.key in transcript.before_secrets
        or (missing and re.search(rf"\b{re.escape(missing[1])}\b", transcript.seen_text))
        or (may_quote and kind == "AssertionError" and detail in transcript.seen_text)
    )
    if not is_safe and running.by_student and kind.endswith(("SyntaxError", "IndentationError")):
        detail, is_safe = _syntax_error(running.source), True
    return f"{kind}: {detail[:LONGEST_QUOTE].rstrip('.')}" if detail and is_safe else kind


def _syntax_error(source: str) -> str:
    """Found again here, because the kernel's own report is no longer to be trusted."""
    try:
        compile(source, "cell", "exec")
    except SyntaxError as error:
        return error.msg
    return ""
