"""A submission's marks as Gradescope's results.json."""

from typing import Any

from autograder.assignment import Assignment, Question, Slot
from autograder.grading.result import Mark, Result

UNGRADED = (
    "This could not be graded, so the score is not final. Submit again, or tell your instructor."
)


def results(assignment: Assignment, result: Result) -> dict[str, Any]:
    """Written answers are left to Gradescope's own manual grading."""
    tests = [
        _test(question, slot, result.mark_at[slot.address])
        for question in assignment.questions
        for slot in question.graded
        if slot.role == "test"
    ]
    # Anything less than all of them would tell how a hidden test went.
    is_ungraded = all(mark.outcome == "for_attention" for mark in result.marks)
    causes = dict.fromkeys(mark.message for mark in result.marks)
    return {
        "output": "\n".join([UNGRADED, *causes] if is_ungraded else result.repairs),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    } | ({} if tests else {"score": 0})


def _test(question: Question, slot: Slot, mark: Mark) -> dict[str, Any]:
    is_undecided = mark.points is None
    return {
        "name": f"{question.title}: {slot.label}" + (" (needs a person)" if is_undecided else ""),
        "score": mark.points or 0,
        "max_score": slot.points,
        "status": "passed" if mark.outcome == "passed" else "failed",
        "output": f"{UNGRADED}\n{mark.message}" if is_undecided else mark.message,
        "visibility": "after_published" if slot.is_hidden else "visible",
    }
