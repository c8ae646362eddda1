"""Figures that show how far an estimate can stray."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers._inputs import score_columns
from helpers.colours import CATEGORIES, INK, UNUSED
from helpers.plots._axes import legend, mark_values, name_rows, prepare
from helpers.significance import Difference


def plot_histograms(
    scores: Any,
    *,
    metric: str = "score",
    counted: str = "splits",
    title: str = "",
    bins: Any = 20,
    marks: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a histogram of many scores, or several on the same bins.

    Parameters
    ----------
    scores : array-like, or a dict or DataFrame of them
    metric : str
    counted : str
        What each score came from, for the vertical axis.
    title : str
    bins : int or array-like, default=20
        The number of bins, or their edges.
    marks : dict of str to float, optional
        Values to mark with a line.
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_histograms([0.7, 0.8, 0.8, 0.9], metric="accuracy", marks={"mean": 0.8})
    """
    columns = score_columns(scores)
    edges = np.histogram_bin_edges(np.concatenate(list(columns.values())), bins)
    ax = prepare(ax, title=title, xlabel=metric, ylabel=f"number of {counted}", height=3.2)
    for (name, values), colour in zip(columns.items(), cycle(CATEGORIES)):
        ax.hist(values, edges.tolist(), color=colour, alpha=0.75, ec="white", label=str(name))
    mark_values(ax, marks)
    ax.locator_params(axis="y", integer=True)
    if marks or len(columns) > 1:
        legend(ax)
    return ax


def plot_intervals(
    differences: Mapping[str, Difference],
    *,
    metric: str = "difference in score",
    title: str = "",
    negligible: float | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw each difference as a dot with its confidence interval, against a line at zero.

    Parameters
    ----------
    differences : dict of str to Difference
        Results of `corrected_ttest`.
    metric, title : str
    negligible : float, optional
        Shade the differences that are smaller than this.
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> from helpers import corrected_ttest
    >>> result = corrected_ttest([0.8, 0.9, 0.9], [0.7, 0.9, 0.8], n_train=2, n_test=1)
    >>> ax = plot_intervals({"forest - tree": result}, negligible=0.01)
    """
    if not differences or not all(isinstance(d, Difference) for d in differences.values()):
        raise ValueError("Pass a dict that maps each name to a result of corrected_ttest.")
    ax = prepare(ax, title=title, xlabel=metric, ylabel="", height=1.3 + 0.5 * len(differences))
    means, lows, highs = zip(*[(d.mean, d.low, d.high) for d in differences.values()], strict=True)
    rows = range(len(differences))
    ax.plot(means, rows, "o", color=INK, zorder=3, label="mean")
    ax.hlines(rows, lows, highs, color=CATEGORIES[1], linewidth=4, label="interval")
    mark_values(ax, {"no difference": 0})
    if negligible is not None:
        ax.axvspan(-negligible, negligible, color=UNUSED, zorder=0, label="too small to matter")
    name_rows(ax, list(differences))
    legend(ax)
    return ax
