"""Alter held-out rows, run again, and see whether anything but those rows has changed."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from helpers.audit.alter import Strength, altered
from helpers.audit.blame import Journal, first_mixing
from helpers.audit.calls import Prediction
from helpers.audit.case import Case, Fault, Unclear
from helpers.audit.leaks import Route, leak_fault
from helpers.audit.probes import Probe, future_probes, held_out_probes
from helpers.audit.replay import Change, Probing
from helpers.audit.rows import Locator
from helpers.audit.tables import encode

Part = Literal["X", "y", "both"]
STRENGTHS: tuple[Strength, ...] = ("all", "measurements", "nudge")


class Moved(Exception):
    """With the altered data the procedure failed, or split the rows in another way."""


@dataclass
class Trial:
    probe: Probe
    part: Part
    strength: Strength


def rows_with_influence(case: Case, settled: Collection[Prediction]) -> Iterator[Fault]:
    """`settled` are the predictions whose fault is already known."""
    pending = [p for p in case.held_out if p not in settled]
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
    if probe.future:
        try:
            return _run(case, Trial(probe, "both", "all"))
        except Moved:
            pass
    fault = _gently(case, probe, "X", STRENGTHS)
    # Folds that are stratified by hand move with the labels, and whole numbers may be categories,
    # so these two may fail. Altering the features has already broken their tie to the labels.
    extras: list[tuple[Part, tuple[Strength, ...]]] = [("y", ("all", "nudge")), ("X", ("stretch",))]
    for part, strengths in extras:
        try:
            fault = fault or _gently(case, probe, part, strengths)
        except Moved:
            continue
    return fault


def _gently(case: Case, probe: Probe, part: Part, strengths: tuple[Strength, ...]) -> Fault | None:
    """Try each strength until the procedure keeps to its splits."""
    for strength in strengths:
        try:
            return _run(case, Trial(probe, part, strength))
        except Moved:
            continue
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
            for column in np.flatnonzero((matrix == matrix[first[kind]]).all(axis=0)):
                values = matrix[first, column]
                in_order = (
                    ids is case.group_ids or (np.diff(values) > 0).all() or _is_text(case, column)
                )
                if len(np.unique(values)) == len(first) and in_order:
                    keys.add(int(column))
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
    for suspect in list({(p.site, p.tuning): p for p in reversed(suspects)}.values())[:3]:
        alike = [p for p in case.held_out if (p.site, p.tuning) == (suspect.site, suspect.tuning)]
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
    locator = Locator(X, y, case.groups)
    close = Probing(case.first, case.skips_fits, [suspect], locator, probed.called)
    case.rerun(close, X, y, [locator.pool, probed])
    change = close.changes.get(suspect)
    if change is None or not change.same_rows:
        raise Moved
    if (route := _route(case, trial, suspect, change)) is None:
        return None
    if route == "scoring" and suspect.place.guessed and suspect.model.lag is None:
        raise Moved
    control = Probing(case.first, case.skips_fits, [suspect], None, plain.called)
    case.rerun(control, case.X, case.y, [plain])
    if suspect not in control.changes or _route(case, trial, suspect, control.changes[suspect]):
        raise Moved

    call = suspect.model if route in ("training", "inside") else suspect
    mask = np.zeros(case.locator.size, dtype=bool)
    mask[trial.probe.rows] = True
    layouts = [np.arange(len(mask)), *(c.rows.ids for c in (suspect, suspect.model) if c.rows)]
    layouts += locator.layouts()
    mixing = first_mixing(plain, probed, call.key, mask, layouts)
    if route == "own target" and mixing is None:
        mixing = first_mixing(
            plain, probed, call.key, np.zeros_like(mask), layouts, tables_only=True
        )
    place = mixing or (call.site[0] if call.site else None)
    return leak_fault(
        case, suspect, route, trial.probe.future, trial.part == "y", place, change.preparations
    )
