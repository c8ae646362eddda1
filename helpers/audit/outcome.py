"""Take a procedure's result apart, so that two results can be compared piece by piece."""

import dataclasses
import math
import re
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

# Each number or string in a result, under the keys and positions that lead to it.
Pieces = dict[tuple, Any]
FIGURE = re.compile(r"-?\d+(?:\.\d+|(?=%))")  # a score in a text, such as 0.93 or 93%


def pieces(result: Any) -> Pieces:
    return dict(_walk(result, ()))


def _walk(value: Any, path: tuple) -> Iterator[tuple[tuple, Any]]:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Real):
        yield path, value
    elif isinstance(value, str):
        yield path, FIGURE.sub("", value)
        yield from (((*path, n), float(text)) for n, text in enumerate(FIGURE.findall(value)))
    elif len(path) < 8:
        items = list(_items(value))
        # A lone label may be a winner's name. Its score must stay in one place whoever wins.
        for key, item in items:
            yield from _walk(item, (*path, key if len(items) > 1 else 0))


def _items(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, pd.Series) and not value.index.is_unique:
        value = value.tolist()
    if isinstance(value, Mapping | pd.DataFrame | pd.Series):
        yield from ((str(key), item) for key, item in value.items())
    elif isinstance(value, list | tuple):
        yield from enumerate(value)
    elif dataclasses.is_dataclass(value) and not isinstance(value, type):
        yield from ((field.name, getattr(value, field.name)) for field in dataclasses.fields(value))
    elif hasattr(value, "cv_results_"):
        # Of a search that is returned whole, its table of scores is what it reports.
        yield from ((k, v) for k, v in vars(value).items() if k != "estimator")
    elif hasattr(value, "__dict__") and not _is_tool(value):
        yield from vars(value).items()


def _is_tool(value: Any) -> bool:
    is_figure = type(value).__module__.startswith("matplotlib")
    return is_figure or hasattr(value, "fit") or callable(value)


def equal(one: Any, other: Any) -> bool:
    if isinstance(one, Real) and isinstance(other, Real):
        both_nan = one != one and other != other
        return both_nan or math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)
    return bool(one == other)


def differing(before: Pieces, after: Pieces) -> set[tuple]:
    return {path for path, value in before.items() if not equal(value, after.get(path))}
