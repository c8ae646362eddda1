"""An error that stops a command, and one that sets a single submission aside."""


class UserError(Exception):
    """Something the user can put right. The message names the cause and the fix."""


class Unusable(Exception):
    """A submission that cannot be graded fairly. The message gives the cause."""
