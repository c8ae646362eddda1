"""Pictures of which rows play which role."""

import warnings
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from numpy.typing import ArrayLike, NDArray

from helpers._inputs import Rows, count_rows, encode_labels
from helpers.colours import CATEGORIES, INK, TEST, TRAIN, UNUSED, VALIDATION
from helpers.plots._axes import legend, name_rows, prepare, swatches, visible_columns
from helpers.scoring import draw_folds

ROLES = {"unused": UNUSED, "train": TRAIN, "validation": VALIDATION, "test": TEST}
MAX_SPLITS = 50


def plot_splits(
    cv: Any,
    X: Any,
    y: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    *,
    title: str = "",
    xlabel: str = "row",
    ax: Axes | None = None,
) -> Axes:
    """Draw a strip for each split and a column for each row, with classes and groups below.

    Beyond 2,000 rows, it draws 2,000 evenly spaced ones.

    Parameters
    ----------
    cv : splitter, int or iterable of (train, test)
        At most 50 splits.
    X : array-like of shape (n_samples, n_features)
    y, groups : array-like of shape (n_samples,), optional
        Each gets a strip of its own.
    title, xlabel : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> from helpers import KFoldSplitter
    >>> ax = plot_splits(KFoldSplitter(5), range(10), title="Each row is held out once")
    """
    labels = {
        strip: encode_labels(name, values, X)
        for strip, name, values in [("class", "y", y), ("group", "groups", groups)]
        if values is not None
    }
    if hasattr(cv, "get_n_splits"):  # Refuse before drawing what may be millions of splits.
        _check_few(cv.get_n_splits(X, y, groups))
    with warnings.catch_warnings():  # To show a splitter ignoring the groups is a fair request.
        warnings.filterwarnings("ignore", "The groups parameter is ignored")
        splits = draw_folds(cv, X, y, groups)
    _check_few(len(splits))
    roles = {
        f"split {number}": _roles(count_rows(X), train=train, validation=test)
        for number, (train, test) in enumerate(splits, start=1)
    }
    class_colours = {}
    if y is not None and len(classes := np.unique(y)) <= len(CATEGORIES):
        class_colours = {f"class {name}": CATEGORIES[code] for code, name in enumerate(classes)}
    return _draw(roles, labels, class_colours, title=title, xlabel=xlabel, ax=ax)


def plot_roles(
    *, train: int, validation: int, test: int, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw one table cut into its three parts, each with its job.

    Parameters
    ----------
    train, validation, test : int
        The number of rows in each part.
    title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_roles(train=60, validation=20, test=20)
    """
    ax = prepare(ax, title=title, xlabel="number of rows", ylabel="", height=1.7)
    parts = [("train", train, "fits"), ("validation", validation, "chooses")]
    start = 0
    for role, size, job in [*parts, ("test", test, "judges, once")]:
        bar = ax.barh(0, size, left=start, height=0.9, color=ROLES[role], ec="white", linewidth=2)
        ink = "white" if role == "train" else INK
        ax.bar_label(bar, [f"{role}\n{job}"], label_type="center", color=ink)
        start += size
    name_rows(ax, [""])
    ax.set_xlim(0, start)
    return ax


def plot_nested(X: Any, *, inner: Any, outer: Any, title: str = "", ax: Axes | None = None) -> Axes:
    """Draw nested cross-validation: each outer split's inner splits, and then its refit.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features)
    inner, outer : splitter or int
        Splitters that need neither classes nor groups.
    title : str
    ax : Axes, optional

    Returns
    -------
    ax : Axes

    Examples
    --------
    >>> ax = plot_nested(range(18), inner=2, outer=3)
    """
    n_rows = count_rows(X)
    roles = {}
    for number, (rest, test) in enumerate(draw_folds(outer, X), start=1):
        for step, (train, validation) in enumerate(draw_folds(inner, rest), start=1):
            strip = _roles(n_rows, train=rest[train], validation=rest[validation])
            roles[f"outer {number}, inner {step}"] = strip
        roles[f"outer {number}, refit"] = _roles(n_rows, train=rest, test=test)
        _check_few(len(roles))
    return _draw(roles, {}, {}, title=title, xlabel="row", ax=ax)


def _check_few(n_splits: int) -> None:
    if n_splits > MAX_SPLITS:
        raise ValueError(
            f"Got {n_splits} splits, and a figure has room for {MAX_SPLITS}. "
            "Draw fewer folds, or pass a list of the first few splits."
        )


def _roles(n_rows: int, **rows_by_role: Rows) -> NDArray[np.int8]:
    strip = np.zeros(n_rows, dtype=np.int8)
    for role, rows in rows_by_role.items():
        strip[rows] = list(ROLES).index(role)
    return strip


def _draw(
    roles: dict[str, NDArray[np.int8]],
    labels: dict[str, Rows],
    class_colours: dict[str, str],
    *,
    title: str,
    xlabel: str,
    ax: Axes | None,
) -> Axes:
    names = [*roles, *labels]
    ax = prepare(ax, title=title, xlabel=xlabel, ylabel="", height=1.1 + 0.3 * len(names))
    n_rows = len(next(iter(roles.values())))
    shown = visible_columns(n_rows)
    strips: list[tuple[Any, list[str]]] = [
        (codes, list(ROLES.values())) for codes in roles.values()
    ]
    strips += [(codes % len(CATEGORIES), list(CATEGORIES)) for codes in labels.values()]
    for position, (codes, colours) in enumerate(strips):
        pixels = ListedColormap(colours)(codes[np.newaxis, shown])
        extent = (-0.5, n_rows - 0.5, position + 0.4, position - 0.4)
        ax.imshow(pixels, aspect="auto", interpolation="nearest", extent=extent)
    if n_rows <= 60:
        ax.vlines(np.arange(n_rows - 1) + 0.5, -0.5, len(names), color="white", linewidth=1.5)
    ax.locator_params(axis="x", integer=True)
    ax.set_xlim(-0.5, n_rows - 0.5)
    name_rows(ax, names)
    present = np.unique([strip[shown] for strip in roles.values()])
    key = {role: colour for code, (role, colour) in enumerate(ROLES.items()) if code in present}
    legend(ax, handles=swatches(key | class_colours))
    return ax
