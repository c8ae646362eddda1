"""Let a procedure run again from the same start, without anyone noticing."""

import builtins
import io
import logging
import random
import sys
import warnings
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from helpers.audit.hooks import replace
from helpers.audit.models import is_estimator
from helpers.audit.usercode import Statement, visible

GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
CONTAINERS = (list, dict, set, defaultdict, OrderedDict, Counter)
MOST_OBJECTS = 2000


def state_of(generator: Any) -> Any:
    if isinstance(generator, np.random.Generator):
        return generator.bit_generator.state
    return generator.getstate() if hasattr(generator, "getstate") else generator.get_state()


def set_state(generator: Any, state: Any) -> None:
    if isinstance(generator, np.random.Generator):
        generator.bit_generator.state = state
    elif hasattr(generator, "setstate"):
        generator.setstate(state)
    else:
        generator.set_state(state)


def generators_in(frames: list[FrameType], owner: Any) -> dict[Any, Any]:
    """The random generators within reach, under names that are the same in every run."""
    found: dict[Any, Any] = {"numpy": np.random, "python": random}
    for depth, variables in enumerate([getattr(owner, "__dict__", {}), *map(visible, frames)]):
        for name, value in variables.items():
            if isinstance(value, GENERATORS) and not isinstance(value, random.SystemRandom):
                found[depth, name, type(value)] = value
    return found


@contextmanager
def repeatable_entropy() -> Iterator[None]:
    """Give generators made without a seed the same seeds in every run."""
    with ExitStack() as undo:
        replace(undo, np.random.bit_generator, "randbits", random.Random(0).getrandbits)
        yield


def _saver(value: Any) -> Callable[[], None]:
    """A function that puts `value` back as it is now."""
    if isinstance(value, GENERATORS) or value is np.random or value is random:
        return partial(set_state, value, state_of(value))
    holder = value if type(value) in CONTAINERS else vars(value)
    content = holder.copy()

    def restore() -> None:
        holder.clear()
        holder.extend(content) if isinstance(holder, list) else holder.update(content)

    return restore


class Surroundings:
    """Follows the first run and notes what it can change outside itself.

    Lists, dicts, estimators and generators are rewound before each re-run, and in the end are
    left as the first run left them.
    """

    def __init__(self) -> None:
        self._objects: dict[int, Any] = {}
        self._codes: set[Any] = set()
        self._global_state = [_saver(np.random), _saver(random)]
        self._before = list(self._global_state)
        self._after: list[Callable[[], None]] = []

    def entered(self, frame: FrameType) -> None:
        if frame.f_code not in self._codes and frame.f_code.co_name != "<module>":
            self._codes.add(frame.f_code)
            for value in visible(frame).values():
                self._note(value, depth=5)

    def ran(self, frame: FrameType, statement: Statement) -> None:
        pass

    def returned(self, frame: FrameType, statement: Statement, value: Any) -> None:
        pass

    def _note(self, value: Any, depth: int) -> None:
        if not depth or id(value) in self._objects or len(self._objects) >= MOST_OBJECTS:
            return
        if isinstance(value, random.SystemRandom) or (type(value) is dict and "__name__" in value):
            return
        owns = is_estimator(value) or (
            hasattr(type(value), "get_n_splits") and hasattr(value, "__dict__")
        )
        if owns or type(value) in CONTAINERS or isinstance(value, GENERATORS):
            self._objects[id(value)] = value
            self._before.append(_saver(value))
        inside = vars(value) if owns else value
        if isinstance(inside, dict | list | tuple) and len(inside) <= 100:
            for item in list(inside.values() if isinstance(inside, dict) else inside):
                self._note(item, depth - 1)

    def first_run_ended(self) -> None:
        self._after = [_saver(value) for value in self._objects.values()]

    def rewind(self) -> None:
        for restore in self._before:
            restore()

    def __enter__(self) -> Surroundings:
        return self

    def __exit__(self, *error: object) -> None:
        for restore in self._after + self._global_state:
            restore()


@contextmanager
def unnoticed() -> Iterator[None]:
    """Swallow what is printed, logged, displayed, plotted and written to files."""
    real_open = builtins.open

    def open_nothing(file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
        if set(mode).isdisjoint("wax") or isinstance(file, int) or "opener" in kwargs:
            return real_open(file, mode, *args, **kwargs)
        return io.BytesIO() if "b" in mode else io.StringIO()

    with ExitStack() as undo:
        undo.enter_context(redirect_stdout(io.StringIO()))
        undo.enter_context(redirect_stderr(io.StringIO()))
        undo.enter_context(warnings.catch_warnings(action="ignore"))
        undo.enter_context(np.errstate(all="ignore"))
        undo.callback(logging.disable, logging.root.manager.disable)
        logging.disable()
        replace(undo, builtins, "open", open_nothing)
        replace(undo, io, "open", open_nothing)
        if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
            replace(undo, shell.display_pub, "publish", _nothing)
            replace(undo, shell.display_pub, "clear_output", _nothing)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            # With a figure list of its own, a re-run cannot draw on the user's current figure.
            figures = pyplot._pylab_helpers.Gcf
            replace(undo, figures, "figs", type(figures.figs)())
            replace(undo, pyplot, "show", _nothing)
            replace(undo, pyplot.Figure, "savefig", _nothing)
            undo.callback(pyplot.close, "all")
        yield


def _nothing(*args: Any, **kwargs: Any) -> None:
    pass
