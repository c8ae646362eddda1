"""Figures that show each fold's score."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers._inputs import score_array, score_columns
from helpers.colours import INK, VALIDATION
from helpers.plots._axes import (
    legend,
    mark_values,
    name_rows,
    prepare,
    series_styles,
    visible_columns,
)


def plot_fold_scores(
    scores: Any,
    *,
    metric: str = "score",
    title: str = "",
    marks: Mapping[str, float] | None = None,
    dot: str = "one fold",
    ax: Axes | None = None,
) -> Axes:
    """Draw a row for each model or method, with a dot for each fold and a bar at the mean.

    Parameters
    ----------
    scores : array-like of shape (n_splits,), or a dict or DataFrame of them
    metric : str
        The label of the score axis.
    title : str
    marks : dict of str to float, optional
        Values to mark with a line, such as ``{"chance": 0.5}``.
    dot : str
        What one dot stands for, in the legend.
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_fold_scores({"rows": [0.9, 0.94], "speakers": [0.5, 0.6]}, metric="accuracy")
    """
    columns = score_columns(scores)
    ax = prepare(ax, title=title, xlabel=metric, ylabel="", height=1.3 + 0.5 * len(columns))
    # Each dot has a height of its own within the row, so that equal scores stay apart.
    heights = [row + np.linspace(-0.2, 0.2, len(v)) for row, v in enumerate(columns.values())]
    ax.plot(
        np.concatenate(list(columns.values())),
        np.concatenate(heights),
        "o",
        color=VALIDATION,
        markeredgecolor="white",
        markeredgewidth=0.5,
        markersize=8 if max(map(len, heights)) <= 20 else 5,
        label=dot,
    )
    means = [values.mean() for values in columns.values()]
    ax.plot(means, range(len(means)), "|", color=INK, markersize=20, mew=2, label="mean")
    mark_values(ax, marks)
    name_rows(ax, list(columns))
    ax.grid(axis="x", alpha=0.25)
    legend(ax, markerscale=0.75)
    return ax


def plot_fold_bars(
    scores: ArrayLike,
    *,
    metric: str = "score",
    title: str = "",
    key: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw a bar for each fold, a line at the mean, and a band of one SD on each side of it.

    Beyond 2,000 folds, it draws 2,000 evenly spaced bars. The mean and the SD are of them all.

    Parameters
    ----------
    scores : array-like of shape (n_splits,)
    metric, title : str
    key : bool, default=True
        Whether to add the legend. Panels side by side need only one.
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_fold_bars([0.45, 0.57, 0.39], metric="R²")
    """
    values = score_array(scores, "scores")
    mean, sd = values.mean(), values.std()
    ax = prepare(ax, title=title, xlabel="fold", ylabel=metric, height=3)
    if len(values) <= 100:
        ax.bar(np.arange(1, len(values) + 1), values, color=VALIDATION, label="one fold")
    else:  # Thousands of separate bars are slow to draw, and too thin to tell apart.
        shown = visible_columns(len(values))
        edges = np.append(shown, len(values)) + 0.5
        heights = np.append(values[shown], values[-1])
        ax.fill_between(edges, heights, step="post", color=VALIDATION, lw=0, label="one fold")
    ax.axhline(mean, color=INK, label="mean")
    ax.axhspan(mean - sd, mean + sd, color=INK, alpha=0.12, linewidth=0, label="± 1 SD")
    _number_folds(ax)
    ax.set_xlim(0.4, len(values) + 0.6)
    if key:
        legend(ax)
    return ax


def plot_comparison(
    scores: Any, *, metric: str = "score", title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw a line for each model across shared folds, to show who wins on each.

    Parameters
    ----------
    scores : dict or DataFrame
        Each model's scores on the same folds, as `compare_models` returns them.
    metric, title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_comparison({"tree": [0.90, 0.94], "forest": [0.95, 0.97]}, metric="F1")
    """
    columns = score_columns(scores)
    lengths = sorted({len(values) for values in columns.values()})
    if len(lengths) > 1:
        raise ValueError(
            f"The models have {lengths} scores, so they did not share their folds. "
            "Score them on the same folds, or draw them with plot_fold_scores."
        )
    ax = prepare(ax, title=title, xlabel="fold", ylabel=metric)
    for (name, values), style in zip(columns.items(), series_styles(), strict=False):
        ax.plot(np.arange(1, len(values) + 1), values, label=str(name), **style)
    _number_folds(ax)
    ax.grid(axis="y", alpha=0.25)
    if any(name != "" for name in columns):
        legend(ax)
    return ax


def _number_folds(ax: Axes) -> None:
    ax.xaxis.set_major_locator(MaxNLocator(nbins=12, integer=True, steps=[1, 2, 5, 10]))
