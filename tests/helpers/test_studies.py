import pytest
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from helpers import load_200_wines
from helpers.studies import repeat_study

CV = StratifiedKFold(3, shuffle=True, random_state=42)
GRID = {"C": [0.1, 10], "gamma": [0.01, 3]}


def test_each_study_equals_scikit_learns_search_and_its_nesting():
    X, y = load_200_wines()
    studies = repeat_study(SVC(), GRID, X, y, cv=CV, n_rows=40, n_studies=3)
    assert len(studies) == 3
    grid = {f"svc__{name}": values for name, values in GRID.items()}
    for seed, study in studies.iterrows():
        X_sample, X_rest, y_sample, y_rest = train_test_split(
            X.to_numpy(), y, train_size=40, stratify=y, random_state=seed
        )
        search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, cv=CV)
        nested = cross_val_score(search, X_sample, y_sample, cv=CV).mean()
        search.fit(X_sample, y_sample)
        expected = [search.best_score_, nested, search.score(X_rest, y_rest)]
        assert study.tolist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("grid", "n_studies", "cause"), [(GRID, 0, "n_studies=0"), ({"C": [-1]}, 1, "'C' parameter")]
)
def test_bad_arguments_are_named(grid, n_studies, cause):
    with pytest.raises(ValueError, match=cause):
        repeat_study(SVC(), grid, *load_200_wines(), cv=CV, n_rows=40, n_studies=n_studies)
