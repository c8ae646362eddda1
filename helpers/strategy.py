"""From a description of the data to a design for validating on it."""

from dataclasses import dataclass

SIZES = ("tiny", "small", "medium", "large")

LATER_STRANGERS = """\
class LaterStrangers(TimeSeriesSplit):
    \"\"\"Score half of each block's groups, and train on the past of all other groups.\"\"\"

    def split(self, X, y=None, groups=None):
        groups = np.asarray(groups)
        for past, later in super().split(X):
            stranger = np.isin(groups, np.unique(groups[later])[::2])
            yield past[~stranger[past]], later[stranger[later]]

"""


@dataclass(frozen=True)
class Design:
    """A way to validate.

    Attributes
    ----------
    name : str
    code : str
        It expects ``model``, ``X`` and ``y``; for entities ``groups``; for tuning ``grid``.
    reasons : list of str
    """

    name: str
    code: str
    reasons: list[str]


def recommend(
    *,
    size: str = "medium",
    costly: bool = False,
    rare: bool = False,
    entities: bool = False,
    time: bool = False,
    tuning: bool = False,
) -> Design:
    """Choose a splitter: first what makes the score honest, then what makes it precise.

    Parameters
    ----------
    size : {"tiny", "small", "medium", "large"}
        Under 50 rows, under 1,000, up to 10,000, or more.
    costly : bool
        One fit takes minutes or longer.
    rare : bool
        The target is a class, and some class is rare.
    entities : bool
        Rows share patients, customers or the like, and the model will meet new ones.
    time : bool
        The model will predict later rows from earlier ones.
    tuning : bool
        Settings will be chosen by their scores.

    Returns
    -------
    design : Design

    Examples
    --------
    >>> print(recommend(entities=True).code)
    from sklearn.model_selection import GroupKFold, cross_val_score
    <BLANKLINE>
    cv = GroupKFold(n_splits=5)
    scores = cross_val_score(model, X, y, cv=cv, groups=groups)
    """
    if size not in SIZES:
        raise ValueError(f"Got size={size!r}. Choose one of {SIZES}.")
    if time:
        name, splitter, reasons = _for_time(size, costly, rare, entities)
    elif entities:
        name, splitter, reasons = _for_entities(size, costly, rare)
    else:
        name, splitter, reasons = _for_independent_rows(size, costly, rare, tuning)
    if rare:
        reasons.append("Plain accuracy hardly notices a rare class. Balanced accuracy does.")
    if tuning:
        name += ", with a search inside"
        reasons.append(
            "The best score of a search is optimistic, so the search runs on training rows only "
            "and is scored on rows that it never saw (section 10.5)."
        )
        if size == "tiny":
            reasons.append(
                "On so few rows a search mostly finds luck, and its inner folds may be too small "
                "to score. Try very few settings, or none."
            )
    return Design(name, _code(splitter, rare=rare, entities=entities, tuning=tuning), reasons)


def _fold_count(size: str, costly: bool) -> tuple[int, str]:
    if costly:
        return 3, "Each fit is costly, so three splits will have to do (section 9.6)."
    if size == "large":
        return 3, "With this many rows, three splits already give a steady score (section 9.6)."
    return 5, "Five splits balance the size of the training part against cost (section 9.6)."


def _for_time(size: str, costly: bool, rare: bool, entities: bool) -> tuple[str, str, list[str]]:
    k, why_k = _fold_count(size, costly)
    if size == "tiny":
        k, why_k = 3, "The first split trains on one block only, so a short series gets few blocks."
    reasons = [
        "The model will predict the future, so it may train only on the past. Sort the rows by "
        "time, and set gap to the rows that pass before an outcome is known (section 5.2).",
        why_k,
    ]
    if rare:
        reasons.append("Time cannot be stratified. Check that every block holds the rare class.")
    if not entities:
        return "Forward splits", f"TimeSeriesSplit(n_splits={k}, gap=0)", reasons
    reasons.insert(
        1,
        "It will also meet new entities (section 4.2). No built-in splitter guards both, so this "
        "one removes the scored entities from the past. Each block needs several entities.",
    )
    return "Forward splits on new groups", f"LaterStrangers(n_splits={k}, gap=0)", reasons


def _for_entities(size: str, costly: bool, rare: bool) -> tuple[str, str, list[str]]:
    k, why_k = _fold_count(size, costly)
    why = "The model will meet new entities, so each stays whole on one side (section 4.2)."
    if rare:
        balance = "The rare class is spread as evenly as whole groups allow (section 4.3)."
        return (
            "Stratified group k-fold",
            f"StratifiedGroupKFold(n_splits={k})",
            [why, balance, why_k],
        )
    if size == "tiny" and not costly:
        few = "So few rows mean few groups, and each can have a turn of its own (section 4.3)."
        return "Leave one group out", "LeaveOneGroupOut()", [why, few]
    return "Group k-fold", f"GroupKFold(n_splits={k})", [why, why_k]


def _for_independent_rows(
    size: str, costly: bool, rare: bool, tuning: bool
) -> tuple[str, str, list[str]]:
    kind, adjective = ("Stratified", "stratified ") if rare else ("", "")
    reasons = ["The rows are independent, so they can be shuffled (section 2.4)."]
    if rare:
        reasons.append(
            "Stratifying shares out the rare class. Use no more folds than it has rows "
            "(section 3.2)."
        )
    else:
        reasons.append("If the target is a class, it does no harm to stratify (section 3.3).")
    if size == "large" and costly:
        name = f"{adjective}hold-out"
        splitter = f"{kind}ShuffleSplit(n_splits=1, test_size=0.2, random_state=0)"
        why = "Thousands of held-out rows give a steady score for one fit (section 1.4)."
    elif size == "tiny" and not (costly or rare or tuning):
        name, splitter = "leave-one-out", "LeaveOneOut()"
        reasons = []  # There is nothing to shuffle or to stratify.
        why = (
            "Every row counts, so train on all but one. R² and AUC are undefined on one row, "
            "so the code asks for accuracy or squared error (section 9.2)."
        )
    elif size in ("tiny", "small") and not (costly or tuning):
        name = f"repeated {adjective}k-fold"
        splitter = f"Repeated{kind}KFold(n_splits=5, n_repeats=10, random_state=0)"
        why = "Fits are cheap and rows are few, so average over several shuffles (section 9.4)."
    else:
        k, why = _fold_count(size, costly)
        name = f"{adjective}k-fold"
        splitter = f"{kind}KFold(n_splits={k}, shuffle=True, random_state=0)"
    return name.capitalize(), splitter, [*reasons, why]


def _code(splitter: str, *, rare: bool, entities: bool, tuning: bool) -> str:
    splitter_class = splitter.partition("(")[0]
    home_made = splitter_class == "LaterStrangers"
    imports = ["TimeSeriesSplit" if home_made else splitter_class, "cross_val_score"]
    # Balanced accuracy is the mean recall of the classes, so the rare one counts in full.
    scoring = ', scoring="balanced_accuracy"' if rare else ""
    options = scoring + (", groups=groups" if entities else "")
    steps = [f"cv = {splitter}"]
    header = []
    if splitter_class == "LeaveOneOut":  # A regressor's own score, R², would be NaN in every fold.
        header.append("from sklearn.base import is_classifier")
        steps.append('scoring = "accuracy" if is_classifier(model) else "neg_mean_squared_error"')
        options += ", scoring=scoring"
    if tuning:
        imports.append("GridSearchCV")
        steps.append(f"search = GridSearchCV(model, grid, cv=cv{scoring})")
        options += ', params={"groups": groups}' if entities else ""
    steps.append(
        f"scores = cross_val_score({'search' if tuning else 'model'}, X, y, cv=cv{options})"
    )
    header += [f"from sklearn.model_selection import {', '.join(sorted(imports))}", ""]
    if home_made:
        header = ["import numpy as np", *header, "", LATER_STRANGERS]
    return "\n".join(header + steps)
