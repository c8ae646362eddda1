"""The IPython shell of a grading kernel. It runs inside the sandbox, beside the student's code."""

import ast
import math
import numbers
import subprocess
import sys
import traceback
from dataclasses import dataclass, field
from typing import Any, BinaryIO

from ipykernel.zmqshell import ZMQInteractiveShell
from IPython.core.inputtransformer2 import TransformerManager
from IPython.external.pickleshare import PickleShareDB
from IPython.utils.path import get_home_dir

from autograder.run.job import Scratch

PROOF = "_heldout_test_finished"


@dataclass
class Turn:
    """The cell that is being run, and what has been seen of it so far."""

    key: str = ""
    source: str = ""
    is_test: bool = False
    skip: list[int] = field(default_factory=list)
    started: bool = False
    finished: bool = False
    value: bool | float | None = None
    shown_error: BaseException | None = None
    prompts: int = 0


class GradingShell(ZMQInteractiveShell):
    turn = Turn()
    progress: BinaryIO
    cell_of_file: dict[str, str] = {}

    def move_into(self, scratch: Scratch) -> None:
        """The shell was made before its folders were known."""
        self.progress = scratch.progress_file.open("r+b", buffering=0)
        self.db = PickleShareDB(str(scratch.home / ".db"))  # For %store, %cd and %bookmark.
        self.ipython_dir = str(scratch.home)
        self.home_dir = get_home_dir()
        self.starting_dir = str(scratch.work)
        self.user_ns["_dh"][:] = [scratch.work]

    async def run_ast_nodes(  # type: ignore[override]
        self, nodes: list[ast.stmt], filename: str, interactivity: str = "last_expr", **options: Any
    ) -> bool:
        """Run a cell's statements, and return whether that failed."""
        run, turn = super().run_ast_nodes, self.turn
        if turn.started:  # A magic such as %%capture is running code of its own.
            return await run(nodes, filename, interactivity, **options)
        turn.started = True
        self.cell_of_file[filename] = turn.key
        if turn.is_test:
            self.user_ns[PROOF] = self._test_finished
            return await run([_with_proof(turn.source)], filename, "none", **options)

        # One statement at a time, so that the one that kills the kernel can be left out of a
        # replay, and so that a stray sys.exit(), input() or unused import does not cost the rest.
        result = options["result"]
        for number, node in enumerate(nodes):
            if number in turn.skip:
                continue
            self.progress.seek(0)
            self.progress.write(b"%8d" % number)
            prompts = turn.prompts
            mode = interactivity if node is nodes[-1] else "none"
            if await run([node], filename, mode, **options):
                is_stray = isinstance(result.error_in_exec, SystemExit | ImportError)
                if turn.prompts == prompts and not is_stray:
                    return True
                result.error_in_exec = None
        return False

    def _test_finished(self, value: object) -> None:
        if getattr(value, "shape", None) == ():  # NumPy's booleans and numbers
            value = value.item()  # type: ignore[attr-defined]
        if isinstance(value, bool):
            self.turn.value = value
        elif isinstance(value, numbers.Number):
            is_complex = isinstance(value, complex)
            number = float("nan" if is_complex else value)  # type: ignore[arg-type]
            self.turn.value = number if math.isfinite(number) else -1.0  # JSON has no NaN.
        if value is not None:
            self.displayhook(value)
        self.turn.finished = True

    def showtraceback(self, exc_tuple: Any = None, *args: Any, **kwargs: Any) -> None:
        """Show a plain traceback. IPython's own takes longer to draw than most cells to run."""
        kind, error, frames = exc_tuple or sys.exc_info()
        if error is not None:
            self.turn.shown_error = error
            frames = frames and frames.tb_next
            try:
                lines = traceback.format_exception(kind, error, frames, limit=-20)
            except OSError:  # For a missing module it searches sys.path, which may be closed here.
                lines = [
                    *traceback.format_tb(frames, limit=-20),
                    f"{type(error).__name__}: {error}",
                ]
            self._showtraceback(kind, error, "".join(lines).splitlines())

    def system(self, command: str) -> None:
        """Run `!command` through a pipe, because the sandbox has no terminals."""
        status, output = subprocess.getstatusoutput(self.var_expand(command, depth=1))
        self.user_ns["_exit_code"] = status
        print(output)

    def ask_exit(self) -> None:
        """Ignore exit() and quit()."""


def _with_proof(source: str) -> ast.stmt:
    """Turn a test into one statement that ends by reporting the test's last expression.

    As one statement it cannot resume after an error that was silenced. It is parsed afresh,
    because the student's code may have changed the shell's own transformers.
    """
    python = TransformerManager().transform_cell(source)
    body = ast.parse(python).body
    value: ast.expr = ast.Constant(None)
    if body and isinstance(body[-1], ast.Expr) and not python.rstrip().endswith(";"):
        value = body[-1].value
        body.pop()
    proof = ast.Expr(ast.Call(ast.Name(PROOF, ast.Load()), [value], []))
    return ast.fix_missing_locations(ast.If(ast.Constant(True), [*body, proof], []))
