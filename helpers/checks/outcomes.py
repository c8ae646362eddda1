"""The two ways in which a check can end other than by passing.

The grader does not import this module. It shows the `feedback` attribute of whatever
exception ends a test cell, and reads `needs_marking` from it.
"""


class CheckFailed(AssertionError):
    """The answer is wrong. The message is written for the student, who will see it."""

    def __init__(self, feedback: str) -> None:
        super().__init__(feedback)
        self.feedback = feedback


class NeedsMarking(CheckFailed):
    """The check could not tell whether the answer is right, so a person decides."""

    needs_marking = True
