"""Figures that set one quantity against another that it ought to match."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.colours import CATEGORIES, INK, MUTED
from helpers.plots._axes import legend, prepare

PLAIN, SINGLED_OUT = CATEGORIES[1], CATEGORIES[2]


def _same_length(**named: ArrayLike) -> list[np.ndarray]:
    arrays = [np.asarray(values) for values in named.values()]
    if any(array.ndim != 1 or array.shape != arrays[0].shape for array in arrays):
        shapes = {name: array.shape for name, array in zip(named, arrays, strict=True)}
        raise ValueError(f"Got shapes {shapes}. Pass flat arrays of one length.")
    return arrays


def plot_against(
    x: ArrayLike,
    y: ArrayLike,
    *,
    xlabel: str,
    ylabel: str,
    dot: str = "one row",
    highlight: Mapping[str, ArrayLike] | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw a dot for each pair of values, and the diagonal on which the two are equal.

    Parameters
    ----------
    x, y : array-like of shape (n_points,)
    xlabel, ylabel : str
    dot : str
        What one dot stands for, in the legend.
    highlight : dict of str to boolean array-like of shape (n_points,), optional
        Points to single out, by name.
    title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_against([1, 2], [1, 3], xlabel="predicted", ylabel="actual")
    """
    x, y = _same_length(x=x, y=y)
    ax = prepare(ax, title=title, xlabel=xlabel, ylabel=ylabel, height=3.8)
    plain = np.ones(len(x), dtype=bool)
    size = 6 if len(x) <= 100 else 4
    for number, (name, mask) in enumerate((highlight or {}).items()):
        chosen = _same_length(x=x, highlight=mask)[1].astype(bool)
        colour, marker = CATEGORIES[(2 + number) % len(CATEGORIES)], "D^sv"[number % 4]
        ax.plot(x[chosen], y[chosen], marker, color=colour, ms=size + 1, zorder=3, label=name)
        plain &= ~chosen
    ax.plot(x[plain], y[plain], "o", color=PLAIN, ms=size, alpha=0.75, mew=0, label=dot)
    ends = [min(x.min(), y.min()), max(x.max(), y.max())]
    ax.plot(ends, ends, "--", color=MUTED, linewidth=1.3, label="equal")
    legend(ax)
    return ax


def plot_coverage(
    estimates: ArrayLike,
    margins: ArrayLike,
    truths: ArrayLike,
    *,
    metric: str = "score",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw each study's interval and its true value, and single out the intervals that miss.

    Parameters
    ----------
    estimates, margins, truths : array-like of shape (n_studies,)
        Each interval is its estimate plus or minus its margin.
    metric, title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_coverage([0.3, 0.2], [0.1, 0.05], [0.28, 0.29], metric="MSE")
    """
    estimates, margins, truths = _same_length(estimates=estimates, margins=margins, truths=truths)
    ax = prepare(ax, title=title, xlabel="study", ylabel=metric)
    study, missed = np.arange(1, len(truths) + 1), abs(estimates - truths) > margins
    low, high = estimates - margins, estimates + margins
    for name, which, colour, width in [
        ("interval covers", ~missed, PLAIN, 1.5),
        ("interval misses", missed, SINGLED_OUT, 3.5),
    ]:
        ax.vlines(study[which], low[which], high[which], color=colour, linewidth=width, label=name)
    ax.plot(study, truths, "o", color=INK, markersize=3, label="true value")
    legend(ax)
    return ax
