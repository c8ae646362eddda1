"""A model that remembers which rows it was fitted on and asked about."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import clone

from helpers._inputs import Split
from helpers.checks.running import require

QUESTIONS = ("predict", "predict_proba", "decision_function")


@dataclass
class Fit:
    """One call of `fit`, with the features that the fitted model was then asked about."""

    params: dict[str, Any]
    X: NDArray[Any]
    y: NDArray[Any]
    asked: list[NDArray[Any]] = field(default_factory=list)


class Watch:
    """Hand `watch.model` to a student's function, then see what was done with it.

    The model behaves as the original does, and its clones report here too. That lets a test
    recompute the scores on the folds that the student chose, whatever their seed or splitter.
    """

    def __init__(self, model: Any) -> None:
        self._fits: list[Fit] = []
        self.model = _recording(type(model), self._fits)(**clone(model).get_params(deep=False))

    def fits(self) -> list[Fit]:
        """Return every fit so far. There must be one."""
        require(
            self._fits,
            "Your function never fits the model that it is given. It must work out its result "
            "from its arguments: typed-in numbers, or the notebook's own model, will not do.",
        )
        return self._fits

    def rounds(self, X: ArrayLike) -> list[tuple[Fit, Split]]:
        """Return each fit that went on to predict unseen rows, with those rows of `X`.

        Rows are recognised by the first column of `X`, whose values must all differ.
        """
        keys = np.asarray(X)[:, 0].tolist()
        row_of = {key: row for row, key in enumerate(keys)}
        if len(row_of) < len(keys):
            raise ValueError("The first column of X repeats a value. Use continuous features.")

        def rows(*parts: NDArray[Any]) -> NDArray[np.intp]:
            found = [row_of.get(key, -1) for part in parts for key in part[:, 0].tolist()]
            require(
                -1 not in found,
                "The model was handed rows that are not rows of `X`. Use the data that your "
                "function is given, and leave any preparation to the model.",
            )
            return np.array(found, dtype=np.intp)

        seen = [(fit, rows(fit.X), rows(*fit.asked)) for fit in self.fits()]
        rounds = [(fit, (train, np.setdiff1d(asked, train))) for fit, train, asked in seen]
        rounds = [(fit, (train, test)) for fit, (train, test) in rounds if test.size]
        require(
            rounds,
            "The model is only ever scored on rows that it was fitted on. That measures its "
            "memory, not how it does on new rows.",
        )
        return rounds

    def splits(self, X: ArrayLike) -> list[Split]:
        """Return the distinct (train, test) pairs that were used, in order of first use."""
        distinct: dict[tuple[bytes, bytes], Split] = {}
        for _, (train, test) in self.rounds(X):
            distinct.setdefault((np.sort(train).tobytes(), test.tobytes()), (train, test))
        return list(distinct.values())


def _recording(base: Any, fits: list[Fit]) -> Any:
    """Make a subclass of `base` that writes to `fits`. A clone keeps its class, so it does too."""

    def fit(self: Any, X: Any, y: Any, **options: Any) -> Any:
        self._fit_number = len(fits)
        fits.append(Fit(self.get_params(), _dense(X), np.array(y)))
        return base.fit(self, X, y, **options)

    def noting(name: str) -> Callable[[Any, Any], Any]:
        def method(self: Any, X: Any) -> Any:
            answer = getattr(base, name)(self, X)
            fits[self._fit_number].asked.append(_dense(X))
            return answer

        method.__name__ = name  # scikit-learn's scorers tell the methods apart by name
        return method

    methods = {name: noting(name) for name in QUESTIONS if hasattr(base, name)}
    return type(base.__name__, (base,), {"fit": fit, "__module__": __name__, **methods})


def _dense(X: Any) -> NDArray[Any]:
    return X.toarray() if issparse(X) else np.array(X)
