"""Faults that show in which rows were fitted and which were scored."""

from collections.abc import Iterator

import numpy as np

from helpers.audit.calls import Fit, Prediction
from helpers.audit.case import Case, Fault
from helpers.audit.models import without_seeds
from helpers.audit.report import Finding
from helpers.audit.rows import has_repeats
from helpers.audit.selection import steered_by
from helpers.audit.tables import Ids
from helpers.audit.wording import at, count

MOST_PLACES = 3


def by_place(rows: dict[Prediction, Ids]) -> list[dict[Prediction, Ids]]:
    """The predictions that have rows at fault, by the place that made them, latest place first."""
    places: dict[tuple, dict[Prediction, Ids]] = {}
    for prediction, ids in rows.items():
        if len(ids):
            places.setdefault(prediction.series, {})[prediction] = ids
    latest = list(places.values())[::-1]
    rest = {p: ids for place in latest[MOST_PLACES - 1 :] for p, ids in place.items()}
    return latest[: MOST_PLACES - 1] + [rest] * bool(rest)


def split_line(prediction: Prediction) -> int | None:
    fit = prediction.model
    if prediction.tuning or fit.split is None:
        return fit.line
    return fit.split.line or fit.line


def drop_unscored_rows(case: Case) -> None:
    """A model may predict every row, of which the procedure then scores only the held-out ones."""
    whole = [
        p
        for p in case.predictions
        if case.can_place(p)
        and p.method != "score"
        and len(p.known) > len(p.trained_on) == len(p.model.seen) > 0
    ]
    training = case.effect_on_rows({p: p.is_trained_on for p in whole}).scores
    held_out = case.effect_on_rows({p: ~p.is_trained_on for p in whole}).scores
    if len(held_out - training) >= max(1, len(held_out & training)):
        for prediction in whole:
            prediction.leave_out_training_rows()


def scored_on_training_rows(case: Case) -> Iterator[Fault]:
    overlapping = [p for p in case.predictions if case.can_place(p) and len(p.trained_on)]
    if not case.reaches(overlapping):
        return
    excused = _beside_a_held_out_score(case, overlapping)
    for rows in by_place({p: p.trained_on for p in overlapping if p not in excused}):
        if case.reaches(rows):
            yield Fault(_overlap_finding(case, max(rows, key=lambda p: len(rows[p]))), rows)


def _beside_a_held_out_score(case: Case, overlapping: list[Prediction]) -> set[Prediction]:
    """The predictions for training rows by models whose held-out score is what is reported."""
    honest_models = {without_seeds(p.settings) for p in case.held_out}
    honest_fits = {p.fit for p in case.held_out}
    training = {
        p
        for p in overlapping
        if p.is_training_score
        and without_seeds(p.settings) in honest_models
        and (p.fit in honest_fits or len(p.known) == len(p.model.seen))
    }
    models = {without_seeds(p.settings) for p in training}
    honest = [p for p in case.held_out if without_seeds(p.settings) in models]
    of_honest, of_training = case.effect(honest), case.effect(overlapping)
    if of_honest.scores - of_training.scores:
        return training
    if not training or not of_training.scores <= of_honest.scores:
        return set()
    # Training predictions may only adjust the held-out ones, by a bias or a cut-off. Where both
    # are pooled in one score, their effects add up.
    of_both = case.effect(honest + overlapping)
    for path in of_training.scores:
        one, other, both = (case.shift(path, e) for e in (of_honest, of_training, of_both))
        if one * other > 0 and np.isclose(one + other, both):
            return set()
    return training


def _overlap_finding(case: Case, prediction: Prediction) -> Finding:
    fit, shared = prediction.model, prediction.trained_on
    later = case.times is not None and case.times[fit.seen].max() > case.times[shared].min()
    line = fit.line
    if not np.isin(shared, fit.known).any():
        message = (
            f"{at(line)} goes on training a model that earlier fits have taught, so it has already "
            f"seen {len(shared)} of the rows that it is scored on: start each fold from a new "
            "model, such as clone(model)"
        )
    elif _copied(prediction) and (case.locator.repeated_at or not prediction.is_training_score):
        line = case.locator.repeated_at or line
        message = (
            f"{at(line)} repeats rows before the split, so {count(len(shared), 'scored row')} also "
            "trained the model: split first, and resample the training rows only"
        )
    else:
        fitted = "all " * (len(fit.known) == case.locator.size) + count(len(fit.known), "row")
        scorer = "and then" if prediction.line == line else f"and {at(prediction.line)}"
        message = (
            f"{at(line)} fits {fit.name} on {fitted}, {scorer} scores it on {len(shared)} of those "
            "same rows: score it only on rows that were held out of the fit"
        )
    return Finding("future" if later else "leak", message, line)


def _copied(prediction: Prediction) -> bool:
    return any(rows and has_repeats(rows) for rows in (prediction.model.rows, prediction.rows))


def groups_on_both_sides(case: Case) -> Iterator[Fault]:
    if (groups := case.group_ids) is None:
        return
    shared = {p: p.known[np.isin(groups[p.known], groups[p.model.seen])] for p in case.held_out}
    for rows in by_place(shared):
        first = next(iter(rows))
        n_groups, line = len(np.unique(groups[rows[first]])), split_line(first)
        what = f"puts rows of {count(n_groups, 'group')} on both sides of"
        if case.reaches(rows) and not first.tuning:
            message = (
                f"{at(line)} {what} a split, so the model is scored on groups that it already "
                "knows: split with GroupKFold or its like, and give it each row's own group"
            )
        elif case.reaches(rows) or case.reaches(steered_by(case, rows)):
            message = (
                f"{at(line)} {what} the splits that choose the model, so the choice favours "
                "memorising groups: give the inner search a group splitter, and the groups of its "
                "own rows"
            )
        else:
            continue
        yield Fault(Finding("groups", message, line), rows)


def groups_mixed_inside_a_model(case: Case) -> Iterator[Fault]:
    if (groups := case.group_ids) is None:
        return
    for rows in by_place({p: _mixed_in_inner_folds(p.model, groups) for p in case.held_out}):
        if case.reaches(rows):
            fit = next(iter(rows)).model
            message = (
                f"{at(fit.line)} lets {fit.name} tune itself on splits that put a group on both "
                "sides, so the choice favours memorising groups: give it folds of whole groups"
            )
            yield Fault(Finding("groups", message, fit.line), rows)


def _mixed_in_inner_folds(fit: Fit, groups: Ids) -> Ids:
    if fit.rows is None or not fit.inner_folds:
        return fit.known[:0]
    train, test = (fit.rows.take(side).known for side in fit.inner_folds[0])
    return test[np.isin(groups[test], groups[train])]


def trained_on_the_future(case: Case) -> Iterator[Fault]:
    if (times := case.times) is None:
        return
    later = {p: p.model.seen[times[p.model.seen] > times[p.known].min()] for p in case.held_out}
    for rows in by_place(later):
        if case.reaches(rows):
            first = next(iter(rows))
            line = split_line(first)
            message = (
                f"{at(line)} lets the model train on {count(len(rows[first]), 'row')} from later "
                "than a row that it predicts: put the rows in time order and split forwards, with "
                "TimeSeriesSplit or a cut-off date"
            )
            yield Fault(Finding("future", message, line), rows)
