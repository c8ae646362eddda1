"""The tables and index arrays that the procedure has handled lately."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from helpers.audit.tables import Ids, Mask, encode, length, row_hashes
from helpers.audit.usercode import Statement

KEPT_PER_NAME = 3
KEPT_SPLITS = 64


@dataclass(eq=False)
class Table:
    data: Any
    age: int
    line: int | None = None
    made_from: Table | None = None  # a table with the same rows in the same order

    @cached_property
    def size(self) -> int:
        return length(self.data)

    @cached_property
    def hashes(self) -> NDArray[np.uint64]:
        return row_hashes(encode(self.data))

    @cached_property
    def _sorted(self) -> tuple[Ids, NDArray[np.uint64], Ids]:
        order = np.argsort(self.hashes, kind="stable")
        return order, *np.unique(self.hashes, return_counts=True)

    def look_up(self, hashes: NDArray[np.uint64], from_end: bool = False) -> tuple[Ids, Mask]:
        """Where each row is (-1: nowhere), and whether it has twins. Twins are dealt in turn."""
        order, values, counts = self._sorted
        kind = np.minimum(np.searchsorted(values, hashes), len(values) - 1)
        found, copies = values[kind] == hashes, counts[kind]
        turn = np.zeros(len(hashes), dtype=np.intp)
        if (twins := found & (copies > 1)).any():
            by_kind = np.argsort(kind, kind="stable")
            turn[by_kind] = np.arange(len(kind)) - np.searchsorted(kind[by_kind], kind[by_kind])
            turn = (-1 - turn if from_end else turn) % copies
        return np.where(found, order[(np.cumsum(counts) - counts)[kind] + turn], -1), twins


class Pool:
    """Follows the user's code and keeps the last few values of each variable."""

    def __init__(self, wants_columns: bool) -> None:
        self._wants_columns = wants_columns
        self._clock = count(1)
        self._tables: dict[Hashable, deque[Table]] = defaultdict(
            lambda: deque(maxlen=KEPT_PER_NAME)
        )
        self._indices: dict[Hashable, deque[tuple[int, Any]]] = {}

    def table(self, data: Any, line: int | None = None, made_from: Table | None = None) -> Table:
        return Table(data, next(self._clock), line, made_from)

    def keep(self, name: Hashable, table: Table) -> None:
        self._tables[name].append(table)

    def keep_index(self, name: Hashable, index: Any, most: int = KEPT_PER_NAME) -> None:
        self._indices.setdefault(name, deque(maxlen=most)).append((next(self._clock), index))

    def offer(self, name: Hashable, value: Any, line: int | None) -> None:
        if isinstance(value, int | np.integer | slice | range):
            self.keep_index(name, value, most=1)
        elif isinstance(value, list | tuple) and value and length(value[0]) and len(value) <= 20:
            for position, item in enumerate(value):
                self.offer((name, position), item, line)
        elif isinstance(value, list | np.ndarray | pd.Series | pd.Index) and _is_flat(value):
            self.keep_index(name, value)
            if self._wants_columns and length(value):
                self.keep(name, self.table(value, line))
        elif length(value):
            self.keep(name, self.table(value, line))

    def entered(self, frame: FrameType) -> None:
        pass

    def ran(self, frame: FrameType, statement: Statement) -> None:
        if statement.stores:
            variables = frame.f_locals
            for name in sorted(statement.stores):
                self.offer((frame.f_code, name), variables.get(name), statement.line)

    def returned(self, frame: FrameType, statement: Statement, value: Any) -> None:
        self.offer(frame.f_code, value, statement.line)

    def tables(self, older_than: int) -> list[Table]:
        """Newest first."""
        tables = [table for kept in self._tables.values() for table in kept]
        return sorted((t for t in tables if t.age < older_than), key=lambda table: -table.age)

    def picks(self, size: int, wanted: int) -> Iterator[Ids]:
        """The ways in which the indices at hand take `wanted` rows out of `size`, newest first."""
        indices = [item for kept in self._indices.values() for item in kept]
        for _, index in sorted(indices, key=lambda item: -item[0]):
            yield from _picks(index, size, wanted)


def _is_flat(value: Any) -> bool:
    if isinstance(value, list):
        return not (value and length(value[0]))
    return value.ndim == 1


def _picks(index: Any, size: int, wanted: int) -> Iterator[Ids]:
    if isinstance(index, slice):
        bounds = (index.start, index.stop, index.step)
        index = (
            range(size)[index]
            if all(isinstance(b, int | np.integer | None) for b in bounds)
            else []
        )
    elif isinstance(index, int | np.integer):
        index = [index]
    if len(index) not in (wanted, size - wanted, size) or not len(index):
        return
    if not isinstance(next(iter(index)), int | np.integer | np.bool_):
        return
    array = np.asarray(index)
    if array.dtype.kind not in "biu":
        return
    if len(array) == size and (
        array.dtype == bool or len(np.unique(array[:200])) <= min(20, size // 3)
    ):
        # A mask, or a fold number for each row.
        for value, members in zip(*np.unique(array, return_counts=True), strict=True):
            if members == wanted:
                yield np.flatnonzero(array == value)
            elif members == size - wanted:
                yield np.flatnonzero(array != value)
    elif array.dtype != bool and array.min() >= 0 and array.max() < size:
        if len(array) == wanted:
            if 3 * len(np.unique(array[:60])) >= min(wanted, 60):  # not class labels
                yield array.astype(np.intp)
        elif len(array) == size:
            if wanted < size:
                yield from (array[:wanted].astype(np.intp), array[-wanted:].astype(np.intp))
        elif len(rest := np.delete(np.arange(size), array)) == wanted:
            yield rest
