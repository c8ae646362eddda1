"""Rows that share an entity, and rows in time."""

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.linear_model import (
    Ridge,
)
from sklearn.metrics import mean_absolute_error
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import shuffle

from . import data, faulty, sound

FORWARD = TimeSeriesSplit(3)
NEIGHBOURS = {"n_neighbors": [1, 9]}


def forward_error(table, y):
    table = table.dropna()
    return -cross_val_score(
        Ridge(), table, y[table.index], cv=FORWARD, scoring="neg_mean_absolute_error"
    )


@sound(data.speakers_frame)
def by_speaker(X, y, groups):
    return cross_val_score(
        make_pipeline(StandardScaler(), GaussianNB()), X, y, groups=groups, cv=GroupKFold(3)
    )


@sound(data.speakers)
def speakers_left_out_by_hand(X, y, groups):
    scores = {}
    for speaker in np.unique(groups)[:4]:
        out = groups == speaker
        sd = X[~out].std(axis=0)
        scores[speaker] = GaussianNB().fit(X[~out] / sd, y[~out]).score(X[out] / sd, y[out])
    return scores


@sound(data.speakers_frame)
def the_list_of_speakers_is_split(X, y, groups):
    known, _ = train_test_split(list(groups.unique()))
    train = groups.isin(known)
    return GaussianNB().fit(X[train], y[train]).score(X[~train], y[~train])


@sound(data.speakers)
def groups_in_both_loops(X, y, groups):
    scores = []
    for train, test in GroupKFold(3).split(X, y, groups):
        search = GridSearchCV(KNeighborsClassifier(), NEIGHBOURS, cv=GroupKFold(2))
        scores.append(search.fit(X[train], y[train], groups=groups[train]).score(X[test], y[test]))
    return scores


@sound(data.speakers)
def row_folds_only_printed(X, y, groups):
    print("flattering:", cross_val_score(GaussianNB(), X, y, cv=KFold(3, shuffle=True)))
    folds = GroupShuffleSplit(3, test_size=0.3)
    return cross_validate(GaussianNB(), X, y, groups=groups, cv=folds, return_train_score=True)


@faulty("groups", data.speakers_frame)
def groups_given_to_a_splitter_that_ignores_them(X, y, groups):
    folds = StratifiedKFold(3, shuffle=True)
    return cross_val_score(GaussianNB(), X, y, groups=groups, cv=folds)  # at fault


@faulty("groups", data.speakers)
def rows_held_out(X, y, groups):
    X_train, X_test, y_train, y_test = train_test_split(X, y)  # at fault
    return GaussianNB().fit(X_train, y_train).score(X_test, y_test)


@faulty("groups", data.speakers)
def groups_left_unshuffled(X, y, groups):
    X, y = shuffle(X, y, random_state=0)
    return cross_val_score(GaussianNB(), X, y, groups=groups, cv=GroupKFold(3))


@faulty("groups", data.speakers)
def inner_search_without_groups(X, y, groups):
    search = GridSearchCV(KNeighborsClassifier(), NEIGHBOURS, cv=KFold(2, shuffle=True))
    return cross_val_score(search, X, y, groups=groups, cv=GroupKFold(3))


@faulty("groups", data.speakers)
def inner_loop_without_groups(X, y, groups):
    train, test = next(GroupShuffleSplit(random_state=0).split(X, y, groups))
    folds = KFold(2, shuffle=True, random_state=0)
    means = {
        k: cross_val_score(KNeighborsClassifier(k), X[train], y[train], cv=folds).mean()
        for k in (1, 9)
    }
    return (
        KNeighborsClassifier(max(means, key=means.get))
        .fit(X[train], y[train])
        .score(X[test], y[test])
    )


@faulty("groups", data.speakers)
def search_at_the_end_of_a_pipeline(X, y, groups):
    search = GridSearchCV(KNeighborsClassifier(), NEIGHBOURS, cv=KFold(2, shuffle=True))
    return cross_val_score(
        make_pipeline(StandardScaler(), search), X, y, groups=groups, cv=GroupKFold(2)
    )


@faulty("leak", data.speakers)
def by_speaker_after_components(X, y, groups):
    X = PCA(4).fit_transform(X)  # at fault
    return cross_val_score(GaussianNB(), X, y, groups=groups, cv=GroupKFold(3))


@sound(data.bikes)
def forward_folds(X, y):
    return cross_val_score(
        make_pipeline(StandardScaler(), Ridge()), X, y, cv=TimeSeriesSplit(3, gap=5)
    )


@sound(data.bikes)
def lags_and_trailing_windows(X, y):
    X = X.assign(
        last=y.shift(1),
        day=y.shift(24),
        recent=y.shift(1).rolling(6).mean(),
        spread=X["temp"].rolling(4).std(),
    )
    return forward_error(X, y)


@sound(data.untimed_bikes)
def lags_without_a_time_argument(X, y):
    return forward_error(X.assign(last=y.shift(1), so_far=y.shift(1).expanding().mean()), y)


@sound(data.bike_arrays)
def windows_in_numpy(X, y):
    windows = np.array([y[i - 5 : i] for i in range(5, len(y))])
    return cross_val_score(Ridge(), windows, y[5:], cv=FORWARD)


@sound(data.sensor)
def tomorrow_as_the_target(X, y):
    table = X.ffill().assign(today=y, tomorrow=y.shift(-1)).dropna().reset_index(drop=True)
    return cross_val_score(Ridge(), table.drop(columns="tomorrow"), table["tomorrow"], cv=FORWARD)


@sound(data.sensor)
def changes_as_the_target(X, y):
    change = y.diff()
    table = (
        pd.DataFrame({"a": change.shift(1), "b": X["flow"].shift(2), "change": change})
        .dropna()
        .to_numpy()
    )
    return cross_val_score(Ridge(), table[:, :2], table[:, 2], cv=FORWARD)


@sound(data.sensor)
def cut_off_date_and_a_baseline(X, y):
    X = X.ffill().fillna(0).assign(month=X.index.month, smooth=X["flow"].ewm(span=5).mean())
    model = Ridge().fit(X[:"2020-06-30"], y[:"2020-06-30"])
    truth = y["2020-07-01":]
    return {
        "model": mean_absolute_error(truth, model.predict(X["2020-07-01":])),
        "last": truth.diff().abs().mean(),
    }


@sound(data.bike_arrays)
def walking_forward(X, y):
    errors = []
    for now in range(388, 400):
        mean, sd = X[now - 100 : now].mean(axis=0), X[now - 100 : now].std(axis=0)
        model = Ridge().fit((X[now - 100 : now] - mean) / sd, y[now - 100 : now])
        errors.append(abs(model.predict((X[now : now + 1] - mean) / sd)[0] - y[now]))
    return np.mean(errors)


@sound(data.sensor)
def forecasts_fed_back(X, y):
    values = y.to_numpy()
    model = Ridge().fit(np.c_[values[:228], values[1:229]], values[2:230])
    history = list(values[:230])
    for _ in range(10):
        history.append(model.predict([history[-2:]])[0])
    return mean_absolute_error(values[230:], history[230:])


@sound(data.shops)
def panel_sorted_inside(X, y):
    table = X.assign(sales=y).sort_values(["shop", "date"])
    table["last"] = table.groupby("shop")["sales"].shift()
    table = table.dropna().reset_index(drop=True)
    train, test = table[table.date < "2021-11-01"], table[table.date >= "2021-11-01"]
    return (
        Ridge()
        .fit(train[["price", "last"]], train.sales)
        .score(test[["price", "last"]], test.sales)
    )


@sound(data.bikes)
def nested_in_time(X, y):
    search = GridSearchCV(Ridge(), {"alpha": [0.1, 100]}, cv=TimeSeriesSplit(2))
    return cross_val_score(search, X, y, cv=FORWARD)


@faulty("future", data.bikes)
def shuffled_hours(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)  # at fault
    return Ridge().fit(X_train, y_train).score(X_test, y_test)


@faulty("future", data.bike_arrays)
def plain_folds_in_order(X, y):
    return cross_val_score(Ridge(), X, y)  # at fault


@faulty("future", data.shops)
def forward_folds_on_unsorted_rows(X, y):
    return cross_val_score(Ridge(), X[["price"]], y, cv=FORWARD)  # at fault


@faulty("future", data.bikes)
def centred_window(X, y):
    X["last"] = y.shift(1)
    X["smooth"] = X["temp"].rolling(3, center=True).mean()  # at fault
    return forward_error(X, y)


@faulty("future", data.sensor)
def backward_fill(X, y):
    X = X.bfill()  # at fault
    return forward_error(X, y)


@faulty("future", data.sensor)
def interpolated_gaps(X, y):
    X["level"] = X["level"].interpolate()  # at fault
    return forward_error(X, y)


@faulty("future", data.bikes)
def shifted_the_wrong_way(X, y):
    X["last"] = y.shift(-1)  # at fault
    return forward_error(X, y)


@faulty("future", data.bike_arrays)
def smoothed_by_convolution(X, y):
    smooth = np.convolve(y, np.ones(5) / 5, mode="same")  # at fault
    return cross_val_score(Ridge(), np.c_[X, smooth], y, cv=FORWARD)


@faulty("future", data.bikes)
def scaled_over_all_time(X, y):
    X = StandardScaler().fit_transform(X)  # at fault
    return cross_val_score(Ridge(), X, y, cv=FORWARD)


@faulty("future", data.bikes)
def usual_for_the_hour(X, y):
    X["usual"] = y.groupby(X["hr"]).transform("mean")  # at fault
    return forward_error(X, y)


@faulty("future", data.sensor)
def mean_of_the_same_week(X, y):
    X["week"] = X["flow"].resample("W").transform("mean")  # at fault
    return forward_error(X[["week"]], y)


@faulty("leak", data.bikes)
def window_that_includes_the_present(X, y):
    X["recent"] = y.rolling(3).mean()  # at fault
    return forward_error(X, y)
