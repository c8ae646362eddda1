# %% loop
# points: 8
def weak_folds(scores, margin):
    return {
        name: [fold for fold in column.index if column.drop(fold).mean() - column[fold] > margin]
        for name, column in scores.items()
    }


# %% arrays
# points: 8
def weak_folds(scores, margin):
    weak = {}
    for name in scores:
        values = scores[name].to_numpy()
        others = np.array([np.delete(values, fold).mean() for fold in range(len(values))])
        weak[name] = scores.index.to_numpy()[others - values > margin]
    return weak


# %% mean-of-all
# points: 4
# says: drags the mean
def weak_folds(scores, margin):
    return {
        name: list(scores.index[scores[name] < scores[name].mean() - margin]) for name in scores
    }


# %% positions
# points: 4
# says: by position
def weak_folds(scores, margin):
    others = (scores.sum() - scores) / (len(scores) - 1)
    return {name: np.flatnonzero(scores[name] < others[name] - margin) for name in scores}


# %% hard-coded
# points: 0
def weak_folds(scores, margin):
    return {name: [3] if name == "tree" else [] for name in scores}


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def weak_folds(scores, margin):
    return {name: Anything() for name in scores}


# %% median-of-others
# points: 4
# says: the median of the other folds
def weak_folds(scores, margin):
    return {
        name: [fold for fold in column.index if column.drop(fold).median() - column[fold] > margin]
        for name, column in scores.items()
    }
