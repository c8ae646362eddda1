"""A real ipykernel that adds to each reply a record of how the cell ended.

The fork server calls `prepare` once, and `serve` in each confined child. Without a sandbox this
module is run as a program, so warm and cold kernels behave alike.
"""

import errno
import logging
import os
import pdb
import random
import sys
import traceback
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import numpy as np
from ipykernel.compiler import XCachingCompiler
from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from IPython.core import debugger
from traitlets import Float, Type
from traitlets.config import Config

from autograder.run.figures import draw_figures_once
from autograder.run.job import Ending, Error, Scratch
from autograder.run.shell import GradingShell, Turn
from autograder.run.stream import LazyStream

MAX_PROMPTS = 100
MAX_MESSAGE = 4000
__tracebackhide__ = True  # Student code calls `input` and `random.seed`, which lead here.


class GradingKernel(IPythonKernel):
    shell_class = Type(GradingShell)
    shell: GradingShell
    _execute_sleep = Float(0)  # A pause for clients that take the reply for the end of output.

    def __init__(self, **options: Any) -> None:
        # ipykernel lists every module for its debugger, which makes a fork copy much of its memory.
        with patch("ipykernel.ipkernel.sys", SimpleNamespace(**vars(sys) | {"modules": {}})):
            super().__init__(**options)

    def _publish_execute_input(self, *details: Any) -> None:
        """The grader knows what it sent."""

    def _publish_status(self, status: str, *details: Any, **options: Any) -> None:
        """The grader waits only for "idle", which follows a cell's last output."""
        if status == "idle":
            super()._publish_status(status, *details, **options)

    async def do_execute(  # type: ignore[override]
        self, code: str, silent: bool, *, cell_meta: dict[str, Any], **options: Any
    ) -> dict[str, Any]:
        turn = self.shell.turn = Turn(source=code, **cell_meta["heldout"])
        self.shell.last_execution_result = None
        # A test stays out of `In`, where the student's later cells would find it.
        reply = await super().do_execute(code, silent, store_history=not turn.is_test)
        return reply | {"heldout": asdict(self._ending(turn))}

    def _ending(self, turn: Turn) -> Ending:
        result = self.shell.last_execution_result
        error = result and (result.error_before_exec or result.error_in_exec)
        if error is None and (turn.is_test or isinstance(turn.shown_error, ImportError)):
            error = turn.shown_error  # A magic caught it, or the cell went on without the import.
        if error is None:
            proven = turn.finished or not turn.is_test
            return Ending("finished" if proven else "unproven", value=turn.value)
        if isinstance(error, MemoryError):
            return Ending("limit", limit="memory")
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            return Ending("limit", limit="disk")
        return Ending("error", error=self._describe(error, turn))

    def _describe(self, error: BaseException, turn: Turn) -> Error:
        places = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        work = self.parent.scratch.work  # type: ignore[union-attr]
        frames = []
        for filename, line in places:
            if filename in self.shell.cell_of_file:
                frames.append((self.shell.cell_of_file[filename], line))
            elif Path(filename).is_relative_to(work):
                frames.append((Path(filename).relative_to(work).as_posix(), line))
        detail = str(error)
        if isinstance(error, SyntaxError) and not turn.started:
            frames, detail = [(turn.key, error.lineno or 1)], error.msg
        return Error(
            kind=next(c.__name__ for c in type(error).__mro__ if c.__module__ == "builtins"),
            detail=detail[:MAX_MESSAGE],
            frames=frames[-50:],
            feedback=str(getattr(error, "feedback", ""))[:MAX_MESSAGE],
            needs_marking=getattr(error, "needs_marking", False) is True,
        )

    def raw_input(self, prompt: str = "") -> str:
        """Answer input() by pressing Enter."""
        self.shell.turn.prompts += 1
        if self.shell.turn.prompts > MAX_PROMPTS:
            raise EOFError("nobody types an answer while a notebook is being graded")
        return ""

    def getpass(self, prompt: str = "", stream: object = None, **options: Any) -> str:
        return self.raw_input(prompt)


class GradingApp(IPKernelApp):
    kernel_class = Type(GradingKernel)
    scratch: Scratch

    def init_control(self, context: Any) -> None:
        """The grader uses no subshells, whose thread would relay every message."""
        super().init_control(context)
        self.shell_channel_thread = None

    def init_heartbeat(self) -> None:
        """The grader watches the process itself."""

    def init_config_files(self) -> None:
        """There are none to copy into a new profile."""

    def init_code(self) -> None:
        """There are no start-up files to run."""

    def parse_command_line(self, argv: object = None) -> None:
        """There is none, and building its parser is slow."""

    def load_config_file(self, *args: Any, **options: Any) -> None:
        """A machine's IPython settings must not change a grade."""


def prepare(home: Path) -> None:
    """Build the parts of a kernel that have no thread or socket, and so can be forked."""
    config = Config()
    config.HistoryManager.enabled = False
    config.IPKernelApp.outstream_class = f"{LazyStream.__module__}.{LazyStream.__name__}"
    app = GradingApp.instance(config=config, capture_fd_output=False)
    app.log.setLevel(logging.WARNING)  # Or a record is made of each message, and thrown away.
    shell = GradingShell.instance(
        parent=app, ipython_dir=str(home), compiler_class=XCachingCompiler
    )
    app.profile_dir = shell.profile_dir
    draw_figures_once(shell)


def serve(scratch: Scratch) -> None:
    """Run the prepared kernel until the process is killed."""
    os.chdir(scratch.work)
    app, shell = GradingApp.instance(), GradingShell.instance()
    app.scratch = scratch
    app.connection_file = str(scratch.connection_file)
    app.ipython_dir = os.environ["IPYTHONDIR"] = str(scratch.home)
    app.initialize([])
    shell.parent = shell.kernel = app.kernel
    shell.move_into(scratch)
    _import_from(scratch.work)
    _disarm_debuggers()
    _seed_everything()
    app.start()


def _import_from(folder: Path) -> None:
    """As in Jupyter: after the standard library, and before the installed packages."""
    installed = (n for n, entry in enumerate(sys.path) if entry.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), str(folder))


def _disarm_debuggers() -> None:
    def carry_on(*args: Any, **kwargs: Any) -> None:
        pass

    sys.breakpointhook = pdb.set_trace = debugger.set_trace = carry_on


def _seed_everything() -> None:
    """Make unseeded code repeatable, so that a regrade gives the same grade."""
    entropy = random.Random(0)
    seed = random.Random.seed

    def seed_from_entropy(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_from_entropy  # type: ignore[method-assign]
    np.random.bit_generator.randbits = entropy.getrandbits  # type: ignore[attr-defined]
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002


if __name__ == "__main__":
    folders = Scratch(*map(Path, sys.argv[1:]))
    prepare(folders.home)
    serve(folders)
