"""The one error that the command line shows as a plain line."""


class UserError(Exception):
    """Something the user can put right. The message names the cause and the fix."""
