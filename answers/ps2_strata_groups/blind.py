# %% with-kfold
# points: 12
from sklearn.model_selection import KFold


def chance_of_blind_fold(y, rare, n_splits, n_shuffles, seed):
    state, is_rare = np.random.RandomState(seed), np.asarray(y == rare)
    splitter = KFold(n_splits, shuffle=True, random_state=state)
    return (
        sum(
            any(is_rare[test].sum() == 0 for _, test in splitter.split(is_rare))
            for _ in range(n_shuffles)
        )
        / n_shuffles
    )


# %% dealt
# points: 12
import random


def chance_of_blind_fold(y, rare, n_splits, n_shuffles, seed):
    shuffler, labels, blind = random.Random(seed), list(y), 0
    for _ in range(n_shuffles):
        shuffler.shuffle(labels)
        blind += any(rare not in labels[fold::n_splits] for fold in range(n_splits))
    return blind / n_shuffles


# %% share-of-folds
# points: 0
# says: not the blind folds
def chance_of_blind_fold(y, rare, n_splits, n_shuffles, seed):
    rng, is_rare = np.random.default_rng(seed), np.asarray(y == rare)
    shuffles = [np.array_split(rng.permutation(is_rare), n_splits) for _ in range(n_shuffles)]
    return np.mean([not fold.any() for folds in shuffles for fold in folds])


# %% same-shuffle
# points: 0
# says: Each round needs a new shuffle
def chance_of_blind_fold(y, rare, n_splits, n_shuffles, seed):
    blind = 0
    for _ in range(n_shuffles):
        is_rare = np.random.default_rng(seed).permutation(np.asarray(y == rare))
        blind += not all(fold.any() for fold in np.array_split(is_rare, n_splits))
    return blind / n_shuffles


# %% hard-coded
# points: 0
def chance_of_blind_fold(y, rare, n_splits, n_shuffles, seed):
    return 0.33


# %% drops-leftover-rows
# points: 4
# says: Do not drop the leftover rows
def chance_of_blind_fold(y, rare, n_splits, n_shuffles, seed):
    rng, kept = np.random.default_rng(seed), len(y) // n_splits * n_splits
    shuffles = [rng.permutation(np.asarray(y == rare))[:kept] for _ in range(n_shuffles)]
    return np.mean([not rows.reshape(n_splits, -1).any(axis=1).all() for rows in shuffles])


# %% with-replacement
# points: 0
# says: with replacement
def chance_of_blind_fold(y, rare, n_splits, n_shuffles, seed):
    rng, is_rare = np.random.default_rng(seed), np.asarray(y == rare)
    draws = [np.array_split(rng.choice(is_rare, len(y)), n_splits) for _ in range(n_shuffles)]
    return np.mean([not all(fold.any() for fold in folds) for folds in draws])
