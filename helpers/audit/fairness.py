"""Find models that are compared although they were scored on different folds or rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from helpers.audit.alter import altered
from helpers.audit.calls import Fit, Prediction
from helpers.audit.case import Case, Fault
from helpers.audit.models import without_seeds
from helpers.audit.recorder import Recorder
from helpers.audit.report import Finding
from helpers.audit.selection import steered_by
from helpers.audit.splits import split_line
from helpers.audit.tables import Ids
from helpers.audit.wording import at, count

MOST_SCHEMES = 4


@dataclass(eq=False)
class Series:
    """The predictions that one model made at one place in the code."""

    model: tuple
    predictions: list[Prediction]
    folds: frozenset[bytes]

    @property
    def fit(self) -> Fit:
        return self.predictions[0].model

    @property
    def scored(self) -> Ids:
        return np.unique(np.concatenate([p.known for p in self.predictions]))


def compared_unfairly(case: Case) -> Iterator[Fault]:
    series = _series(case)
    schemes: dict[frozenset, list[Series]] = {}
    for one in series:
        schemes.setdefault(one.folds, []).append(one)
    for left, right in combinations(list(schemes.values())[-MOST_SCHEMES:], 2):
        pairs = ((a, b) for a in left for b in right if _are_rivals(a, b, series))
        pair = next(pairs, None)
        if pair and _are_compared(case, left, right, pair):
            yield _fault(*pair)
            return


def _series(case: Case) -> list[Series]:
    tuned = set(steered_by(case, set(case.held_out), fed=True))
    places: dict[tuple, dict[tuple, list[Prediction]]] = {}
    for p in case.held_out:
        if not p.tuning and (p.place.sure | case.has_twin[p.place.ids]).all():
            model = ("tuned", p.site) if p in tuned and not p.model.search else _recipe(p.model)
            places.setdefault(p.site, {}).setdefault(model, []).append(p)
    found = []
    for models in places.values():
        everything = [p for predictions in models.values() for p in predictions]
        if len(models) > 1 and _are_folds_of_one_model(case, models):
            models = {("worked out", everything[0].model.name): everything}
        found += [Series(model, ps, _folds(case, ps)) for model, ps in models.items()]
    return found


def _are_folds_of_one_model(case: Case, models: dict[tuple, list[Prediction]]) -> bool:
    """Settings or columns that are worked out anew in each fold do not make several models."""
    fits = {p.model for some in models.values() for p in some}
    folds = [fold for some in models.values() for fold in _folds(case, some)]
    if len({fit.name for fit in fits}) > 1 or len(set(folds)) < len(folds):
        return False
    rows = [np.unique(np.concatenate([p.known for p in some])) for some in models.values()]
    disjoint = sum(map(len, rows)) == len(np.unique(np.concatenate(rows)))
    passes = {fit.split for fit in fits}
    if disjoint or (len(passes) == 1 and None not in passes):
        return True
    # What was worked out from the data changes with the data.
    some_rows = np.arange(0, case.locator.size, 2)
    X, y = altered(case.X, some_rows, "all"), altered(case.y, some_rows, "all")
    again = Recorder(case.locator.for_data(X, y))
    case.rerun(again, X, y)
    recipes = {fit.key: _recipe(fit) for fit in again.fits}
    return any(recipes.get(fit.key) != _recipe(fit) for fit in fits)


def _recipe(fit: Fit) -> tuple:
    return without_seeds(fit.search or fit.settings), fit.columns, fit.origins


def _folds(case: Case, predictions: list[Prediction]) -> frozenset[bytes]:
    rows: dict[Fit, list[Ids]] = {}
    for p in predictions:
        rows.setdefault(p.model, []).append(case.first_twin[p.place.ids])
    return frozenset(np.unique(np.concatenate(parts)).tobytes() for parts in rows.values())


def _are_rivals(a: Series, b: Series, series: list[Series]) -> bool:
    if a.model == b.model:
        return False
    folds_of_a = {one.folds for one in series if one.model == a.model}
    if any(one.folds in folds_of_a for one in series if one.model == b.model):
        return False
    # Validation inside the training rows, then a test of the outcome, is two stages of one job.
    for inner, outer in ((a, b), (b, a)):
        inside = any(np.isin(inner.scored, p.model.seen).all() for p in outer.predictions[:2])
        if inside and (
            inner.fit.name == outer.fit.name
            or outer.fit.search
            or outer.model[0] in ("tuned", "worked out")
        ):
            return False
    return True


def _are_compared(
    case: Case, left: list[Series], right: list[Series], pair: tuple[Series, Series]
) -> bool:
    """Whether the result sets the two apart: as scores of their own, or as a difference."""
    one, other = (case.effect(p for s in side for p in s.predictions) for side in (left, right))
    own, others = one.scores - other.scores, other.scores - one.scores
    if own and others:
        return True
    if shared := one.scores & other.scores:
        both = case.effect(p for s in left + right for p in s.predictions)
        shifts = [[case.shift(path, effect) for effect in (one, other, both)] for path in shared]
        if any(first * second < 0 for first, second, _ in shifts):
            return True
        # A p-value or an absolute difference comes back when both are spoilt. So does a spread.
        overlap = np.isin(pair[0].scored, pair[1].scored).mean() > 0.5
        if overlap and all(abs(c) < min(abs(a), abs(b)) / 2 for a, b, c in shifts):
            return True
    # Rows of a table that is sorted by score trade places; or the result only names the winner.
    if pair[0].fit.name == pair[1].fit.name and len(pair[0].folds) == 1:
        return False
    renamed = any(isinstance(case.pieces[path], str) for path in one.changed | other.changed)
    return bool(renamed or own or others) and (
        bool(one.scores and other.scores) or not case.reports_fractions
    )


def _fault(a: Series, b: Series) -> Fault:
    line = split_line(b.predictions[0])
    name = b.fit.name
    rival = a.fit.name if a.fit.name != name else f"the other {name}"
    odd = np.setxor1d(a.scored, b.scored)
    if len(odd):
        what = f"on other rows than {rival} ({count(len(odd), 'row')} count for only one of them)"
        fix = "choose the rows and split them once, and score every model on that split"
    else:
        what = f"on other folds than {rival}"
        fix = "give every model the same folds, from one list or one splitter with an integer seed"
    message = f"{at(line)} scores {name} {what}, so their difference is partly luck: {fix}"
    rows = {
        p: p.known[~np.isin(p.known, rival_fold.known)]
        for p, rival_fold in zip(b.predictions, a.predictions, strict=False)
    }
    return Fault(Finding("unfair", message, line), {p: p.known[:0] for p in a.predictions} | rows)
