"""Draw a report for a notebook. Text and marks take the page's colour, so any theme works."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import numpy as np

from helpers import colours
from helpers.audit.tables import Mask

MOST_COLUMNS = 300


@dataclass(frozen=True, eq=False)
class Strip:
    """One line of the picture: the rows that one fit saw and scored, and the rows at fault."""

    label: str
    fitted: Mask
    scored: Mask
    at_fault: Mask


def draw(strips: Sequence[Strip], caption: str) -> str:
    keys = [(colours.TRAIN, "■", "fitted on"), (colours.VALIDATION, "■", "scored")]
    if any(strip.at_fault.any() for strip in strips):
        keys.append(("inherit", "▂", "at fault"))
    legend = "".join(
        f'<span style="color:{c}">{mark}</span> {name} &emsp;' for c, mark, name in keys
    )
    lines = "".join(f"<div>{escape(strip.label)}</div>{_svg(strip)}" for strip in strips)
    return (
        '<div style="display:grid;grid-template-columns:max-content minmax(0,600px);'
        f'gap:4px 12px;font-size:0.9em">{lines}<div></div>'
        f"<div>{legend}<br>{escape(caption)}</div></div>"
    )


def _svg(strip: Strip) -> str:
    # A long table is sampled, but every row at fault leaves a mark.
    size = len(strip.fitted)
    shown = np.linspace(0, size, min(size, MOST_COLUMNS), endpoint=False).astype(int)
    fitted, scored = strip.fitted[shown], strip.scored[shown]
    at_fault = np.logical_or.reduceat(strip.at_fault, shown)
    bars = [
        _bars(~fitted & ~scored, colours.MUTED + "40", top=0, height=14),
        _bars(scored, colours.VALIDATION, top=0, height=14),
        _bars(fitted & ~scored, colours.TRAIN, top=0, height=14),
        _bars(fitted & scored, colours.TRAIN, top=0, height=7),
        _bars(at_fault, "currentColor", top=16, height=4),
    ]
    totals = (mask.sum() for mask in (strip.fitted, strip.scored, strip.at_fault))
    title = "{:,} rows fitted on, {:,} scored, {:,} at fault".format(*totals)
    return (
        f'<svg role="img" width="100%" height="20" viewBox="0 0 {len(shown)} 20" '
        f'preserveAspectRatio="none" shape-rendering="crispEdges"><title>{title}</title>'
        f"{''.join(bars)}</svg>"
    )


def _bars(mask: Mask, colour: str, top: int, height: int) -> str:
    runs = np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
    outline = "".join(f"M{start} {top}H{end}v{height}H{start}z" for start, end in runs)
    return f'<path fill="{colour}" d="{outline}"/>' if outline else ""
