"""Find rows that are kept or dropped because of other rows, before the split."""

from collections.abc import Iterator

import numpy as np
from scipy.stats import chisquare

from helpers.audit.alter import FEW_VALUES, altered
from helpers.audit.blame import Journal, first_mixing
from helpers.audit.calls import Prediction
from helpers.audit.case import Case, Fault
from helpers.audit.probes import held_out_probes
from helpers.audit.recorder import Recorder
from helpers.audit.replay import Probing
from helpers.audit.report import Finding
from helpers.audit.tables import Ids
from helpers.audit.wording import at


def filtered_before_the_split(case: Case) -> Iterator[Fault]:
    """Under a fixed rule, such as dropping incomplete rows, no row decides another's fate."""
    unused = np.setdiff1d(np.flatnonzero(~case.has_twin), _used(case.first))
    probe = next(held_out_probes(case, case.held_out), None) if len(unused) else None
    if probe is None:
        return
    target, rows = probe.targets[0], probe.rows
    series = [p for p in case.held_out if p.series == target.series]
    rebalanced = _is_rebalanced(case, np.unique(np.concatenate([p.known for p in series])))
    if rebalanced:
        X, y = case.X, altered(case.y, rows, "all")
    else:
        X, y = altered(case.X, rows, "centre"), altered(case.y, rows, "centre")
    again, probed = Recorder(case.locator.for_data(X, y)), Journal()
    finished = case.rerun(again, X, y, probed) is not None
    now = again.calls.get(target.key)
    if not finished or not isinstance(now, Prediction) or not case.can_place(now):
        return
    moved = np.setdiff1d(np.setxor1d(_used(case.first), _used(again)), rows)
    resized = _size(now) != _size(target) and np.isin(rows, _used(again)).all()
    if case.has_twin[moved].all() or not (rebalanced or resized) or not case.reaches(series):
        return
    plain = Journal()
    case.rerun(Probing(case.first, case.skips_fits, [target]), case.X, case.y, plain)
    line = case.line_to_blame(
        first_mixing(plain, probed, target.model, rows, again.locator), target
    )
    what = "rebalances the classes" if rebalanced else "decides which rows to keep"
    message = (
        f"{at(line)} {what} with the help of rows that are scored later: split first, and drop "
        "rows from the training part only"
    )
    yield Fault(
        Finding("future" if case.times is not None else "leak", message, line),
        {target: target.known},
    )


def _used(run: Recorder) -> Ids:
    return np.flatnonzero(np.bincount(np.concatenate([call.known for call in run.calls.values()])))


def _size(prediction: Prediction) -> int:
    """The number of rows that were split, or failing that, scored."""
    split = prediction.model.split
    return split.n_rows if split else len(prediction.features.values)


def _is_rebalanced(case: Case, scored: Ids) -> bool:
    """Whether the scored classes have other shares than in the data, beyond chance."""
    truth = case.locator.truth
    classes, counts = np.unique(truth[scored], return_counts=True)
    if not 2 <= len(classes) <= FEW_VALUES or np.isnan(classes).any():
        return False
    overall = (truth[:, None] == classes).sum(axis=0)
    return bool(chisquare(counts, overall * len(scored) / overall.sum()).pvalue < 0.001)
