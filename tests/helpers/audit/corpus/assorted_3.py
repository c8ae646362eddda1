"""Less usual procedures, of every kind."""

import copy
import pickle
import time

import numpy as np
import pandas as pd
from sklearn.calibration import CalibratedClassifierCV, FrozenEstimator
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.decomposition import PCA, KernelPCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.feature_selection import SelectKBest, r_regression
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier
from sklearn.metrics import (
    brier_score_loss,
    euclidean_distances,
    f1_score,
    mean_absolute_error,
    mean_squared_error,
    recall_score,
    roc_auc_score,
    roc_curve,
)
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    LeaveOneGroupOut,
    PredefinedSplit,
    RepeatedKFold,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    train_test_split,
    validation_curve,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PowerTransformer, StandardScaler, TargetEncoder
from sklearn.svm import SVC, OneClassSVM
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import resample

from . import data, faulty, sound

FOLDS = KFold(3, shuffle=True, random_state=0)
MEASURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


class Experiment:
    def __init__(self, X, y):
        self.X, self.y, self.rng, self.log = X, y, np.random.default_rng(1), []

    def balance(self, rows):
        rare = rows[self.y[rows] == np.bincount(self.y[rows]).argmin()]
        return np.r_[rows, self.rng.choice(rare, len(rows) - 2 * len(rare))]

    def run(self, model):
        for train, test in FOLDS.split(self.X):
            train = self.balance(train)
            self.log.append(
                model.fit(self.X[train], self.y[train]).score(self.X[test], self.y[test])
            )
        return self


class EveryThird:
    def split(self, X, y=None, groups=None):
        rows = np.arange(len(X))
        return ((rows[rows % 3 != k], rows[k::3]) for k in range(3))

    def get_n_splits(self, X=None, y=None, groups=None):
        return 3


@sound(data.wine_arrays)
def an_object_that_holds_its_generator(X, y):
    return Experiment(X, y).run(GaussianNB()).log


@sound(data.cancer)
def own_splitter_and_own_scorer(X, y):
    def cost(model, X, y):
        wrong = model.predict(X) != y
        return -(5 * (wrong & (y == 1)).sum() + (wrong & (y == 0)).sum())

    return cross_val_score(GaussianNB(), X, y, cv=EveryThird(), scoring=cost)


@sound(data.cancer)
def counts_of_mistakes(X, y):
    wrong = int((cross_val_predict(GaussianNB(), X, y) != y).sum())
    return {"wrong": wrong, "share of positives": float(y.mean())}


@sound(data.diabetes)
def components_vary_between_repeats(X, y):
    scores = []
    for seed in range(8):
        X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=seed)
        keep = np.abs(r_regression(X_train, y_train)) > 0.38
        scores.append(Ridge().fit(X_train[:, keep], y_train).score(X_test[:, keep], y_test))
    return {"mean": np.mean(scores), "sd": np.std(scores), "all": scores}


@sound(data.diabetes)
def interval_from_calibration_rows(X, y):
    X_rest, X_test, y_rest, y_test = train_test_split(X, y)
    X_fit, X_cal, y_fit, y_cal = train_test_split(X_rest, y_rest)
    model = Ridge().fit(X_fit, y_fit)
    width = np.quantile(np.abs(y_cal - model.predict(X_cal)), 0.9)
    return {"width": width, "coverage": np.mean(np.abs(y_test - model.predict(X_test)) <= width)}


@sound(data.diabetes)
def two_quantile_models(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    low, high = (
        GradientBoostingRegressor(loss="quantile", alpha=q, n_estimators=4)
        .fit(X_train, y_train)
        .predict(X_test)
        for q in (0.1, 0.9)
    )
    return np.mean((low <= y_test) & (y_test <= high))


@sound(data.cancer)
def majority_of_three_models(X, y):
    members = (GaussianNB(), RidgeClassifier(), DecisionTreeClassifier(max_depth=2))
    votes = sum(cross_val_predict(member, X, y, cv=FOLDS) for member in members)
    return np.mean((votes >= 2) == y)


@sound(data.cancer)
def any_alarm_of_two_models(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    a, b = (m.fit(X_train, y_train).predict(X_test) for m in (GaussianNB(), RidgeClassifier()))
    return recall_score(y_test, a | b)


@sound(data.diabetes)
def bagging_by_hand(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    trees = [DecisionTreeRegressor(max_depth=3).fit(*resample(X_train, y_train)) for _ in range(6)]
    return mean_squared_error(y_test, np.median([tree.predict(X_test) for tree in trees], axis=0))


@sound(data.diabetes)
def blend_of_folds_drawn_apart(X, y):
    a = cross_val_predict(Ridge(), X, y, cv=KFold(3, shuffle=True))
    b = cross_val_predict(KNeighborsRegressor(), X, y, cv=KFold(3, shuffle=True))
    return mean_absolute_error(y, (a + b) / 2)


@sound(data.cancer)
def novelty_from_healthy_training_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    model = OneClassSVM().fit(X_train[y_train == 0])
    return roc_auc_score(y_test, -model.decision_function(X_test))


@sound(data.iris)
def a_density_for_each_class(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    mixtures = [GaussianMixture().fit(X_train[y_train == c]) for c in range(3)]
    return np.mean(np.argmax([m.score_samples(X_test) for m in mixtures], axis=0) == y_test)


@sound(data.cancer)
def pickled_and_loaded(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    saved = pickle.dumps(make_pipeline(StandardScaler(), SVC()).fit(X_train, y_train))
    return pickle.loads(saved).score(X_test, y_test)


@sound(data.cancer)
def copied_tree(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        scores.append(
            copy.deepcopy(DecisionTreeClassifier().fit(X[train], y[train])).score(X[test], y[test])
        )
    return scores


@sound(data.diabetes)
def steps_of_a_pipeline_used_one_by_one(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    model = make_pipeline(StandardScaler(), PCA(3), Ridge()).fit(X_train, y_train)
    return model[-1].score(model[:-1].transform(X_test), y_test)


@sound(data.gappy)
def gaps_filled_by_a_regression_on_training_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X[:, :3], y)
    known = ~np.isnan(X_train[:, 0])
    filler = Ridge().fit(np.nan_to_num(X_train[known, 1:]), X_train[known, 0])
    for part in (X_train, X_test):
        part[:, 1:] = np.nan_to_num(part[:, 1:])
        part[:, 0] = np.where(np.isnan(part[:, 0]), filler.predict(part[:, 1:]), part[:, 0])
    return GaussianNB().fit(X_train, y_train).score(X_test, y_test)


@sound(data.cars)
def target_encoder_fitted_on_training_rows(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        encoder = TargetEncoder(target_type="continuous")
        coded = encoder.fit_transform(X.iloc[train][["cylinders", "origin"]], y.iloc[train])
        model = Ridge().fit(coded, y.iloc[train])
        scores.append(
            model.score(encoder.transform(X.iloc[test][["cylinders", "origin"]]), y.iloc[test])
        )
    return scores


@sound(data.penguins)
def dummies_of_each_part_aligned(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X.fillna(dict.fromkeys(MEASURES, 0)), y)
    train = pd.get_dummies(X_train)
    test = pd.get_dummies(X_test).reindex(columns=train.columns, fill_value=False)
    return DecisionTreeClassifier().fit(train, y_train).score(test, y_test)


@sound(data.cancer_frame)
def sorted_by_size_and_dealt_out(X, y):
    order = np.argsort(X.iloc[:, 0].to_numpy())
    fold = np.empty(len(X), int)
    fold[order] = np.arange(len(X)) % 3
    return cross_val_score(GaussianNB(), X, y, cv=PredefinedSplit(fold))


@sound(data.cancer)
def clusters_as_folds(X, y):
    regions = KMeans(6, n_init=1, random_state=0).fit_predict(X)
    return cross_val_score(GaussianNB(), X, y, groups=regions, cv=GroupKFold(3))


@sound(data.cancer)
def timed_and_halved_search(X, y):
    start = time.perf_counter()
    search = GridSearchCV(
        RidgeClassifier(), {"alpha": [0.1, 10]}, cv=2, scoring=["f1", "accuracy"], refit="f1"
    )
    score = cross_val_score(search, X, y, cv=2).mean()
    return {"score": score, "seconds": time.perf_counter() - start}


@sound(data.diabetes)
def test_error_relative_to_training_spread(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    model = Ridge().fit(X_train, y_train)
    smear = np.mean(y_train - model.predict(X_train))
    return mean_absolute_error(y_test, model.predict(X_test) + smear)


@sound(data.cancer)
def cut_off_from_training_predictions(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    model = LinearDiscriminantAnalysis().fit(X_train, y_train)
    wrong, right, cuts = roc_curve(y_train, model.predict_proba(X_train)[:, 1])
    return f1_score(y_test, model.predict_proba(X_test)[:, 1] >= cuts[np.argmax(right - wrong)])


@sound(data.cancer)
def setting_chosen_by_training_score_then_tested(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    fitted = [DecisionTreeClassifier(max_depth=d).fit(X_train, y_train) for d in (1, 2, 3)]
    return max(fitted, key=lambda tree: tree.score(X_train, y_train)).score(X_test, y_test)


@sound(data.bikes)
def lags_and_a_naive_rival(X, y):
    table = X.assign(**{f"lag{k}": y.shift(k) for k in (1, 2, 24)}).iloc[24:]
    rivals = {"ridge": Ridge(), "mean": DummyRegressor()}
    return {
        n: cross_val_score(m, table, y.iloc[24:], cv=TimeSeriesSplit(4, test_size=24))
        for n, m in rivals.items()
    }


@sound(data.shops)
def expanding_means_of_each_shop(X, y):
    table = X.assign(sales=y).sort_values("date", kind="stable")
    table["usual"] = table.groupby("shop")["sales"].transform(
        lambda s: s.shift().expanding().mean()
    )
    table = table.dropna()
    return cross_val_score(
        Ridge(), table[["usual", "price"]], table["sales"], cv=TimeSeriesSplit(3, test_size=40)
    )


@sound(data.sensor)
def calendar_only(X, y):
    days = (X.index - X.index[0]).days.to_numpy()
    features = np.c_[days, np.sin(days / 58), X.index.dayofweek]
    return cross_val_score(LinearRegression(), features, y, cv=TimeSeriesSplit(3))


@faulty("leak", data.bikes)
def interpolated_and_then_shifted(X, y):
    X["last"] = y.mask(y.index % 4 == 2).interpolate().shift().fillna(0)  # at fault
    return cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(5))


@faulty("future", data.bikes)
def means_of_pairs_of_hours(X, y):
    X["pair"] = X.groupby(X.index // 2)["hum"].transform("mean")  # at fault
    return cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(3))


@faulty("future", data.bikes)
def hours_left_until_the_peak(X, y):
    X["share"] = y.shift().fillna(0) / y.max()  # at fault
    return cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(3))


@faulty("future", data.shops)
def each_shop_held_out_across_time(X, y):
    return cross_val_score(Ridge(), X[["price"]], y, groups=X["shop"], cv=LeaveOneGroupOut())


@faulty("future", data.sensor)
def next_week_as_the_target_without_a_gap(X, y):
    table = X.ffill().assign(ahead=y.shift(-7)).dropna()
    return cross_val_score(Ridge(), table[["level", "flow"]], table["ahead"], cv=KFold(3))


@faulty("leak", data.cancer)
def distances_to_class_means(X, y):
    centres = np.array([X[y == c].mean(axis=0) for c in (0, 1)])  # at fault
    return cross_val_score(GaussianNB(), euclidean_distances(X, centres), y)


@faulty("leak", data.cancer)
def embedding_first(X, y):
    points = KernelPCA(2, kernel="cosine").fit_transform(X)  # at fault
    X_train, X_test, y_train, y_test = train_test_split(points, y, stratify=y)
    return KNeighborsClassifier().fit(X_train, y_train).score(X_test, y_test)


@faulty("leak", data.penguins)
def column_transformer_first(X, y):
    prepare = make_column_transformer((SimpleImputer(), MEASURES), (OneHotEncoder(), ["island"]))
    table = prepare.fit_transform(X)  # at fault
    return cross_validate(GaussianNB(), table, y, cv=FOLDS, scoring=["accuracy", "f1_macro"])


@faulty("leak", data.cancer)
def scaled_first_and_again_in_the_pipeline(X, y):
    X = PowerTransformer().fit_transform(X[:, :2])  # at fault
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"svc__C": [1, 10]}, cv=2)
    return cross_val_score(search, X, y, cv=2)


@faulty("leak", data.cancer)
def selection_in_the_loop_on_all_rows(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        best = SelectKBest(k=3).fit(X, y)  # at fault
        model = GaussianNB().fit(best.transform(X[train]), y[train])
        scores.append(model.score(best.transform(X[test]), y[test]))
    return scores


@faulty("leak", data.diabetes)
def scaled_in_place_fold_after_fold(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        X -= X[train].mean(axis=0) * 0.5
        scores.append(KNeighborsRegressor().fit(X[train], y[train]).score(X[test], y[test]))
    return scores


@faulty("leak", data.cancer)
def training_rows_pile_up(X, y):
    seen, scores = [], []
    for train, test in FOLDS.split(X):
        seen.extend(train)
        scores.append(GaussianNB().fit(X[seen], y[seen]).score(X[test], y[test]))
    return np.mean(scores)


@faulty("leak", data.cancer)
def bootstrap_scored_on_the_original(X, y):
    return np.mean([GaussianNB().fit(*resample(X, y)).score(X, y) for _ in range(4)])


@faulty("leak", data.cancer_frame)
def two_samples_of_one_table(X, y):
    train, test = X.sample(frac=0.8), X.sample(frac=0.2)
    return GaussianNB().fit(train, y[train.index]).score(test, y[test.index])


@faulty("leak", data.cancer)
def scaler_and_model_swapped_parts(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    scaler = StandardScaler().fit(X_test)  # at fault
    return SVC().fit(scaler.transform(X_train), y_train).score(scaler.transform(X_test), y_test)


@faulty("leak", data.cancer)
def calibrated_on_the_test_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    model = CalibratedClassifierCV(FrozenEstimator(GaussianNB().fit(X_train, y_train)), cv=2)
    return brier_score_loss(y_test, model.fit(X_test, y_test).predict_proba(X_test)[:, 1])


@faulty("leak", data.cancer)
def hard_rows_removed_first(X, y):
    easy = GaussianNB().fit(X, y).predict(X) == y
    return cross_val_score(RidgeClassifier(), X[easy], y[easy])


@faulty("selection", data.cancer)
def best_k_from_a_validation_curve(X, y):
    _, scores = validation_curve(
        KNeighborsClassifier(), X, y, param_name="n_neighbors", param_range=[1, 5, 25], cv=3
    )
    return scores[scores.mean(axis=1).argmax()]


@faulty("selection", data.cancer)
def best_of_two_as_text(X, y):
    scores = [cross_val_score(m, X, y, cv=FOLDS).mean() for m in (GaussianNB(), NearestCentroid())]
    return f"accuracy {max(scores):.1%}"


@faulty("selection", data.cancer)
def best_auc_of_three(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    areas = {
        k: roc_auc_score(
            y_test, KNeighborsClassifier(k).fit(X_train, y_train).predict_proba(X_test)[:, 1]
        )
        for k in (1, 5, 25)
    }
    best = max(areas, key=areas.get)
    return {best: areas[best]}


@faulty("selection", data.cancer)
def best_and_its_training_score(X, y):
    search = GridSearchCV(
        DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2, 4]}, cv=3
    ).fit(X, y)
    return {"cv": search.best_score_, "train": search.score(X, y)}


@faulty("unfair", data.cancer)
def one_model_has_more_repeats(X, y):
    return pd.Series(
        {
            "bayes": cross_val_score(
                GaussianNB(), X, y, cv=RepeatedKFold(n_splits=3, n_repeats=2, random_state=0)
            ).mean(),
            "ridge": cross_val_score(RidgeClassifier(), X, y, cv=KFold(3)).mean(),
        }
    )


@faulty("unfair", data.diabetes)
def column_blocks_on_new_folds(X, y):
    folds = KFold(3, shuffle=True)
    blocks = {"body": [0, 1, 2], "blood": [4, 5, 6]}
    return {
        name: cross_val_score(Ridge(), X[:, js], y, cv=folds).mean() for name, js in blocks.items()
    }


@faulty("groups", data.speakers_frame)
def unshuffled_folds_cut_through_a_speaker(X, y, groups):
    return cross_val_score(GaussianNB(), X, y, cv=KFold(4))


@faulty("groups", data.speakers_frame)
def stratified_by_speaker(X, y, groups):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=groups)
    scaler = StandardScaler()
    return SVC().fit(scaler.fit_transform(X_train), y_train).score(scaler.transform(X_test), y_test)
