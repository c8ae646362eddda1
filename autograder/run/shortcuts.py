"""Work that scikit-learn repeats for every tree and every fit, at about 40% of a forest's time.

Each shortcut wraps the usual function and gives the very same result, so no grade depends on it.
"""

import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from sklearn import config_context

type Function = Callable[..., Any]
__tracebackhide__ = True  # Tells tools that blame a line of the student's to look past these.


def take_shortcuts() -> None:
    for owner_name, name, wrap in (
        ("sklearn.base:BaseEstimator", "_get_param_names", _read_signatures_once),
        ("sklearn.externals.array_api_compat.common._aliases", "_unique_kwargs", cache),
        ("sklearn.ensemble._forest", "check_random_state", _seed_once),
        ("sklearn.tree._classes", "check_random_state", _seed_once),
        ("sklearn.utils.parallel:_FuncWrapper", "__call__", _keep_warning_filters),
        ("narwhals.stable.v2.dependencies", "is_into_dataframe", _rule_out_arrays),
        ("narwhals.stable.v2.dependencies", "is_into_series", _rule_out_arrays),
    ):
        with suppress(ImportError, AttributeError):  # If a release moves one, that costs only time.
            owner = resolve_name(owner_name)
            setattr(owner, name, wrap(getattr(owner, name)))


def _read_signatures_once(usual: Any) -> Any:
    """A class's parameters change only if it is given another constructor."""
    names: Function = cache(lambda cls, constructor: usual.__func__(cls))
    return classmethod(lambda cls: list(names(cls, cls.__init__)))


class _Blank(ISeedSequence):
    def generate_state(self, n_words: int, dtype: Any = None) -> Any:
        return [0] * n_words


def _seed_once(usual: Function) -> Function:
    """RandomState(seed) first draws a whole random state, which the seed then overwrites."""

    def check_random_state(seed: object) -> Any:
        if type(seed) is not int:
            return usual(seed)
        # Use up the same entropy, or later unseeded draws would shift.
        np.random.bit_generator.randbits(128)  # type: ignore[attr-defined]
        generator = np.random.RandomState(np.random.MT19937(_Blank()))  # type: ignore[arg-type]
        generator.seed(seed)
        return generator

    return check_random_state


def _keep_warning_filters(usual: Function) -> Function:
    """A task registers its caller's filters one by one. In the caller's process they are there."""

    def run(task: Any, /, *args: Any, **kwargs: Any) -> Any:
        if getattr(task, "warning_filters", None) is not warnings.filters:
            return usual(task, *args, **kwargs)
        with config_context(**task.config), warnings.catch_warnings():
            return task.function(*args, **kwargs)

    return run


def _rule_out_arrays(usual: Function) -> Function:
    """A plain array is no table, without asking each table library in turn."""
    return lambda value: type(value) is not np.ndarray and usual(value)
