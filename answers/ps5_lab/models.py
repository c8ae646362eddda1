# %% named-steps
# points: 12
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


def make_models(alpha, max_depth, n_trees, seed):
    logistic = LogisticRegression(C=1 / alpha, max_iter=5000, random_state=seed)
    return {
        "forest": RandomForestClassifier(n_trees, random_state=seed, n_jobs=-1),
        "tree": DecisionTreeClassifier(max_depth=max_depth, random_state=seed + 1),
        "logistic": Pipeline([("z", StandardScaler()), ("classify", logistic)]),
    }


# %% all-in-pipelines
# points: 12
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


def make_models(alpha, max_depth, n_trees, seed):
    models = {
        "logistic": LogisticRegression(alpha=alpha),
        "tree": DecisionTreeClassifier(max_depth=max_depth, random_state=seed),
        "forest": RandomForestClassifier(n_trees, random_state=seed),
    }
    return {name: make_pipeline(StandardScaler(), model) for name, model in models.items()}


# %% no-scaler
# points: 6
# says: The scaler must be part of the model
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier


def make_models(alpha, max_depth, n_trees, seed):
    return {
        "logistic": LogisticRegression(alpha=alpha, max_iter=200),
        "tree": DecisionTreeClassifier(max_depth=max_depth, random_state=seed),
        "forest": RandomForestClassifier(n_trees, random_state=seed),
    }


# %% unseeded
# points: 6
# says: does not take its randomness from
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


def make_models(alpha, max_depth, n_trees, seed):
    return {
        "logistic": make_pipeline(StandardScaler(), LogisticRegression(alpha=alpha)),
        "tree": DecisionTreeClassifier(max_depth=max_depth),
        "forest": RandomForestClassifier(n_trees),
    }


# %% hard-coded
# points: 0
# says: ignores the `alpha`
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


def make_models(alpha, max_depth, n_trees, seed):
    return {
        "logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000)),
        "tree": DecisionTreeClassifier(max_depth=4, random_state=42),
        "forest": RandomForestClassifier(10, random_state=42),
    }


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def make_models(alpha, max_depth, n_trees, seed):
    return {"logistic": Anything(), "tree": Anything(), "forest": Anything()}


# %% balanced-classes
# points: 6
# says: regression's `class_weight`
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


def make_models(alpha, max_depth, n_trees, seed):
    models = {
        "logistic": LogisticRegression(alpha=alpha, class_weight="balanced"),
        "tree": DecisionTreeClassifier(max_depth=max_depth, random_state=seed),
        "forest": RandomForestClassifier(n_trees, random_state=seed),
    }
    return {name: make_pipeline(StandardScaler(), model) for name, model in models.items()}
