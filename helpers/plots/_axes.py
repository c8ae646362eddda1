"""The look that all figures share."""

from collections.abc import Iterator, Mapping
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from helpers._inputs import Rows
from helpers.colours import CATEGORIES, MUTED

WIDTH = 7.5
MAX_COLUMNS = 2000  # More than a figure has pixels for.


def prepare(ax: Axes | None, *, title: str, xlabel: str, ylabel: str, height: float = 3.4) -> Axes:
    if ax is None:
        _, ax = plt.subplots(figsize=(WIDTH, height), layout="constrained")
    ax.set_title(title, loc="left", fontweight="bold", fontsize=11, pad=10)
    ax.set(xlabel=xlabel, ylabel=ylabel, axisbelow=True)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def visible_columns(count: int) -> Rows:
    """All the positions below `count`, or as many as can be seen, evenly spaced."""
    return np.linspace(0, count - 1, min(count, MAX_COLUMNS)).round().astype(int)


def legend(ax: Axes, **options: Any) -> None:
    """Put the legend beside the axes, where it covers nothing."""
    ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False, fontsize=9, **options)


def swatches(colours: Mapping[str, Any]) -> list[Patch]:
    return [Patch(color=colour, label=name) for name, colour in colours.items()]


def series_styles() -> Iterator[dict[str, Any]]:
    """A colour and a marker for each line, so that colour is never the only cue."""
    for colour, marker in zip(cycle(CATEGORIES), cycle("os^DvPX")):
        yield {"color": colour, "marker": marker}


def mark_values(ax: Axes, marks: Mapping[str, float] | None) -> None:
    """Draw a named vertical line at each value."""
    for (name, value), dashes in zip((marks or {}).items(), cycle(["--", ":", "-."])):
        ax.axvline(value, color=MUTED, linestyle=dashes, linewidth=1.3, label=name)


def name_rows(ax: Axes, names: list[Any]) -> None:
    """Label rows 0, 1, 2 and so on from the top down."""
    ax.set_yticks(range(len(names)), [str(name) for name in names])
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
