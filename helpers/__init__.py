"""What students import.

Figures are in `helpers.plots` and widgets in `helpers.widgets`. Neither is imported here, since
both are slow to load and graded code seldom needs them.
"""

from helpers.audit import audit
from helpers.data import (
    load_200_wines,
    load_auto,
    load_bikeshare,
    load_cancer,
    load_co2,
    load_cultivars,
    load_diabetes,
    load_glass,
    load_iris,
    load_penguins,
    load_vowels,
    load_wine_quality,
    make_monthly_sales,
)
from helpers.installation import check_installation
from helpers.nested import nested_cv
from helpers.scoring import compare_models, draw_folds, score_folds
from helpers.significance import Difference, corrected_ttest
from helpers.splitters import GroupSplitter, KFoldSplitter, StratifiedSplitter, TimeSplitter
from helpers.summary import summarize_folds

__all__ = [
    "Difference",
    "GroupSplitter",
    "KFoldSplitter",
    "StratifiedSplitter",
    "TimeSplitter",
    "audit",
    "check_installation",
    "compare_models",
    "corrected_ttest",
    "draw_folds",
    "load_200_wines",
    "load_auto",
    "load_bikeshare",
    "load_cancer",
    "load_co2",
    "load_cultivars",
    "load_diabetes",
    "load_glass",
    "load_iris",
    "load_penguins",
    "load_vowels",
    "load_wine_quality",
    "make_monthly_sales",
    "nested_cv",
    "score_folds",
    "summarize_folds",
]
