"""Model-labelled procedures, written without sight of the audit's code after it was frozen."""

import copy
import itertools
import pickle
import random

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.cluster import KMeans
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor, make_column_transformer
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import (
    BaggingClassifier,
    ExtraTreesClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingClassifier,
    RandomForestClassifier,
    RandomForestRegressor,
    StackingRegressor,
    VotingClassifier,
)
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
from sklearn.feature_selection import RFE, SelectKBest, f_classif
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import (
    ElasticNet,
    Lasso,
    LassoCV,
    LinearRegression,
    LogisticRegression,
    Ridge,
    RidgeClassifier,
    RidgeCV,
    SGDRegressor,
)
from sklearn.metrics import (
    accuracy_score,
    balanced_accuracy_score,
    brier_score_loss,
    classification_report,
    f1_score,
    log_loss,
    mean_absolute_error,
    mean_squared_error,
    r2_score,
    roc_auc_score,
    root_mean_squared_error,
)
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    LeaveOneGroupOut,
    PredefinedSplit,
    RandomizedSearchCV,
    RepeatedStratifiedKFold,
    ShuffleSplit,
    StratifiedGroupKFold,
    StratifiedKFold,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
    cross_validate,
    learning_curve,
    train_test_split,
    validation_curve,
)
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestCentroid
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
)
from sklearn.svm import SVC, SVR
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import resample, shuffle

from . import data, faulty, sound

MEASUREMENTS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
ENGINE = ["cylinders", "displacement", "horsepower", "weight"]


class ScratchRidge:
    def __init__(self, penalty=0.1):
        self.penalty = penalty

    def fit(self, X, y):
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
        self.x_mean, self.y_mean = X.mean(axis=0), y.mean()
        centred = X - self.x_mean
        gram = centred.T @ centred + self.penalty * np.eye(X.shape[1])
        self.weights = np.linalg.solve(gram, centred.T @ (y - self.y_mean))
        return self

    def predict(self, X):
        return (np.asarray(X, dtype=float) - self.x_mean) @ self.weights + self.y_mean


class Winsorizer(TransformerMixin, BaseEstimator):
    def __init__(self, tail=0.05):
        self.tail = tail

    def fit(self, X, y=None):
        self.low_, self.high_ = np.quantile(X, [self.tail, 1 - self.tail], axis=0)
        return self

    def transform(self, X):
        return np.clip(np.asarray(X), self.low_, self.high_)


class HourlyProfile(RegressorMixin, BaseEstimator):
    def fit(self, X, y):
        self.profile_ = y.groupby(X["hr"]).mean()
        self.default_ = y.mean()
        return self

    def predict(self, X):
        return X["hr"].map(self.profile_).fillna(self.default_).to_numpy()


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def rmse(actual, predicted):
    return float(np.sqrt(np.mean((np.asarray(actual) - np.asarray(predicted)) ** 2)))


# Independent rows: sound


@sound(data.penguins)
def mixed_columns_in_one_pipeline(X, y):
    numeric = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    categorical = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    prepare = ColumnTransformer(
        [("num", numeric, MEASUREMENTS), ("cat", categorical, ["island", "sex"])]
    )
    model = Pipeline([("prepare", prepare), ("clf", RidgeClassifier())])
    return cross_val_score(model, X, y, cv=3, scoring="f1_macro")


@sound(data.cancer_frame)
def sampled_frame_with_training_moments(X, y):
    df = X.assign(label=y)
    train = df.sample(frac=0.75)
    test = df.drop(train.index)
    train_labels, test_labels = train.pop("label"), test.pop("label")
    summary = train.describe().T

    def norm(part):
        return (part - summary["mean"]) / summary["std"]

    return SVC().fit(norm(train), train_labels).score(norm(test), test_labels)


@sound(data.cancer)
def components_for_a_plot_only(X, y):
    points = PCA(2).fit_transform(StandardScaler().fit_transform(X))
    for label in (0, 1):
        print("centre of class", label, points[y == label].mean(axis=0))
    scores = cross_val_score(scaled(LogisticRegression()), X, y, cv=4)
    return {"mean": scores.mean(), "std": scores.std()}


@sound(data.diabetes)
def final_refit_after_the_folds(X, y):
    model = ElasticNet(alpha=0.01)
    errors = []
    for train, test in KFold(5, shuffle=True).split(X):
        model.fit(X[train], y[train])
        errors.append(rmse(y[test], model.predict(X[test])))
    model.fit(X, y)
    print("R2 of the final model on its training data:", model.score(X, y))
    return np.mean(errors)


@sound(data.cars)
def row_wise_ratios_and_logs(X, y):
    features = pd.DataFrame(
        {
            "power_to_weight": X.horsepower / X.weight,
            "log_weight": np.log(X.weight),
            "age": 83 - X.year,
            "diesel": X["name"].str.contains("diesel").astype(int),
        }
    )
    X_train, X_test, y_train, y_test = train_test_split(features, y, random_state=12)
    model = LinearRegression().fit(X_train, np.log1p(y_train))
    return mean_absolute_error(y_test, np.expm1(model.predict(X_test)))


@sound(data.noise)
def unit_length_rows_before_the_split(X, y):
    X = Normalizer().fit_transform(X)
    return cross_val_score(KNeighborsClassifier(7), X, y, cv=4)


@sound(data.reviews)
def hashed_words_before_the_split(X, y):
    counts = HashingVectorizer(n_features=256, alternate_sign=False).fit_transform(X)
    return cross_val_score(MultinomialNB(), counts, y, cv=4).mean()


@sound(data.reviews)
def vocabulary_from_training_texts(X, y):
    texts = [text.lower().strip() for text in X]
    train_texts, test_texts, y_train, y_test = train_test_split(texts, y, stratify=y)
    tfidf = TfidfVectorizer(min_df=2)
    clf = LogisticRegression().fit(tfidf.fit_transform(train_texts), y_train)
    predicted = clf.predict(tfidf.transform(test_texts))
    return pd.DataFrame(classification_report(y_test, predicted, output_dict=True)).T


@sound(data.wines)
def minority_upsampled_after_the_split(X, y):
    train, test = train_test_split(X.assign(good=y), stratify=y, random_state=4)
    common, rare = train[train.good == 0], train[train.good == 1]
    train = pd.concat([common, resample(rare, n_samples=len(common), random_state=4)])
    forest = RandomForestClassifier(10, max_depth=4, random_state=4)
    forest.fit(train.drop(columns="good"), train.good)
    return roc_auc_score(test.good, forest.predict_proba(test.drop(columns="good"))[:, 1])


@sound(data.diabetes)
def bootstrap_scored_out_of_bag(X, y):
    rng = np.random.default_rng()
    scores = []
    for _ in range(12):
        bag = rng.integers(len(y), size=len(y))
        rest = np.setdiff1d(np.arange(len(y)), bag)
        scores.append(Ridge(0.1).fit(X[bag], y[bag]).score(X[rest], y[rest]))
    low, high = np.percentile(scores, [5, 95])
    return {"r2": np.mean(scores), "low": low, "high": high}


@sound(data.tiny)
def leave_one_out_counting_hits(X, y):
    hits = 0
    for i in range(len(y)):
        others, labels = np.delete(X, i, axis=0), np.delete(y, i)
        spread = others.std(axis=0)
        model = NearestCentroid().fit(others / spread, labels)
        hits += int(model.predict(X[[i]] / spread)[0] == y[i])
    return hits / len(y)


@sound(data.diabetes_frame)
def own_ridge_on_shuffled_chunks(X, y):
    order = list(X.index)
    random.shuffle(order)
    errors = []
    for k in range(4):
        held = order[k::4]
        model = ScratchRidge().fit(X.drop(index=held), y.drop(index=held))
        errors.append(rmse(y.loc[held], model.predict(X.loc[held])))
    return errors


@sound(data.gappy)
def gaps_filled_from_each_training_fold(X, y):
    scores = []
    for train, test in StratifiedKFold(4, shuffle=True, random_state=8).split(X, y):
        filled = np.where(np.isnan(X), np.nanmedian(X[train], axis=0), X)
        scores.append(GaussianNB().fit(filled[train], y[train]).score(filled[test], y[test]))
    return scores


@sound(data.gappy)
def sentinel_and_missing_flags(X, y):
    flags = np.isnan(X).astype(float)
    X = np.hstack([SimpleImputer(strategy="constant", fill_value=-999).fit_transform(X), flags])
    return cross_val_score(DecisionTreeClassifier(max_depth=3), X, y)


@sound(data.noise)
def t_test_screen_inside_each_fold(X, y):
    predicted = np.empty_like(y)
    for train, test in StratifiedKFold(4).split(X, y):
        _, p = stats.ttest_ind(X[train][y[train] == 0], X[train][y[train] == 1])
        keep = np.argsort(p)[:10]
        model = LinearDiscriminantAnalysis().fit(X[np.ix_(train, keep)], y[train])
        predicted[test] = model.predict(X[np.ix_(test, keep)])
    return (predicted == y).mean()


@sound(data.survey)
def twin_answers_in_repeated_folds(X, y):
    cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=3)
    return cross_val_score(DecisionTreeClassifier(), X, y, cv=cv, scoring="balanced_accuracy")


@sound(data.cancer)
def calibrated_on_training_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=2)
    model = CalibratedClassifierCV(scaled(SVC()), cv=3).fit(X_train, y_train)
    p = model.predict_proba(X_test)[:, 1]
    return {"brier": brier_score_loss(y_test, p), "log_loss": log_loss(y_test, p)}


@sound(data.diabetes)
def kaggle_stack_with_a_hold_out(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=42)
    level_one = [Ridge(0.1), KNeighborsRegressor(12), DecisionTreeRegressor(max_depth=3)]
    oof = np.column_stack([cross_val_predict(m, X_train, y_train, cv=3) for m in level_one])
    meta_test = np.column_stack([m.fit(X_train, y_train).predict(X_test) for m in level_one])
    return rmse(y_test, LinearRegression().fit(oof, y_train).predict(meta_test))


@sound(data.cars)
def brand_means_from_training_rows(X, y):
    df = X.assign(brand=X["name"].str.split().str[0], mpg=y)
    train, test = train_test_split(df, test_size=0.3, random_state=5)
    means = train.groupby("brand")["mpg"].mean()
    df["brand_mpg"] = df["brand"].map(means).fillna(train["mpg"].mean())
    columns = ["weight", "year", "brand_mpg"]
    model = Ridge().fit(df.loc[train.index, columns], train["mpg"])
    return model.score(df.loc[test.index, columns], test["mpg"])


@sound(data.cars)
def target_encoder_within_the_pipeline(X, y):
    X = X.assign(brand=X["name"].str.split().str[0])
    prepare = make_column_transformer(
        (TargetEncoder(target_type="continuous"), ["brand"]), (RobustScaler(), ENGINE)
    )
    return -cross_val_score(
        make_pipeline(prepare, Ridge()),
        X,
        y,
        cv=KFold(3, shuffle=True),
        scoring="neg_mean_absolute_error",
    )


@sound(data.penguins)
def complete_rows_dummies_and_coded_labels(X, y):
    df = X.join(y).dropna().reset_index(drop=True)
    labels = LabelEncoder().fit_transform(df.pop("species"))
    df = pd.get_dummies(df, columns=["island", "sex"], drop_first=True)
    X_train, X_test, y_train, y_test = train_test_split(df, labels, stratify=labels)
    tree = DecisionTreeClassifier(max_depth=4).fit(X_train, y_train)
    print(f"train accuracy {tree.score(X_train, y_train):.2f}")
    return accuracy_score(y_test, tree.predict(X_test))


@sound(data.wine_arrays)
def own_transformer_with_train_scores(X, y):
    model = make_pipeline(Winsorizer(), StandardScaler(), LogisticRegression())
    return pd.DataFrame(
        cross_validate(model, X, y, cv=3, scoring="roc_auc", return_train_score=True)
    )


@sound(data.large)
def minibatches_then_a_hold_out(X, y):
    model = SGDRegressor(random_state=0)
    for start in range(0, 16_000, 2_000):
        model.partial_fit(X[start : start + 2_000], y[start : start + 2_000])
    return mean_squared_error(y[16_000:], model.predict(X[16_000:]))


@sound(data.iris)
def jittered_copies_of_training_rows(X, y):
    rng = np.random.default_rng(3)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=3)
    more = np.vstack([X_train + rng.normal(0, 0.05, X_train.shape) for _ in range(3)])
    return KNeighborsClassifier().fit(more, np.tile(y_train, 3)).score(X_test, y_test)


@sound(data.cancer)
def pseudo_labels_from_a_separate_pool(X, y):
    X_rest, X_test, y_rest, y_test = train_test_split(X, y, stratify=y, random_state=6)
    X_seed, X_pool, y_seed, _ = train_test_split(
        X_rest, y_rest, train_size=40, stratify=y_rest, random_state=6
    )
    guessed = GaussianNB().fit(X_seed, y_seed).predict(X_pool)
    student = GaussianNB().fit(np.vstack([X_seed, X_pool]), np.r_[y_seed, guessed])
    return f1_score(y_test, student.predict(X_test))


@sound(data.cancer_frame)
def predict_everything_score_the_held_rows(X, y):
    is_test = np.random.default_rng(11).random(len(X)) < 0.3
    model = LinearDiscriminantAnalysis().fit(X[~is_test], y[~is_test])
    table = pd.DataFrame({"truth": y, "risk": model.predict_proba(X)[:, 1], "test": is_test})
    held = table.query("test")
    return roc_auc_score(held["truth"], held["risk"])


@sound(data.diabetes)
def pickled_model_with_a_scaled_target(X, y):
    X, y = shuffle(X, y, random_state=1)
    model = TransformedTargetRegressor(scaled(SVR()), transformer=StandardScaler())
    saved = pickle.dumps(model.fit(X[:150], y[:150]))
    return r2_score(y[150:], pickle.loads(saved).predict(X[150:]))


@sound(data.wines)
def outliers_dropped_from_training_only(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=9)
    usual = (np.abs(stats.zscore(X_train.to_numpy())) < 3).all(axis=1)
    model = scaled(LogisticRegression(class_weight="balanced")).fit(X_train[usual], y_train[usual])
    return balanced_accuracy_score(y_test, model.predict(X_test))


@sound(data.cancer)
def kernel_computed_once_and_sliced(X, y):
    logs = np.log1p(X)
    kernel = np.exp(-((logs[:, None] - logs[None]) ** 2).sum(axis=2))
    scores = []
    for train, test in StratifiedKFold(4).split(X, y):
        svm = SVC(kernel="precomputed").fit(kernel[np.ix_(train, train)], y[train])
        scores.append(svm.score(kernel[np.ix_(test, train)], y[test]))
    return np.array(scores)


@sound(data.cancer)
def fold_models_averaged_on_a_hold_out(X, y):
    X_dev, X_test, y_dev, y_test = train_test_split(X, y, stratify=y, random_state=2024)
    oof, test_pred = np.zeros(len(y_dev)), np.zeros(len(y_test))
    for train, valid in StratifiedKFold(3, shuffle=True, random_state=2024).split(X_dev, y_dev):
        model = ExtraTreesClassifier(8, random_state=0).fit(X_dev[train], y_dev[train])
        oof[valid] = model.predict_proba(X_dev[valid])[:, 1]
        test_pred += model.predict_proba(X_test)[:, 1] / 3
    print("CV AUC", roc_auc_score(y_dev, oof))
    return roc_auc_score(y_test, test_pred)


# Independent rows: leaks


@faulty("leak", data.cancer_frame)
def frame_rescaled_to_its_own_range(X, y):
    X = (X - X.min()) / (X.max() - X.min())  # at fault
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=42)
    knn = KNeighborsClassifier(3).fit(X_train, y_train)
    return accuracy_score(y_test, knn.predict(X_test))


@faulty("leak", data.wines)
def scaler_fitted_on_the_wrong_variable(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    scaler = RobustScaler()
    scaler.fit(X)  # at fault
    model = LogisticRegression().fit(scaler.transform(X_train), y_train)
    return roc_auc_score(y_test, model.decision_function(scaler.transform(X_test)))


@faulty("leak", data.noise)
def genes_ranked_by_t_test_up_front(X, y):
    _, p = stats.ttest_ind(X[y == 0], X[y == 1])  # at fault
    signature = X[:, np.argsort(p)[:15]]  # at fault
    return cross_val_score(SVC(kernel="linear"), signature, y, cv=4).mean()


@faulty("leak", data.noise)
def recursive_elimination_before_the_folds(X, y):
    support = (  # at fault
        RFE(RidgeClassifier(), n_features_to_select=12, step=0.4).fit(X, y).support_  # at fault
    )
    return cross_validate(scaled(LogisticRegression()), X[:, support], y, cv=4)["test_score"]


@faulty("leak", data.noise)
def forest_importances_pick_the_columns(X, y):
    forest = RandomForestClassifier(15, random_state=0).fit(X, y)  # at fault
    top = pd.Series(forest.feature_importances_).nlargest(10).index  # at fault
    X_train, X_test, y_train, y_test = train_test_split(X[:, top], y, random_state=0)
    return GaussianNB().fit(X_train, y_train).score(X_test, y_test)


@faulty("leak", data.gappy)
def neighbours_impute_the_whole_table(X, y):
    complete = KNNImputer(n_neighbors=3).fit_transform(X)  # at fault
    return cross_val_score(scaled(LogisticRegression()), complete, y, cv=4)


@faulty("leak", data.gappy)
def gaps_filled_with_class_means(X, y):
    df = pd.DataFrame(X)
    df = df.fillna(df.groupby(y).transform("mean"))  # at fault
    predicted = cross_val_predict(GaussianNB(), df, y, cv=5)
    return {"accuracy": accuracy_score(y, predicted), "f1": f1_score(y, predicted)}


@faulty("leak", data.cars)
def model_names_replaced_by_mean_mpg(X, y):
    df = X[["weight", "year"]].copy()
    df["name_mpg"] = X["name"].map(y.groupby(X["name"]).mean())  # at fault
    return cross_val_score(LinearRegression(), df, y, cv=KFold(5, shuffle=True, random_state=1))


@faulty("leak", data.wines)
def classes_balanced_before_the_split(X, y):
    df = X.assign(good=y)
    extra = df[df.good == 1].sample(320, replace=True, random_state=0)  # at fault
    df = pd.concat([df, extra], ignore_index=True)  # at fault
    train, test = train_test_split(df, random_state=0)  # at fault
    tree = DecisionTreeClassifier(random_state=0).fit(train[X.columns], train.good)
    return f1_score(test.good, tree.predict(test[X.columns]))


@faulty("leak", data.wine_arrays)
def synthetic_minority_from_all_rows(X, y):
    rng = np.random.default_rng(1)
    train, test = train_test_split(np.arange(len(y)), stratify=y, random_state=1)
    rare = X[y == 1]  # at fault
    a, b = rng.choice(rare, 200), rng.choice(rare, 200)  # at fault
    synthetic = a + rng.random((200, 1)) * (b - a)  # at fault
    model = KNeighborsClassifier(3).fit(  # at fault
        np.vstack([X[train], synthetic]),
        np.r_[y[train], np.ones(200, int)],  # at fault
    )
    return balanced_accuracy_score(y[test], model.predict(X[test]))


@faulty("leak", data.cancer)
def noisy_copies_made_before_the_folds(X, y):
    rng = np.random.default_rng(0)
    X = np.vstack([X, X * rng.normal(1, 0.005, X.shape)])  # at fault
    y = np.concatenate([y, y])
    return cross_val_score(  # at fault
        KNeighborsClassifier(1),
        X,
        y,
        cv=KFold(4, shuffle=True, random_state=0),  # at fault
    )


@faulty("leak", data.reviews)
def tfidf_weights_from_every_text(X, y):
    matrix = TfidfVectorizer(max_features=80).fit_transform(X)  # at fault
    X_train, X_test, y_train, y_test = train_test_split(matrix, y, random_state=7)
    return log_loss(y_test, MultinomialNB().fit(X_train, y_train).predict_proba(X_test))


@faulty("leak", data.reviews)
def topics_learned_on_train_plus_test(X, y):
    train, test, y_train, y_test = train_test_split(X, y, random_state=3)
    topics = make_pipeline(CountVectorizer(), TruncatedSVD(6, random_state=0))
    topics.fit(train + test)  # at fault
    clf = LogisticRegression().fit(topics.transform(train), y_train)
    return clf.score(topics.transform(test), y_test)


@faulty("leak", data.diabetes)
def fitted_on_everything_after_splitting(X, y):
    _, X_test, _, y_test = train_test_split(X, y, test_size=0.25, random_state=0)
    model = GradientBoostingRegressor(n_estimators=20, random_state=0)
    model.fit(X, y)  # at fault
    return root_mean_squared_error(y_test, model.predict(X_test))  # at fault


@faulty("leak", data.iris)
def accuracy_over_the_whole_table(X, y):
    X_train, _, y_train, _ = train_test_split(X, y, test_size=0.2)
    tree = DecisionTreeClassifier().fit(X_train, y_train)  # at fault
    return accuracy_score(y, tree.predict(X))  # at fault


@faulty("leak", data.diabetes_frame)
def two_independent_samples_overlap(X, y):
    train = X.sample(frac=0.8, random_state=1)  # at fault
    test = X.sample(frac=0.2, random_state=2)  # at fault
    model = KNeighborsRegressor(3).fit(train, y[train.index])  # at fault
    return model.score(test, y[test.index])  # at fault


@faulty("leak", data.cancer_frame)
def index_reset_before_dropping_the_training_rows(X, y):
    df = X.assign(label=y).reset_index(drop=True)
    train = df.sample(frac=0.7, random_state=0).reset_index(drop=True)  # at fault
    test = df.drop(train.index)  # at fault
    forest = RandomForestClassifier(10, random_state=0).fit(  # at fault
        train[X.columns],
        train["label"],  # at fault
    )
    return forest.score(test[X.columns], test["label"])  # at fault


@faulty("leak", data.diabetes)
def bootstrap_drawn_before_splitting(X, y):
    scores = []
    for seed in range(6):
        X_boot, y_boot = resample(X, y, random_state=seed)  # at fault
        X_train, X_test, y_train, y_test = train_test_split(  # at fault
            X_boot,
            y_boot,
            random_state=seed,  # at fault
        )
        tree = DecisionTreeRegressor(random_state=0).fit(X_train, y_train)
        scores.append(tree.score(X_test, y_test))
    return np.mean(scores)


@faulty("leak", data.cancer)
def warm_forest_keeps_trees_between_folds(X, y):
    forest = RandomForestClassifier(warm_start=True, random_state=0)  # at fault
    scores = []
    for fold, (train, test) in enumerate(StratifiedKFold(4).split(X, y), 1):
        forest.set_params(n_estimators=5 * fold).fit(X[train], y[train])  # at fault
        scores.append(forest.score(X[test], y[test]))
    return scores


@faulty("leak", data.diabetes)
def online_learner_never_reset(X, y):
    model = SGDRegressor(eta0=0.3, random_state=0)  # at fault
    errors = []
    for train, test in KFold(4).split(X):
        for _ in range(4):
            model.partial_fit(X[train], y[train])  # at fault
        errors.append(mean_absolute_error(y[test], model.predict(X[test])))
    return errors


@faulty("leak", data.wine_arrays)
def discriminant_axis_as_a_feature(X, y):
    axis = LinearDiscriminantAnalysis().fit_transform(X, y)  # at fault
    return cross_val_score(KNeighborsClassifier(9), axis, y, cv=4, scoring="roc_auc")


@faulty("leak", data.cancer)
def cluster_distances_from_all_rows(X, y):
    clusters = KMeans(5, n_init=1, random_state=0).fit(X)  # at fault
    distances = clusters.transform(X)
    return cross_val_score(scaled(LogisticRegression()), distances, y, cv=3).mean()


@faulty("leak", data.diabetes)
def in_sample_predictions_stacked(X, y):
    base = RandomForestRegressor(10, random_state=0).fit(X, y)  # at fault
    stacked = np.column_stack([X, base.predict(X)])  # at fault
    return cross_val_score(LinearRegression(), stacked, y, cv=4)


@faulty("leak", data.wine_arrays)
def isotonic_map_fitted_on_the_test_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=5)
    raw = GaussianNB().fit(X_train, y_train).predict_proba(X_test)[:, 1]
    calibrator = IsotonicRegression(out_of_bounds="clip").fit(raw, y_test)  # at fault
    return brier_score_loss(y_test, calibrator.predict(raw))  # at fault


@faulty("leak", data.penguins)
def column_transformer_outside_the_folds(X, y):
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(), MinMaxScaler()), MEASUREMENTS),
        (OneHotEncoder(), ["island"]),
    )
    ready = prepare.fit_transform(X)  # at fault
    results = cross_validate(SVC(), ready, y, cv=3, scoring=["accuracy", "f1_macro"])
    return {name: values.mean() for name, values in results.items() if name.startswith("test")}


@faulty("leak", data.cars)
def kaggle_concat_then_rank(X, y):
    train, test, y_train, y_test = train_test_split(X[ENGINE], y, random_state=10)
    both = pd.concat([train, test])
    both = both.rank(pct=True)  # at fault
    model = Ridge().fit(both.iloc[: len(train)], y_train)
    return rmse(y_test, model.predict(both.iloc[len(train) :]))


@faulty("leak", data.wines)
def own_winsorizer_fitted_once(X, y):
    X = Winsorizer(tail=0.1).fit(X).transform(X)  # at fault
    return cross_val_score(GaussianNB(), X, y, cv=4, scoring="neg_log_loss")


@faulty("leak", data.noise)
def whitened_by_a_full_svd(X, y):
    U, _, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)  # at fault
    components = U[:, :10]
    return cross_val_score(LinearDiscriminantAnalysis(), components, y, cv=4)


@faulty("leak", data.diabetes)
def own_folds_with_a_short_gap(X, y):
    errors = []
    for start in range(0, 200, 40):
        test = np.arange(start, start + 40)
        train = np.r_[0:start, start + 39 : 200]  # at fault
        model = ScratchRidge().fit(X[train], y[train])  # at fault
        errors.append(rmse(y[test], model.predict(X[test])))
    return errors


@faulty("leak", data.cancer)
def fold_models_vote_on_their_own_rows(X, y):
    fitted = cross_validate(  # at fault
        DecisionTreeClassifier(random_state=0),
        X,
        y,
        cv=4,
        return_estimator=True,  # at fault
    )["estimator"]
    votes = np.mean([tree.predict_proba(X)[:, 1] for tree in fitted], axis=0)  # at fault
    return roc_auc_score(y, votes)


@faulty("leak", data.cancer)
def split_again_with_the_old_model(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    model = BaggingClassifier(n_estimators=6, random_state=0).fit(X_train, y_train)  # at fault
    scores = []
    for seed in range(1, 5):
        _, X_test, _, y_test = train_test_split(X, y, random_state=seed)  # at fault
        scores.append(model.score(X_test, y_test))  # at fault
    return np.mean(scores)


@faulty("leak", data.diabetes_frame)
def one_feature_binned_by_global_quantiles(X, y):
    X = X.assign(bmi=pd.qcut(X["bmi"], 10, labels=False))  # at fault
    model = scaled(Lasso(alpha=0.5))
    return r2_score(y, cross_val_predict(model, X, y, cv=4))


# Groups


@sound(data.speakers)
def one_speaker_out_at_a_time(X, y, groups):
    return cross_val_score(GaussianNB(), X, y, groups=groups, cv=LeaveOneGroupOut())


@sound(data.speakers_frame)
def speakers_split_instead_of_rows(X, y, groups):
    _, held = train_test_split(groups.unique(), test_size=0.3)
    test = groups.isin(held)
    return scaled(SVC()).fit(X[~test], y[~test]).score(X[test], y[test])


@sound(data.speakers)
def speaker_number_modulo_three(X, y, groups):
    cv = PredefinedSplit(groups % 3)
    return accuracy_score(y, cross_val_predict(LinearDiscriminantAnalysis(), X, y, cv=cv))


@sound(data.speakers)
def grouped_search_inside_grouped_folds(X, y, groups):
    scores = []
    for train, test in GroupKFold(3).split(X, y, groups):
        search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [3, 9]}, cv=GroupKFold(2))
        search.fit(X[train], y[train], groups=groups[train])
        scores.append(search.score(X[test], y[test]))
    return scores


@sound(data.speakers_frame)
def stratified_group_folds_in_a_table(X, y, groups):
    rows = []
    for train, test in StratifiedGroupKFold(3).split(X, y, groups):
        model = scaled(RidgeClassifier()).fit(X.iloc[train], y.iloc[train])
        predicted = model.predict(X.iloc[test])
        rows.append(
            {
                "accuracy": accuracy_score(y.iloc[test], predicted),
                "f1": f1_score(y.iloc[test], predicted, average="macro"),
            }
        )
    return pd.DataFrame(rows)


@sound(data.speakers)
def plain_folds_that_end_between_speakers(X, y, groups):
    # 15 speakers with 22 rows each, so every fold of 66 rows holds three whole speakers.
    order = np.argsort(groups, kind="stable")
    return cross_val_score(GaussianNB(), X[order], y[order], cv=KFold(5))


@sound(data.speakers)
def cluster_bootstrap_of_speakers(X, y, groups):
    rng = np.random.default_rng(2)
    scores = []
    for _ in range(6):
        drawn = rng.choice(np.unique(groups), 15)
        train = np.concatenate([np.flatnonzero(groups == speaker) for speaker in drawn])
        test = ~np.isin(groups, drawn)
        scores.append(NearestCentroid().fit(X[train], y[train]).score(X[test], y[test]))
    return np.mean(scores)


@sound(data.speakers_frame)
def accuracy_for_each_unseen_speaker(X, y, groups):
    predicted = cross_val_predict(KNeighborsClassifier(), X, y, groups=groups, cv=GroupKFold(5))
    return (y == predicted).groupby(groups).mean()


@sound(data.speakers)
def shuffled_rows_keep_their_speakers(X, y, groups):
    X, y, groups = shuffle(X, y, groups)
    splits = list(GroupShuffleSplit(3, test_size=0.25).split(X, y, groups))
    return cross_val_score(make_pipeline(PCA(6), GaussianNB()), X, y, cv=splits).mean()


@sound(data.speakers)
def three_sets_of_speakers(X, y, groups):
    train, valid, test = groups < 8, (groups >= 8) & (groups < 11), groups >= 11
    fitted = [SVC(C=C).fit(X[train], y[train]) for C in (0.3, 3, 30)]
    best = max(fitted, key=lambda model: model.score(X[valid], y[valid]))
    return best.score(X[test], y[test])


@sound(data.speakers)
def two_models_on_the_same_speaker_folds(X, y, groups):
    models = {"lda": LinearDiscriminantAnalysis(), "knn": KNeighborsClassifier()}
    return {
        name: cross_val_score(model, X, y, groups=groups, cv=GroupKFold(3)).mean()
        for name, model in models.items()
    }


@sound(data.speakers_frame)
def random_split_printed_for_contrast(X, y, groups):
    model = KNeighborsClassifier(3)
    naive = cross_val_score(model, X, y, cv=KFold(3, shuffle=True, random_state=0))
    print(f"ignoring the speakers would give {naive.mean():.2f}")
    return cross_val_score(model, X, y, groups=groups, cv=GroupKFold(3))


@faulty("groups", data.speakers_frame)
def recordings_split_at_random(X, y, groups):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)  # at fault
    return scaled(SVC()).fit(X_train, y_train).score(X_test, y_test)


@faulty("groups", data.speakers)
def groups_passed_to_a_splitter_that_ignores_them(X, y, groups):
    cv = StratifiedKFold(4, shuffle=True, random_state=0)  # at fault
    return cross_val_score(KNeighborsClassifier(), X, y, groups=groups, cv=cv)  # at fault


@faulty("groups", data.speakers)
def stratified_by_speaker_by_mistake(X, y, groups):
    train, test = train_test_split(np.arange(len(y)), stratify=groups, random_state=1)  # at fault
    model = LinearDiscriminantAnalysis().fit(X[train], y[train])
    return f1_score(y[test], model.predict(X[test]), average="macro")


@faulty("groups", data.speakers)
def inner_search_forgets_the_speakers(X, y, groups):
    scores = []
    for train, test in GroupKFold(3).split(X, y, groups):
        inner = KFold(2, shuffle=True, random_state=0)  # at fault
        search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 9]}, cv=inner)  # at fault
        search.fit(X[train], y[train])  # at fault
        scores.append(search.score(X[test], y[test]))
    return scores


@faulty("groups", data.speakers)
def rows_shuffled_but_not_their_speakers(X, y, groups):
    X, y = shuffle(X, y, random_state=0)  # at fault
    return cross_val_score(GaussianNB(), X, y, groups=groups, cv=GroupKFold(5))  # at fault


@faulty("groups", data.speakers_frame)
def grouped_by_speaker_and_vowel(X, y, groups):
    key = groups.astype(str) + "_" + y  # at fault
    return cross_val_score(scaled(SVC()), X, y, groups=key, cv=GroupKFold(4)).mean()  # at fault


@faulty("groups", data.speakers_frame)
def last_recordings_of_each_speaker_held_out(X, y, groups):
    test = X.groupby(groups).tail(6).index  # at fault
    model = ExtraTreesClassifier(10, random_state=0).fit(X.drop(test), y.drop(test))  # at fault
    return model.score(X.loc[test], y.loc[test])


@faulty("groups", data.speakers)
def cut_falls_inside_a_speaker(X, y, groups):
    cut = int(0.7 * len(X))  # at fault
    model = KNeighborsClassifier(3).fit(X[:cut], y[:cut])  # at fault
    return model.score(X[cut:], y[cut:])


@faulty("groups", data.speakers)
def odd_recordings_against_even_ones(X, y, groups):
    first = GaussianNB().fit(X[::2], y[::2]).score(X[1::2], y[1::2])  # at fault
    second = GaussianNB().fit(X[1::2], y[1::2]).score(X[::2], y[::2])  # at fault
    return (first + second) / 2


@faulty("groups", data.speakers_frame)
def per_speaker_scores_from_row_folds(X, y, groups):
    predicted = pd.Series("", index=y.index)
    fold = np.random.default_rng(0).integers(4, size=len(y))  # at fault
    for k in range(4):
        model = NearestCentroid().fit(X[fold != k], y[fold != k])  # at fault
        predicted[fold == k] = model.predict(X[fold == k])
    return (predicted == y).groupby(groups).mean().mean()


@faulty("groups", data.speakers)
def validation_rows_drawn_from_training_speakers(X, y, groups):
    dev, test = next(GroupShuffleSplit(test_size=0.3, random_state=0).split(X, y, groups))
    train, valid = train_test_split(dev, random_state=0)  # at fault
    tried = {
        gamma: SVC(gamma=gamma).fit(X[train], y[train]).score(X[valid], y[valid])
        for gamma in (0.05, 0.5, 2)
    }
    final = SVC(gamma=max(tried, key=tried.get)).fit(X[dev], y[dev])
    return final.score(X[test], y[test])


# Time


@sound(data.bikes)
def expanding_folds_with_a_gap(X, y):
    cv = TimeSeriesSplit(4, gap=12)
    return -cross_val_score(
        scaled(KNeighborsRegressor()), X, y, cv=cv, scoring="neg_mean_absolute_error"
    )


@sound(data.bikes)
def lagged_counts_and_the_last_days(X, y):
    df = X.assign(lag1=y.shift(1), lag24=y.shift(24), recent=y.shift(1).rolling(6).mean()).dropna()
    X_train, X_test, y_train, y_test = train_test_split(df, y[df.index], shuffle=False)
    model = RandomForestRegressor(10, max_depth=5, random_state=0).fit(X_train, y_train)
    return rmse(y_test, model.predict(X_test))


@sound(data.bike_arrays)
def sliding_window_refitted_daily(X, y):
    errors = []
    for today in range(200, 400, 25):
        model = DecisionTreeRegressor(max_depth=4).fit(
            X[today - 150 : today], y[today - 150 : today]
        )
        errors.extend(np.abs(model.predict(X[today : today + 25]) - y[today : today + 25]))
    return np.mean(errors)


@sound(data.sensor)
def readings_carried_forward(X, y):
    X = X.ffill()
    model = LinearRegression().fit(X.loc[:"2020-06-30"], y.loc[:"2020-06-30"])
    return r2_score(y.loc["2020-07-01":], model.predict(X.loc["2020-07-01":]))


@sound(data.sensor)
def expanding_z_scores(X, y):
    X = X.ffill()
    z = ((X - X.expanding(10).mean()) / X.expanding(10).std()).dropna()
    return cross_val_score(
        Ridge(), z, y[z.index], cv=TimeSeriesSplit(3), scoring="neg_root_mean_squared_error"
    )


@sound(data.shops)
def shop_lags_after_sorting_by_date(X, y):
    df = X.assign(sales=y).sort_values(["shop", "date"])
    df["last_week"] = df.groupby("shop")["sales"].shift()
    df = df.dropna()
    train, test = df[df.date < "2021-11-01"], df[df.date >= "2021-11-01"]
    model = Ridge().fit(train[["price", "last_week"]], train.sales)
    return mean_absolute_error(test.sales, model.predict(test[["price", "last_week"]]))


@sound(data.shops)
def folds_over_distinct_weeks(X, y):
    weeks = np.sort(X["date"].unique())
    model = make_pipeline(
        make_column_transformer((OneHotEncoder(), ["shop"]), (StandardScaler(), ["price"])), Ridge()
    )
    scores = []
    for past, coming in TimeSeriesSplit(3).split(weeks):
        train, test = X["date"].isin(weeks[past]), X["date"].isin(weeks[coming])
        scores.append(clone(model).fit(X[train], y[train]).score(X[test], y[test]))
    return scores


@sound(data.bike_arrays)
def autoregression_on_sliding_windows(X, y):
    windows = np.lib.stride_tricks.sliding_window_view(y.astype(float), 7)
    history, target = windows[:, :-1], windows[:, -1]
    model = ScratchRidge(1.0).fit(history[:300], target[:300])
    return rmse(target[300:], model.predict(history[300:]))


@sound(data.bikes)
def own_hourly_profile_against_the_mean(X, y):
    cv = TimeSeriesSplit(3)
    return pd.DataFrame(
        {
            "profile": cross_val_score(HourlyProfile(), X, y, cv=cv),
            "mean": cross_val_score(DummyRegressor(), X, y, cv=cv),
        }
    )


@sound(data.bike_arrays)
def forward_search_then_the_final_stretch(X, y):
    search = GridSearchCV(
        DecisionTreeRegressor(random_state=0), {"max_depth": [2, 4, 6]}, cv=TimeSeriesSplit(3)
    )
    search.fit(X[:320], y[:320])
    return mean_absolute_error(y[320:], search.predict(X[320:]))


@sound(data.bike_arrays)
def past_shuffled_after_the_cut(X, y):
    X_past, y_past = shuffle(X[:300], y[:300])
    model = GradientBoostingRegressor(n_estimators=20, subsample=0.8).fit(X_past, y_past)
    return model.score(X[300:], y[300:])


@sound(data.bike_arrays)
def test_then_train_on_a_stream(X, y):
    angle = 2 * np.pi * X[:, 0] / 24
    X = np.column_stack([np.sin(angle), np.cos(angle), X[:, 1:]])
    model = SGDRegressor(random_state=0).partial_fit(X[:80], y[:80])
    errors = []
    for batch in np.array_split(np.arange(80, 400), 8):
        errors.append(mean_absolute_error(y[batch], model.predict(X[batch])))
        model.partial_fit(X[batch], y[batch])
    return errors


@sound(data.sensor)
def month_by_month_with_smoothed_history(X, y):
    X = X.assign(smooth=y.ewm(span=5).mean().shift(1))
    errors = {}
    for month in (5, 6, 7, 8):
        past, now = X.index.month < month, X.index.month == month
        model = make_pipeline(SimpleImputer(), LinearRegression()).fit(X[past], y[past])
        errors[f"2020-{month:02}"] = rmse(y[now], model.predict(X[now]))
    return errors


@sound(data.sensor)
def daily_changes_added_back(X, y):
    changes = X.ffill().diff().iloc[1:]
    step = y.diff().iloc[1:]
    model = LinearRegression().fit(changes.iloc[:170], step.iloc[:170])
    forecast = y.shift(1).iloc[171:] + model.predict(changes.iloc[170:])
    return mean_absolute_error(y.iloc[171:], forecast)


@sound(data.shops)
def newest_first_with_the_head_held_out(X, y):
    df = X.assign(sales=y).sort_values("date", ascending=False)
    test, train = df.head(48), df.iloc[48:]
    model = LinearRegression().fit(train[["price"]], train["sales"])
    return model.score(test[["price"]], test["sales"])


@sound(data.bike_arrays)
def recursive_forecast_from_its_own_output(X, y):
    lags = np.array([y[t - 3 : t] for t in range(3, 376)], dtype=float)
    model = Ridge().fit(lags, y[3:376])
    history = list(y[373:376])
    for _ in range(24):
        history.append(model.predict([history[-3:]])[0])
    return rmse(y[376:], history[3:])


@faulty("future", data.bikes)
def hours_split_at_random(X, y):
    X_train, X_test, y_train, y_test = train_test_split(  # at fault
        X,
        y,
        test_size=0.2,
        random_state=42,  # at fault
    )
    model = RandomForestRegressor(10, random_state=42).fit(X_train, y_train)
    return {"r2": model.score(X_test, y_test), "rmse": rmse(y_test, model.predict(X_test))}


@faulty("future", data.bike_arrays)
def contiguous_blocks_train_on_later_ones(X, y):
    return cross_val_score(  # at fault
        DecisionTreeRegressor(max_depth=4),
        X,
        y,
        cv=KFold(4, shuffle=False),  # at fault
    )


@faulty("future", data.shops)
def forward_folds_on_unsorted_rows(X, y):
    features = pd.get_dummies(X[["shop", "price"]])
    return cross_val_score(Ridge(), features, y, cv=TimeSeriesSplit(4))  # at fault


@faulty("future", data.shops)
def sorted_by_shop_before_the_cut(X, y):
    df = X.assign(sales=y).sort_values(["shop", "date"])  # at fault
    train, test = df.iloc[:200], df.iloc[200:]  # at fault
    model = LinearRegression().fit(train[["price"]], train["sales"])  # at fault
    return mean_absolute_error(test["sales"], model.predict(test[["price"]]))


@faulty("future", data.sensor)
def centred_smoothing_of_a_reading(X, y):
    X = X.ffill()
    X["trend"] = X["level"].rolling(7, center=True, min_periods=1).mean()  # at fault
    return cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(3))


@faulty("future", data.sensor)
def gaps_interpolated_from_both_sides(X, y):
    X = X.interpolate(method="time")  # at fault
    model = LinearRegression().fit(X.iloc[:150], y.iloc[:150])
    return rmse(y.iloc[150:], model.predict(X.iloc[150:]))


@faulty("future", data.bikes)
def lag_with_the_wrong_sign(X, y):
    df = X.assign(previous=y.shift(-1)).dropna()  # at fault
    target = y[df.index]
    return Ridge().fit(df.iloc[:300], target.iloc[:300]).score(df.iloc[300:], target.iloc[300:])


@faulty("future", data.bikes)
def hourly_averages_over_the_whole_period(X, y):
    X = X.assign(usual=y.groupby(X["hr"]).transform("mean"))  # at fault
    return cross_val_score(LinearRegression(), X, y, cv=TimeSeriesSplit(4)).mean()


@faulty("future", data.bike_arrays)
def series_scaled_before_walking_forward(X, y):
    X = StandardScaler().fit_transform(X)  # at fault
    errors = []
    for end in range(200, 400, 50):
        model = KNeighborsRegressor().fit(X[:end], y[:end])
        errors.append(rmse(y[end : end + 50], model.predict(X[end : end + 50])))
    return errors


@faulty("future", data.sensor)
def low_pass_filter_over_the_whole_series(X, y):
    spectrum = np.fft.rfft(X["level"].ffill().to_numpy())  # at fault
    spectrum[25:] = 0
    denoised = np.fft.irfft(spectrum, n=len(X)).reshape(-1, 1)  # at fault
    model = LinearRegression().fit(denoised[:180], y.iloc[:180])
    return mean_absolute_error(y.iloc[180:], model.predict(denoised[180:]))


@faulty("future", data.bike_arrays)
def forward_folds_unpacked_backwards(X, y):
    scores = []
    for test, train in TimeSeriesSplit(3).split(X):  # at fault
        model = DecisionTreeRegressor(max_depth=3, random_state=0).fit(  # at fault
            X[train],
            y[train],  # at fault
        )
        scores.append(model.score(X[test], y[test]))
    return scores


@faulty("future", data.shops)
def shop_lags_taken_without_sorting(X, y):
    df = X.assign(sales=y)
    df["last_week"] = df.groupby("shop")["sales"].shift()  # at fault
    df = df.dropna()
    train, test = df[df.date < "2021-11-01"], df[df.date >= "2021-11-01"]
    model = Ridge().fit(train[["price", "last_week"]], train.sales)
    return rmse(test.sales, model.predict(test[["price", "last_week"]]))


@faulty("future", data.sensor)
def monthly_mean_given_to_every_day(X, y):
    X = X.ffill()
    X["month_level"] = X.groupby(X.index.month)["level"].transform("mean")  # at fault
    past = X.index < "2020-07-01"
    return Ridge().fit(X[past], y[past]).score(X[~past], y[~past])


# Comparisons


@sound(data.cancer)
def spot_check_on_one_seeded_splitter(X, y):
    models = [
        ("LDA", LinearDiscriminantAnalysis()),
        ("CART", DecisionTreeClassifier()),
        ("NB", GaussianNB()),
    ]
    results = {}
    for name, model in models:
        kfold = KFold(n_splits=4, shuffle=True, random_state=7)
        results[name] = cross_val_score(model, X, y, cv=kfold)
    return pd.DataFrame(results).agg(["mean", "std"]).T


@sound(data.diabetes)
def unseeded_folds_stored_in_a_list(X, y):
    folds = list(KFold(4, shuffle=True).split(X))
    return {
        type(model).__name__: cross_val_score(model, X, y, cv=folds).mean()
        for model in (Ridge(0.1), KNeighborsRegressor(10))
    }


@sound(data.wines)
def leaderboard_on_one_unseeded_hold_out(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    board = []
    for name, model in {
        "prior": DummyClassifier(),
        "bayes": GaussianNB(),
        "logit": scaled(LogisticRegression()),
    }.items():
        p = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
        board.append((name, roc_auc_score(y_test, p), brier_score_loss(y_test, p)))
    return (
        pd.DataFrame(board, columns=["model", "auc", "brier"]).set_index("model").sort_values("auc")
    )


@sound(data.cancer)
def paired_differences_over_fresh_splits(X, y):
    differences = []
    for _ in range(6):
        X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
        a = LinearDiscriminantAnalysis().fit(X_train, y_train).score(X_test, y_test)
        b = GaussianNB().fit(X_train, y_train).score(X_test, y_test)
        differences.append(a - b)
    return {"gain": np.mean(differences), "error": stats.sem(differences)}


@sound(data.cars)
def ablation_of_feature_sets(X, y):
    sets = {"weight": ["weight"], "engine": ENGINE, "engine and year": [*ENGINE, "year"]}
    cv = ShuffleSplit(3, test_size=0.3, random_state=0)
    return pd.Series(
        {
            name: cross_val_score(LinearRegression(), X[columns], y, cv=cv).mean()
            for name, columns in sets.items()
        }
    )


@sound(data.iris)
def split_twice_with_the_same_seed(X, y):
    def evaluate(model):
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.4, random_state=21)
        return model.fit(X_train, y_train).score(X_test, y_test)

    return {"svm": evaluate(SVC()), "tree": evaluate(DecisionTreeClassifier(max_depth=2))}


@sound(data.gappy)
def imputers_compared_inside_pipelines(X, y):
    imputers = {"mean": SimpleImputer(), "neighbours": KNNImputer()}
    return {
        name: cross_val_score(make_pipeline(imputer, GaussianNB()), X, y, cv=3)
        for name, imputer in imputers.items()
    }


@sound(data.cancer)
def integer_folds_and_their_spelled_out_twin(X, y):
    bayes = cross_val_score(GaussianNB(), X, y, cv=4)
    linear = cross_validate(scaled(RidgeClassifier()), X, y, cv=StratifiedKFold(4))["test_score"]
    return {"bayes": bayes.mean(), "linear": linear.mean()}


@sound(data.wine_arrays)
def undersampling_judged_on_the_same_test_rows(X, y):
    train, test = train_test_split(np.arange(len(y)), stratify=y, random_state=0)
    rare, common = train[y[train] == 1], train[y[train] == 0]
    balanced = np.r_[rare, np.random.default_rng(0).choice(common, len(rare), replace=False)]
    results = {}
    for name, rows in [("all rows", train), ("undersampled", balanced)]:
        model = scaled(LogisticRegression()).fit(X[rows], y[rows])
        results[name] = balanced_accuracy_score(y[test], model.predict(X[test]))
    return results


@sound(data.cancer)
def ensemble_beside_its_members(X, y):
    members = [("nb", GaussianNB()), ("lda", LinearDiscriminantAnalysis())]
    everyone = [*members, ("vote", VotingClassifier(members, voting="soft"))]
    return {
        name: roc_auc_score(y, cross_val_predict(model, X, y, cv=3, method="predict_proba")[:, 1])
        for name, model in everyone
    }


@sound(data.diabetes)
def whole_validation_curve_reported(X, y):
    alphas = [0.01, 0.1, 1, 10]
    _, scores = validation_curve(Ridge(), X, y, param_name="alpha", param_range=alphas, cv=3)
    return pd.Series(scores.mean(axis=1), index=alphas)


@sound(data.diabetes)
def learning_curve_of_test_scores(X, y):
    sizes, _, scores = learning_curve(Ridge(0.1), X, y, train_sizes=[0.3, 0.6, 1.0], cv=3)
    return {f"{size} rows": row.mean() for size, row in zip(sizes, scores, strict=True)}


@sound(data.diabetes)
def stack_against_a_single_model(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=8)
    stack = StackingRegressor([("ridge", Ridge(0.1)), ("knn", KNeighborsRegressor())], cv=3)
    return {
        "stack": stack.fit(X_train, y_train).score(X_test, y_test),
        "pls": PLSRegression(2).fit(X_train, y_train).score(X_test, y_test),
    }


@faulty("unfair", data.cancer)
def shared_splitter_reshuffles_for_each_model(X, y):
    cv = StratifiedKFold(4, shuffle=True)  # at fault
    models = {"bayes": GaussianNB(), "lda": LinearDiscriminantAnalysis()}
    return {k: cross_val_score(m, X, y, cv=cv).mean() for k, m in models.items()}  # at fault


@faulty("unfair", data.diabetes_frame)
def helper_draws_a_new_split_for_each_model(X, y):
    def evaluate(model):
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3)  # at fault
        return rmse(y_test, model.fit(X_train, y_train).predict(X_test))

    return pd.Series(  # at fault
        {"ridge": evaluate(Ridge(0.1)), "knn": evaluate(KNeighborsRegressor())}  # at fault
    )


@faulty("unfair", data.wine_arrays)
def fewer_folds_for_the_slow_model(X, y):
    quick = cross_val_score(GaussianNB(), X, y, cv=8, scoring="roc_auc")  # at fault
    slow = cross_val_score(  # at fault
        RandomForestClassifier(8, random_state=0),
        X,
        y,
        cv=3,
        scoring="roc_auc",  # at fault
    )
    return {"bayes": quick.mean(), "forest": slow.mean()}


@faulty("unfair", data.iris)
def loop_counter_used_as_the_seed(X, y):
    rows = []
    for i, model in enumerate([SVC(), KNeighborsClassifier(), GaussianNB()]):
        X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=i)  # at fault
        rows.append(
            {
                "model": type(model).__name__,
                "accuracy": model.fit(X_train, y_train).score(X_test, y_test),
            }
        )
    return pd.DataFrame(rows).set_index("model")


@faulty("unfair", data.gappy)
def complete_cases_against_all_rows(X, y):
    complete = ~np.isnan(X).any(axis=1)  # at fault
    dropped = cross_val_score(  # at fault
        LinearDiscriminantAnalysis(),
        X[complete],
        y[complete],
        cv=3,  # at fault
    )
    imputed = cross_val_score(make_pipeline(SimpleImputer(), GaussianNB()), X, y, cv=3)  # at fault
    return {"lda": dropped.mean(), "bayes": imputed.mean()}


@faulty("unfair", data.diabetes)
def one_generator_shared_by_both_runs(X, y):
    cv = KFold(4, shuffle=True, random_state=np.random.RandomState(0))  # at fault
    lasso = cross_val_score(Lasso(0.1), X, y, cv=cv)  # at fault
    tree = cross_val_score(DecisionTreeRegressor(max_depth=3), X, y, cv=cv)  # at fault
    return pd.DataFrame({"lasso": lasso, "tree": tree})


@faulty("unfair", data.cars)
def baseline_on_a_hold_out_and_ours_on_folds(X, y):
    X = X[[*ENGINE, "year"]]
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)  # at fault
    baseline = LinearRegression().fit(X_train, y_train).score(X_test, y_test)  # at fault
    ours = cross_val_score(  # at fault
        scaled(KNeighborsRegressor()),
        X,
        y,
        cv=KFold(4, shuffle=True, random_state=0),  # at fault
    )
    return {"baseline": baseline, "ours": ours.mean()}


@faulty("unfair", data.cancer_frame)
def same_seed_but_only_one_is_stratified(X, y):
    a_train, a_test, ya_train, ya_test = train_test_split(X, y, random_state=42)  # at fault
    bayes = GaussianNB().fit(a_train, ya_train).score(a_test, ya_test)
    b_train, b_test, yb_train, yb_test = train_test_split(  # at fault
        X,
        y,
        random_state=42,
        stratify=y,  # at fault
    )
    svm = scaled(SVC()).fit(b_train, yb_train).score(b_test, yb_test)
    return {"bayes": bayes, "svm": svm}


@faulty("unfair", data.large)
def neighbours_scored_on_a_subset_to_save_time(X, y):
    X_train, X_test, y_train, y_test = X[:4000], X[16_000:], y[:4000], y[16_000:]
    linear = LinearRegression().fit(X_train, y_train).score(X_test, y_test)  # at fault
    knn = KNeighborsRegressor().fit(X_train, y_train).score(X_test[:300], y_test[:300])  # at fault
    return {"linear": linear, "knn": knn}


@faulty("unfair", data.bike_arrays)
def forecasters_tested_on_different_periods(X, y):
    errors = {}
    for name, model, cut in [  # at fault
        ("ridge", Ridge(), 280),  # at fault
        ("tree", DecisionTreeRegressor(max_depth=4), 350),  # at fault
    ]:
        model.fit(X[:cut], y[:cut])
        errors[name] = mean_absolute_error(y[cut:], model.predict(X[cut:]))  # at fault
    return errors


# Tuning


@sound(data.cancer)
def randomized_search_nested_in_folds(X, y):
    search = RandomizedSearchCV(SVC(), {"C": stats.loguniform(0.1, 1000)}, n_iter=3, cv=2)
    return cross_val_score(search, X, y, cv=3)


@sound(data.wines)
def search_score_printed_and_test_score_returned(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    pipe = Pipeline([("scale", StandardScaler()), ("clf", LogisticRegression())])
    grid = GridSearchCV(pipe, {"clf__C": [0.01, 1]}, cv=3, scoring="roc_auc").fit(X_train, y_train)
    print(grid.best_params_, grid.best_score_)
    return roc_auc_score(y_test, grid.best_estimator_.predict_proba(X_test)[:, 1])


@sound(data.cancer)
def elbow_on_validation_rows_then_a_test(X, y):
    order = np.random.default_rng().permutation(len(y))
    train, valid, test = np.split(order, [110, 150])
    ks = [1, 3, 7, 15]
    errors = [
        1 - KNeighborsClassifier(k).fit(X[train], y[train]).score(X[valid], y[valid]) for k in ks
    ]
    dev = np.r_[train, valid]
    return KNeighborsClassifier(ks[np.argmin(errors)]).fit(X[dev], y[dev]).score(X[test], y[test])


@sound(data.diabetes)
def penalty_tuned_by_the_estimator_itself(X, y):
    return cross_val_score(scaled(LassoCV(alphas=[0.1, 1, 5], cv=3)), X, y, cv=3)


@sound(data.wine_arrays)
def threshold_from_out_of_fold_training_scores(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=1)
    model = LinearDiscriminantAnalysis()
    oof = cross_val_predict(model, X_train, y_train, cv=3, method="predict_proba")[:, 1]
    threshold = max([0.1, 0.2, 0.3, 0.5], key=lambda t: f1_score(y_train, oof > t))
    return f1_score(y_test, model.fit(X_train, y_train).predict_proba(X_test)[:, 1] > threshold)


@sound(data.diabetes)
def best_epoch_kept_by_validation_loss(X, y):
    X_dev, X_test, y_dev, y_test = train_test_split(X, y, random_state=0)
    X_train, X_val, y_train, y_val = train_test_split(X_dev, y_dev, random_state=0)
    model, best, lowest = SGDRegressor(eta0=0.5, random_state=0), None, np.inf
    for _ in range(12):
        model.partial_fit(X_train, y_train)
        loss = mean_squared_error(y_val, model.predict(X_val))
        if loss < lowest:
            best, lowest = copy.deepcopy(model), loss
    return mean_squared_error(y_test, best.predict(X_test))


@sound(data.diabetes)
def nested_loops_around_an_own_class(X, y):
    def error(penalty, train, test):
        return rmse(y[test], ScratchRidge(penalty).fit(X[train], y[train]).predict(X[test]))

    outer = []
    for dev, test in KFold(3, shuffle=True, random_state=0).split(X):
        inner = {
            penalty: np.mean([error(penalty, dev[a], dev[b]) for a, b in KFold(3).split(dev)])
            for penalty in (0.01, 0.1, 1)
        }
        outer.append(error(min(inner, key=inner.get), dev, test))
    return outer


@sound(data.cancer)
def worst_and_best_fold_beside_the_mean(X, y):
    scores = cross_val_score(LinearDiscriminantAnalysis(), X, y, cv=6, scoring="neg_log_loss")
    return {"mean": scores.mean(), "min": scores.min(), "max": scores.max()}


@sound(data.cancer_frame)
def family_chosen_on_training_folds(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y)
    candidates = [GaussianNB(), LinearDiscriminantAnalysis(), DecisionTreeClassifier(max_depth=3)]
    winner = max(
        candidates, key=lambda model: cross_val_score(model, X_train, y_train, cv=3).mean()
    )
    return winner.fit(X_train, y_train).score(X_test, y_test)


@sound(data.cancer)
def average_over_model_seeds(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    scores = [
        ExtraTreesClassifier(5, random_state=seed).fit(X_train, y_train).score(X_test, y_test)
        for seed in range(4)
    ]
    print("luckiest seed:", int(np.argmax(scores)))
    return np.mean(scores)


@sound(data.noise)
def number_of_features_searched_on_training_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    pipe = make_pipeline(SelectKBest(f_classif), GaussianNB())
    search = GridSearchCV(pipe, {"selectkbest__k": [5, 20, 50]}, cv=3, refit=False).fit(
        X_train, y_train
    )
    return pipe.set_params(**search.best_params_).fit(X_train, y_train).score(X_test, y_test)


@sound(data.gappy)
def boosting_stops_on_its_own_validation_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=4)
    model = HistGradientBoostingClassifier(
        max_iter=10, max_depth=2, early_stopping=True, n_iter_no_change=2, random_state=0
    )
    return log_loss(y_test, model.fit(X_train, y_train).predict_proba(X_test))


@sound(data.diabetes)
def test_predictions_resampled_for_an_interval(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
    predicted = RidgeCV(alphas=[0.01, 0.1, 1]).fit(X_train, y_train).predict(X_test)
    draws = np.random.default_rng(0).integers(len(y_test), size=(100, len(y_test)))
    low, high = np.percentile([rmse(y_test[rows], predicted[rows]) for rows in draws], [2.5, 97.5])
    return {"rmse": rmse(y_test, predicted), "low": low, "high": high}


@faulty("selection", data.cancer)
def best_score_of_a_grid_reported(X, y):
    grid = GridSearchCV(scaled(SVC()), {"svc__C": [0.1, 1, 10], "svc__gamma": [0.01, 1]}, cv=3)
    grid.fit(X, y)  # at fault
    return grid.best_score_  # at fault


@faulty("selection", data.cancer_frame)
def best_k_on_the_test_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=4)
    best = 0
    for k in range(1, 12, 2):
        accuracy = KNeighborsClassifier(k).fit(X_train, y_train).score(X_test, y_test)  # at fault
        if accuracy > best:  # at fault
            best = accuracy  # at fault
    return best  # at fault


@faulty("selection", data.diabetes)
def tuned_then_cross_validated_on_the_same_folds(X, y):
    cv = KFold(3, shuffle=True, random_state=0)
    search = GridSearchCV(KNeighborsRegressor(), {"n_neighbors": [2, 8, 20]}, cv=cv)
    search.fit(X, y)  # at fault
    return cross_val_score(search.best_estimator_, X, y, cv=cv).mean()  # at fault


@faulty("selection", data.wines)
def top_row_of_a_leaderboard(X, y):
    models = {
        "bayes": GaussianNB(),
        "lda": LinearDiscriminantAnalysis(),
        "tree": DecisionTreeClassifier(max_depth=3, random_state=0),
    }
    rows = []
    for name, model in models.items():
        auc = cross_val_score(model, X, y, cv=3, scoring="roc_auc").mean()  # at fault
        rows.append({"model": name, "auc": auc})
    board = pd.DataFrame(rows)
    return board.sort_values("auc", ascending=False).iloc[0]["auc"]  # at fault


@faulty("selection", data.wine_arrays)
def luckiest_forest_seed(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
    aucs = []
    for seed in range(5):
        forest = RandomForestClassifier(5, random_state=seed).fit(X_train, y_train)
        aucs.append(roc_auc_score(y_test, forest.predict_proba(X_test)[:, 1]))  # at fault
    return {"auc": max(aucs)}  # at fault


@faulty("selection", data.wine_arrays)
def threshold_swept_over_the_test_rows(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=2)
    p = scaled(LogisticRegression()).fit(X_train, y_train).predict_proba(X_test)[:, 1]
    return max(f1_score(y_test, p > t) for t in np.arange(0.1, 0.7, 0.1))  # at fault


@faulty("selection", data.diabetes)
def lowest_point_of_the_staged_test_error(X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=3)
    model = GradientBoostingRegressor(n_estimators=25, learning_rate=0.3, random_state=0).fit(
        X_train, y_train
    )
    curve = [mean_squared_error(y_test, p) for p in model.staged_predict(X_test)]  # at fault
    return np.sqrt(min(curve))  # at fault


@faulty("selection", data.cars)
def degree_chosen_on_the_test_rows_then_refitted(X, y):
    X_train, X_test, y_train, y_test = train_test_split(
        X[["horsepower", "weight"]], y, random_state=1
    )

    def fit(degree):
        return make_pipeline(StandardScaler(), PolynomialFeatures(degree), Ridge()).fit(
            X_train, y_train
        )

    degree = min(range(1, 5), key=lambda d: rmse(y_test, fit(d).predict(X_test)))  # at fault
    return rmse(y_test, fit(degree).predict(X_test))  # at fault


@faulty("selection", data.diabetes_frame)
def best_pair_of_columns(X, y):
    scores = {}
    for pair in itertools.combinations(["bmi", "bp", "s3", "s5"], 2):
        scores[pair] = cross_val_score(  # at fault
            LinearRegression(),
            X[list(pair)],
            y,
            cv=3,  # at fault
        ).mean()
    winner = max(scores, key=scores.get)  # at fault
    print("best pair:", winner)
    return round(scores[winner], 3)  # at fault


@faulty("selection", data.diabetes)
def blend_weight_tuned_on_the_reported_rows(X, y):
    linear = cross_val_predict(Ridge(0.1), X, y, cv=4)
    local = cross_val_predict(KNeighborsRegressor(10), X, y, cv=4)
    weights = np.linspace(0, 1, 6)
    errors = [mean_absolute_error(y, w * linear + (1 - w) * local) for w in weights]  # at fault
    return min(errors)  # at fault


@faulty("selection", data.speakers)
def peak_of_a_grouped_validation_curve(X, y, groups):
    _, scores = validation_curve(  # at fault
        SVC(), X, y, param_name="C", param_range=[0.1, 1, 10], groups=groups, cv=GroupKFold(3)
    )
    return scores.mean(axis=1).max()  # at fault


@faulty("selection", data.bike_arrays)
def best_depth_in_a_backtest(X, y):
    results = []
    for depth in (2, 4, 6, 8):
        tree = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(X[:300], y[:300])
        results.append((mean_absolute_error(y[300:], tree.predict(X[300:])), depth))  # at fault
    results.sort()  # at fault
    return {"mae": results[0][0]}  # at fault
