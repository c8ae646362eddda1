"""Notice when an answer that should be written from scratch calls a ready-made version."""

import sys
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any

from helpers.checks.outcomes import CheckFailed

# These run inside a student's function without being asked to.
WATCHERS = ("helpers.checks", "helpers.audit")


def forbid(function: Callable[..., Any], modules: Sequence[str]) -> Callable[..., Any]:
    """Wrap `function` so that it fails the check if it runs any code from `modules`.

    Calls are watched, not source text: an alias hides nothing, and an unused import or a
    comment costs nothing.
    """

    def guarded(*args: Any, **kwargs: Any) -> Any:
        called: set[str] = set()

        def note(frame: FrameType, event: str, _: object) -> None:
            # Importing a module runs its top level, which is not yet a use of it.
            if event == "call" and not _importing(frame, called):
                called.add(frame.f_globals.get("__name__", ""))

        previous = sys.getprofile()
        sys.setprofile(note)
        try:
            result = function(*args, **kwargs)
            # A generator does its work only when it is read.
            return list(result) if isinstance(result, Iterator) else result
        finally:
            sys.setprofile(previous)
            _refuse_borrowed(called, modules)

    return guarded


def _importing(frame: FrameType, called: set[str]) -> bool:
    if frame.f_globals.get("__name__") in called:
        return False
    caller: FrameType | None = frame
    while caller is not None and caller.f_globals is not globals():
        if caller.f_code.co_name == "<module>":
            return True
        caller = caller.f_back
    return False


def _refuse_borrowed(called: set[str], modules: Sequence[str]) -> None:
    foreign = [name for name in called if not any(_within(name, own) for own in WATCHERS)]
    for module in modules:
        if any(_within(name, module) for name in foreign):
            raise CheckFailed(
                f"Your function calls code from `{module}`. This question asks you to build "
                "the idea yourself, so a ready-made version earns nothing."
            )


def _within(name: str, package: str) -> bool:
    return f"{name}.".startswith(f"{package}.")
