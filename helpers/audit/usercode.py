"""Tell the user's code from library code, and follow it statement by statement."""

import dis
import re
import site
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, Protocol

import numpy as np

Place = tuple[CodeType, int]  # a function of the user's, and a line in it
Site = tuple[Place, ...]  # the calls that lead to a point in the user's code, innermost first
# Instructions that begin no statement. NOT_TAKEN would join an `if` to the first line of its body.
MARKERS = ("RESUME", "RETURN_GENERATOR", "MAKE_CELL", "NOT_TAKEN")


@cache
def _library_folders() -> tuple[Path, ...]:
    installed = [*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib")]
    return (*map(Path, installed), Path(np.__file__).parents[1], Path(__file__).parents[1])


def is_users(frame: FrameType) -> bool:
    code = frame.f_code
    if "__tracebackhide__" in frame.f_globals:  # pytest's mark for a module that is only plumbing
        return False
    if code.co_filename != "<string>":
        return _is_users_file(code.co_filename)
    # Libraries generate code too: for named tuples and dataclasses, among others.
    generated = code.co_qualname.startswith("__create_fn__")
    if generated or str(frame.f_globals.get("__name__")).startswith("namedtuple_"):
        return False
    return _is_users_file(frame.f_globals.get("__file__") or code.co_filename)


@cache
def _is_users_file(filename: str) -> bool:
    if filename.startswith(("<frozen", "<@", "<decorator")):
        return False
    return not any(Path(filename).is_relative_to(folder) for folder in _library_folders())


def user_frames(root: FrameType | None) -> list[FrameType]:
    """The user's frames that are running now and were called from `root`, innermost first."""
    frames = []
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame is not root:
        if is_users(frame):
            frames.append(frame)
        frame = frame.f_back
    return frames


def wrapper_of(procedure: Callable, caller: FrameType) -> CodeType | None:
    """The procedure's code, if a test made it on the spot and had a check audit it.

    Such a procedure only wraps a student's function, and its lines mean nothing to the student.
    """
    code = getattr(procedure, "__code__", None)
    tests = [] if is_users(caller) else user_frames(None)[:1]
    made_here = any(item is code for test in tests for item in test.f_code.co_consts)
    return code if code and made_here and "<locals>" in code.co_qualname else None


def line_of(site: Site, wrapper: CodeType | None) -> int | None:
    """The innermost line that is not the wrapper's."""
    hidden = (wrapper, *wrapper.co_consts) if wrapper else ()
    return next((line for code, line in site if code not in hidden), None)


def visible(frame: FrameType) -> dict[str, Any]:
    """The frame's variables, and the globals that its code names."""
    named = {
        name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals
    }
    return named | dict(frame.f_locals)


@dataclass(eq=False)
class Statement:
    line: int
    reads: set[str] = field(default_factory=set)
    stores: set[str] = field(default_factory=set)


@lru_cache(maxsize=512)
def statements(code: CodeType, filename: str) -> dict[int, Statement]:
    """The statement that each line belongs to. Bytecode is enough, so no source is needed."""
    found: dict[int, Statement] = {}
    current = None
    for instruction in dis.get_instructions(code):
        line = instruction.positions.lineno if instruction.positions else None
        operation = instruction.opname
        if line is None or operation in MARKERS:
            continue
        current = current or found.get(line) or Statement(line)
        owner = found.setdefault(line, current)
        if any(scope in operation for scope in ("FAST", "DEREF", "CLOSURE", "_NAME", "GLOBAL")):
            # One instruction may do two things, each to its own name: STORE_FAST_LOAD_FAST.
            names = instruction.argval
            names = names if isinstance(names, tuple) else (names,)
            for verb, name in zip(re.findall("STORE|LOAD", operation), names, strict=False):
                (owner.stores if verb == "STORE" else owner.reads).add(name)
        if operation.startswith(("STORE", "POP_", "RETURN", "JUMP", "FOR_ITER")):
            current = None
    return found


def statement_at(frame: FrameType) -> Statement:
    code = frame.f_code
    return statements(code, code.co_filename).get(frame.f_lineno) or Statement(frame.f_lineno)


class Follower(Protocol):
    def entered(self, frame: FrameType) -> None: ...
    def ran(self, frame: FrameType, statement: Statement) -> None: ...
    def returned(self, frame: FrameType, statement: Statement, value: Any) -> None: ...


def tracer(followers: list[Follower]) -> Callable:
    """A trace function that tells the followers of each of the user's statements, once run."""

    def on_call(frame: FrameType, event: str, arg: Any) -> Callable | None:
        code = frame.f_code
        if not is_users(frame):
            return None
        lines = statements(code, code.co_filename)
        running: Statement | None = None
        for follower in followers:
            follower.entered(frame)

        def on_line(frame: FrameType, event: str, arg: Any) -> Callable:
            nonlocal running
            following = lines.get(frame.f_lineno) if event == "line" else None
            if event != "exception" and following is not running:
                for follower in followers if running else ():
                    assert running is not None
                    follower.ran(frame, running)
                    if event == "return":
                        follower.returned(frame, running, arg)
                running = following
            return on_line

        return on_line

    return on_call


@contextmanager
def tracing(function: Any) -> Iterator[None]:
    before = sys.gettrace()
    sys.settrace(function)
    try:
        yield
    finally:
        sys.settrace(before)
