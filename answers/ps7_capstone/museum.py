# %% one-maker-at-a-time
# points: 10
def museum_folds(cars):
    tested = [(cars["maker"] == maker).to_numpy() for maker in cars["maker"].unique()]
    return [(np.flatnonzero(~mask).tolist(), np.flatnonzero(mask).tolist()) for mask in tested]


# %% shuffled-groups
# points: 10
from sklearn.model_selection import GroupKFold


def museum_folds(cars):
    return list(GroupKFold(8, shuffle=True, random_state=3).split(cars, groups=cars.maker))


# %% shuffled-rows
# points: 0
# says: Rows of one maker are on both sides
from sklearn.model_selection import KFold


def museum_folds(cars):
    return list(KFold(5, shuffle=True, random_state=0).split(cars))


# %% grouped-by-name
# points: 0
# says: Rows of one maker are on both sides
from sklearn.model_selection import GroupKFold


def museum_folds(cars):
    return list(GroupKFold(5).split(cars, groups=cars["name"]))


# %% random-hold-outs
# points: 0
# says: tested more than once
from sklearn.model_selection import GroupShuffleSplit


def museum_folds(cars):
    return list(GroupShuffleSplit(5, random_state=0).split(cars, groups=cars["maker"]))


# %% first-word-of-name
# points: 0
# says: the first word of `name`
from sklearn.model_selection import GroupKFold


def museum_folds(cars):
    return list(GroupKFold(5).split(cars, groups=cars["name"].str.split().str[0]))


# %% labels-as-positions
# points: 7
# says: mix up index labels and row positions
def museum_folds(cars):
    tested = [(cars["maker"] == maker).to_numpy() for maker in cars["maker"].unique()]
    return [(cars.index[~mask], cars.index[mask]) for mask in tested]
