"""Alter held-out rows, run again, and see whether anything but those rows has changed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.audit.alter import Strength, altered
from helpers.audit.blame import Journal, first_mixing
from helpers.audit.calls import Prediction
from helpers.audit.case import Case, Fault, Unclear
from helpers.audit.leaks import Route, leak_fault, preparation_at
from helpers.audit.probes import Part, Probe, future_probes, held_out_probes
from helpers.audit.replay import Change, Probing
from helpers.audit.tables import encode

STRENGTHS: tuple[Strength, ...] = ("all", "measurements", "nudge")


class Moved(Exception):
    """With the altered data the procedure failed, or split the rows in another way."""


@dataclass
class Trial:
    probe: Probe
    part: Part
    strength: Strength


def lag_of_computed_targets(case: Case) -> int | None:
    """A row belongs to the latest moment that its target depends on. For a target such as
    tomorrow's change, alter some rows to see how far that lies from the row's features."""
    computed = (p for p in case.predictions if p.fit and p.fit.target and p.fit.lag is None)
    prediction = next((p for p in computed if len(p.model.known)), None)
    if prediction is None or (fitted := prediction.model.rows) is None:
        return None
    known = prediction.model.known
    start, end = known[len(known) // 2], known[-1]
    probing = Probing(case.first, False, [prediction])
    case.rerun(probing, *_alter(case, Trial(Probe(np.arange(start, end + 1), []), "both", "all")))
    if prediction not in probing.changes:
        return None
    moved = fitted.ids[probing.changes[prediction].targets & fitted.sure]
    if not len(moved) or moved.min() <= known[len(known) // 8] or moved.max() < (start + end) / 2:
        return None
    return max(0, int(start - moved.min()))


def rows_with_influence(case: Case, pending: list[Prediction]) -> Iterator[Fault]:
    blocked = []
    for find_probes in (future_probes, held_out_probes):
        for probe in find_probes(case, pending):
            probe.targets = [p for p in probe.targets if p in pending]
            try:
                fault = _try(case, probe) if probe.targets else None
            except Moved:
                blocked += probe.targets
                continue
            if fault:
                sites = {p.site for p in fault.rows}
                pending = [p for p in pending if p.site not in sites]
                yield fault
    if case.reaches(p for p in case.held_out if p.site in {target.site for target in blocked}):
        raise Unclear(
            "when held-out rows are changed, the procedure fails or splits the rows in another "
            "way, so their influence cannot be measured"
        )


def _try(case: Case, probe: Probe) -> Fault | None:
    if probe.part:
        with suppress(Moved):
            return _run(case, Trial(probe, probe.part, "all"))
    fault = _gently(case, probe, "X", STRENGTHS)
    # Folds that are stratified by hand move with the labels, and whole numbers may be categories,
    # so these two may fail. Altering the features has already broken their tie to the labels.
    extras: list[tuple[Part, tuple[Strength, ...]]] = [("y", ("all", "nudge")), ("X", ("stretch",))]
    for part, strengths in extras:
        with suppress(Moved):
            fault = fault or _gently(case, probe, part, strengths)
    return fault


def _gently(case: Case, probe: Probe, part: Part, strengths: tuple[Strength, ...]) -> Fault | None:
    """Try each strength until the procedure keeps to its splits."""
    for strength in strengths:
        with suppress(Moved):
            return _run(case, Trial(probe, part, strength))
    raise Moved


def _alter(case: Case, trial: Trial) -> tuple[Any, Any]:
    X, y, rows = case.X, case.y, trial.probe.rows
    if trial.part != "y":
        X = altered(X, rows, trial.strength, keep=_key_columns(case))
    if trial.part != "X":
        y = altered(y, rows, trial.strength)
    return X, y


def _key_columns(case: Case) -> set[int]:
    """The columns that hold the groups or the time. A procedure may split on them."""
    keys = set()
    for ids in (case.group_ids, case.times):
        if ids is not None:
            _, first, kind = np.unique(ids, return_index=True, return_inverse=True)
            matrix = case.locator.matrix
            for column in np.flatnonzero((matrix == matrix[first[kind]]).all(axis=0)).tolist():
                values = matrix[first, column]
                in_order = (
                    ids is case.group_ids or (np.diff(values) > 0).all() or _is_text(case, column)
                )
                if len(np.unique(values)) == len(first) and in_order:
                    keys.add(column)
    return keys


def _is_text(case: Case, column: int) -> bool:
    return isinstance(case.X, pd.DataFrame) and case.X.dtypes.iloc[column].kind == "O"


def _run(case: Case, trial: Trial) -> Fault | None:
    X, y = _alter(case, trial)
    same_X = X is case.X or np.array_equal(encode(X), case.locator.matrix, equal_nan=True)
    if same_X and (y is case.y or np.array_equal(encode(y), encode(case.y), equal_nan=True)):
        if trial.strength == "all":
            return None
        raise Moved
    targets = trial.probe.targets
    quick = Probing(case.first, case.skips_fits, targets)
    case.rerun(quick, X, y)
    suspects = [p for p in quick.changes if _route(case, trial, p, quick.changes[p])]
    for suspect in list({p.series: p for p in reversed(suspects)}.values())[:3]:
        alike = [p for p in case.held_out if p.series == suspect.series]
        if case.reaches(alike) and (fault := _confirm(case, trial, suspect, X, y)):
            return fault
    if len(quick.changes) < len(targets):
        raise Moved
    return None


def _route(case: Case, trial: Trial, prediction: Prediction, change: Change) -> Route | None:
    """The way in which the altered rows got through, if they did."""
    before, first = trial.probe.slots(prediction, case.times)
    if trial.strength == "stretch":
        # A new value may add a dummy column or renumber a few codes; a new maximum moves all rows.
        if change.wider:
            return None
        if change.training.mean() > 0.5:
            return "training"
        return "scoring" if before.any() and change.features[before].mean() > 0.5 else None
    if change.training.any() or change.model:
        return "training"
    if change.features[before].any():
        return "scoring"
    if trial.part == "y" and prediction.model.lag is not None and change.features[first].any():
        return "own target"
    return "inside" if change.inner[before].any() else None


def _confirm(case: Case, trial: Trial, suspect: Prediction, X: Any, y: Any) -> Fault | None:
    """Before accusing: the rows must be the same, and nothing may change with unaltered data."""
    probed, plain = Journal(), Journal()
    locator = case.locator.for_data(X, y)
    close = Probing(case.first, case.skips_fits, [suspect], locator)
    case.rerun(close, X, y, probed)
    change = close.changes.get(suspect)
    if change is None or not change.same_rows:
        raise Moved
    if (route := _route(case, trial, suspect, change)) is None:
        return None
    control = Probing(case.first, case.skips_fits, [suspect])
    case.rerun(control, case.X, case.y, plain)
    if suspect not in control.changes or _route(case, trial, suspect, control.changes[suspect]):
        raise Moved

    call = suspect if route in ("scoring", "own target") else suspect.model
    rows = trial.probe.rows
    place = first_mixing(plain, probed, call, rows, locator)
    if route == "own target":
        place = place or first_mixing(plain, probed, call, rows[:0], locator, tables_only=True)
    step = preparation_at(place, change.preparations, suspect)
    return leak_fault(
        case, suspect, route, trial.part == "y", case.line_to_blame(place, call), step
    )
