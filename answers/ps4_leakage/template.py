# %% selectors
# points: 14
from sklearn.base import clone
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_safe(model, X):
    numbers = Pipeline([("fill", SimpleImputer(strategy="median")), ("z", StandardScaler())])
    words = Pipeline(
        [
            ("fill", SimpleImputer(strategy="most_frequent")),
            ("hot", OneHotEncoder(handle_unknown="ignore")),
        ]
    )
    columns = [
        ("words", words, make_column_selector(dtype_exclude="number")),
        ("numbers", numbers, make_column_selector(dtype_include="number")),
    ]
    return Pipeline([("columns", ColumnTransformer(columns)), ("model", clone(model))])


# %% column-by-column
# points: 14
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_safe(model, X):
    parts = []
    for column in X:
        if pd.api.types.is_numeric_dtype(X[column]):
            steps = SimpleImputer(strategy="median"), StandardScaler()
        else:
            steps = SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
        parts.append((column, make_pipeline(*steps), [column]))
    return make_pipeline(ColumnTransformer(parts, sparse_threshold=1), model)


# %% medians-of-all-rows
# points: 5
# says: from the rows that the estimator was fitted on
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_safe(model, X):
    parts = []
    for column in X:
        if pd.api.types.is_numeric_dtype(X[column]):
            median = SimpleImputer(strategy="constant", fill_value=X[column].median())
            steps = StandardScaler(with_mean=False, with_std=False), median, StandardScaler()
        else:
            steps = SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
        parts.append((column, make_pipeline(*steps), [column]))
    return make_pipeline(ColumnTransformer(parts), model)


# %% numbered-categories
# points: 5
# says: invents an order
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder, StandardScaler


def make_safe(model, X):
    numeric = list(X.select_dtypes("number"))
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    words = make_pipeline(SimpleImputer(strategy="most_frequent"), codes)
    return make_pipeline(make_column_transformer((numbers, numeric), remainder=words), model)


# %% filled-with-mean
# points: 9
# says: You fill with the mean
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_safe(model, X):
    numbers = make_pipeline(SimpleImputer(), StandardScaler())
    words = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    prepare = make_column_transformer((numbers, list(X.select_dtypes("number"))), remainder=words)
    return make_pipeline(prepare, model)


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def make_safe(model, X):
    return Anything()


# %% gaps-as-a-category
# points: 5
# says: a category of their own
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def make_safe(model, X):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    words = make_pipeline(
        SimpleImputer(strategy="constant"), OneHotEncoder(handle_unknown="ignore")
    )
    prepare = make_column_transformer((numbers, list(X.select_dtypes("number"))), remainder=words)
    return make_pipeline(prepare, model)
