"""Nested cross-validation: an honest score for a model whose settings are tuned."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import sklearn
from numpy.typing import ArrayLike
from sklearn.base import is_classifier
from sklearn.utils import _safe_indexing as take_rows
from sklearn.utils import indexable

from helpers.scoring import draw_folds


def nested_cv(
    model: Any,
    grid: Mapping[str, Any] | list[Mapping[str, Any]],
    X: Any,
    y: Any,
    *,
    inner: Any,
    outer: Any,
    scoring: Any = None,
    groups: ArrayLike | None = None,
) -> pd.DataFrame:
    """Run a whole grid search inside each outer split, and score its winner on the held-out rows.

    Parameters
    ----------
    model : estimator
    grid : dict or list of dict
        The settings to try, as ``GridSearchCV`` takes them.
    X : array-like of shape (n_samples, n_features)
    y : array-like of shape (n_samples,)
    inner : splitter or int
        Splits each outer training part, to choose the settings.
    outer : splitter, int or iterable of (train, test)
        Splits all the rows, to score that choice.
    scoring : str or scorer, optional
    groups : array-like of shape (n_samples,), optional
        Reaches both splitters.

    Returns
    -------
    results : DataFrame
        A row for each outer fold: ``outer_score`` (the one to report), ``inner_score`` (the
        winner's, and so optimistic) and ``settings`` (the winner).

    Examples
    --------
    >>> from sklearn.linear_model import Ridge
    >>> from helpers import load_diabetes
    >>> results = nested_cv(Ridge(), {"alpha": [0.1, 10]}, *load_diabetes(), inner=3, outer=3)
    >>> results["outer_score"].round(2).tolist()
    [0.46, 0.5, 0.51]
    """
    if not (isinstance(inner, int) or hasattr(inner, "split")):
        raise ValueError(
            "inner must be a splitter or a number of folds. Fixed splits will not do, "
            "because each outer training part has other rows."
        )
    X, y, groups = indexable(X, y, groups)
    rows = []
    for train, test in draw_folds(outer, X, y, groups, classifier=is_classifier(model)):
        search = sklearn.model_selection.GridSearchCV(
            model, grid, cv=inner, scoring=scoring, error_score="raise"
        )
        train_groups = None if groups is None else take_rows(groups, train)
        search.fit(take_rows(X, train), take_rows(y, train), groups=train_groups)
        outer_score = search.score(take_rows(X, test), take_rows(y, test))
        rows.append((outer_score, search.best_score_, search.best_params_))
    folds = pd.RangeIndex(1, len(rows) + 1, name="fold")
    return pd.DataFrame(rows, index=folds, columns=["outer_score", "inner_score", "settings"])
