"""Run one test of a student's answer, apart from the other names in the notebook."""

import builtins
import inspect
import re
import warnings
from collections.abc import Callable, Sequence
from importlib import import_module
from types import FunctionType
from typing import Any

import joblib
import numpy as np
import pandas as pd

from helpers.checks.borrowing import forbid
from helpers.checks.outcomes import CheckFailed

POINTER = re.compile(r"Reread section \d+\.\d+\.$")


def test(section: str, *, without: Sequence[str] = ()) -> Callable[[Any], None]:
    """Run the decorated function at once, as a test.

    Its parameters name the student's functions, which it is handed. Beside them it sees only
    `np`, `pd`, `checks` and Python's own built-ins, so a student's ``max = 0.98`` cannot break
    it, and it leaves no data behind in the notebook.

    Parameters
    ----------
    section : str
        Where a student who fails should look, such as "8.2". It is added to every message
        that does not already end by naming a section.
    without : sequence of str
        Modules that the student's functions may not call, such as "sklearn.model_selection".
    """

    def run(body: Any) -> None:
        try:
            names = inspect.signature(body).parameters
            answers = [_answer(name, body.__globals__, without) for name in names]
            # Worker processes would hide calls from the checks, and stock nbgrader fails a
            # cell for a mere warning.
            with joblib.parallel_config(backend="sequential"), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                _isolated(body)(*answers)
        except CheckFailed as failure:
            if not POINTER.search(failure.feedback):
                failure.feedback += f" Reread section {section}."
                failure.args = (failure.feedback,)
            raise
        print("Passed.")

    return run


def require(condition: object, message: str) -> None:
    """Fail with `message` unless `condition` holds."""
    if not condition:
        raise CheckFailed(message)


def refuses(call: Callable[[], object], message: str) -> None:
    """Fail with `message` unless `call()` raises ValueError."""
    try:
        call()
    except ValueError:
        return
    raise CheckFailed(message)


def _answer(name: str, notebook: dict[str, Any], without: Sequence[str]) -> Callable[..., Any]:
    require(
        callable(notebook.get(name)),
        f"There is no function called `{name}`. Run the cell that defines it, keep its name, "
        "and do not use that name for anything else.",
    )
    return forbid(notebook[name], without) if without else notebook[name]


def _isolated(body: FunctionType) -> FunctionType:
    checks = import_module("helpers.checks")
    names = {"__builtins__": builtins, "__name__": "test", "np": np, "pd": pd, "checks": checks}
    return FunctionType(body.__code__, names, closure=body.__closure__)
