# %% by-calendar
# points: 12
def workshop_folds(jobs):
    folds = []
    for start in range(250, jobs["arrived"].max() + 1, 100):
        test = jobs["arrived"].between(start, start + 99)
        train = jobs["finished"] < jobs.loc[test, "arrived"].min()
        folds.append((np.flatnonzero(train), np.flatnonzero(test)))
    return folds


# %% purged-time-series-split
# points: 12
from sklearn.model_selection import TimeSeriesSplit


def workshop_folds(jobs):
    ordered, folds = jobs.reset_index(drop=True).sort_values("arrived"), []
    for train, test in TimeSeriesSplit(3).split(ordered):
        past, coming = ordered.iloc[train], ordered.iloc[test]
        folds.append((past.index[past["finished"] < coming["arrived"].min()], coming.index))
    return folds


# %% unfinished-jobs
# points: 5
# says: nobody knew how long the job would take
from sklearn.model_selection import TimeSeriesSplit


def workshop_folds(jobs):
    order = jobs["arrived"].to_numpy().argsort()
    return [(order[train], order[test]) for train, test in TimeSeriesSplit(4).split(order)]


# %% fixed-gap
# points: 5
# says: leaves out jobs that were finished in time
def workshop_folds(jobs):
    day, gap = jobs["arrived"], jobs["days"].max()
    return [
        (np.flatnonzero(day < start - gap), np.flatnonzero(day.between(start, start + 99)))
        for start in (400, 500, 600)
    ]


# %% rows-as-they-come
# points: 0
# says: The rows are not in time order
from sklearn.model_selection import TimeSeriesSplit


def workshop_folds(jobs):
    return list(TimeSeriesSplit(4).split(jobs))


# %% labels-as-positions
# points: 5
# says: mix up index labels and row positions
from sklearn.model_selection import TimeSeriesSplit


def workshop_folds(jobs):
    ordered, folds = jobs.sort_values("arrived"), []
    for train, test in TimeSeriesSplit(3).split(ordered):
        past, coming = ordered.iloc[train], ordered.iloc[test]
        folds.append((past.index[past["finished"] < coming["arrived"].min()], coming.index))
    return folds


# %% blocks-by-finish
# points: 7
# says: decides which block a job joins
def workshop_folds(jobs):
    arrived, finished = jobs["arrived"].to_numpy(), jobs["finished"].to_numpy()
    blocks = np.array_split(np.argsort(finished), 5)[1:]
    return [(np.flatnonzero(finished < arrived[test].min()), test) for test in blocks]
