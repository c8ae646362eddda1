"""One tuning study, run on many small samples of a table whose other rows tell the truth."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import sklearn
from numpy.typing import ArrayLike, NDArray
from sklearn.base import clone
from sklearn.model_selection import ParameterGrid, train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.utils.parallel import Parallel, delayed

from helpers._inputs import Rows, check_whole_number


def repeat_study(
    classifier: Any,
    grid: Mapping[str, Any],
    X: ArrayLike,
    y: ArrayLike,
    *,
    cv: Any,
    n_rows: int,
    n_studies: int,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """Tune a scaled classifier on small samples, and set its scores beside the truth.

    It gives what ``GridSearchCV`` gives on a pipeline of ``StandardScaler`` and the classifier,
    several times sooner, because it scales once for each split and not once for each setting.

    Parameters
    ----------
    classifier : estimator
        Without a scaler.
    grid : dict
        The classifier's settings to try.
    X : array-like of shape (n_samples, n_features)
    y : array-like of shape (n_samples,)
    cv : splitter
        Serves the inner and the outer loop.
    n_rows : int
        The size of each sample. Study ``i`` draws it by a stratified ``train_test_split`` with
        ``random_state=i``.
    n_studies : int
    n_jobs : int, optional
        How many studies to run at once.

    Returns
    -------
    accuracies : DataFrame
        A row for each study: the search's ``best`` score, its ``nested`` score, and the winner's
        score on the ``unseen`` rows outside the sample.

    Examples
    --------
    >>> from sklearn.model_selection import StratifiedKFold
    >>> from sklearn.svm import SVC
    >>> from helpers import load_200_wines
    >>> X, y = load_200_wines()
    >>> options = {"cv": StratifiedKFold(3), "n_rows": 30, "n_studies": 2}
    >>> list(repeat_study(SVC(), {"C": [1, 10]}, X, y, **options))
    ['best', 'nested', 'unseen']
    """
    check_whole_number("n_studies", n_studies, minimum=1)
    features, labels = sklearn.utils.check_X_y(X, y)
    candidates = [clone(classifier).set_params(**setting) for setting in ParameterGrid(grid)]

    def accuracies(models: list[Any], train: Rows, test: Rows) -> NDArray[np.float64]:
        scaler = StandardScaler().fit(features[train])
        seen, held_out = scaler.transform(features[train]), scaler.transform(features[test])
        predictions = [model.fit(seen, labels[train]).predict(held_out) for model in models]
        return np.mean(np.array(predictions) == labels[test], axis=1)

    def splits(rows: Rows) -> list[tuple[Rows, Rows]]:
        return [(rows[train], rows[test]) for train, test in cv.split(rows, labels[rows])]

    def search(train: Rows, test: Rows) -> tuple[float, float]:
        """The winner's mean score within `train`, and its score on `test` after a refit."""
        means = np.mean([accuracies(candidates, *split) for split in splits(train)], axis=0)
        return means.max(), accuracies([candidates[means.argmax()]], train, test)[0]

    def study(seed: int) -> tuple[float, float, float]:
        sample, others = train_test_split(
            np.arange(len(labels)), train_size=n_rows, stratify=labels, random_state=seed
        )
        best, unseen = search(sample, others)
        # That search has checked every setting, and checking again takes longer than fitting.
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            nested = np.mean([search(*split)[1] for split in splits(sample)])
        return best, float(nested), unseen

    results = Parallel(n_jobs)(delayed(study)(seed) for seed in range(n_studies))
    return pd.DataFrame(results, columns=["best", "nested", "unseen"]).rename_axis("study")
