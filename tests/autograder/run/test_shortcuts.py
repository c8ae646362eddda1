"""A warm kernel takes shortcuts through scikit-learn, and an ordinary one takes none."""

import pytest

from autograder.run.engine import local_engine
from autograder.run.job import CodeCell, Job, Limits
from autograder.settings import RunSettings

SETUP = """
import hashlib, random, sys, warnings
import numpy as np, sklearn
from sklearn.base import BaseEstimator, clone
from sklearn.datasets import load_wine
from sklearn.ensemble import *
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.parallel import Parallel, delayed
X, y = load_wine(return_X_y=True, as_frame=True)

def outcome(function):
    try:
        return function()
    except Exception as error:
        return repr(error)[:80]
"""
ALIKE = {
    "seeded forests": """
for kind in (RandomForestClassifier, ExtraTreesRegressor, BaggingClassifier, IsolationForest):
    for seed in (0, 2**32 - 1, np.int64(5), *random.Random(0).sample(range(2**32), 4)):
        for table in (X, X.to_numpy()):
            model = kind(n_estimators=4, random_state=seed).fit(table, y)
            trees = [tree.tree_.threshold.tobytes() for tree in model.estimators_]
            print(hashlib.md5(b"".join(trees) + model.predict(table).tobytes()).hexdigest())
""",
    # Importing SciPy draws entropy, and only an ordinary kernel does so after it was seeded.
    "unseeded code": """
np.random.bit_generator.randbits = random.Random(0).getrandbits
print(RandomForestClassifier(20, oob_score=True).fit(X, y).oob_score_)
print(np.random.default_rng().random(), np.random.RandomState().rand(), np.random.rand())
""",
    "a search": """
search = GridSearchCV(DecisionTreeClassifier(random_state=1), {"max_depth": [1, 3]}, n_jobs=-1)
print(search.fit(X, y).cv_results_["mean_test_score"], search.feature_names_in_)
""",
    "a class that is given another constructor": """
class Model(BaseEstimator):
    def __init__(self, a=1): self.a = a
print(clone(Model()).get_params(), Model._get_param_names().pop(), Model._get_param_names())
def init(self, b=2): self.b = b
Model.__init__ = init
print(clone(Model()).get_params())
""",
    "warnings as errors": """
with warnings.catch_warnings(action="error"):
    hasty = LogisticRegression(max_iter=1)
    print(outcome(lambda: cross_val_score(hasty, X, y, error_score="raise")))
""",
    "settings that a task changes": """
def task(task):
    warnings.simplefilter("error")
    sklearn.set_config(assume_finite=True)
before = list(warnings.filters)
Parallel()([delayed(task)(task=1)])
print(warnings.filters == before, sklearn.get_config()["assume_finite"])
""",
    "a seed out of range": """
print(outcome(lambda: sklearn.tree._classes.check_random_state(-1)))
""",
    "the line that the audit blames": """
from helpers import audit
def evaluate(X, y):
    model = RandomForestClassifier(3, random_state=random.Random(0).randrange(9))
    return cross_val_score(model, X, y, cv=[(np.arange(178), np.arange(0, 178, 2))])
print([(finding.kind, finding.line) for finding in audit(evaluate, X, y).findings])
""",
}
COUNT_REPEATS = """
def count_repeats(n_trees):
    calls = []
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    RandomForestClassifier(n_trees, random_state=0).fit(X.to_numpy(), y.to_numpy())
    sys.setprofile(None)
    names = "_get_param_names _unique_kwargs filterwarnings _is_native_dataframe _is_native_series"
    names += " inner"  # What wraps the drawing of a random state.
    return np.array([calls.count(name) for name in names.split()])
count_repeats(1)
print(*(count_repeats(20) - count_repeats(10)) // 10)
"""


def printed(engine):
    sources = {"setup": SETUP, **ALIKE, "repeats": COUNT_REPEATS}
    cells = [CodeCell(key, source.lstrip()) for key, source in sources.items()]
    endings = engine.run(Job([cells], {}, Limits())).endings
    assert {key: e.error or e.state for key, e in endings.items() if e.state != "finished"} == {}
    return {
        key: "".join(output["text"] for output in ending.outputs if output["name"] == "stdout")
        for key, ending in endings.items()
    }


@pytest.fixture(scope="module")
def warm(engine):
    return printed(engine)


@pytest.fixture(scope="module")
def ordinary():
    with local_engine(RunSettings(Limits(), confinement=None)) as engine:
        return printed(engine)


@pytest.mark.parametrize("case", ALIKE)
def test_a_shortcut_changes_no_result(warm, ordinary, case):
    assert warm[case] == ordinary[case] != ""


def test_every_shortcut_still_saves_its_calls_for_each_tree(warm, ordinary):
    assert set(warm["repeats"].split()) == {"0"}
    assert "0" not in ordinary["repeats"].split()
