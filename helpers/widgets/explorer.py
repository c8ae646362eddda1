"""One small table, cut by any of the course's splitters."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import traitlets
from matplotlib.figure import Figure
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneGroupOut,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
)

from helpers._inputs import Split
from helpers.plots import plot_splits
from helpers.widgets._base import CourseWidget, picture, script, style

# Rows are in time order. Groups come in runs and the rare class clusters, as in real tables.
GROUPS = np.array(list("AAAAAABBBBCCCCCDDDDDDEEEFFFFFFGGGGHHHHHHIIIIJJJJ"))
CLASSES = np.array(list("000000000000001000100000111000001100011101100000"), dtype=int)
FOLD_COUNTS = (3, 4, 6)

SPLITTERS: dict[str, Callable[[int], Any]] = {
    "KFold": KFold,
    "KFold, shuffled": partial(KFold, shuffle=True, random_state=0),
    "StratifiedKFold": partial(StratifiedKFold, shuffle=True, random_state=0),
    "GroupKFold": GroupKFold,
    "StratifiedGroupKFold": StratifiedGroupKFold,
    "LeaveOneGroupOut": lambda k: LeaveOneGroupOut(),
    "TimeSeriesSplit": TimeSeriesSplit,
    "TimeSeriesSplit, sliding": partial(TimeSeriesSplit, max_train_size=10),
    "TimeSeriesSplit, gap": partial(TimeSeriesSplit, gap=3),
}


def _splits(splitter: Any) -> list[Split]:
    # The other splitters warn when they are given groups.
    groups = GROUPS if "Group" in type(splitter).__name__ else None
    return list(splitter.split(CLASSES, CLASSES, groups))


def _view(splitter: Any) -> dict[str, Any]:
    splits = _splits(splitter)
    return {
        "code": " ".join(repr(splitter).split()),
        "splits": [
            {
                "train": train.tolist(),
                "test": test.tolist(),
                "rare": int(CLASSES[test].sum()),
                "shared_groups": len(np.intersect1d(GROUPS[train], GROUPS[test])),
                "later_rows": int((train > test.min()).sum()),
            }
            for train, test in splits
        ],
    }


class SplitterExplorer(CourseWidget):
    """Pick a splitter, and see what it does to the classes, groups and time order of 48 rows.

    Parameters
    ----------
    splitter : str, default="KFold"
        The one to show first, as it is named on its button.

    Examples
    --------
    >>> SplitterExplorer("GroupKFold").k
    4
    """

    _esm = script("explorer")
    _css = style("explorer")
    splitter = traitlets.Enum(list(SPLITTERS), default_value="KFold").tag(sync=True)
    k = traitlets.Enum(FOLD_COUNTS, default_value=4).tag(sync=True)
    table: traitlets.Dict = traitlets.Dict().tag(sync=True)
    views: traitlets.Dict = traitlets.Dict().tag(sync=True)

    def __init__(self, splitter: str = "KFold") -> None:
        if splitter not in SPLITTERS:
            raise ValueError(f"Got splitter={splitter!r}. Choose one of {list(SPLITTERS)}.")
        super().__init__(
            splitter=splitter,
            table={"classes": CLASSES.tolist(), "groups": GROUPS.tolist()},
            views={
                name: {str(k): _view(make(k)) for k in FOLD_COUNTS}
                for name, make in SPLITTERS.items()
            },
        )

    def _still(self) -> dict[str, str]:
        figure = Figure(figsize=(7.5, 2.9), layout="constrained")
        plot_splits(
            _splits(SPLITTERS[self.splitter](self.k)),
            CLASSES,
            CLASSES,
            GROUPS,
            title=f"{self.splitter} (run this cell to try the others)",
            xlabel="row, in time order",
            ax=figure.subplots(),
        )
        return picture(figure)
