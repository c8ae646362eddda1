"""Cross-validation as a plain loop, and several models on one set of folds."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
import sklearn  # It imports its subpackages on first use, which keeps `import helpers` quick.
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone, is_classifier
from sklearn.utils import _safe_indexing as take_rows
from sklearn.utils import indexable

from helpers._inputs import Split


def draw_folds(
    cv: Any, X: Any, y: Any = None, groups: ArrayLike | None = None, *, classifier: bool = False
) -> list[Split]:
    """Run a splitter once and keep its splits, so that they cannot change between uses.

    Parameters
    ----------
    cv : splitter, int or iterable of (train, test)
    X : array-like of shape (n_samples, n_features)
    y, groups : array-like of shape (n_samples,), optional
    classifier : bool, default=False
        Whether an integer `cv` means stratified folds, as it does for a classifier.

    Returns
    -------
    splits : list of (ndarray, ndarray)
        Training and held-out row numbers, ready to pass as ``cv``.

    Examples
    --------
    >>> [test.tolist() for train, test in draw_folds(2, range(4))]
    [[0, 1], [2, 3]]
    """
    splitter = sklearn.model_selection.check_cv(cv, y, classifier=classifier)
    splits = [(np.asarray(train), np.asarray(test)) for train, test in splitter.split(X, y, groups)]
    if not splits:
        raise ValueError(
            "cv gave no splits. What `split(X)` returns can be used only once: "
            "pass the splitter itself, or a list of its splits."
        )
    return splits


def score_folds(
    model: Any, X: Any, y: Any, *, cv: Any, scoring: Any = None, groups: ArrayLike | None = None
) -> NDArray[np.float64]:
    """Fit a fresh copy of the model for each split and score it: ``cross_val_score``, spelled out.

    Parameters
    ----------
    model : estimator
    X : array-like of shape (n_samples, n_features)
    y : array-like of shape (n_samples,)
    cv : splitter, int or iterable of (train, test)
    scoring : str or scorer, optional
        By default, the model's own ``score``.
    groups : array-like of shape (n_samples,), optional

    Returns
    -------
    scores : ndarray of shape (n_splits,)

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression
    >>> from helpers import load_diabetes
    >>> score_folds(LinearRegression(), *load_diabetes(), cv=3).round(2)
    array([0.47, 0.49, 0.51])
    """
    X, y, groups = indexable(X, y, groups)
    scorer = sklearn.metrics.check_scoring(model, scoring)
    scores = []
    for train, test in draw_folds(cv, X, y, groups, classifier=is_classifier(model)):
        fitted = clone(model).fit(take_rows(X, train), take_rows(y, train))
        scores.append(scorer(fitted, take_rows(X, test), take_rows(y, test)))
    return np.array(scores)


def compare_models(
    models: Mapping[str, Any],
    X: Any,
    y: Any,
    *,
    cv: Any,
    scoring: Any = None,
    groups: ArrayLike | None = None,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Score several models on the same folds, which are drawn once.

    The comparison is fair even if the splitter shuffles without a seed.

    Parameters
    ----------
    models : dict of str to estimator
    X : array-like of shape (n_samples, n_features)
    y : array-like of shape (n_samples,)
    cv : splitter, int or iterable of (train, test)
    scoring : str, scorer, or a list or dict of them, optional
    groups : array-like of shape (n_samples,), optional
    n_jobs : int, optional
        How many folds to fit at once. -1 uses every core.

    Returns
    -------
    scores : DataFrame
        A row for each fold, numbered from 1, and a column for each model. With a list or dict
        of metrics, ``scores[metric]`` is that table.

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression, Ridge
    >>> from helpers import load_diabetes
    >>> models = {"plain": LinearRegression(), "ridge": Ridge()}
    >>> compare_models(models, *load_diabetes(), cv=3).mean().round(2).to_dict()
    {'plain': 0.49, 'ridge': 0.41}
    """
    if not isinstance(models, Mapping) or not models:
        raise ValueError('Pass models as a dict with names, such as {"ridge": Ridge()}.')
    classifier = all(is_classifier(model) for model in models.values())
    splits = draw_folds(cv, X, y, groups, classifier=classifier)
    results = {
        name: sklearn.model_selection.cross_validate(
            model, X, y, cv=splits, scoring=scoring, n_jobs=n_jobs, error_score="raise"
        )
        for name, model in models.items()
    }
    table = pd.concat(dict(_tables_by_metric(results)), axis=1, names=["metric", "model"])
    table.index = pd.RangeIndex(1, len(splits) + 1, name="fold")
    return table if isinstance(scoring, list | tuple | set | dict) else table.droplevel(0, axis=1)


def _tables_by_metric(results: dict[str, Any]) -> Iterator[tuple[str, pd.DataFrame]]:
    for key in next(iter(results.values())):
        if key.startswith("test_"):
            scores = {name: result[key] for name, result in results.items()}
            yield key.removeprefix("test_"), pd.DataFrame(scores)
