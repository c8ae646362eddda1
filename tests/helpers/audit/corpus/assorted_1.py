"""Less usual procedures, of every kind."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import sklearn
from scipy import stats
from sklearn.calibration import CalibratedClassifierCV, FrozenEstimator, Parallel, delayed
from sklearn.compose import TransformedTargetRegressor
from sklearn.decomposition import PCA
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import RFE
from sklearn.impute import KNNImputer
from sklearn.linear_model import (
    Lasso,
    LinearRegression,
    LogisticRegression,
    LogisticRegressionCV,
    Ridge,
    RidgeClassifier,
    SGDRegressor,
)
from sklearn.metrics import (
    accuracy_score,
    balanced_accuracy_score,
    brier_score_loss,
    mean_absolute_error,
    r2_score,
    roc_auc_score,
    root_mean_squared_error,
)
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    RepeatedKFold,
    ShuffleSplit,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    permutation_test_score,
    train_test_split,
    validation_curve,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import compute_class_weight

import helpers

from . import data, faulty, sound

FOLDS = KFold(3, shuffle=True, random_state=0)
MEASURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


class Descent:
    def __init__(self):
        self.losses = []

    def fit(self, X, y):
        self.w = np.random.normal(size=X.shape[1]) * 0.01  # noqa: NPY002
        for _ in range(20):
            error = 1 / (1 + np.exp(-X @ self.w)) - y
            self.w -= 0.1 * X.T @ error / len(y)
            self.losses.append(np.mean(error**2))
        return self

    def predict(self, X):
        return (X @ self.w > 0).astype(int)


@sound(data.cancer)
def own_class_with_a_log_of_losses(X, y):
    model, scores = Descent(), []
    for train, test in FOLDS.split(X):
        scaler = StandardScaler().fit(X[train])
        model.fit(scaler.transform(X[train]), y[train])
        scores.append((model.predict(scaler.transform(X[test])) == y[test]).mean())
    return scores


@sound(data.cancer_frame)
def fold_column_and_query(X, y):
    table = X.assign(target=y).sample(frac=1).reset_index(drop=True)
    table["fold"] = table.index % 4
    for k in range(4):  # noqa: B007, since the queries read it
        train, test = table.query("fold != @k"), table.query("fold == @k")
        model = make_pipeline(MinMaxScaler(), LogisticRegression()).fit(
            train[X.columns], train.target
        )
        table.loc[test.index, "chance"] = model.predict_proba(test[X.columns])[:, 1]
    return roc_auc_score(table.target, table.chance)


@sound(data.diabetes)
def one_scaler_refitted_on_each_training_fold(X, y):
    scaler, pca, model, errors = StandardScaler(), PCA(0.9), Ridge(), []
    for train, test in RepeatedKFold(n_splits=3, n_repeats=2).split(X):
        model.fit(pca.fit_transform(scaler.fit_transform(X[train])), y[train])
        guess = model.predict(pca.transform(scaler.transform(X[test])))
        errors.append(root_mean_squared_error(y[test], guess))
    return np.percentile(errors, [2.5, 50, 97.5])


@faulty("leak", data.diabetes)
def one_scaler_refitted_on_both_parts(X, y):
    scaler, model, errors = StandardScaler(), Ridge(), []
    for train, test in FOLDS.split(X):
        model.fit(scaler.fit_transform(X[train]), y[train])
        guess = model.predict(scaler.fit_transform(X[test]))  # at fault
        errors.append(root_mean_squared_error(y[test], guess))
    return errors


@sound(data.cancer)
def folds_in_joblib(X, y):
    def one(train, test):
        return GaussianNB().fit(X[train], y[train]).score(X[test], y[test])

    return Parallel(n_jobs=2)(delayed(one)(*fold) for fold in FOLDS.split(X))


@sound(data.cancer)
def folds_in_threads(X, y):
    def one(fold):
        train, test = fold
        return GaussianNB().fit(X[train], y[train]).score(X[test], y[test])

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(one, FOLDS.split(X)))


@sound(data.cancer)
def permutation_test(X, y):
    score, _, p = permutation_test_score(GaussianNB(), X, y, cv=3, n_permutations=4)
    return {"score": score, "p": p}


@sound(data.cancer)
def bootstrap_interval_of_a_test_score(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    model, rng = GaussianNB().fit(X_train, y_train), np.random.default_rng()
    draws = [rng.integers(0, len(y_test), len(y_test)) for _ in range(10)]
    scores = [model.score(X_test[draw], y_test[draw]) for draw in draws]
    return np.mean(scores), np.min(scores), np.max(scores)


@sound(data.diabetes)
def fold_models_averaged_on_a_test_set(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    fitted = cross_validate(Ridge(), X_train, y_train, cv=3, return_estimator=True)["estimator"]
    return r2_score(y_test, np.mean([model.predict(X_test) for model in fitted], axis=0))


@faulty("leak", data.diabetes)
def fold_models_averaged_on_all_rows(X, y):
    fitted = cross_validate(Ridge(), X, y, cv=3, return_estimator=True)["estimator"]
    return r2_score(y, np.mean([model.predict(X) for model in fitted], axis=0))


@sound(data.iris)
def one_against_the_rest_by_hand(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    margins = [
        RidgeClassifier().fit(X_train, y_train == c).decision_function(X_test) for c in range(3)
    ]
    return accuracy_score(y_test, np.argmax(margins, axis=0))


@sound(data.cancer)
def precomputed_kernel(X, y):
    return cross_val_score(SVC(kernel="precomputed"), rbf_kernel(np.log1p(X)), y, cv=FOLDS)


@sound(data.penguins)
def dictionaries_of_features(X, y):
    records = X.fillna({"sex": "unknown"}).fillna(0).to_dict("records")
    return cross_val_score(make_pipeline(DictVectorizer(), DecisionTreeClassifier()), records, y)


@faulty("leak", data.penguins)
def neighbours_fill_the_gaps_first(X, y):
    filled = pd.DataFrame(KNNImputer().fit_transform(X[MEASURES]), columns=MEASURES)  # at fault
    return cross_val_score(GaussianNB(), filled, y, cv=FOLDS)


@faulty("leak", data.cancer_frame)
def ranks_first(X, y):
    X = X.rank(pct=True)  # at fault
    return cross_val_score(DecisionTreeClassifier(), X, y)


@faulty("leak", data.cancer_frame)
def correlated_columns_dropped_first(X, y):
    upper = X.corr().abs().where(np.triu(np.ones((8, 8)), 1) == 1)  # at fault
    X = X.drop(columns=[name for name in upper if (upper[name] > 0.9).any()])
    return cross_val_score(GaussianNB(), X, y)


@faulty("leak", data.cancer_frame)
def rows_beyond_the_fences_dropped_first(X, y):
    low, high = X.quantile(0.25), X.quantile(0.75)  # at fault
    inside = ((low - 1.5 * (high - low) <= X) & (high + 1.5 * (high - low) >= X)).all(axis=1)
    return cross_val_score(GaussianNB(), X[inside], y[inside])


@faulty("leak", data.wines)
def undersampled_first(X, y):
    table = X.assign(good=y)
    table = table.groupby("good").sample(y.sum(), random_state=0)
    return cross_val_score(GaussianNB(), table[X.columns], table["good"], cv=3)


@faulty("leak", data.cancer)
def elimination_first(X, y):
    support = RFE(RidgeClassifier(), n_features_to_select=3).fit(X, y).support_  # at fault
    return cross_val_score(GaussianNB(), X[:, support], y)


@faulty("leak", data.diabetes)
def parts_joined_again_for_scaling(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    both = MinMaxScaler().fit_transform(np.vstack([X_train, X_test]))  # at fault
    return Ridge().fit(both[: len(X_train)], y_train).score(both[len(X_train) :], y_test)


@faulty("selection", data.diabetes)
def penalty_from_all_rows(X, y):
    errors = {a: -cross_val_score(Lasso(a), X, y, cv=3).mean() for a in (0.01, 1.0, 30.0)}
    table = pd.Series(errors).sort_values()
    return {"alpha": table.index[0], "score": -table.iloc[0]}


@faulty("selection", data.cancer)
def forward_selection_reports_its_own_score(X, y):
    chosen, best = [], 0
    for _ in range(2):
        left = [j for j in range(4) if j not in chosen]
        best, j = max(
            (cross_val_score(GaussianNB(), X[:, [*chosen, j]], y, cv=2).mean(), j) for j in left
        )
        chosen.append(j)
    return best


@sound(data.cancer)
def forward_selection_then_a_test(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    chosen = []
    for _ in range(2):
        left = [j for j in range(4) if j not in chosen]
        scores = [
            cross_val_score(GaussianNB(), X_train[:, [*chosen, j]], y_train, cv=2).mean()
            for j in left
        ]
        chosen.append(left[np.argmax(scores)])
    return GaussianNB().fit(X_train[:, chosen], y_train).score(X_test[:, chosen], y_test)


@faulty("unfair", data.cancer)
def stratified_for_one_model_only(X, y):
    a = cross_validate(GaussianNB(), X, y, cv=StratifiedKFold(3))
    b = cross_validate(RidgeClassifier(), X, y, cv=KFold(3))  # at fault
    return pd.DataFrame({"bayes": a["test_score"], "ridge": b["test_score"]}).agg(["mean", "std"]).T


@faulty("unfair", data.cancer)
def only_the_winner_is_named(X, y):
    rivals = {"bayes": GaussianNB(), "ridge": RidgeClassifier()}
    return max(
        rivals, key=lambda name: cross_val_score(rivals[name], X, y, cv=ShuffleSplit(3)).mean()
    )


@sound(data.cancer)
def the_winner_is_named_fairly(X, y):
    rivals = {"bayes": GaussianNB(), "ridge": RidgeClassifier()}
    return max(rivals, key=lambda name: cross_val_score(rivals[name], X, y, cv=FOLDS).mean())


@sound(data.speakers_frame)
def each_speaker_centred_on_their_own_training_rows(X, y, groups):
    scores = []
    for train, test in StratifiedGroupKFold(3, shuffle=True).split(X, y, groups):
        centre = X.iloc[train].groupby(groups).mean().mean()
        weights = 1 / groups.iloc[train].map(groups.iloc[train].value_counts())
        model = GaussianNB().fit(X.iloc[train] - centre, y.iloc[train], sample_weight=weights)
        scores.append(balanced_accuracy_score(y.iloc[test], model.predict(X.iloc[test] - centre)))
    return scores


@sound(data.speakers)
def routed_groups(X, y, groups):
    with sklearn.config_context(enable_metadata_routing=True):
        search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5]}, cv=GroupKFold(2))
        return cross_val_score(search, X, y, cv=GroupKFold(3), params={"groups": groups})


@faulty("groups", data.speakers)
def row_numbers_as_groups(X, y, groups):
    return cross_val_score(GaussianNB(), X, y, groups=np.arange(len(y)), cv=GroupKFold(3))


@faulty("groups", data.speakers)
def inner_groups_of_the_wrong_rows(X, y, groups):
    scores = []
    for train, test in GroupKFold(3).split(X, y, groups):
        train = np.random.default_rng(0).permutation(train)
        search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 9]}, cv=GroupKFold(2))
        search.fit(X[train], y[train], groups=groups[: len(train)])
        scores.append(search.best_estimator_.score(X[test], y[test]))
    return scores


@faulty("groups", data.speakers)
def built_in_search_without_groups(X, y, groups):
    model = LogisticRegressionCV(Cs=2, cv=2, max_iter=10)
    return cross_val_score(model, X, y, groups=groups, cv=GroupKFold(2))


@sound(data.sensor)
def direction_of_tomorrow(X, y):
    table = pd.DataFrame({f"lag{k}": y.diff().shift(k) for k in range(3)})
    table["up"] = (y.shift(-1) > y).astype(int)
    table = table.dropna().iloc[:-1]
    return cross_val_score(
        LogisticRegression(), table.drop(columns="up"), table["up"], cv=TimeSeriesSplit(3)
    )


@sound(data.bike_arrays)
def three_hours_ahead_from_windows(X, y):
    windows = np.lib.stride_tricks.sliding_window_view(y, 9)
    past, ahead = windows[:, :6], windows[:, 6:]
    return cross_val_score(Ridge(), past, ahead, cv=TimeSeriesSplit(3, gap=3))


@faulty("future", data.bike_arrays)
def windows_shuffled(X, y):
    windows = np.lib.stride_tricks.sliding_window_view(y, 7)
    X_train, X_test, y_train, y_test = train_test_split(windows[:, :6], windows[:, 6])
    return Ridge().fit(X_train, y_train).score(X_test, y_test)


@sound(data.bikes)
def predict_then_learn(X, y):
    model, errors = SGDRegressor(), []
    model.partial_fit(X.iloc[:100] / 24, y.iloc[:100])
    for start in range(100, 400, 50):
        rows = slice(start, start + 50)
        errors.append(mean_absolute_error(y.iloc[rows], model.predict(X.iloc[rows] / 24)))
        model.partial_fit(X.iloc[rows] / 24, y.iloc[rows])
    return errors


@sound(data.bikes)
def expanding_standardisation(X, y):
    X = ((X - X.expanding().mean()) / X.expanding().std()).fillna(0)
    return cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(3, max_train_size=80))


@faulty("future", data.sensor)
def trend_removed_first(X, y):
    days = np.arange(len(y))
    trend = np.polyval(np.polyfit(days, y, 2), days)  # at fault
    return cross_val_score(Ridge(), X.fillna(0), y - trend, cv=TimeSeriesSplit(3))


@faulty("future", data.bikes)
def newest_first(X, y):
    return cross_val_score(Ridge(), X[::-1], y[::-1], cv=TimeSeriesSplit(3))


@sound(data.bikes)
def inner_search_shuffles_time(X, y):
    # The choice may be a poor one, but it is made in the past of every row that is scored.
    search = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [1, 9]}, cv=FOLDS)
    return cross_val_score(search, X, y, cv=TimeSeriesSplit(3))


@sound(data.shops)
def folds_of_dates_for_a_panel(X, y):
    dates, errors = np.sort(X["date"].unique()), []
    features = pd.get_dummies(X[["shop", "price"]])
    for past, coming in TimeSeriesSplit(3).split(dates):
        train, test = X["date"].isin(dates[past]), X["date"].isin(dates[coming])
        model = Ridge().fit(features[train], y[train])
        errors.append(mean_absolute_error(y[test], model.predict(features[test])))
    return errors


@faulty("future", data.shops)
def each_shop_against_its_overall_mean(X, y):
    X["relative"] = X["price"] / X.groupby("shop")["price"].transform("mean")  # at fault
    past = X["date"] < "2021-11-01"
    return (
        Ridge().fit(X.loc[past, ["relative"]], y[past]).score(X.loc[~past, ["relative"]], y[~past])
    )


@sound(data.cancer_frame)
def with_the_course_library(X, y):
    rivals = {"bayes": GaussianNB(), "ridge": make_pipeline(StandardScaler(), RidgeClassifier())}
    folds = helpers.draw_folds(helpers.StratifiedSplitter(3), X, y)
    return pd.DataFrame({name: cross_val_score(m, X, y, cv=folds) for name, m in rivals.items()})


@sound(data.diabetes)
def residuals_fitted_by_a_second_model(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        line = Ridge().fit(X[train], y[train])
        rest = DecisionTreeRegressor(max_depth=2).fit(X[train], y[train] - line.predict(X[train]))
        scores.append(r2_score(y[test], line.predict(X[test]) + rest.predict(X[test])))
    return scores


@faulty("leak", data.cancer)
def test_rows_labelled_by_the_model_and_learnt(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    guessed = GaussianNB().fit(X_train, y_train).predict(X_test)
    model = RidgeClassifier().fit(np.vstack([X_train, X_test]), np.r_[y_train, guessed])
    return model.score(X_test, y_test)


@faulty("leak", data.diabetes)
def predictions_shifted_by_the_test_targets(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    guess = Ridge().fit(X_train, y_train).predict(X_test).reshape(-1, 1)
    return LinearRegression().fit(guess, y_test).score(guess, y_test)


@sound(data.cancer)
def calibrated_on_a_separate_part(X, y):
    X_rest, X_test, y_rest, y_test = train_test_split(X, y, stratify=y)
    X_fit, X_cal, y_fit, y_cal = train_test_split(X_rest, y_rest, stratify=y_rest)
    model = CalibratedClassifierCV(FrozenEstimator(GaussianNB().fit(X_fit, y_fit))).fit(
        X_cal, y_cal
    )
    return brier_score_loss(y_test, model.predict_proba(X_test)[:, 1])


@faulty("leak", data.cancer)
def frozen_scaler_in_a_pipeline(X, y):
    scaler = FrozenEstimator(StandardScaler().fit(X))  # at fault
    return cross_val_score(make_pipeline(scaler, KNeighborsClassifier()), X, y)


@faulty("leak", data.wines)
def class_weights_from_all_labels(X, y):
    weights = dict(enumerate(compute_class_weight("balanced", classes=np.unique(y), y=y)))
    return cross_val_score(RidgeClassifier(class_weight=weights), X, y, cv=FOLDS)


@sound(data.cars)
def errors_by_region(X, y):
    features = X[["weight", "year"]].astype("float32")
    model = TransformedTargetRegressor(Ridge(), func=np.log, inverse_func=np.exp)
    errors = (y - cross_val_predict(model, features, y, cv=FOLDS)).abs()
    return errors.groupby(X["origin"]).agg(["mean", "max", "size"]).round(1)


@sound(data.cancer)
def one_standard_error_rule_then_a_test(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    depths = [1, 2, 4]
    _, scores = validation_curve(
        DecisionTreeClassifier(), X_train, y_train, param_name="max_depth", param_range=depths, cv=3
    )
    means = scores.mean(axis=1)
    good = means >= means.max() - stats.sem(scores[means.argmax()])
    model = DecisionTreeClassifier(max_depth=depths[good.argmax()]).fit(X_train, y_train)
    return round(100 * model.score(X_test, y_test))
