"""The `heldout` command."""

import atexit
import gc
import logging
import signal
import sys
import warnings

import click

from autograder.commands import authoring, grading, hosting, term
from autograder.errors import UserError
from autograder.terminal import tell

COMMANDS = [
    authoring.demo,
    authoring.init,
    authoring.verify,
    authoring.kit,
    term.release,
    term.extend,
    term.collect,
    grading.grade,
    grading.report,
    grading.export,
    term.return_,
    hosting.gradescope,
    hosting.hub,
    hosting.doctor,
]


class InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=InOrderOfUse, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="heldout")
def heldout() -> None:
    """Run a course on cross-validation, or grade any nbgrader course.

    Commands that take an ASSIGNMENT run in a course folder.
    """


def main() -> None:
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # jsonschema builds this optional grammar on import. That takes half of nbgrader's start-up
    # time, and no notebook schema uses it.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    # Nearly every object is a library's and lives to the end, so look for garbage seldom.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        heldout(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        _stop(error.format_message(), 2)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "heldout"
        _stop(f"Error: {error.format_message()} See `{command} --help`.", 2)
    except UserError as error:
        _stop(f"Error: {' '.join(str(error).splitlines())}", 1)
    except OSError as error:
        _stop(f"Error: {error}. Put that right, and run the command again.", 1)
    except click.Abort:
        _stop("Stopped. Run the command again to finish the job.", 130)


def _stop(message: str, status: int) -> None:
    tell(message)
    sys.exit(status)
