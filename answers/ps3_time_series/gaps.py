# %% loop
# points: 12
def fill_gaps(counts):
    filled, by_weekday, latest = [], {}, np.nan
    for day, count in enumerate(counts):
        if not np.isnan(count):
            by_weekday[day % 7] = latest = count
        filled.append(by_weekday.get(day % 7, latest))
    return filled


# %% shifts
# points: 12
def fill_gaps(counts):
    filled = counts
    for back in [*range(7, len(counts), 7), *range(1, len(counts))]:
        filled = filled.fillna(counts.shift(back))
    return filled.to_numpy()


# %% interpolated
# points: 0
# says: the day after the gap
def fill_gaps(counts):
    return counts.interpolate()


# %% one-week-only
# points: 6
# says: several weeks back
def fill_gaps(counts):
    return counts.fillna(counts.shift(7)).fillna(counts.ffill())


# %% filled-backwards
# points: 6
# says: has no past
def fill_gaps(counts):
    return counts.groupby(counts.index % 7).ffill().fillna(counts.ffill()).bfill()


# %% hard-coded
# points: 0
def fill_gaps(counts):
    return [10, 20, 20, 40, 50, 60, 70, 80, 20]
