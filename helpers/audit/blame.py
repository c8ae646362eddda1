"""Find the statement at which altered rows first affect something other than themselves."""

from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from helpers.audit import models
from helpers.audit.calls import Call, Key
from helpers.audit.rows import Locator
from helpers.audit.tables import Ids, Mask, encode, length, row_hashes
from helpers.audit.usercode import Place, Statement, statement_at, user_frames

MOST_REPEATS = 60  # of one statement; after that a loop has shown what it does


@dataclass(eq=False)
class Step:
    """One variable as one statement left it."""

    place: tuple  # the code, the line, the variable and the turn: the same in every run
    value: Any
    sources: list[Step]
    order: int
    is_table: bool


@dataclass
class _Scope:
    inherited: list[Step]
    latest: dict[str, Step] = field(default_factory=dict)
    given: dict[str, Any] = field(default_factory=dict)
    results: list[Step] = field(default_factory=list)  # of calls by the running statement


class Journal:
    """Follows the user's code, and notes each new value and the values that it came from."""

    def __init__(self) -> None:
        self.steps: dict[tuple, Step] = {}
        self.inputs: dict[Key, list[Step]] = {}
        self._scopes: dict[FrameType, _Scope] = {}
        self._turns: dict[tuple, int] = {}
        self._last_sources: list[Step] = []

    def _caller(self, frame: FrameType) -> FrameType | None:
        caller = frame.f_back
        while caller is not None and caller not in self._scopes:
            caller = caller.f_back
        return caller

    def _read(self, frame: FrameType, statement: Statement) -> list[Step]:
        scope = self._scopes[frame]
        steps = [scope.latest[name] for name in statement.reads if name in scope.latest]
        from_outside = any(name in scope.given for name in statement.reads)
        return steps + scope.results + (scope.inherited if from_outside else [])

    def entered(self, frame: FrameType) -> None:
        if frame not in self._scopes:
            caller = self._caller(frame)
            scope = _Scope(self._read(caller, statement_at(caller)) if caller else [])
            if self._turn(frame.f_code) <= MOST_REPEATS:
                scope.given = {name: _fingerprint(value) for name, value in frame.f_locals.items()}
            self._scopes[frame] = scope

    def _turn(self, *place: Any) -> int:
        self._turns[place] = self._turns.get(place, 0) + 1
        return self._turns[place]

    def _add(self, place: tuple, value: Any, sources: list[Step], is_table: bool = False) -> Step:
        self.steps[place] = Step(place, value, sources, len(self.steps), is_table)
        return self.steps[place]

    def ran(self, frame: FrameType, statement: Statement) -> None:
        scope, turn = self._scopes[frame], self._turn(frame.f_code, statement.line)
        if turn <= MOST_REPEATS:
            sources, variables = self._read(frame, statement), dict(frame.f_locals)
            for name in sorted((statement.stores | statement.reads) & variables.keys()):
                value = _fingerprint(variables[name])
                latest = scope.latest.get(name)
                before: Any = latest.value if latest else scope.given.get(name)
                # A variable that is only read may still be changed in place.
                if name in statement.stores or not np.array_equal(value, before):
                    place = (frame.f_code, statement.line, name, turn)
                    scope.latest[name] = self._add(
                        place, value, sources, getattr(variables[name], "ndim", 0) == 2
                    )
            self._last_sources = sources
        scope.results = []

    def returned(self, frame: FrameType, statement: Statement, value: Any) -> None:
        turn = self._turn(frame.f_code, "return")
        if (caller := self._caller(frame)) and turn <= MOST_REPEATS:
            place = (frame.f_code, statement.line, "return", turn)
            # A tuple of parts was made by earlier statements, which answer for it.
            fingerprint = None if isinstance(value, tuple) else _fingerprint(value)
            self._scopes[caller].results.append(self._add(place, fingerprint, self._last_sources))

    def called(self, key: Key) -> None:
        """Note what the statement that makes this call has read."""
        frame = next((frame for frame in user_frames(None) if frame in self._scopes), None)
        self.inputs[key] = self._read(frame, statement_at(frame)) if frame else []


def _fingerprint(value: Any) -> Any:
    """One hash for each row of a table, a single hash for anything else, or None."""
    if models.is_estimator(value):
        settings, parts = models.describe(value)
        return np.array([hash((settings, models.digest(models.learnt(parts))))])
    if isinstance(value, dict):
        value = [[key, item] for key, item in value.items() if np.isscalar(item)]
    if isinstance(value, float | int | str | np.generic):
        value = [value]
    if isinstance(value, list | tuple) and not all(np.isscalar(v) or length(v) for v in value[:3]):
        return None
    if not length(value) or isinstance(value, pd.DataFrame) and value.empty:
        return None
    with np.errstate(all="ignore"):
        return row_hashes(encode(value).astype(np.float32).astype(float))


def first_mixing(
    plain: Journal,
    probed: Journal,
    call: Call,
    rows: Ids,
    locator: Locator,
    tables_only: bool = False,
) -> Place | None:
    """The earliest statement on the way to a call that mixes the altered `rows` with others."""
    upstream: set[Step] = set()
    waiting = list(probed.inputs.get(call.key, []))
    while waiting:
        if (step := waiting.pop()) not in upstream:
            upstream.add(step)
            waiting += step.sources
    altered = np.isin(np.arange(locator.size), rows)
    # An earlier fold rightly trains on the altered rows, so only a statement's last turn counts.
    last = {step.place[:3]: step for step in sorted(upstream, key=lambda step: step.order)}
    for step in sorted(last.values(), key=lambda step: step.order):
        before = plain.steps.get(step.place)
        eligible = step.is_table or not tables_only
        if before and eligible and _mixes(before.value, step.value, altered, locator.layouts):
            return step.place[:2]
    return None


def _mixes(before: Any, now: Any, altered: Mask, layouts: list[Ids]) -> bool:
    if before is None or now is None:
        return False
    if len(before) != len(now):
        return True
    changed = before != now
    fitting = [ids for ids in layouts if len(ids) == len(now)]
    if fitting:
        return all((changed & ~altered[ids]).any() for ids in fitting)
    return changed.any() and (changed.sum() > altered.sum() or len(now) < len(altered) / 2)
