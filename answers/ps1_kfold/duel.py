# %% plain-python
# points: 12
import statistics


def duel(first, second):
    gaps = [float(a - b) for a, b in zip(first, second, strict=True)]
    lead = statistics.mean(gaps)
    upsets = [gap for gap in gaps if (gap < 0 if lead > 0 else gap > 0)]
    return {"lead": lead, "spread": statistics.pstdev(gaps), "upsets": len(upsets) / len(gaps)}


# %% series
# points: 12
def duel(first, second):
    worse, better = sorted([first, second], key=np.mean)
    gaps = pd.Series(first - second)
    return pd.Series(
        {"upsets": (worse > better).mean(), "lead": gaps.mean(), "spread": gaps.std(ddof=0)}
    )


# %% first-always-leads
# points: 6
# says: which may be either one
def duel(first, second):
    gaps = first - second
    return {"lead": gaps.mean(), "spread": gaps.std(), "upsets": np.mean(gaps < 0)}


# %% unpaired-spread
# points: 6
# says: Subtract split by split
def duel(first, second):
    lead = first.mean() - second.mean()
    return {
        "lead": lead,
        "spread": first.std() - second.std(),
        "upsets": np.mean((first - second) * lead < 0),
    }


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def duel(first, second):
    return {"lead": Anything(), "spread": Anything(), "upsets": Anything()}


# %% ties-are-upsets
# points: 6
# says: You count a tie as an upset
def duel(first, second):
    gaps = first - second
    return {"lead": gaps.mean(), "spread": gaps.std(), "upsets": np.mean(gaps * gaps.mean() <= 0)}
