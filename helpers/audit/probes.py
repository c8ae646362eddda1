"""Choose which rows to alter. A few probes must do, however many folds there are."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from helpers.audit.calls import Prediction
from helpers.audit.case import Case
from helpers.audit.tables import Ids, Mask

Part = Literal["X", "y", "both"]
MOST_PROBES = 3
MOST_TARGETS = 12


@dataclass
class Probe:
    rows: Ids  # the rows to alter
    targets: list[Prediction]  # predictions whose model was not fitted on them
    part: Part | None = None  # what to alter; None for the features and the targets in turn

    def slots(self, prediction: Prediction, times: Ids | None) -> tuple[Mask, Mask]:
        """Which of a prediction's rows come before the altered ones, and which is the first.

        Later rows may rightly change, through a lag or a trailing window.
        """
        rows = prediction.place
        hit = np.isin(rows.ids, self.rows)
        order = np.arange(len(hit)) if times is None else times[rows.ids]
        start = order[hit].min(initial=len(hit)) if times is None else times[self.rows].min()
        return rows.sure & (order < start), rows.sure & hit & (order == start)


def _variety(predictions: list[Prediction]) -> list[Prediction]:
    """The first prediction of each kind of model at each place, and of each way to prepare rows."""
    chosen: dict[tuple, Prediction] = {}
    first_rows: dict[tuple, bytes] = {}
    for p in predictions:
        if first_rows.setdefault(p.series, p.known.tobytes()) == p.known.tobytes():
            kind = () if p.tuning else (p.model.name, p.features.digest, len(p.settings))
            chosen.setdefault((p.series, kind), p)
    return list(chosen.values())[-MOST_TARGETS:]


def held_out_probes(case: Case, predictions: list[Prediction]) -> Iterator[Probe]:
    """For each place that scores a model, the later half of the rows of one fold."""
    places: dict[tuple, list[Prediction]] = {}
    for p in predictions:
        places.setdefault(p.series, []).append(p)
    waiting = list(reversed(places))
    waiting.sort(key=lambda place: place[1])  # latest first, searches last
    for _ in range(MOST_PROBES):
        if not waiting:
            return
        folds = places[waiting[0]]
        # Only a later fold can show what is carried over from the first.
        first = folds[0]
        others = (p for p in folds if p.fit is not first.fit)
        lead = next((p for p in others if not np.array_equal(p.known, first.known)), first)
        rows = lead.place.known
        if case.times is not None:
            rows = rows[case.times[rows] >= np.sort(case.times[rows])[len(rows) // 2]]
        else:
            rows = rows[len(rows) // 2 :]
        # Altering one of two twins would change what dropping duplicates leaves.
        if (~case.has_twin[rows]).sum() >= max(1, len(rows) // 4):
            rows = rows[~case.has_twin[rows]]
        mask = np.zeros(case.locator.size, dtype=bool)
        mask[rows] = True
        clear = [p for p in predictions if _is_clear(p, lead, mask)]
        clear = [p for p in clear if p.series in waiting and (not p.tuning or lead.tuning)]
        targets = _variety([lead, *clear])
        waiting = [place for place in waiting[1:] if place not in {p.series for p in targets}]
        yield Probe(np.unique(rows), targets)


def _is_clear(prediction: Prediction, lead: Prediction, altered: Mask) -> bool:
    if prediction.model.rows is None or not prediction.model.rows.sure.all():
        return np.array_equal(prediction.known, lead.known)
    return bool(altered[prediction.known].any() and not altered[prediction.model.seen].any())


def future_probes(case: Case, predictions: list[Prediction]) -> Iterator[Probe]:
    """Everything after a moment in the first fold; and after a gap, which a fill may bridge."""
    times = case.times
    predictions = [p for p in predictions if not p.tuning] or predictions
    if times is None or not predictions:
        return
    leads = list({p.series: p for p in reversed(predictions)}.values())
    moments = [np.sort(times[p.known])[(len(p.known) - 1) // 2] for p in leads[:2]]
    scored = np.unique(np.concatenate([p.known for p in predictions]))
    missing = np.isnan(np.column_stack([case.locator.matrix, case.locator.truth]))
    order = np.argsort(times, kind="stable")
    gaps = np.zeros(len(times), dtype=int)
    gaps[order[:-1]] = (missing[order[:-1]] & ~missing[order[1:]]).sum(axis=1)
    if gaps[scored].any():
        moments.append(times[scored[gaps[scored].argmax()]])
    parts: dict[int, Part] = dict.fromkeys(moments, "both")
    if any(-1 in p.model.origins for p in leads):
        # A feature may look ahead at only some moments, such as all but the end of a week.
        following: list[Part] = ["both", "y", "y", "y", "y"]
        parts = parts | {moments[0] + step: part for step, part in enumerate(following, 1)} | parts
    for moment, part in parts.items():
        before = [p for p in predictions if times[p.model.seen].max(initial=0) <= moment]
        spanning = [p for p in before if times[p.known].min() <= moment <= times[p.known].max()]
        if spanning and (later := np.flatnonzero(times > moment)).size:
            yield Probe(later, _variety(spanning), part)
