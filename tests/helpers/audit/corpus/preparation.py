"""Scaling, filling, encoding, selecting and resampling, at the right time and the wrong one."""

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.cluster import KMeans
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import IsolationForest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge, RidgeClassifier
from sklearn.metrics import (
    classification_report,
    f1_score,
    mean_squared_error,
    r2_score,
    roc_auc_score,
)
from sklearn.model_selection import (
    KFold,
    LeaveOneOut,
    StratifiedKFold,
    cross_val_score,
    cross_validate,
    train_test_split,
)
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import (
    LabelEncoder,
    MinMaxScaler,
    Normalizer,
    OneHotEncoder,
    PolynomialFeatures,
    RobustScaler,
    StandardScaler,
    TargetEncoder,
    scale,
)
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import resample

from . import data, faulty, sound

MEASURES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
FOLDS = KFold(3, shuffle=True, random_state=0)


def standardise(train, test):
    mean, sd = train.mean(axis=0), train.std(axis=0)
    return (train - mean) / sd, (test - mean) / sd


@sound(data.cancer)
def scaler_in_pipeline(X, y):
    return cross_val_score(make_pipeline(StandardScaler(), LogisticRegression()), X, y)


@faulty("leak", data.cancer_frame)
def scaler_first(X, y):
    scaler = StandardScaler()
    scaler.fit(X)  # at fault
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    model = LogisticRegression().fit(scaler.transform(X_train), y_train)
    return model.score(scaler.transform(X_test), y_test)


@sound(data.cancer)
def statistics_of_each_fold(X, y):
    scores = []
    for train, test in StratifiedKFold(4, shuffle=True).split(X, y):
        X_train, X_test = standardise(X[train], X[test])
        model = KNeighborsClassifier().fit(X_train, y[train])
        scores.append(np.mean(model.predict(X_test) == y[test]))
    return scores


@faulty("leak", data.diabetes)
def numpy_scaling_that_changes_no_score(X, y):
    print(X.max())
    centre = X.mean(axis=0)  # at fault
    X = X - centre
    return cross_val_score(LinearRegression(), X, y, cv=FOLDS).mean()


@faulty("leak", data.cancer_frame)
def column_by_column_in_place(X, y):
    for name in X.columns:
        X[name] = (X[name] - X[name].min()) / (X[name].max() - X[name].min())  # at fault
    return cross_val_score(KNeighborsClassifier(), X, y)


@faulty("leak", data.survey)
def range_of_whole_numbers(X, y):
    X = MinMaxScaler().fit_transform(X)  # at fault
    return cross_val_score(GaussianNB(), X, y, cv=FOLDS)


@sound(data.survey)
def twins_everywhere(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        X_train, X_test = standardise(X[train], X[test])
        scores.append(GaussianNB().fit(X_train, y[train]).score(X_test, y[test]))
    return scores


@sound(data.survey)
def dummies_of_codes(X, y):
    X = pd.get_dummies(pd.DataFrame(X).astype("category")).to_numpy()
    return cross_val_score(RidgeClassifier(), X, y)


@faulty("leak", data.cancer)
def scaled_inline(X, y):
    return cross_val_score(SVC(), scale(X), y)  # at fault


@faulty("leak", data.large)
def large_scaled_first(X, y):
    X = stats.zscore(X)  # at fault
    return cross_val_score(Ridge(), X, y, cv=3)


@sound(data.large)
def large_by_hand(X, y):
    folds = np.array_split(np.random.default_rng().permutation(len(X)), 3)
    errors = []
    for k, test in enumerate(folds):
        train = np.concatenate(folds[:k] + folds[k + 1 :])
        a, b = standardise(X[train], X[test])
        errors.append(np.abs(Ridge().fit(a, y[train]).predict(b) - y[test]).mean())
    return errors


@faulty("leak", data.cancer)
def refitted_on_the_validation_fold(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        scaler = StandardScaler()
        X_train = scaler.fit_transform(X[train])
        X_test = scaler.fit_transform(X[test])  # at fault
        scores.append(SVC().fit(X_train, y[train]).score(X_test, y[test]))
    return np.mean(scores)


@faulty("leak", data.diabetes_frame)
def each_part_by_its_own_mean(X, y):
    train, test = X.iloc[:150], X.iloc[150:]
    train = train - train.mean()
    test = test - test.mean()  # at fault
    return Ridge().fit(train, y.iloc[:150]).score(test, y.iloc[150:])


@faulty("leak", data.cancer)
def scaled_training_part_then_folds(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=1)
    scaler = StandardScaler().fit(X_train)  # at fault
    folds = cross_val_score(SVC(), scaler.transform(X_train), y_train)
    final = SVC().fit(scaler.transform(X_train), y_train)
    return {"cv": folds.mean(), "test": final.score(scaler.transform(X_test), y_test)}


@faulty("leak", data.cancer)
def scaler_of_the_first_fold_kept(X, y):
    scaler, scores = None, []
    for train, test in FOLDS.split(X):
        if scaler is None:
            scaler = StandardScaler().fit(X[train])  # at fault
        model = SVC().fit(scaler.transform(X[train]), y[train])
        scores.append(model.score(scaler.transform(X[test]), y[test]))
    return scores


@sound(data.cancer)
def row_wise_transforms_first(X, y):
    X = Normalizer().fit_transform(np.log1p(X))
    X = PolynomialFeatures(2).fit_transform(X[:, :3])
    return cross_val_score(GaussianNB(), X, y)


@sound(data.cancer)
def ratios_and_row_sums(X, y):
    features = np.c_[X[:, 0] / X[:, 1], X.sum(axis=1), np.sin(X[:, 2] * X[:, 4])]
    return cross_val_score(GaussianNB(), features, y, cv=FOLDS)


@sound(data.iris)
def fixed_random_projection(X, y):
    weights = np.random.default_rng(0).normal(size=(4, 6))
    scores = []
    for train, test in StratifiedKFold(3).split(X, y):
        model = GaussianNB().fit(np.cos(X[train] @ weights), y[train])
        scores.append(model.score(np.cos(X[test] @ weights), y[test]))
    return scores


@sound(data.cancer)
def components_for_a_look_only(X, y):
    points = PCA(2).fit_transform(StandardScaler().fit_transform(X))
    print(points[:3], X.mean(axis=0))
    return cross_val_score(GaussianNB(), X, y).mean()


@faulty("leak", data.cancer)
def components_by_svd(X, y):
    axes = np.linalg.svd(X, full_matrices=False)[2]  # at fault
    return cross_val_score(GaussianNB(), X @ axes[:3].T, y)


@sound(data.cancer)
def svd_in_each_fold(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        mean = X[train].mean(axis=0)
        axes = np.linalg.svd(X[train] - mean, full_matrices=False)[2][:3].T
        model = GaussianNB().fit((X[train] - mean) @ axes, y[train])
        scores.append(model.score((X[test] - mean) @ axes, y[test]))
    return scores


@faulty("leak", data.iris)
def discriminant_first(X, y):
    X = LinearDiscriminantAnalysis().fit(X, y).transform(X)  # at fault
    return cross_val_score(KNeighborsClassifier(), X, y)


@faulty("leak", data.noise)
def best_columns_first(X, y):
    X = SelectKBest(k=10).fit_transform(X, y)  # at fault
    return cross_val_score(GaussianNB(), X, y)


@faulty("leak", data.cancer_frame)
def columns_by_correlation(X, y):
    strongest = X.corrwith(y).abs().nlargest(3).index  # at fault
    return cross_val_score(GaussianNB(), X[strongest], y)


@faulty("leak", data.diabetes)
def columns_by_importance(X, y):
    tree = DecisionTreeRegressor(max_depth=4, random_state=0).fit(X, y)  # at fault
    print("training R2", tree.score(X, y))
    keep = np.argsort(tree.feature_importances_)[-4:]  # at fault
    return cross_val_score(Ridge(), X[:, keep], y)


@sound(data.noise)
def columns_chosen_in_each_fold(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        gaps = X[train][y[train] == 1].mean(axis=0) - X[train][y[train] == 0].mean(axis=0)
        keep = np.abs(gaps) > 0.4
        model = GaussianNB().fit(X[train][:, keep], y[train])
        scores.append(model.score(X[test][:, keep], y[test]))
    return scores


@faulty("leak", data.gappy)
def median_imputer_first(X, y):
    X = SimpleImputer(strategy="median").fit_transform(X)  # at fault
    return cross_val_score(make_pipeline(StandardScaler(), SVC()), X, y)


@faulty("leak", data.gappy)
def nanmean_first(X, y):
    X = np.where(np.isnan(X), np.nanmean(X, axis=0), X)  # at fault
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    return GaussianNB().fit(X_train, y_train).score(X_test, y_test)


@sound(data.gappy)
def constant_fill_first(X, y):
    X = np.c_[np.nan_to_num(X), np.isnan(X)]
    return cross_val_score(DecisionTreeClassifier(), X, y)


@sound(data.gappy)
def incomplete_rows_dropped(X, y):
    complete = ~np.isnan(X).any(axis=1)
    return cross_val_score(GaussianNB(), X[complete], y[complete])


@faulty("leak", data.penguins)
def filled_with_medians(X, y):
    X = X[MEASURES]
    X = X.fillna(X.median())  # at fault
    return cross_val_score(GaussianNB(), X, y, cv=FOLDS)


@faulty("leak", data.penguins)
def filled_with_the_commonest_category(X, y):
    X[["sex"]] = SimpleImputer(strategy="most_frequent").fit_transform(X[["sex"]])  # at fault
    return cross_val_score(GaussianNB(), pd.get_dummies(X[["sex", "island"]]), y, cv=FOLDS)


@faulty("leak", data.penguins)
def filled_by_class(X, y):
    X = X[MEASURES].groupby(y).transform(lambda column: column.fillna(column.mean()))  # at fault
    return cross_val_score(GaussianNB(), X, y, cv=FOLDS)


@sound(data.penguins)
def mixed_columns_in_a_pipeline(X, y):
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    words = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    prepare = ColumnTransformer(
        [("numbers", numbers, MEASURES), ("words", words, ["sex", "island"])]
    )
    model = Pipeline([("prepare", prepare), ("model", LogisticRegression())])
    return pd.DataFrame(cross_validate(model, X, y, cv=FOLDS, scoring=["accuracy", "f1_macro"]))


@sound(data.penguins)
def dropna_dummies_and_label_codes(X, y):
    table = X.assign(species=y).dropna().reset_index(drop=True)
    labels = LabelEncoder().fit_transform(table.pop("species"))
    table["island"] = pd.factorize(table["island"])[0]
    features = pd.get_dummies(table, columns=["sex", "year"], drop_first=True).to_numpy(float)
    return cross_val_score(DecisionTreeClassifier(), features, labels)


@sound(data.penguins)
def pandas_all_the_way(X, y):
    table = X.assign(species=y)
    train = table.sample(frac=0.7)
    test = table.drop(train.index)
    medians = train[MEASURES].median()
    model = GaussianNB().fit(train[MEASURES].fillna(medians), train["species"])
    return (model.predict(test[MEASURES].fillna(medians)) == test["species"]).mean()


@sound(data.penguins)
def split_on_a_column(X, y):
    old = X["year"] < 2009
    model = make_pipeline(SimpleImputer(), GaussianNB()).fit(X.loc[old, MEASURES], y[old])
    return classification_report(y[~old], model.predict(X.loc[~old, MEASURES]), output_dict=True)


@sound(data.cars)
def fixed_rules_first(X, y):
    keep = (X["horsepower"] < 200) & (y < 44)
    X, y = X[keep], np.log(y[keep])
    X = X.assign(
        heavy=X["weight"] > 3000,
        ford=X["name"].str.startswith("ford"),
        era=pd.cut(X["year"], [0, 75, 99], labels=False),
    )
    return cross_val_score(Ridge(), X.drop(columns="name"), y, cv=FOLDS)


@faulty("leak", data.cars)
def target_means_by_maker(X, y):
    maker = X["name"].str.split().str[0]
    X["maker"] = maker.map(y.groupby(maker).mean())  # at fault
    return cross_val_score(Ridge(), X[["maker", "weight"]], y, cv=FOLDS)


@sound(data.cars)
def target_means_in_each_fold(X, y):
    maker, errors = X["name"].str.split().str[0], []
    for train, test in FOLDS.split(X):
        means = y.iloc[train].groupby(maker).mean()
        coded = maker.map(means).fillna(y.iloc[train].mean())
        features = np.c_[coded, X["weight"]]
        model = Ridge().fit(features[train], y.iloc[train])
        errors.append(mean_squared_error(y.iloc[test], model.predict(features[test])) ** 0.5)
    return errors


@faulty("leak", data.cars)
def target_encoder_first(X, y):
    encoder = TargetEncoder(target_type="continuous")
    coded = encoder.fit_transform(X[["name", "origin"]], y)  # at fault
    return cross_val_score(Ridge(), coded, y, cv=FOLDS)


@faulty("leak", data.cars)
def frequencies_first(X, y):
    X["common"] = X["cylinders"].map(X["cylinders"].value_counts())  # at fault
    return cross_val_score(Ridge(), X[["common", "weight"]], y, cv=FOLDS)


@faulty("leak", data.cars)
def quartile_bins_first(X, y):
    X["size"] = pd.qcut(X["weight"], 4, labels=False)  # at fault
    return cross_val_score(Ridge(), X[["size", "year"]], y, cv=FOLDS)


@faulty("leak", data.diabetes)
def clipped_at_percentiles(X, y):
    low, high = np.percentile(X, [5, 95], axis=0)  # at fault
    return cross_val_score(Ridge(), np.clip(X, low, high), y)


@faulty("leak", data.diabetes)
def outliers_dropped_by_their_targets(X, y):
    ordinary = np.abs(y - y.mean()) < 1.5 * y.std()  # at fault
    return cross_val_score(Ridge(), X[ordinary], y[ordinary])


@sound(data.diabetes)
def outliers_dropped_from_training_only(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    ordinary = IsolationForest(n_estimators=5).fit(X_train).predict(X_train) == 1
    return Ridge().fit(X_train[ordinary], y_train[ordinary]).score(X_test, y_test)


@faulty("leak", data.diabetes_frame)
def target_left_among_the_features(X, y):
    table = X.copy()
    table["progress"] = y  # at fault
    return cross_val_score(Ridge(), table, y)


@faulty("leak", data.diabetes)
def target_scaled_first(X, y):
    y = (y - y.mean()) / y.std()  # at fault
    return cross_val_score(Ridge(), X, y, scoring="neg_mean_squared_error")


@sound(data.diabetes)
def target_scaled_in_training(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=pd.qcut(y, 4))
    scaler = StandardScaler()
    model = Ridge().fit(X_train, scaler.fit_transform(y_train[:, None]))
    return r2_score(y_test, scaler.inverse_transform(model.predict(X_test).reshape(-1, 1)))


@faulty("leak", data.wines)
def oversampled_first(X, y):
    table = X.assign(good=y)
    extra = resample(table[table.good == 1], n_samples=200, random_state=0)  # at fault
    table = pd.concat([table, extra], ignore_index=True)  # at fault
    return cross_val_score(
        DecisionTreeClassifier(), table.drop(columns="good"), table.good, cv=FOLDS
    )


def with_synthetic_rows(X, y, rng):
    rare = X[y == 1]
    one, other = rare[rng.integers(len(rare), size=(2, 100))]
    return np.vstack([X, one + rng.random((100, 1)) * (other - one)]), np.r_[y, np.ones(100, int)]


@faulty("leak", data.cancer)
def interpolated_rows_first(X, y):
    X, y = with_synthetic_rows(X, y, np.random.default_rng(0))
    return cross_val_score(GaussianNB(), X, y, cv=FOLDS)


@faulty("leak", data.cancer)
def noisy_copies_first(X, y):
    X = np.vstack([X, X + np.random.default_rng(0).normal(0, 0.01, X.shape)])
    return cross_val_score(KNeighborsClassifier(), X, np.tile(y, 2), cv=FOLDS)


@sound(data.wine_arrays)
def interpolated_rows_in_each_fold(X, y):
    rng, scores = np.random.default_rng(0), []
    for train, test in StratifiedKFold(3).split(X, y):
        model = GaussianNB().fit(*with_synthetic_rows(X[train], y[train], rng))
        scores.append(roc_auc_score(y[test], model.predict_proba(X[test])[:, 1]))
    return scores


@sound(data.wine_arrays)
def oversampled_in_each_fold(X, y):
    scores = []
    for train, test in FOLDS.split(X):
        rare = train[y[train] == 1]
        train = np.r_[train, resample(rare, n_samples=len(train) - 2 * len(rare))]
        scores.append(f1_score(y[test], GaussianNB().fit(X[train], y[train]).predict(X[test])))
    return scores


@sound(data.wines)
def duplicates_dropped_first(X, y):
    X = X.drop_duplicates()
    return cross_val_score(GaussianNB(), X, y[X.index], scoring="roc_auc")


@faulty("leak", data.reviews)
def word_weights_first(X, y):
    X = TfidfVectorizer().fit_transform(X)  # at fault
    return cross_val_score(MultinomialNB(), X, y)


@sound(data.reviews)
def word_weights_of_the_training_texts(X, y):
    train, test, y_train, y_test = train_test_split(X, y)
    words = TfidfVectorizer()
    return (
        MultinomialNB()
        .fit(words.fit_transform(train), y_train)
        .score(words.transform(test), y_test)
    )


@faulty("leak", data.cancer)
def clusters_first(X, y):
    cluster = KMeans(4, n_init=1, random_state=0).fit(X).predict(X)  # at fault
    return cross_val_score(GaussianNB(), np.c_[X, cluster], y)


@sound(data.cancer)
def clusters_of_the_training_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y)
    clusters = KMeans(3, n_init=1).fit(X_train)
    model = GaussianNB().fit(np.c_[X_train, clusters.predict(X_train)], y_train)
    return model.score(np.c_[X_test, clusters.predict(X_test)], y_test)


@faulty("leak", data.cancer_frame)
def one_of_two_models_is_scaled_first(X, y):
    scaled = RobustScaler().fit_transform(X)  # at fault
    rivals = {"svm": (SVC(), scaled), "tree": (DecisionTreeClassifier(), X)}
    return {
        name: cross_val_score(model, table, y).mean() for name, (model, table) in rivals.items()
    }


@faulty("leak", data.tiny)
def leave_one_out_after_scaling(X, y):
    X = (X - X.mean(axis=0)) / X.std(axis=0)  # at fault
    return cross_val_score(GaussianNB(), X, y, cv=LeaveOneOut()).mean()


@sound(data.tiny)
def leave_one_out_by_hand(X, y):
    right = 0
    for i in range(len(X)):
        rest = np.delete(X, i, axis=0)
        mean, sd = rest.mean(axis=0), rest.std(axis=0)
        model = GaussianNB().fit((rest - mean) / sd, np.delete(y, i))
        right += model.predict([(X[i] - mean) / sd])[0] == y[i]
    return right / len(X)
