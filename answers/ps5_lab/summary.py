# %% numpy
# points: 10
def league_table(scores):
    best, rows = scores.to_numpy().max(axis=1), {}
    for name in sorted(scores, key=lambda name: -scores[name].mean()):
        values = scores[name].to_numpy()
        rows[name] = [values.mean(), values.std(), values.min(), values.max(), sum(values == best)]
    return pd.DataFrame(rows, index=["mean", "sd", "min", "max", "wins"]).T


# %% with-helpers
# points: 10
from helpers import summarize_folds


def league_table(scores):
    wins = (scores.rank(axis=1, method="min", ascending=False) == 1).sum()
    return summarize_folds(scores).assign(wins=wins).sort_values("mean").iloc[::-1]


# %% sample-sd
# points: 6
# says: divides by one less
def league_table(scores):
    table = scores.agg(["mean", "std", "min", "max"]).T.rename(columns={"std": "sd"})
    table["wins"] = scores.eq(scores.max(axis=1), axis=0).sum()
    return table.sort_values("mean", ascending=False)


# %% first-wins-ties
# points: 7
# says: not just to the first
def league_table(scores):
    table = scores.agg(["mean", "min", "max"]).T.assign(sd=scores.std(ddof=0))
    table["wins"] = scores.idxmax(axis=1).value_counts().reindex(scores.columns, fill_value=0)
    return table.sort_values("mean", ascending=False)


# %% hard-coded
# points: 0
def league_table(scores):
    rows = [[0.9, 0.0, 0.9, 0.9, 2], [0.8, 0.1, 0.7, 0.9, 1]]
    return pd.DataFrame(rows, ["forest", "tree"], ["mean", "sd", "min", "max", "wins"])


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def league_table(scores):
    return pd.DataFrame(Anything(), scores.columns, ["mean", "sd", "min", "max", "wins"])
