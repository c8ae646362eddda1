"""K-fold cross-validation, one round at a time."""

from typing import Any

import numpy as np
import traitlets
from matplotlib.figure import Figure
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from helpers._inputs import encode_labels
from helpers.plots import plot_fold_bars, plot_splits
from helpers.widgets._base import CourseWidget, picture, script, style

FOLD_COUNTS = (3, 5, 10)
MAX_CARDS = 600


class FoldMachine(CourseWidget):
    """Step through stratified k-fold cross-validation of a two-class model, for k = 3, 5 and 10.

    Parameters
    ----------
    model : classifier
    X : array-like of shape (n_samples, n_features)
        At most 600 rows, since each is drawn as a card.
    y : array-like of shape (n_samples,)
        Two classes, with at least 10 rows of each.
    seed : int, default=330
        Shuffles the rows before they are dealt into folds.
    classes : pair of str, optional
        Names for the two labels, in sorted order.

    Attributes
    ----------
    k : int
        The number of folds on show.
    round : int
        How many rounds have been run.

    Examples
    --------
    >>> from sklearn.naive_bayes import GaussianNB
    >>> from helpers import load_200_wines
    >>> FoldMachine(GaussianNB(), *load_200_wines(), classes=("white", "red")).k
    5
    """

    _esm = script("fold_machine")
    _css = style("fold_machine")
    k = traitlets.Enum(FOLD_COUNTS, default_value=5).tag(sync=True)
    round = traitlets.Int(0, min=0).tag(sync=True)
    classes: traitlets.List = traitlets.List().tag(sync=True)
    folds_by_k: traitlets.Dict = traitlets.Dict().tag(sync=True)

    def __init__(
        self, model: Any, X: Any, y: Any, *, seed: int = 330, classes: tuple[str, str] | None = None
    ) -> None:
        labels = encode_labels("y", y, X)
        counts = np.bincount(labels)
        if len(counts) != 2 or counts.min() < max(FOLD_COUNTS) or len(labels) > MAX_CARDS:
            raise ValueError(
                f"Got {len(labels)} rows in {len(counts)} classes. The fold machine needs two "
                f"classes of {max(FOLD_COUNTS)} rows or more, and {MAX_CARDS} rows at most."
            )
        self._splits, folds_by_k = {}, {}
        for k in FOLD_COUNTS:
            splits = list(StratifiedKFold(k, shuffle=True, random_state=seed).split(X, y))
            right = cross_val_predict(model, X, y, cv=splits) == np.asarray(y)
            self._splits[k] = splits
            folds_by_k[str(k)] = [
                {"labels": labels[test].tolist(), "right": right[test].tolist()}
                for _, test in splits
            ]
        names = [str(name) for name in classes or np.unique(y)]
        super().__init__(folds_by_k=folds_by_k, classes=names)

    def _still(self) -> dict[str, str]:
        figure = Figure(figsize=(7.5, 4.8), layout="constrained")
        above, below = figure.subplots(2)
        splits = self._splits[self.k]
        place_in_tray = np.argsort(np.concatenate([test for _, test in splits]))
        plot_splits(
            [(place_in_tray[train], place_in_tray[test]) for train, test in splits],
            place_in_tray,
            title="Each round holds out one fold (run this cell to work the machine)",
            xlabel="cards, sorted by fold",
            ax=above,
        )
        scores = [np.mean(fold["right"]) for fold in self.folds_by_k[str(self.k)]]
        plot_fold_bars(scores, metric="accuracy", title="Each round adds one score", ax=below)
        return picture(figure)
