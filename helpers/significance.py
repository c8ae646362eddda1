"""Whether two models really differ, judged from their scores on shared folds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from helpers._inputs import score_array


@dataclass(frozen=True)
class Difference:
    """The mean difference between two models' scores, and how sure it is.

    Attributes
    ----------
    mean : float
        The first model's score minus the second's.
    low, high : float
        The confidence interval of that mean.
    t, p : float
        The test statistic and its two-sided p-value.
    """

    mean: float
    low: float
    high: float
    t: float
    p: float

    def __str__(self) -> str:
        p = "p < 0.001" if self.p < 0.001 else f"p = {self.p:.3f}"
        return f"difference {self.mean:.3f}, interval {self.low:.3f} to {self.high:.3f}, {p}"


def corrected_ttest(
    first: ArrayLike, second: ArrayLike, *, n_train: float, n_test: float, confidence: float = 0.95
) -> Difference:
    """Test paired fold scores with Nadeau and Bengio's correction for shared training rows.

    A plain t-test takes the variance of the mean of ``n`` differences to be ``1 / n`` of
    their variance. This one takes it to be ``1 / n + n_test / n_train`` of it.

    Parameters
    ----------
    first, second : array-like of shape (n_splits,)
        Two models' scores on the same splits, in the same order, from all repeats.
    n_train, n_test : float
        The rows on each side of one split. Only their ratio matters.
    confidence : float, default=0.95

    Returns
    -------
    difference : Difference

    Examples
    --------
    >>> first, second = [0.84, 0.80, 0.86, 0.81, 0.85], [0.81, 0.79, 0.82, 0.81, 0.82]
    >>> print(corrected_ttest(first, second, n_train=160, n_test=40))
    difference 0.022, interval -0.009 to 0.053, p = 0.117
    """
    first, second = score_array(first, "first"), score_array(second, "second")
    if len(first) != len(second) or len(first) < 2:
        raise ValueError(
            f"Got {len(first)} and {len(second)} scores. "
            "Score both models on the same splits, of which there must be 2 or more."
        )
    if not (0 < n_train < np.inf and 0 < n_test < np.inf):
        raise ValueError(
            f"Got n_train={n_train} and n_test={n_test}. Pass the rows on each side of one split."
        )
    if not 0 < confidence < 1:
        raise ValueError(f"Got confidence={confidence}. Pass a share, such as 0.95.")

    differences = first - second
    n, mean = len(differences), float(differences.mean())
    error = float(np.sqrt((1 / n + n_test / n_train) * differences.var(ddof=1)))
    # With no spread, equal scores show no difference and a constant gap shows a certain one.
    t = mean / error if error else (float(np.copysign(np.inf, mean)) if mean else 0.0)
    margin = float(stats.t.ppf((1 + confidence) / 2, df=n - 1)) * error
    p = float(2 * stats.t.sf(abs(t), df=n - 1))
    return Difference(mean, mean - margin, mean + margin, t, p)
