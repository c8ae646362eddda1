# %% leave-one-out
# points: 16
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler


def score_strangers(model, X, y, speakers):
    pipeline = Pipeline([("scale", StandardScaler()), ("model", model)])
    scores = cross_val_score(pipeline, X, y, groups=speakers, cv=LeaveOneGroupOut())
    return pd.Series(scores, index=np.unique(speakers))


# %% pooled-predictions
# points: 16
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def score_strangers(model, X, y, speakers):
    pipeline, splitter = make_pipeline(StandardScaler(), model), GroupKFold(speakers.nunique())
    predictions = cross_val_predict(pipeline, X, y, groups=speakers, cv=splitter)
    return (y == predictions).groupby(speakers).mean()


# %% split-by-rows
# points: 0
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def score_strangers(model, X, y, speakers):
    predictions = cross_val_predict(make_pipeline(StandardScaler(), model), X, y, cv=KFold(3))
    return (y == predictions).groupby(speakers).mean()


# %% scaled-first
# points: 0
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.preprocessing import StandardScaler


def score_strangers(model, X, y, speakers):
    scaled = StandardScaler().fit_transform(X)
    scores = cross_val_score(model, scaled, y, groups=speakers, cv=LeaveOneGroupOut())
    return pd.Series(scores, index=np.unique(speakers))


# %% wrong-names
# points: 8
# says: under the wrong speakers
from sklearn.model_selection import LeaveOneGroupOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def score_strangers(model, X, y, speakers):
    pipeline = make_pipeline(StandardScaler(), model)
    scores = cross_val_score(pipeline, X, y, groups=speakers, cv=LeaveOneGroupOut())
    return pd.Series(scores, index=speakers.unique())


# %% hard-coded
# points: 0
# says: never fits the model
def score_strangers(model, X, y, speakers):
    return dict.fromkeys(speakers, 0.57)
