"""Figures of scores or forecasts along an axis: a setting, or time."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.colours import INK, MUTED, TRAIN, VALIDATION
from helpers.plots._axes import legend, prepare, series_styles


def plot_curves(
    table: pd.DataFrame, *, metric: str = "score", title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw each column of a small table as a line over its index.

    Parameters
    ----------
    table : DataFrame
        The name of its index labels the horizontal axis.
    metric, title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_curves(pd.DataFrame({"MSE": {1: 24.2, 2: 19.2}}).rename_axis("degree"))
    """
    table = pd.DataFrame(table)
    ax = prepare(ax, title=title, xlabel=str(table.index.name or ""), ylabel=metric)
    for (name, values), style in zip(table.items(), series_styles(), strict=False):
        ax.plot(table.index, values, label=str(name), markevery=len(table) // 50 + 1, **style)
    if len(table) <= 12:
        ax.set_xticks(table.index)
    ax.grid(axis="y", alpha=0.25)
    if table.shape[1] > 1:
        legend(ax)
    return ax


def plot_validation_curve(
    settings: ArrayLike,
    train: ArrayLike,
    validation: ArrayLike,
    *,
    setting: str,
    metric: str = "score",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the mean training and validation scores against a setting, on a log axis.

    Parameters
    ----------
    settings, train, validation : array-like of shape (n_settings,)
    setting : str
        The name of the setting.
    metric, title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_validation_curve([0.1, 1, 10], [1, 2, 5], [4, 3, 6], setting="alpha")
    """
    shapes = [np.shape(values) for values in (settings, train, validation)]
    if len(set(shapes)) > 1:
        raise ValueError(f"Got shapes {shapes}. Pass one mean score of each kind for each setting.")
    ax = prepare(ax, title=title, xlabel=setting, ylabel=metric)
    ax.semilogx(settings, validation, "o-", color=VALIDATION, label="validation")
    ax.semilogx(settings, train, "s-", color=TRAIN, label="train")
    ax.grid(axis="y", alpha=0.25)
    legend(ax)
    return ax


def plot_forecasts(
    actual: pd.Series, forecasts: list[pd.Series], *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw a series, and over it the forecast that each fold made for its held-out block.

    Parameters
    ----------
    actual : Series
        Indexed by time. Its name and that of its index label the axes.
    forecasts : list of Series
        One for each fold, indexed like the part of `actual` that it predicts.
    title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> sales = pd.Series([3, 4, 6, 5], name="sales").rename_axis("month")
    >>> ax = plot_forecasts(sales, [sales.shift(1)[2:]])
    """
    if not all(isinstance(series, pd.Series) and len(series) for series in [actual, *forecasts]):
        raise ValueError("Pass the series and each forecast as a pandas Series, indexed by time.")
    ax = prepare(
        ax, title=title, xlabel=str(actual.index.name or "time"), ylabel=str(actual.name or "")
    )
    ax.plot(actual.index, actual, color=INK, linewidth=1, label="actual")
    top: dict[str, Any] = {"xycoords": ("data", "axes fraction"), "textcoords": "offset points"}
    for fold, forecast in enumerate(forecasts, start=1):
        label = "forecast" if fold == 1 else None
        ax.plot(forecast.index, forecast, color=VALIDATION, linewidth=2, label=label)
        ax.axvline(forecast.index[0], color=MUTED, linestyle=":", linewidth=1)
        ax.annotate(f"fold {fold}", (forecast.index[0], 1), (3, -9), fontsize=9, **top)
    ax.margins(y=0.12)
    if forecasts:
        legend(ax)
    return ax
