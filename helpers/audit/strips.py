"""Choose what the picture shows."""

import numpy as np

from helpers.audit.calls import Prediction
from helpers.audit.case import Case, Fault
from helpers.audit.picture import Strip
from helpers.audit.tables import Ids, Mask
from helpers.audit.wording import at, count

MOST_STRIPS = 12


def strips_of(case: Case, faults: list[Fault]) -> tuple[list[Strip], str]:
    """A strip for each preparation at fault and for each fit that is scored; and a caption."""
    size = case.locator.size
    order = np.arange(size) if case.times is None else np.argsort(case.times, kind="stable")

    def mask(*parts: Ids) -> Mask:
        return np.isin(order, np.concatenate([order[:0], *parts]))

    marked = {p: rows for fault in faults for p, rows in fault.rows.items()}
    strips = [
        Strip(fault.preparation[0], mask(fault.preparation[1]), mask(), mask(*fault.rows.values()))
        for fault in faults
        if fault.preparation
    ]
    shown = [p for p in case.predictions if p in marked or (p.held_out and case.can_place(p))]
    scorings: dict[object, list[Prediction]] = {}
    for p in shown:
        scorings.setdefault(p.fit, []).append(p)
    # Fits at fault come before the rest, and a search's inner fits last.
    ranked = sorted(scorings.values(), key=lambda ps: (marked.keys().isdisjoint(ps), ps[0].tuning))
    chosen = {ps[0].fit for ps in ranked[:MOST_STRIPS]}
    for predictions in (ps for fit, ps in scorings.items() if fit in chosen):
        fit = predictions[0].model
        label = f"{at(fit.line)} · {fit.name}" + " (tuning)" * predictions[0].tuning
        scored = mask(*(p.known for p in predictions))
        at_fault = mask(*(marked[p] for p in predictions if p in marked))
        strips.append(Strip(label, mask(fit.seen), scored, at_fault))
    caption = (
        f"The {count(size, 'row')} of X, in {'their' if case.times is None else 'time'} order."
    )
    if len(scorings) > len(chosen):
        caption += f" {len(chosen)} of {count(len(scorings), 'scored fit')} are shown."
    return strips, caption
