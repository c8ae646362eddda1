# %% heap
# points: 12
import heapq
from collections import Counter


def pack_groups(groups, n_splits):
    sizes = Counter(groups)
    if len(sizes) < n_splits:
        raise ValueError("too few groups")
    folds, home = [(0, fold) for fold in range(n_splits)], {}
    for group, size in sizes.most_common():
        load, home[group] = folds[0]
        heapq.heapreplace(folds, (load + size, home[group]))
    return [home[group] for group in groups]


# %% numpy
# points: 12
def pack_groups(groups, n_splits):
    _, codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    if n_splits > len(sizes):
        raise ValueError("too few groups")
    result = np.full(len(groups), -1.0)
    for code in np.argsort(-sizes):
        result[codes == code] = np.argmin([np.sum(result == fold) for fold in range(n_splits)])
    return result


# %% dealt-in-turn
# points: 5
# says: Equal numbers of groups
def pack_groups(groups, n_splits):
    if groups.nunique() < n_splits:
        raise ValueError("too few groups")
    return groups.map({group: n % n_splits for n, group in enumerate(groups.value_counts().index)})


# %% cuts-groups
# points: 0
# says: on both sides
def pack_groups(groups, n_splits):
    return (groups.rank(method="first").astype(int) - 1) * n_splits // len(groups)


# %% borrowed
# points: 0
# says: calls code from
from sklearn.model_selection import GroupKFold


def pack_groups(groups, n_splits):
    result = np.zeros(len(groups), dtype=int)
    for fold, (_, test) in enumerate(GroupKFold(n_splits).split(groups, groups=groups)):
        result[test] = fold
    return result


# %% refuses-just-enough
# points: 7
# says: exactly as many groups as there are folds
def pack_groups(groups, n_splits):
    if groups.nunique() <= n_splits:
        raise ValueError("too few groups")
    loads, home = np.zeros(n_splits), {}
    for group, size in groups.value_counts().items():
        home[group] = loads.argmin()
        loads[home[group]] += size
    return groups.map(home)
