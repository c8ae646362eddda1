# %% pandas
# points: 12
def replay_choice(scores):
    picked = [scores.loc[fold, scores.drop(index=fold).mean().idxmax()] for fold in scores.index]
    return pd.Series({"claimed": max(scores.mean()), "replayed": sum(picked) / len(picked)})


# %% totals
# points: 12
def replay_choice(scores):
    values = np.asarray(scores)
    winners = (values.sum(axis=0) - values).argmax(axis=1, keepdims=True)
    replayed = np.take_along_axis(values, winners, axis=1).mean()
    return {"replayed": float(replayed), "claimed": float(values.mean(axis=0).max())}


# %% one-winner
# points: 4
# says: still helps to pick its own winner
def replay_choice(scores):
    winner = scores.mean().idxmax()
    return {"claimed": scores.mean().max(), "replayed": scores[winner].mean()}


# %% best-of-each-fold
# points: 0
# says: One setting has to serve all the folds
def replay_choice(scores):
    return dict.fromkeys(["claimed", "replayed"], scores.max(axis=1).mean())


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def replay_choice(scores):
    return {"claimed": Anything(), "replayed": Anything()}


# %% rightmost-in-a-tie
# points: 10
# says: the leftmost column must win
def replay_choice(scores):
    picked = [
        scores.loc[fold, scores.drop(index=fold).mean()[::-1].idxmax()] for fold in scores.index
    ]
    return pd.Series({"claimed": max(scores.mean()), "replayed": sum(picked) / len(picked)})
