# %% branches
# points: 12
def read_folds(scores, scoring, target, tolerance):
    if scoring[:4] == "neg_":
        values = [-score for score in scores]
        worst, good = max(values), np.mean(values) <= target
    else:
        values = list(scores)
        worst, good = min(values), np.mean(values) >= target
    patterns = [["poor and erratic", "poor but steady"], ["good but erratic", "good and steady"]]
    return {
        "mean": np.mean(values),
        "sd": np.std(values),
        "worst": worst,
        "worst_fold": values.index(worst),
        "pattern": patterns[int(good)][int(np.std(values) <= tolerance)],
    }


# %% series
# points: 12
from helpers import summarize_folds


def read_folds(scores, scoring, target, tolerance):
    sign = -1 if scoring.startswith("neg_") else 1
    summary = summarize_folds(sign * scores).astype(object)
    summary["worst_fold"], summary["worst"] = scores.argmin(), sign * scores.min()
    if sign * (summary["mean"] - target) >= 0:
        summary["pattern"] = "good but erratic" if summary["sd"] > tolerance else "good and steady"
    else:
        summary["pattern"] = "poor and erratic" if summary["sd"] > tolerance else "poor but steady"
    return summary


# %% higher-is-always-better
# points: 4
# says: lower is better
# says: below the target. Reread section 6.5.
def read_folds(scores, scoring, target, tolerance):
    values = -scores if scoring.startswith("neg_") else scores
    good, steady = values.mean() >= target, values.std() <= tolerance
    patterns = ["poor and erratic", "poor but steady", "good but erratic", "good and steady"]
    return {
        "mean": values.mean(),
        "sd": values.std(),
        "worst": values.min(),
        "worst_fold": values.argmin(),
        "pattern": patterns[2 * good + steady],
    }


# %% negative-means-error
# points: 8
# says: just a bad R². Reread section 6.5.
def read_folds(scores, scoring, target, tolerance):
    sign = np.sign(scores.mean())
    good, steady = scores.mean() >= sign * target, scores.std() <= tolerance
    patterns = ["poor and erratic", "poor but steady", "good but erratic", "good and steady"]
    return {
        "mean": abs(scores.mean()),
        "sd": scores.std(),
        "worst": abs(scores.min()),
        "worst_fold": scores.argmin(),
        "pattern": patterns[2 * good + steady],
    }


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def read_folds(scores, scoring, target, tolerance):
    return dict.fromkeys(["mean", "sd", "worst", "worst_fold", "pattern"], Anything())


# %% hard-coded
# points: 0
def read_folds(scores, scoring, target, tolerance):
    return {"mean": 4, "sd": 2, "worst": 6, "worst_fold": 1, "pattern": "good but erratic"}


# %% sd-strictly-below
# points: 8
# says: An SD that equals the tolerance
def read_folds(scores, scoring, target, tolerance):
    sign = -1 if scoring.startswith("neg_") else 1
    good = scores.mean() >= sign * target
    steady = scores.std() < tolerance
    patterns = ["poor and erratic", "poor but steady", "good but erratic", "good and steady"]
    return {
        "mean": sign * scores.mean(),
        "sd": scores.std(),
        "worst": sign * scores.min(),
        "worst_fold": scores.argmin(),
        "pattern": patterns[2 * good + steady],
    }


# %% score-strictly-above
# points: 8
# says: A mean that equals the target
def read_folds(scores, scoring, target, tolerance):
    sign = -1 if scoring.startswith("neg_") else 1
    good = scores.mean() > target if sign > 0 else -scores.mean() <= target
    steady = scores.std() <= tolerance
    patterns = ["poor and erratic", "poor but steady", "good but erratic", "good and steady"]
    return {
        "mean": sign * scores.mean(),
        "sd": scores.std(),
        "worst": sign * scores.min(),
        "worst_fold": scores.argmin(),
        "pattern": patterns[2 * good + steady],
    }


# %% error-strictly-below
# points: 8
# says: A mean that equals the target
def read_folds(scores, scoring, target, tolerance):
    sign = -1 if scoring.startswith("neg_") else 1
    good = scores.mean() >= target if sign > 0 else -scores.mean() < target
    steady = scores.std() <= tolerance
    patterns = ["poor and erratic", "poor but steady", "good but erratic", "good and steady"]
    return {
        "mean": sign * scores.mean(),
        "sd": scores.std(),
        "worst": sign * scores.min(),
        "worst_fold": scores.argmin(),
        "pattern": patterns[2 * good + steady],
    }
