"""Work out which rows of the data an estimator was handed, however they were prepared."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from helpers.audit.evidence import follows, weigh
from helpers.audit.pool import Pool, Table
from helpers.audit.tables import Floats, Ids, Mask, encode, row_hashes

MOST_CANDIDATES = 24
LONGEST_LAG = 400
# This many equal rows in the same order are no coincidence, even among twins.
CONVINCING_RUN = 8


@dataclass(frozen=True, eq=False)
class Rows:
    """For each row of a table, its position in the data, or -1 for a row that is not from there."""

    ids: Ids
    sure: Mask  # False where the row could as well be its twin
    guessed: bool = False  # nothing in the values bears it out

    @classmethod
    def of(cls, ids: Ids, guessed: bool = False) -> Rows:
        return cls(ids, ids >= 0, guessed)

    def take(self, positions: Ids, sure: Mask | bool = True) -> Rows:
        found = positions >= 0
        ids = np.where(found, self.ids[positions], -1)
        return Rows(ids, self.sure[positions] & found & sure, self.guessed)

    @property
    def known(self) -> Ids:
        return self.ids[self.sure]


class Locator:
    """Recognises rows by their values, or failing that by how the procedure came by them."""

    def __init__(self, X: Any, y: Any, groups: Any, usual_lag: int | None = None) -> None:
        self.usual_lag = usual_lag  # of targets that are computed, and so cannot be recognised
        self.matrix = encode(X)
        self.truth = encode(y)[:, 0]
        self.size = len(self.matrix)
        self.pool = Pool(wants_columns=self.matrix.shape[1] == 1)
        self.source = Table(self.matrix, age=0)
        self.repeated_at: int | None = None  # the first line seen to copy rows
        self.layouts = [np.arange(self.size)]  # the rows of every table that has been located
        self._groups = groups
        self._names = list(X.columns) if isinstance(X, pd.DataFrame) else None
        labelled = next(
            (part for part in (X, y) if isinstance(part, pd.DataFrame | pd.Series)), None
        )
        self._labels = pd.RangeIndex(self.size) if labelled is None else labelled.index
        self._found: dict[int, Rows | None] = {0: Rows.of(np.arange(self.size))}
        if groups is not None:
            self.pool.keep_index("groups", pd.factorize(encode(groups)[:, 0])[0])

    def rows_of(self, table: Table) -> Rows | None:
        if table.age not in self._found:
            rows = self.rows_of(table.made_from) if table.made_from else self.locate(table)
            if rows is not None and len(rows.ids) != table.size:
                rows = None
            self._found[table.age] = rows
            if rows is not None and self.repeated_at is None and has_repeats(rows):
                self.repeated_at = table.line
        return self._found[table.age]

    def for_data(self, X: Any, y: Any) -> Locator:
        return Locator(X, y, self._groups, self.usual_lag)

    def locate(self, table: Table, y: Any = None, trained_on: Ids | None = None) -> Rows | None:
        """Pass `y` for a table that is fitted, and the fit's rows for one that is predicted."""
        rows = self._search(table, y, trained_on)
        if rows:
            self.layouts.append(rows.ids)
        return rows

    def _search(self, table: Table, y: Any, trained_on: Ids | None) -> Rows | None:
        if not table.size or len(table.hashes) != table.size:
            return None
        positions, twins = self.source.look_up(table.hashes)
        if (positions >= 0).all() and not twins.any():
            return Rows.of(positions)
        older = [t for t in self.pool.tables(table.age) if t.size == len(t.hashes)] + [self.source]
        from_end = trained_on is not None
        copied = self._same_rows(table, older) or self._same_values(table, older, from_end, 1.0)
        if copied and copied.sure.all():
            return copied
        candidates = self._candidates(table, older, y)
        return (
            self._best_supported(table, candidates, y, copied)
            or copied
            or self._same_values(table, older, from_end, 0.3, fitted=y is not None)
            or self._same_columns(table, from_end)
            or self._presumed(table, candidates, y, trained_on)
        )

    def align(self, rows: Rows, y: Any) -> int | None:
        """How far the targets lie from the rows: 0, or a lag. None if they are something else."""
        target, ids = encode(y)[:, 0], rows.ids
        if len(target) != len(ids) or not (ids >= 0).any():
            return None
        usable = rows.sure if rows.sure.any() else ids >= 0
        target, ids = target[usable], ids[usable]
        if np.array_equal(target, self.truth[ids]):
            return 0
        first, last = int(ids.min()), int(ids.max())
        lags = np.arange(max(-LONGEST_LAG, -first), min(LONGEST_LAG, self.size - last))
        for position in range(min(len(ids), 30)):
            lags = lags[self.truth[ids[position] + lags] == target[position]]
        for lag in sorted(lags, key=abs):
            if np.array_equal(target, self.truth[ids + lag]):
                return int(lag)
        return 0 if follows(target, self.truth[ids]) else None

    def origins(self, matrix: Floats, rows: Rows | None) -> tuple[int, ...]:
        """For each column, the column of the data that it is a plain copy of, or -1."""
        if rows is None or not rows.sure.any():
            return (-1,) * matrix.shape[1]
        columns = Table(self.matrix[rows.known].T, age=0)
        return tuple(columns.look_up(row_hashes(matrix[rows.sure].T))[0].tolist())

    def offset(self, lag: int | None) -> int:
        return (self.usual_lag or 0) if lag is None else lag

    def shift(self, rows: Rows, lag: int | None) -> Rows:
        """Name each row after the row that its target comes from."""
        ids = rows.ids + self.offset(lag)
        inside = (rows.ids >= 0) & (ids >= 0) & (ids < self.size)
        return Rows(np.where(inside, ids, -1), rows.sure & inside, rows.guessed)

    def _by_label(self, data: Any) -> Ids | None:
        if not isinstance(data, pd.DataFrame | pd.Series) or not self._labels.is_unique:
            return None
        if data.index.nlevels != self._labels.nlevels:
            return None
        ids = self._labels.get_indexer(data.index)
        return ids if (ids >= 0).all() else None

    def _same_rows(self, table: Table, older: list[Table]) -> Rows | None:
        """The table is an older one, or what some index takes from it."""
        labels = self._by_label(table.data)
        if labels is not None and np.array_equal(self.source.hashes[labels], table.hashes):
            return Rows.of(labels)
        for parent in older:
            if table.hashes[0] not in parent.hashes or table.hashes[-1] not in parent.hashes:
                continue
            for pick in self._picks(parent, table.size, ends=True):
                if np.array_equal(parent.hashes[pick], table.hashes):
                    if (rows := self.rows_of(parent)) is None:
                        break
                    if table.size >= CONVINCING_RUN:
                        return rows.take(pick)
                    # A short run may match by chance, unless no other row looks the same.
                    alike = [t for t in older if table.hashes[0] in t.hashes]
                    widest = max(alike, key=lambda t: t.size)
                    twins = widest.look_up(table.hashes)[1]
                    if widest.size == table.size or _covers(widest, self.size):
                        return rows.take(pick, ~twins)
                    break
        return None

    def _picks(self, parent: Table, wanted: int, ends: bool) -> Iterator[Ids]:
        if parent.size == wanted:
            yield np.arange(wanted)
        yield from self.pool.picks(parent.size, wanted)
        if ends and parent.size > wanted:
            yield from (np.arange(parent.size - wanted, parent.size), np.arange(wanted))

    def _same_values(
        self, table: Table, older: list[Table], from_end: bool, share: float, fitted: bool = False
    ) -> Rows | None:
        """At least `share` of the rows are in an older table."""
        latest_first = older[::-1]
        for parent in sorted(latest_first, key=lambda t: -min(t.size, self.size)):
            # In a small table, such as a training fold, a match may be a twin of the real row.
            trusted = _covers(parent, self.size) or fitted
            if not trusted and share == 1:
                continue
            positions, twins = parent.look_up(table.hashes, from_end)
            if (positions >= 0).mean() >= share and (rows := self.rows_of(parent)):
                return rows.take(positions, ~twins & trusted)
        return None

    def _same_columns(self, table: Table, from_end: bool) -> Rows | None:
        """Some columns are straight from the data, and between them they tell rows apart."""
        matrix = encode(table.data)
        pairs = dict(islice(self._shared_columns(table.data, matrix), 12))
        if not pairs:
            return None
        part = Table(self.matrix[:, list(pairs.values())], age=0)
        positions, twins = part.look_up(row_hashes(matrix[:, list(pairs)]), from_end)
        rows = Rows(positions, (positions >= 0) & ~twins)
        return rows if rows.sure.mean() >= 0.3 else None

    def _shared_columns(self, data: Any, matrix: Floats) -> Iterator[tuple[int, int]]:
        for column in range(min(matrix.shape[1], 30)):
            options = np.arange(self.matrix.shape[1])
            if (
                self._names
                and isinstance(data, pd.DataFrame)
                and data.columns[column] in self._names
            ):
                options = options[[self._names.index(data.columns[column])]]
            elif self._names and isinstance(data, pd.DataFrame) and set(self._names) & set(data):
                continue
            for value in matrix[~np.isnan(matrix[:, column]), column][:8]:
                options = options[(self.matrix[:, options] == value).any(axis=0)]
            if len(options) == 1:
                yield column, int(options[0])

    def _candidates(self, table: Table, older: list[Table], y: Any) -> list[Rows]:
        """Rows that the table may have been computed from, likeliest first."""
        found: dict[bytes, Rows] = {}
        for rows in islice(self._all_candidates(table, older, y), 4 * MOST_CANDIDATES):
            found.setdefault(rows.ids.tobytes(), rows)
        return list(found.values())[:MOST_CANDIDATES]

    def _all_candidates(self, table: Table, older: list[Table], y: Any) -> Iterator[Rows]:
        for data in (table.data, y):
            labels = self._by_label(data)
            # 0, 1, 2, ... may be what `reset_index` left, which says nothing.
            if labels is None or data.index.equals(pd.RangeIndex(table.size)):
                continue
            if len(labels) == table.size:
                yield Rows.of(labels)
        if y is not None:
            yield from self._runs_of(y)
        seen = set()
        for parent in sorted(older, key=lambda t: t.size != table.size):
            picks = self._picks(parent, table.size, ends=False)
            if (first := next(picks, None)) is None or (rows := self.rows_of(parent)) is None:
                continue
            if (digest := hash(rows.ids.tobytes())) not in seen:
                seen.add(digest)
                yield rows.take(first)
                yield from (rows.take(pick) for pick in islice(picks, 12))

    def _runs_of(self, y: Any) -> list[Rows]:
        """The one stretch of consecutive rows that has these targets, if there is one."""
        target = encode(y)[:, 0]
        starts = np.arange(self.size - len(target) + 1)
        for position in np.linspace(0, len(target) - 1, 40).astype(int):
            starts = starts[self.truth[starts + position] == target[position]]
        if len(starts) != 1 or not np.array_equal(self.truth[starts[0] :][: len(target)], target):
            return []
        return [Rows.of(starts[0] + np.arange(len(target)))]

    def _ends(self, size: int) -> list[Rows]:
        """The last rows and the first. Lags use up rows at the start, so the last come first."""
        starts = (self.size - size, 0) if size < self.size else ()
        return [Rows.of(np.arange(start, start + size), guessed=True) for start in starts]

    def _best_supported(
        self, table: Table, candidates: list[Rows], y: Any, copied: Rows | None
    ) -> Rows | None:
        candidates = candidates + self._ends(table.size)
        if copied:
            candidates = [c for c in candidates if np.array_equal(c.ids[copied.sure], copied.known)]
        if not candidates:
            return None
        weights = weigh(encode(table.data), self.matrix, [rows.ids for rows in candidates])
        best = [rows for rows, w in zip(candidates, weights, strict=True) if w == max(weights) > 0]
        if not best:
            return None
        if y is not None and len(best) > 1:
            best = [rows for rows in best if self.align(rows, y) == 0] or best
        if len(best) == 1 and not best[0].guessed:
            return best[0]
        # A column that only counts upwards fits any rows in order; shared values say more.
        return self._same_columns(table, False) or replace(
            best[0], guessed=len(best) > 1 or best[0].guessed
        )

    def _presumed(
        self, table: Table, candidates: list[Rows], y: Any, trained_on: Ids | None
    ) -> Rows | None:
        """With nothing in the values to go by, take the likeliest rows that make sense."""
        ends = self._ends(table.size)
        if y is not None:
            lags = [(self.align(rows, y), rows) for rows in candidates + ends]
            fitting = [rows for lag, rows in lags if lag == 0]
            fitting += [rows for lag, rows in lags if lag is not None] + candidates
        elif trained_on is not None and len(trained_on):
            rest = np.delete(np.arange(self.size), trained_on)
            following = rest[rest > trained_on.max()][: table.size]
            others = [Rows.of(ids) for ids in (rest, following) if len(ids) == table.size]
            # Any whole number at hand could pick a single row, so there it says little.
            ranked = others + candidates if table.size == 1 else candidates + others
            fitting = [c for c in ranked if not np.isin(c.ids, trained_on).any()]
        else:
            fitting = candidates + (ends if _covers(table, self.size) else [])
        return replace(fitting[0], guessed=True) if fitting else None


def has_repeats(rows: Rows) -> bool:
    return bool(np.bincount(rows.known, minlength=1).max() > 1)


def _covers(table: Table, n_rows: int) -> bool:
    return table.size >= 0.92 * n_rows or (
        table.age > 0 and table.size >= n_rows - 30 >= n_rows / 2
    )
