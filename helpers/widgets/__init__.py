"""Interactive figures and quizzes. Each leaves a still for those who only read the notebook."""

from helpers.widgets.chooser import StrategyChooser
from helpers.widgets.explorer import SplitterExplorer
from helpers.widgets.fold_machine import FoldMachine
from helpers.widgets.quiz import Quiz

__all__ = ["FoldMachine", "Quiz", "SplitterExplorer", "StrategyChooser"]
