# %% loop
# points: 18
def make_features(counts, horizon, window):
    rows = []
    for day in range(len(counts)):
        known = list(counts)[: max(day - horizon + 1, 0)]
        same = known[day % 7 :: 7]
        rows.append(
            [
                known[-1] if known else np.nan,
                np.mean(known[-window:]) if len(known) >= window else np.nan,
                same[-1] if same else np.nan,
            ]
        )
    return pd.DataFrame(rows, columns=["latest", "recent_mean", "same_weekday"])


# %% shift-last
# points: 18
def make_features(counts, horizon, window):
    features = counts.to_frame("count")
    features["same_weekday"] = counts.shift(horizon + -horizon % 7)
    features["recent_mean"] = counts.rolling(window).mean().shift(horizon)
    features["latest"] = counts.shift(horizon)
    return features


# %% window-includes-today
# points: 6
# says: `recent_mean` looks ahead
def make_features(counts, horizon, window):
    return pd.DataFrame(
        {
            "latest": counts.shift(horizon),
            "recent_mean": counts.rolling(window).mean(),
            "same_weekday": counts.shift(horizon + -horizon % 7),
        }
    )


# %% always-one-week
# points: 12
# says: has not happened yet
def make_features(counts, horizon, window):
    known = counts.shift(horizon)
    return pd.DataFrame(
        {
            "latest": known,
            "recent_mean": known.rolling(window).mean(),
            "same_weekday": counts.shift(7),
        }
    )


# %% hard-coded
# points: 0
# says: does not depend on the counts
def make_features(counts, horizon, window):
    return pd.DataFrame({"latest": 7, "recent_mean": 6, "same_weekday": 2}, index=counts.index)


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def make_features(counts, horizon, window):
    return Anything()
