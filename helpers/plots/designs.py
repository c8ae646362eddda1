"""The course's eight designs in one figure."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from sklearn import model_selection

from helpers.plots._axes import swatches
from helpers.plots.splits import ROLES, plot_nested, plot_splits


def plot_designs(*, title: str = "") -> Figure:
    """Draw twelve rows under each of eight designs, a panel for each.

    Parameters
    ----------
    title : str

    Returns
    -------
    figure : Figure

    Examples
    --------
    >>> len(plot_designs().axes)
    8
    """
    rows = np.arange(12)
    classes, groups = rows // 9, np.repeat(np.arange(4), [4, 2, 2, 4])
    designs: dict[str, tuple[Any, dict[str, Any]]] = {
        "Hold-out": (model_selection.ShuffleSplit(1, test_size=3, random_state=0), {}),
        "K-fold": (model_selection.KFold(3, shuffle=True, random_state=0), {}),
        "Stratified": (model_selection.StratifiedKFold(3), {"y": classes}),
        "Repeated": (model_selection.RepeatedKFold(n_splits=3, n_repeats=2, random_state=0), {}),
        "Leave-one-out": (model_selection.LeaveOneOut(), {}),
        "Group": (model_selection.GroupKFold(3), {"groups": groups}),
        "Time": (model_selection.TimeSeriesSplit(3), {}),
    }
    figure, axes = plt.subplots(2, 4, figsize=(9, 4.8), layout="constrained")
    for ax, (name, (splitter, labels)) in zip(axes.flat, designs.items(), strict=False):
        plot_splits(splitter, rows, **labels, title=name, ax=ax)
    plot_nested(rows, inner=2, outer=3, title="Nested", ax=axes[-1, -1])

    for ax in axes.flat:  # One key serves all the panels, and only unusual strips need a name.
        ax.get_legend().remove()
        names = [label.get_text() for label in ax.get_yticklabels()]
        ax.set_yticklabels([name if name in ("class", "group") else "" for name in names])
        ax.set_xticks([])
    figure.legend(handles=swatches(ROLES), loc="outside lower center", ncols=4, frameon=False)
    figure.suptitle(title, fontweight="bold")
    return figure
