"""Data sets that come with scikit-learn, as pandas objects."""

import pandas as pd
import sklearn  # It imports `datasets` on first use, which keeps `import helpers` quick.


def load_cancer() -> tuple[pd.DataFrame, pd.Series]:
    """Load 569 breast tumours, each described by 30 measurements of its cell nuclei.

    Returns
    -------
    X : DataFrame of shape (569, 30)
    y : Series of shape (569,)
        0 is malignant and 1 is *benign*.

    Notes
    -----
    Wolberg, Mangasarian, Street and Street, Breast Cancer Wisconsin (Diagnostic). CC BY 4.0.

    Examples
    --------
    >>> X, y = load_cancer()
    >>> y.value_counts().to_dict()
    {1: 357, 0: 212}
    """
    return sklearn.datasets.load_breast_cancer(return_X_y=True, as_frame=True)


def load_diabetes() -> tuple[pd.DataFrame, pd.Series]:
    """Load 442 diabetes patients, and how far the disease progressed in a year.

    Returns
    -------
    X : DataFrame of shape (442, 10)
    y : Series of shape (442,)

    Notes
    -----
    Efron, Hastie, Johnstone and Tibshirani (2004), as distributed with scikit-learn.

    Examples
    --------
    >>> X, y = load_diabetes()
    >>> X.shape
    (442, 10)
    """
    return sklearn.datasets.load_diabetes(return_X_y=True, as_frame=True)


def load_iris() -> tuple[pd.DataFrame, pd.Series]:
    """Load 150 irises of three species, sorted by species.

    Returns
    -------
    X : DataFrame of shape (150, 4)
    y : Series of shape (150,)

    Notes
    -----
    Fisher (1936). CC BY 4.0.

    Examples
    --------
    >>> X, y = load_iris()
    >>> y.is_monotonic_increasing
    True
    """
    return sklearn.datasets.load_iris(return_X_y=True, as_frame=True)


def load_cultivars() -> tuple[pd.DataFrame, pd.Series]:
    """Load scikit-learn's wine data: 178 Italian wines from three cultivars of grape.

    Returns
    -------
    X : DataFrame of shape (178, 13)
    y : Series of shape (178,)
        The cultivar, which is a class: 0, 1 or 2.

    Notes
    -----
    Forina and others; donated by Aeberhard. CC BY 4.0.

    Examples
    --------
    >>> X, y = load_cultivars()
    >>> y.value_counts().sort_index().tolist()
    [59, 71, 48]
    """
    return sklearn.datasets.load_wine(return_X_y=True, as_frame=True)
