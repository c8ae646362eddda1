"""Watch the first run, and change nothing in it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from helpers.audit import models
from helpers.audit.calls import Call, Fit, Key, Prediction, Split
from helpers.audit.isolation import state_of
from helpers.audit.rows import Locator, Rows
from helpers.audit.tables import Imprint, encode, length
from helpers.audit.watcher import Request, Watcher


def place_fit(locator: Locator, request: Request) -> tuple[Rows | None, int | None]:
    """The rows that a fit is given, each named after its target, and the lag that took."""
    rows = locator.locate(locator.pool.table(request.X), y=request.y)
    if rows is None or request.y is None:
        return rows, None
    lag = locator.align(rows, request.y)
    return locator.shift(rows, lag), lag


def place_prediction(locator: Locator, request: Request, fit: Fit | None) -> Rows | None:
    if fit is None:
        return None
    if len(fit.features.values) > 2 and not fit.features.changed(request.matrix).any():
        return fit.rows
    trained_on = fit.seen - locator.offset(fit.lag)
    rows = locator.locate(locator.pool.table(request.X), trained_on=trained_on)
    return rows and locator.shift(rows, fit.lag)


class Recorder(Watcher):
    locator: Locator

    def __init__(self, locator: Locator) -> None:
        super().__init__(locator)
        self.splits: dict[Key, Split] = {}
        self.calls: dict[Key, Call] = {}
        self.fits: list[Fit] = []
        self.predictions: list[Prediction] = []
        self._latest_split: Split | None = None
        self._fit_of: dict[int, Fit] = {}
        self._alive: list[Any] = []  # so that no id in `_fit_of` is used again
        self._first_scored: dict[Fit, Prediction] = {}
        self._states: dict = {}

    def _random_states(self, request: Request) -> dict:
        states = {name: state_of(source) for name, source in request.generators().items()}
        if states["python"] == self._states.get("python"):
            states["python"] = self._states["python"]  # share it: it is large and seldom changes
        self._states = states
        return states

    def on_split(self, request: Request) -> Iterator[Any]:
        split = self.splits[request.key] = Split(request.line, length(request.X))
        if not self.searches:
            self._latest_split = split
        return self._record_folds(request.run(), split, request)

    def _record_folds(self, folds: Any, split: Split, request: Request) -> Iterator[Any]:
        for fold in folds:
            split.folds.append(deepcopy(fold))
            split.random_states.append(self._random_states(request))
            yield fold

    def on_fit(self, request: Request) -> Any:
        settings, parts = request.description
        rows, lag = place_fit(self.locator, request)
        earlier = self._fit_of.get(id(request.owner))
        before = models.learnt(parts)
        used = any(name.endswith("_") for part in before for name in part)
        builds_on = used and models.keeps_learning(request.method, parts)
        fit = Fit(
            request.key,
            request.line,
            request.method,
            settings,
            Imprint.of(request.matrix),
            rows,
            name=models.name_of(request.owner),
            columns=tuple(getattr(request.X, "columns", ())),
            origins=self.locator.origins(request.matrix, rows),
            target=None if request.y is None else Imprint.of(encode(request.y)),
            weights=None if request.weights is None else Imprint.of(encode(request.weights)),
            lag=lag,
            afresh=models.starts_afresh(request.method, parts),
            search=self.searches[0] if self.searches else None,
            split=self._latest_split,
            continues=earlier if builds_on else None,
        )
        fit.seen  # noqa: B018  (worked out now, while the chain of earlier fits is short)
        self.inner_folds = fit.inner_folds if models.tunes_itself(parts) else None
        output = request.run()
        self.inner_folds = None
        fit.state = models.newly_learnt(before, parts)
        fit.random_states = self._random_states(request)
        self.calls[fit.key] = fit
        self.fits.append(fit)
        self._fit_of.update({id(part): fit for part in parts})
        if not self.searches:
            self._alive += parts
        return output

    def on_predict(self, request: Request) -> Any:
        settings, parts = request.description
        fit = self._fit_behind(settings, parts)
        prediction = Prediction(
            request.key,
            request.line,
            request.method,
            settings,
            Imprint.of(request.matrix),
            place_prediction(self.locator, request, fit),
            fit=fit,
            tuning=bool(self.searches),
            classes=getattr(request.owner, "classes_", None),
        )
        if fit and not fit.afresh:
            prediction.arguments = deepcopy((request.args, request.kwargs))
        if fit:
            first = self._first_scored.setdefault(fit, prediction)
            prediction.what_if = prediction.features.is_reshuffle_of(first.features)
        output, inner = self.run_prediction(request)
        prediction.output = deepcopy(output)
        prediction.inner = [Imprint.of(matrix) for matrix in inner]
        prediction.random_states = self._random_states(request)
        self.calls[prediction.key] = prediction
        self.predictions.append(prediction)
        if fit and self.searches:
            models.lighten(fit.state)
        return output

    def _fit_behind(self, settings: models.Settings, parts: list[Any]) -> Fit | None:
        for part in parts[:1] + parts[:0:-1]:
            if id(part) in self._fit_of:
                return self._fit_of[id(part)]
        # A copy of a fitted model has learnt what the original learnt.
        learnt = models.digest(models.learnt(parts))
        copied = (fit for fit in reversed(self.fits) if fit.settings == settings)
        return next(
            (fit for fit in copied if models.digest(fit.state) == learnt or fit.continues), None
        )
