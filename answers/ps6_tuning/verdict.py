# %% t-interval
# points: 16
from scipy.stats import t


def judge(first, second, margin):
    repeats, k = first.shape
    gaps = pd.Series((first - second).ravel())
    error = (gaps.var() * (1 / (k * repeats) + (1 / k) / (1 - 1 / k))) ** 0.5
    low, high = t.interval(0.95, len(gaps) - 1, loc=gaps.mean(), scale=error)
    cases = [low > margin, high < -margin, max(-low, high) < margin]
    verdict = np.select(cases, ["better", "worse", "same"], "unclear").item()
    p = 2 * t.cdf(-abs(gaps.mean() / error), len(gaps) - 1)
    return pd.Series({"low": low, "high": high, "p": p, "verdict": verdict})


# %% widened-plain-test
# points: 16
from scipy import stats


def judge(first, second, margin):
    plain = stats.ttest_rel(first.ravel(), second.ravel())
    factor, mean = np.sqrt(1 + first.size / (first.shape[1] - 1)), np.mean(first - second)
    low, high = mean + factor * (np.array(plain.confidence_interval()) - mean)
    sides = tuple(np.digitize([low, high], [-margin, margin]))
    verdict = {(0, 0): "worse", (1, 1): "same", (2, 2): "better"}.get(sides, "unclear")
    p = 2 * stats.t.sf(abs(plain.statistic) / factor, plain.df)
    return {"low": low, "high": high, "p": p, "verdict": verdict}


# %% uncorrected
# points: 5
# says: the plain t interval
from scipy import stats


def judge(first, second, margin):
    plain = stats.ttest_rel(first.ravel(), second.ravel())
    low, high = plain.confidence_interval()
    sides = tuple(np.digitize([low, high], [-margin, margin]))
    verdict = {(0, 0): "worse", (1, 1): "same", (2, 2): "better"}.get(sides, "unclear")
    return {"low": low, "high": high, "p": plain.pvalue, "verdict": verdict}


# %% verdict-by-p
# points: 11
# says: a small p-value does not make a gain large
from scipy import stats


def judge(first, second, margin):
    gaps, k = first - second, first.shape[1]
    error = np.sqrt((1 / gaps.size + 1 / (k - 1)) * gaps.var(ddof=1))
    low, high = stats.t.interval(0.95, gaps.size - 1, gaps.mean(), error)
    p = 2 * stats.t.sf(abs(gaps.mean()) / error, gaps.size - 1)
    verdict = "same" if p > 0.05 else "better" if low > 0 else "worse"
    return {"low": low, "high": high, "p": p, "verdict": verdict}


# %% borrowed
# points: 0
# says: a ready-made version earns nothing
from helpers import corrected_ttest


def judge(first, second, margin):
    found = corrected_ttest(first.ravel(), second.ravel(), n_train=first.shape[1] - 1, n_test=1)
    sides = tuple(np.digitize([found.low, found.high], [-margin, margin]))
    verdict = {(0, 0): "worse", (1, 1): "same", (2, 2): "better"}.get(sides, "unclear")
    return {"low": found.low, "high": found.high, "p": found.p, "verdict": verdict}
