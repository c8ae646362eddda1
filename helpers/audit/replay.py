"""Re-runs. They get the first run's splits and randomness, and skip the fits that they can."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.audit.calls import Call, Fit, Prediction, Preparation, Split
from helpers.audit.isolation import set_state, state_of
from helpers.audit.models import name_of
from helpers.audit.outcome import differing, pieces
from helpers.audit.recorder import Recorder, place_fit, place_prediction
from helpers.audit.rows import Locator, Rows
from helpers.audit.tables import Imprint, Mask, encode, length
from helpers.audit.watcher import Request, Watcher


class Stop(BaseException):
    """Ends a re-run early. Not an Exception, which scikit-learn would take for a failed fit."""


def _differs(imprint: Imprint | None, data: Any) -> bool:
    if imprint is None or data is None:
        return (imprint is None) != (data is None)
    return bool(imprint.changed(encode(data)).any())


class Replay(Watcher):
    def __init__(self, first: Recorder, skips_fits: bool, locator: Locator | None = None) -> None:
        super().__init__(locator)
        self.first = first
        self.skips_fits = skips_fits

    def on_split(self, request: Request) -> Iterator[Any]:
        split = self.first.splits.get(request.key)
        if split is None or split.n_rows != length(request.X):
            return iter(request.run())
        return self._replay_folds(split, request)

    def _replay_folds(self, split: Split, request: Request) -> Iterator[Any]:
        for fold, states in zip(split.folds, split.random_states, strict=True):
            self.catch_up(request, states)
            yield deepcopy(fold)

    def catch_up(self, request: Request, states: dict) -> None:
        """Put the generators where they were after this call in the first run."""
        for name, generator in request.generators().items():
            if name in states:
                set_state(generator, states[name])

    def same_data(self, fit: Fit, request: Request) -> bool:
        return not (
            fit.features.changed(request.matrix).any()
            or _differs(fit.target, request.y)
            or _differs(fit.weights, request.weights)
        )

    def finish_fit(self, fit: Fit, request: Request, skip: bool) -> Any:
        settings, parts = request.description
        if skip and self.skips_fits and fit.afresh and settings == fit.settings:
            for part, attributes in zip(parts, fit.state, strict=True):
                vars(part).update(attributes)
            output = request.owner
        else:
            output = request.run()
        self.catch_up(request, fit.random_states)
        return output


class Spoiling(Replay):
    """A run on the same data in which some predictions are made bad, and the rest are as before.

    Since no model makes a new prediction, the result changes only where a spoilt prediction is
    part of it. A choice made on a spoilt prediction shows as a later call that has changed.
    """

    def __init__(
        self, first: Recorder, skips_fits: bool, spoilt: Mapping[Prediction, Any] | None = None
    ) -> None:
        super().__init__(first, skips_fits)
        self.spoilt = spoilt or {}  # the outputs to give in place of the real ones
        self.chosen: set[Call] = set()  # calls with other settings
        self.fed: set[Call] = set()  # calls with other values
        self.improvised = False  # whether a model had to predict afresh

    def _compare(self, call: Call, request: Request, same_data: bool) -> None:
        if request.description[0] != call.settings:
            self.chosen.add(call)
        elif not same_data:
            self.fed.add(call)

    def on_fit(self, request: Request) -> Any:
        fit = self.first.calls.get(request.key)
        if not isinstance(fit, Fit):
            return request.run()
        same_data = self.same_data(fit, request)
        self._compare(fit, request, same_data)
        return self.finish_fit(fit, request, skip=same_data)

    def on_predict(self, request: Request) -> Any:
        call = self.first.calls.get(request.key)
        if isinstance(call, Prediction):
            self._compare(call, request, not call.features.changed(request.matrix).any())
            if call.method == request.method and len(call.features.values) == length(request.X):
                self.catch_up(request, call.random_states)
                return deepcopy(self.spoilt.get(call, call.output))
        self.improvised = True
        return request.run()


@dataclass
class Change:
    """How a prediction, and the fit behind it, differ from the first run."""

    training: Mask  # training rows whose features or target changed
    targets: Mask  # those whose target did
    model: bool  # the settings or weights changed
    features: Mask  # scored rows that reached the model changed
    inner: Mask  # scored rows that changed inside the model, or came out changed
    wider: bool  # the number of columns changed
    same_rows: bool = True
    preparations: list[Preparation] = field(default_factory=list)


class Probing(Replay):
    """A run on altered data, as far as the last of the `targets`, which are carried out for real.

    Given a locator, it also checks that the targets still get the rows that they got before.
    """

    def __init__(
        self,
        first: Recorder,
        skips_fits: bool,
        targets: list[Prediction],
        locator: Locator | None = None,
    ) -> None:
        super().__init__(first, skips_fits, locator)
        self.targets = targets
        self.changes: dict[Prediction, Change] = {}
        self._fits = {target.fit for target in targets}
        self._sites = {target.model.site for target in targets}
        self._fitted: dict[Fit, tuple[Mask, Mask, bool, bool]] = {}
        self._refitted: set[Fit] = set()
        self._preparations: list[Preparation] = []

    def on_transform(self, request: Request) -> Any:
        if self.locator and "fit" in request.method:
            rows = self.locator.locate(self.locator.pool.table(request.X))
            self._preparations.append(Preparation(request.key[0], name_of(request.owner), rows))
        return super().on_transform(request)

    def on_fit(self, request: Request) -> Any:
        fit = self.first.calls.get(request.key)
        if not isinstance(fit, Fit):
            return request.run()
        if fit in self._fits:
            self._examine_fit(fit, request)
            return self.finish_fit(fit, request, skip=False)
        # A sibling fold cannot reach the target, but a model fitted elsewhere may feed it.
        aside = fit.site in self._sites or fit.search is not None
        if aside and (self.locator is None or len(fit.features.values) == length(request.X)):
            return self.finish_fit(fit, request, skip=True)
        if not (same_data := self.same_data(fit, request)):
            self._refitted.add(fit)
        return self.finish_fit(fit, request, skip=same_data)

    def _examine_fit(self, fit: Fit, request: Request) -> None:
        if length(request.X) != len(fit.features.values):
            return
        training = fit.features.changed(request.matrix)
        targets = fit.target.changed(encode(request.y)) if fit.target else np.zeros_like(training)
        model = request.description[0] != fit.settings or _differs(fit.weights, request.weights)
        same_rows = not self.locator or _same(fit.rows, place_fit(self.locator, request)[0])
        self._fitted[fit] = (training | targets, targets, model, same_rows)

    def on_predict(self, request: Request) -> Any:
        call = self.first.calls.get(request.key)
        if not isinstance(call, Prediction) or call.method != request.method:
            return request.run()
        resized = length(request.X) != len(call.features.values)
        if call in self.targets:
            if resized or call.fit not in self._fitted:
                raise Stop
            output = self._examine_prediction(call, request)
            if len(self.changes) == len(self.targets):
                raise Stop
        elif resized or self._feeds(call, request):
            output = request.run()
        else:
            output = deepcopy(call.output)
        self.catch_up(request, call.random_states)
        return output

    def _feeds(self, call: Prediction, request: Request) -> bool:
        if call.tuning or call.site in {target.site for target in self.targets}:
            return False
        if call.fit and call.fit.site in self._sites and call.fit not in self._fits:
            return False
        return call.fit in self._refitted or bool(call.features.changed(request.matrix).any())

    def _examine_prediction(self, call: Prediction, request: Request) -> Any:
        training, targets, model, same_rows = self._fitted[call.model]
        features = call.features.changed(request.matrix)
        wider = request.matrix.shape[1] != len(call.features.weights)
        if self.locator:
            same_rows &= _same(call.rows, place_prediction(self.locator, request, call.fit))
        states = {name: state_of(source) for name, source in request.generators().items()}
        output, inner = self.run_prediction(request)
        changed = np.zeros_like(features)
        for was, now in zip(call.inner, inner, strict=False):
            changed |= was.changed(now)
        if call.arguments and not wider:
            # A model that remembers altered rows answers the first run's question differently.
            self.catch_up(request, states)
            args, kwargs = deepcopy(call.arguments)
            changed |= bool(
                differing(pieces(call.output), pieces(request.function(*args, **kwargs)))
            )
        self.changes[call] = Change(
            training, targets, model, features, changed, wider, same_rows, list(self._preparations)
        )
        return output


def _same(before: Rows | None, now: Rows | None) -> bool:
    if before is None or now is None:
        return before is None
    sure = before.sure & now.sure
    return bool(sure.any()) and np.array_equal(before.ids[sure], now.ids[sure])
