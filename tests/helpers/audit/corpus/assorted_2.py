"""Less usual procedures, of every kind."""

import itertools
import random
import statistics
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import signal, stats
from sklearn.base import BaseEstimator, TransformerMixin, clone, defaultdict
from sklearn.calibration import minimize_scalar
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer
from sklearn.linear_model import Lasso, LassoCV, Ridge, RidgeClassifier, SGDClassifier
from sklearn.metrics import (
    f1_score,
    matthews_corrcoef,
    mean_absolute_error,
    mean_squared_error,
    precision_score,
    recall_score,
    roc_auc_score,
)
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    LeaveOneGroupOut,
    ShuffleSplit,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from . import data, faulty, sound

FOLDS = KFold(3, shuffle=True, random_state=0)
MEASURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


class Winsoriser(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        self.low_, self.high_ = np.percentile(X, [2, 98], axis=0)
        return self

    def transform(self, X):
        return np.clip(X, self.low_, self.high_)


class ForgetfulScaler(TransformerMixin, BaseEstimator):
    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return (X - X.mean(axis=0)) / X.std(axis=0)


class WholeWorkflow:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.scaler = StandardScaler().fit(X)
        self.model = KNeighborsClassifier(self.k).fit(self.scaler.transform(X), y)

    def predict(self, X):
        return self.model.predict(self.scaler.transform(X))


@dataclass
class Summary:
    mean: float
    sd: float
    n_folds: int


def folds_by_hand(n, k, seed=None):
    order = np.random.RandomState(seed).permutation(n)
    for part in np.array_split(order, k):
        yield np.setdiff1d(order, part), part


def scores_by_hand(model, X, y, folds):
    return [clone(model).fit(X[a], y[a]).score(X[b], y[b]) for a, b in folds]


@sound(data.cancer)
def own_transformer_and_a_dataclass(X, y):
    scores = cross_val_score(make_pipeline(Winsoriser(), GaussianNB()), X, y)
    return Summary(scores.mean(), scores.std(), len(scores))


@faulty("leak", data.cancer)
def own_transformer_that_learns_in_transform(X, y):
    return cross_val_score(
        make_pipeline(ForgetfulScaler(), DecisionTreeClassifier(max_depth=1)), X, y
    )


@sound(data.cancer)
def own_workflow_compared(X, y):
    results = defaultdict(list)
    for train, test in folds_by_hand(len(X), 3):
        for k in (1, 7):
            model = WholeWorkflow(k)
            model.fit(X[train], y[train])
            results[k].append(matthews_corrcoef(y[test], model.predict(X[test])))
    return {k: statistics.mean(scores) for k, scores in results.items()}


@faulty("unfair", data.cancer)
def own_folds_drawn_for_each_model(X, y):
    return [
        np.mean(scores_by_hand(m, X, y, folds_by_hand(len(X), 3))) for m in (GaussianNB(), SVC())
    ]


@faulty("unfair", data.cancer_frame)
def with_and_without_scaling_on_other_seeds(X, y):
    plain = cross_val_score(SVC(), X, y, cv=KFold(3, shuffle=True, random_state=1))
    scaled = cross_val_score(make_pipeline(StandardScaler(), SVC()), X, y, cv=FOLDS)
    return stats.ttest_rel(plain, scaled).pvalue


@faulty("unfair", data.diabetes)
def slow_model_on_a_subsample(X, y):
    return {
        "ridge": cross_val_score(Ridge(), X, y, cv=FOLDS).mean(),
        "svr": cross_val_score(SVR(), X[:120], y[:120], cv=FOLDS).mean(),
    }


@faulty("unfair", data.diabetes)
def raw_against_logged_features_on_new_folds(X, y):
    folds = KFold(3, shuffle=True)
    return {
        "raw": cross_val_score(Ridge(), X, y, cv=folds).mean(),
        "logged": cross_val_score(Ridge(), np.log(np.abs(X) + 1), y, cv=folds).mean(),
    }


@faulty("unfair", data.cancer)
def two_searches_on_an_unseeded_splitter(X, y):
    outer = StratifiedKFold(2, shuffle=True)
    searches = [
        GridSearchCV(DecisionTreeClassifier(), {"max_depth": [1, 3]}, cv=2),
        GridSearchCV(RidgeClassifier(), {"alpha": [0.1, 10]}, cv=2),
    ]
    return [cross_val_score(search, X, y, cv=outer).mean() for search in searches]


@sound(data.cancer)
def seed_drawn_once_for_all_models(X, y):
    seed = random.randrange(1000)
    return [
        cross_val_score(model, X, y, cv=ShuffleSplit(3, random_state=seed)).mean()
        for model in (GaussianNB(), RidgeClassifier())
    ]


@sound(data.cancer)
def five_by_two(X, y):
    differences = []
    for _ in range(5):
        a, b, y_a, y_b = train_test_split(X, y, test_size=0.5)
        for fit, scored in (((a, y_a), (b, y_b)), ((b, y_b), (a, y_a))):
            one, other = (m.fit(*fit).score(*scored) for m in (GaussianNB(), NearestCentroid()))
            differences.append(one - other)
    return np.mean(differences), np.std(differences)


@sound(data.cancer)
def worst_model_and_gap_to_the_best(X, y):
    rivals = {"bayes": GaussianNB(), "centroid": NearestCentroid(), "dummy": DummyClassifier()}
    table = pd.DataFrame({n: cross_val_score(m, X, y, cv=FOLDS) for n, m in rivals.items()}).mean()
    return pd.DataFrame({"score": table, "behind": table.max() - table, "rank": table.rank()})


@sound(data.diabetes)
def worst_fold(X, y):
    return cross_val_score(Ridge(), X, y).min()


@sound(data.diabetes)
def median_of_three_folds(X, y):
    return np.median(cross_val_score(Ridge(), X, y, cv=3))


@sound(data.cancer)
def sorted_fold_scores(X, y):
    return sorted(cross_val_score(GaussianNB(), X, y).tolist(), reverse=True)


@faulty("selection", data.cancer)
def inner_best_scores_of_a_nested_search(X, y):
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 15]}, cv=2)
    searches = cross_validate(search, X, y, cv=2, return_estimator=True)["estimator"]
    return np.mean([fitted.best_score_ for fitted in searches])


@faulty("selection", data.cancer)
def best_scores_of_two_searches_compared(X, y):
    grids = {
        "tree": (DecisionTreeClassifier(random_state=0), {"max_depth": [1, 2, 4]}),
        "neighbours": (KNeighborsClassifier(), {"n_neighbors": [1, 5, 15]}),
    }
    return {name: GridSearchCV(*grid, cv=3).fit(X, y).best_score_ for name, grid in grids.items()}


@faulty("selection", data.diabetes)
def top_row_of_a_table(X, y):
    rows = []
    for degree, alpha in itertools.product((1, 2), (1, 1000)):
        model = make_pipeline(PolynomialFeatures(degree), StandardScaler(), Ridge(alpha))
        scores = cross_val_score(model, X[:, :4], y, cv=3)
        rows.append({"degree": degree, "alpha": alpha, "mean": scores.mean(), "sd": scores.std()})
    return pd.DataFrame(rows).nlargest(1, "mean")


@faulty("selection", data.diabetes)
def an_optimiser_on_the_test_error(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)

    def error(power):
        return mean_squared_error(y_test, Ridge(10**power).fit(X_train, y_train).predict(X_test))

    return minimize_scalar(error, bounds=(-2, 4), options={"maxiter": 6}).fun


@faulty("selection", data.cancer)
def best_epoch_on_the_test_set(X, y):
    X_train, X_test, y_train, y_test = train_test_split(np.log1p(X), y, random_state=0)
    model, history = SGDClassifier(random_state=0), []
    for _ in range(6):
        model.partial_fit(X_train, y_train, classes=[0, 1])
        history.append(model.score(X_test, y_test))
    return max(history)


@faulty("selection", data.cancer)
def best_score_beside_a_dummy(X, y):
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 15]}, cv=3).fit(X, y)
    return {
        "model": search.best_score_,
        "baseline": cross_val_score(DummyClassifier(), X, y, cv=3).mean(),
    }


@faulty("selection", data.cancer)
def best_parameters_cross_validated_again(X, y):
    best = (
        GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 15]}, cv=3)
        .fit(X, y)
        .best_params_
    )
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    return KNeighborsClassifier(**best).fit(X_train, y_train).score(X_test, y_test)


@faulty("leak", data.diabetes)
def penalty_of_a_full_fit_reused(X, y):
    alpha = LassoCV(alphas=8, cv=2).fit(X, y).alpha_  # at fault
    return cross_val_score(Lasso(alpha), X, y, cv=3)


@sound(data.diabetes)
def search_only_printed(X, y):
    print(GridSearchCV(Ridge(), {"alpha": [0.1, 10]}, cv=2).fit(X, y).best_params_)
    return cross_val_score(Ridge(), X, y, cv=3).mean()


@sound(data.diabetes)
def nested_estimate_and_final_setting(X, y):
    search = GridSearchCV(Ridge(), {"alpha": [0.1, 10.0, 1000.0]}, cv=2)
    estimate = cross_val_score(search, X, y, cv=3).mean()
    search.fit(X, y)
    return {"estimate": estimate, "flat": search.best_score_, "alpha": search.best_params_["alpha"]}


@sound(data.wines)
def undersampled_in_training_only(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    kept = y_train.groupby(y_train).sample(y_train.sum()).index
    return recall_score(y_test, GaussianNB().fit(X_train.loc[kept], y_train[kept]).predict(X_test))


@sound(data.penguins)
def one_island_only(X, y):
    here = (X["island"] == "Dream") & X["body_mass_g"].notna()
    X_train, X_test, y_train, y_test = train_test_split(
        X.loc[here, MEASURES], y[here], stratify=y[here]
    )
    return GaussianNB().fit(X_train, y_train).score(X_test, y_test)


@sound(data.wines)
def scores_at_fixed_cut_offs(X, y):
    chances = cross_val_predict(GaussianNB(), X, y, method="predict_proba")[:, 1]
    return {cut: precision_score(y, chances >= cut) for cut in (0.3, 0.5, 0.7)} | {
        "auc": roc_auc_score(y, chances),
        "top": y.to_numpy()[np.argsort(-chances)[:20]].mean(),
    }


@sound(data.cancer)
def cut_off_from_inner_folds(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        inner = cross_val_predict(GaussianNB(), X[train], y[train], cv=2, method="predict_proba")[
            :, 1
        ]
        cut = max((0.2, 0.4, 0.6, 0.8), key=lambda cut: f1_score(y[train], inner > cut))
        chances = GaussianNB().fit(X[train], y[train]).predict_proba(X[test])[:, 1]
        scores.append(f1_score(y[test], chances > cut))
    return scores


@faulty("leak", data.cancer)
def split_twice_and_train_on_the_test_rows(X, y):
    _, X_test, _, y_test = train_test_split(X, y, random_state=0)
    X_train, X_valid, y_train, y_valid = train_test_split(X, y, random_state=1)
    model = GaussianNB().fit(X_train, y_train)
    return {"validation": model.score(X_valid, y_valid), "test": model.score(X_test, y_test)}


@faulty("leak", data.cancer)
def refitted_on_all_rows_before_the_test(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    folds = cross_val_score(GaussianNB(), X_train, y_train, cv=3)
    return folds.mean(), GaussianNB().fit(X, y).score(X_test, y_test)  # at fault


@faulty("leak", data.cancer)
def last_fold_is_in_its_own_training_set(X, y):
    size, scores = len(X) // 4, []
    for k in range(4):
        test = np.arange(k * size, len(X) if k == 3 else (k + 1) * size)
        train = np.r_[: k * size, (k + 1) * size : len(X)]
        scores.append(GaussianNB().fit(X[train], y[train]).score(X[test], y[test]))
    return scores


@faulty("leak", data.gappy)
def held_out_gaps_filled_from_the_held_out_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(pd.DataFrame(X), y)
    model = GaussianNB().fit(X_train.fillna(X_train.mean()), y_train)
    return model.score(X_test.fillna(X_test.mean()), y_test)  # at fault


@faulty("leak", data.cancer)
def one_number_scales_everything(X, y):
    X /= np.abs(X).max()  # at fault
    return cross_val_score(KNeighborsClassifier(), X, y)


@faulty("leak", data.cancer)
def kernel_width_from_all_rows(X, y):
    return cross_val_score(SVC(gamma=1 / X.var()), X, y)


@faulty("leak", data.cars)
def rare_makers_lumped_first(X, y):
    maker = X["name"].str.split().str[0]
    common = maker.value_counts().index[:6]  # at fault
    table = pd.get_dummies(maker.where(maker.isin(common), "other")).join(X["weight"])
    return cross_val_score(Ridge(), table, y, cv=FOLDS)


@faulty("leak", data.noise)
def t_tests_first(X, y):
    p = np.array([stats.ttest_ind(c[y == 0], c[y == 1]).pvalue for c in X.T[:30]])  # at fault
    return cross_val_score(GaussianNB(), X[:, np.argsort(p)[:5]], y, cv=3)


@faulty("leak", data.reviews)
def commonest_words_first(X, y):
    counts = CountVectorizer(max_features=40).fit_transform(X)  # at fault
    return cross_val_score(MultinomialNB(), counts, y)


@sound(data.reviews)
def hashed_words_first(X, y):
    counts = HashingVectorizer(n_features=256, alternate_sign=False).fit_transform(X)
    return cross_val_score(MultinomialNB(), counts, y)


@sound(data.penguins)
def one_hot_and_category_codes_first(X, y):
    X = X.dropna()
    words = OneHotEncoder(sparse_output=False).fit_transform(X[["island"]])
    features = np.c_[words, X["sex"].astype("category").cat.codes, X[MEASURES] / 1000]
    return cross_val_score(GaussianNB(), features, y.loc[X.index].map(str.lower), cv=FOLDS)


@sound(data.cars)
def many_dummies_first(X, y):
    X["name"] = X["name"].str.split().str[0]
    return cross_val_score(Ridge(), pd.get_dummies(X, columns=["name", "cylinders"]), y, cv=FOLDS)


@sound(data.diabetes)
def classes_from_a_fixed_limit(X, y):
    return cross_val_score(GaussianNB(), X, np.where(y > 140, "high", "low"))


@sound(data.diabetes)
def noise_added_to_training_copies(X, y):
    rng, scores = np.random.default_rng(), []
    for train, test in FOLDS.split(X):
        noisy = X[train] + rng.normal(size=X[train].shape) * X[train].std(axis=0) * 0.1
        model = Ridge().fit(np.r_[X[train], noisy], np.tile(y[train], 2))
        scores.append(model.score(X[test], y[test]))
    return scores


@sound(data.speakers_frame)
def votes_of_each_speaker(X, y, groups):
    guess = cross_val_predict(GaussianNB(), X, y, groups=groups, cv=LeaveOneGroupOut())
    return (y == guess).groupby(groups).mean().describe()


@sound(data.speakers_frame)
def rows_averaged_for_each_speaker_and_vowel(X, y, groups):
    means = X.groupby([groups, y]).mean()
    who, vowel = (means.index.get_level_values(level) for level in (0, 1))
    return cross_val_score(NearestCentroid(), means, vowel, groups=who, cv=GroupKFold(3))


@faulty("groups", data.speakers_frame)
def test_rows_drawn_before_the_group_folds(X, y, groups):
    X_train, X_test, y_train, y_test, known, _ = train_test_split(X, y, groups)  # at fault
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 9]}, cv=GroupKFold(2))
    return search.fit(X_train, y_train, groups=known).score(X_test, y_test)


@sound(data.sensor)
def month_by_month(X, y):
    table = X.ffill().assign(y=y, last=y.shift()).dropna()
    errors = {}
    for month in table.index.to_period("M").unique()[4:]:
        past, now = table[table.index < month.start_time], table.loc[str(month)]
        model = make_pipeline(StandardScaler(), Ridge()).fit(past.drop(columns="y"), past["y"])
        errors[str(month)] = mean_absolute_error(now["y"], model.predict(now.drop(columns="y")))
    return pd.Series(errors)


@sound(data.bikes)
def daily_totals(X, y):
    blocks = y.groupby(np.arange(len(y)) // 4).sum()
    table = pd.concat({k: blocks.shift(k) for k in (1, 2, 6)}, axis=1).dropna()
    return cross_val_score(Ridge(), table.to_numpy(), blocks[table.index], cv=TimeSeriesSplit(3))


@faulty("future", data.bike_arrays)
def lag_wraps_around(X, y):
    last = np.roll(y, 1)  # at fault
    return cross_val_score(Ridge(), np.c_[X, last], y, cv=TimeSeriesSplit(3))


@faulty("future", data.sensor)
def gaps_filled_with_the_overall_mean(X, y):
    X = X.fillna(X.mean())  # at fault
    return Ridge().fit(X.iloc[:180], y.iloc[:180]).score(X.iloc[180:], y.iloc[180:])


@faulty("future", data.bikes)
def smoothed_both_ways(X, y):
    X["temp"] = signal.savgol_filter(X["temp"], 7, 2)  # at fault
    return cross_val_score(DecisionTreeRegressor(max_depth=2), X, y, cv=TimeSeriesSplit(3))
