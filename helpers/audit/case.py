"""One procedure with its data: the first run, and the means to run it again."""

import sys
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from types import CodeType
from typing import Any

import numpy as np

from helpers.audit.blame import Journal
from helpers.audit.calls import Call, Prediction
from helpers.audit.hooks import Hooks
from helpers.audit.isolation import Surroundings, repeatable_entropy, unnoticed
from helpers.audit.outcome import Pieces, differing, pieces
from helpers.audit.recorder import Recorder
from helpers.audit.replay import Spoiling, Stop
from helpers.audit.report import Finding
from helpers.audit.rows import Locator
from helpers.audit.spoil import spoil
from helpers.audit.tables import Ids, Mask
from helpers.audit.usercode import Follower, Place, line_of, tracer, tracing
from helpers.audit.watcher import Watcher


class Unclear(Exception):
    """The audit cannot tell. The message says why, to the user."""


@dataclass
class Fault:
    """A finding, with the rows to mark in the picture for each prediction."""

    finding: Finding
    rows: dict[Prediction, Ids]
    preparation: tuple[str, Ids] | None = None


@dataclass
class Effect:
    """What spoiling some predictions did."""

    result: Pieces
    changed: set[tuple]  # the pieces of the result that changed
    scores: set[tuple]  # those of them that are scores, and not the name of a winner, say
    chosen: set[Call]
    fed: set[Call]
    exact: bool  # False if the run failed or took another path


@dataclass(eq=False)
class Case:
    procedure: Callable
    X: Any
    y: Any
    groups: Any
    group_ids: Ids | None
    times: Ids | None  # ranks
    wrapper: CodeType | None
    _hooks: Hooks
    _surroundings: Surroundings

    def __post_init__(self) -> None:
        self.skips_fits = True
        self.locator = Locator(self.X, self.y, self.groups)
        self.first = Recorder(self.locator)
        followers: list[Follower] = [self.locator.pool, self._surroundings]
        try:
            self.result = self._run(self.first, self.X, self.y, followers)
        finally:
            self._surroundings.first_run_ended()
        self.pieces = pieces(self.result)
        self._effects: dict[frozenset[Prediction], Effect] = {}

    def _run(self, watcher: Watcher, X: Any, y: Any, followers: list[Follower]) -> Any:
        arguments = deepcopy([X, y] if self.groups is None else [X, y, self.groups])
        watcher.root, watcher.wrapper = sys._getframe(), self.wrapper
        self._hooks.listener = watcher
        try:
            with repeatable_entropy(), tracing(tracer(followers) if followers else None):
                return self.procedure(*arguments)
        finally:
            self._hooks.listener = None

    def rerun(
        self, watcher: Watcher, X: Any, y: Any, journal: Journal | None = None
    ) -> Pieces | None:
        """The result, or None if the run failed or was stopped."""
        followers: list[Follower] = [watcher.locator.pool] if watcher.locator else []
        if journal:
            followers.append(journal)
            watcher.on_call = journal.called
        self._surroundings.rewind()
        with unnoticed():
            try:
                return pieces(self._run(watcher, X, y, followers))
            except Exception, Stop:
                return None

    def record_again(self, usual_lag: int) -> None:
        """Start over, knowing how far targets that are not the data's lie from their rows."""
        self.locator = Locator(self.X, self.y, self.groups, usual_lag)
        self.first = Recorder(self.locator)
        self.rerun(self.first, self.X, self.y)

    def check_repeatable(self) -> None:
        """Run again with nothing changed, and set aside what differs anyway, such as timings."""
        for skips_fits in (True, False):
            self.skips_fits = skips_fits
            replay = Spoiling(self.first, skips_fits)
            result = self.rerun(replay, self.X, self.y)
            if result is not None and not (replay.chosen or replay.fed or replay.improvised):
                for path in differing(self.pieces, result):
                    del self.pieces[path]
                return
        raise Unclear(
            "the procedure does something else each time it runs, even with the same splits and "
            "seeds: make it depend on its arguments alone"
        )

    def effect(self, predictions: Iterable[Prediction]) -> Effect:
        """Run with these predictions spoilt, and see what follows."""
        spoilt = frozenset(predictions)
        if spoilt not in self._effects:
            self._effects[spoilt] = self.effect_of(
                {p: spoil(p, self.locator.truth) for p in spoilt}
            )
        return self._effects[spoilt]

    def effect_on_rows(self, rows: dict[Prediction, Mask]) -> Effect:
        return self.effect_of({p: spoil(p, self.locator.truth, rows[p]) for p in rows})

    def effect_of(self, outputs: dict[Prediction, Any]) -> Effect:
        """Run with these outputs in place of the real ones."""
        replay = Spoiling(self.first, self.skips_fits, outputs)
        result = self.rerun(replay, self.X, self.y) if outputs else self.pieces
        changed = set() if result is None else differing(self.pieces, result)
        scores = {path for path in changed if self._is_score(path, (result or {}).get(path))}
        exact = result is not None and not replay.improvised
        return Effect(result or {}, changed, scores, replay.chosen, replay.fed, exact)

    def reaches(self, predictions: Iterable[Prediction]) -> bool:
        """Whether any of these predictions is part of a reported score."""
        return bool(self.effect(predictions).scores)

    def shift(self, path: tuple, effect: Effect) -> float:
        """How far a piece of the result has moved; NaN if it is no number."""
        was, now = self.pieces[path], effect.result.get(path)
        return (
            float(now) - float(was) if isinstance(was, Real) and isinstance(now, Real) else np.nan
        )

    def line_to_blame(self, place: Place | None, call: Call) -> int | None:
        return line_of((place,) if place else (), self.wrapper) or call.line

    def _is_score(self, path: tuple, now: Any) -> bool:
        before = self.pieces[path]
        # Beside fractions, a whole number is a setting, a rank or a count of rows.
        if isinstance(before, str) or (isinstance(before, int) and self.reports_fractions):
            return False
        return not (before in self._tried and now in self._tried)

    @cached_property
    def reports_fractions(self) -> bool:
        return any(isinstance(value, float) for value in self.pieces.values())

    @cached_property
    def _tried(self) -> set[Any]:
        """The values of those settings that differ from one fit to another."""
        values: dict[tuple, set] = {}
        for name, settings in {(fit.name, fit.settings) for fit in self.first.fits}:
            for path, value in settings:
                values.setdefault((name, path), set()).add(value)
        return {value for tried in values.values() if len(tried) > 1 for value in tried}

    @property
    def predictions(self) -> list[Prediction]:
        return [p for p in self.first.predictions if not p.what_if]

    @cached_property
    def held_out(self) -> list[Prediction]:
        return [p for p in self.predictions if p.held_out and self.can_place(p)]

    def can_place(self, prediction: Prediction) -> bool:
        """Whether the rows of a prediction are known well enough to judge it."""
        fit = prediction.fit
        if fit is None or prediction.rows is None or not (prediction.rows.ids >= 0).any():
            return False
        if fit.rows is None and (self.group_ids is not None or self.times is not None):
            return False
        if fit.target is None and len(prediction.trained_on):
            return False  # a clustering, say, which is rightly judged on the rows that it was given
        if not prediction.rows.guessed:
            return True
        # A guess must agree with the targets, and the table that was split must be known too:
        # its rows may be totals or averages, and not the data's.
        sizes = {len(ids) for ids in self.locator.layouts}
        targets_agree = fit.lag is not None or self.locator.usual_lag is not None
        return targets_agree and (fit.split is None or fit.split.n_rows in sizes)

    @cached_property
    def first_twin(self) -> Ids:
        """For each row, the first row with the same features."""
        hashes = self.locator.source.hashes
        _, first, kind = np.unique(hashes, return_index=True, return_inverse=True)
        return first[kind]

    @cached_property
    def has_twin(self) -> Mask:
        return np.bincount(self.first_twin)[self.first_twin] > 1
