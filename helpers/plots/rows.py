"""Figures of the rows themselves."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers._inputs import encode_labels
from helpers.colours import CATEGORIES, INK, VALIDATION
from helpers.plots._axes import legend, prepare, series_styles


def plot_rows(
    X: pd.DataFrame,
    y: ArrayLike,
    *,
    held_out: ArrayLike | None = None,
    missed: ArrayLike | None = None,
    classes: Sequence[str] | None = None,
    title: str = "",
    key: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw a point for each row by its two features, and pick out those that were held out.

    Parameters
    ----------
    X : DataFrame of shape (n_samples, 2)
        Its column names label the axes.
    y : array-like of shape (n_samples,)
        At most six classes.
    held_out, missed : array-like of int, optional
        The numbers of the rows to ring, and of those to cross. Other rows fade.
    classes : sequence of str, optional
        Names for the labels, in sorted order.
    title : str
    key : bool, default=True
        Whether to add the legend. Panels side by side need only one.
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> from helpers import load_200_wines
    >>> ax = plot_rows(*load_200_wines(), held_out=range(40), classes=["white", "red"])
    """
    if not isinstance(X, pd.DataFrame) or X.shape[1] != 2:
        raise ValueError(f"Got X of shape {np.shape(X)}. Pass a DataFrame with two columns.")
    codes = encode_labels("y", y, X)
    n_classes = len(np.unique(codes))
    names = np.unique(y) if classes is None else classes
    if not len(names) == n_classes <= len(CATEGORIES):
        raise ValueError(
            f"Got {n_classes} classes and {len(names)} names. "
            f"Pass at most {len(CATEGORIES)} classes, with one name for each."
        )
    ax = prepare(ax, title=title, xlabel=str(X.columns[0]), ylabel=str(X.columns[1]))
    points = X.to_numpy()
    ringed = np.zeros(len(X), dtype=bool)
    if held_out is not None:
        ringed[np.asarray(held_out, dtype=int)] = True
    vivid = ringed | (held_out is None)
    styles = islice(series_styles(), 1, None)  # From the second, so that red wines are drawn red.
    for code, (name, style) in enumerate(zip(names, styles, strict=False)):
        style |= {"linestyle": "", "markersize": 4, "markeredgewidth": 0}
        ax.plot(*points[(codes == code) & ~vivid].T, alpha=0.22, **style)
        ax.plot(*points[(codes == code) & vivid].T, label=str(name), **style)
    if held_out is not None:
        ax.plot(*points[ringed].T, "o", color=VALIDATION, mfc="none", ms=8, label="held out")
    if missed is not None:
        ax.plot(*points[np.asarray(missed, dtype=int)].T, "x", color=INK, ms=10, label="missed")
    if key:
        legend(ax)
    return ax
