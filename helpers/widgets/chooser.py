"""Six questions about the data, and the design that follows from the answers."""

from dataclasses import asdict
from typing import Any

import pandas as pd
import traitlets

from helpers.strategy import SIZES, recommend
from helpers.widgets._base import CourseWidget, script, style

NO_YES = [("No", False), ("Yes", True)]
ROW_COUNTS = ["Under 50", "Under 1,000", "Up to 10,000", "More"]
QUESTIONS = [
    ("time", "Will it predict later rows from earlier ones?", NO_YES),
    ("entities", "Do rows share an entity, and will it meet new ones?", NO_YES),
    ("rare", "Is the target a class, with some class rare?", NO_YES),
    ("size", "How many rows are there?", list(zip(ROW_COUNTS, SIZES, strict=True))),
    ("costly", "How long does one fit take?", [("Seconds", False), ("Minutes or more", True)]),
    ("tuning", "Will you tune settings?", NO_YES),
]
EXAMPLES: dict[str, dict[str, Any]] = {
    "A few thousand independent rows": {},
    "Under 50 rows": {"size": "tiny"},
    "A few hundred rows, a rare class": {"size": "small", "rare": True},
    "Very many rows, a slow model": {"size": "large", "costly": True},
    "Several rows for each patient": {"entities": True},
    "A forecast": {"time": True},
    "Settings to tune": {"tuning": True},
}


class StrategyChooser(CourseWidget):
    """Describe your data, and get a splitter's code and the reasons for it.

    Attributes
    ----------
    answers : dict
        The arguments of `helpers.strategy.recommend`.
    design : dict
        Its result: ``name``, ``code`` and ``reasons``.

    Examples
    --------
    >>> chooser = StrategyChooser()
    >>> chooser.answers = chooser.answers | {"time": True}
    >>> chooser.design["name"]
    'Forward splits'
    """

    _esm = script("chooser")
    _css = style("chooser")
    questions: traitlets.List = traitlets.List(QUESTIONS).tag(sync=True)
    answers: traitlets.Dict = traitlets.Dict().tag(sync=True)
    design: traitlets.Dict = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(answers={key: False for key, _, _ in QUESTIONS} | {"size": "medium"})

    @traitlets.observe("answers")
    def _recommend(self, change: Any) -> None:
        self.design = asdict(recommend(**self.answers))

    def _still(self) -> dict[str, str]:
        designs = [(case, recommend(**answers).name) for case, answers in EXAMPLES.items()]
        table = pd.DataFrame(designs, columns=["Your data", "Design"]).to_html(index=False)
        return {"text/html": f"<p><em>Run this cell to describe your own data.</em></p>{table}"}
