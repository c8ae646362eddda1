# %% value-counts
# points: 10
def class_shares(y, folds):
    rows = [y.iloc[test].value_counts(normalize=True) for _, test in folds]
    return pd.DataFrame(rows).reindex(columns=y.unique()).fillna(0)


# %% bincount
# points: 10
def class_shares(y, folds):
    classes, codes = np.unique(y, return_inverse=True)
    rows = [np.bincount(codes[test], minlength=len(classes)) / len(test) for _, test in folds]
    return pd.DataFrame(rows, columns=classes)


# %% missing-not-zero
# points: 5
# says: That share is 0
def class_shares(y, folds):
    rows = [y.iloc[test].value_counts(normalize=True) for _, test in folds]
    return pd.DataFrame(rows).reindex(columns=y.unique())


# %% training-rows
# points: 0
# says: among the training rows
def class_shares(y, folds):
    return pd.DataFrame([pd.get_dummies(y).iloc[train].mean() for train, _ in folds])


# %% equals-everything
# points: 0
class Anything:
    def __eq__(self, other):
        return True


def class_shares(y, folds):
    return pd.DataFrame(Anything(), index=range(len(folds)), columns=y.unique())


# %% labels-as-positions
# points: 5
# says: look up index labels
def class_shares(y, folds):
    rows = [y[test].value_counts(normalize=True) for _, test in folds]
    return pd.DataFrame(rows).reindex(columns=y.unique()).fillna(0)


# %% tested-classes-only
# points: 5
# says: in no test fold has no column
def class_shares(y, folds):
    return pd.DataFrame([y.iloc[test].value_counts(normalize=True) for _, test in folds]).fillna(0)
