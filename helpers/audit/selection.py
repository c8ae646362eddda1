"""Find a score that is reported because it was the best, on the rows that made it so."""

from collections.abc import Collection, Iterator
from numbers import Real

import numpy as np

from helpers.audit.calls import Prediction
from helpers.audit.case import Case, Effect, Fault
from helpers.audit.outcome import equal
from helpers.audit.report import Finding
from helpers.audit.wording import at, count


def halves(case: Case) -> tuple[list[Prediction], list[Prediction]]:
    """Deal the held-out predictions into two sides, so that rivals end up on both."""
    scored = [p for p in case.held_out if not p.model.name.startswith("Dummy")] or case.held_out
    rivals: dict[bytes, dict] = {}
    rank = {}
    for p in scored:
        entrants = rivals.setdefault(p.known.tobytes(), {})
        rank[p] = entrants.setdefault(_entrant(p), len(entrants))
    # Where no two models share rows, the rivals are whole passes of a splitter, or else folds.
    alone = [p for p in scored if len(rivals[p.known.tobytes()]) == 1]
    passes: dict[tuple, int] = {}
    for p in alone:
        rank[p] = passes.setdefault((p.settings, p.model.split), len(passes))
    if len(passes) == 1:
        fits: dict = {}
        rank.update({p: fits.setdefault(p.fit, len(fits)) for p in alone})
    return [p for p in scored if rank[p] % 2 == 0], [p for p in scored if rank[p] % 2 == 1]


def _entrant(prediction: Prediction) -> tuple:
    fit = prediction.model
    outputs = prediction.inner[-1].digest if fit.continues and prediction.inner else None
    return fit.settings, fit.features.digest, fit.continues, outputs


def steered_by(case: Case, choosers: Collection[Prediction], fed: bool = False) -> list[Prediction]:
    """The predictions whose model would be another one, had the choosers come out otherwise."""
    changed = set()
    for side in halves(case):
        effect = case.effect(p for p in side if p in choosers)
        changed |= effect.chosen | (effect.fed if fed else set())
    return [p for p in case.held_out if p in changed or p.fit in changed]


def best_of_several(case: Case) -> Iterator[Fault]:
    """The result stays put when the losers are spoilt, and falls to the runner-up otherwise."""
    one, other = halves(case)
    if not other:
        return
    first, second = case.effect(one), case.effect(other)
    if first.scores and first.scores == second.scores:
        return
    both = case.effect(one + other)
    if not (first.exact and second.exact and both.exact):
        return
    best = set()
    for path in both.scores:
        if _is_plain(case, path, first, second, both):
            return  # the best score is not the only one reported
        if _falls_to_runner_up(case, path, first, second, both):
            best.add(path)
    if not best:
        return
    places: dict[tuple, list[Prediction]] = {}
    for p in one + other:
        places.setdefault(p.site, []).append(p)
    rivals = max(places.values(), key=len)
    line = rivals[0].line
    n_models = len({p.settings for p in rivals})
    scored = f"scores {n_models} models" if n_models > 1 else "is one of several scorings"
    message = (
        f"{at(line)} {scored}, and only the best score is reported, which is partly luck: "
        + (
            _FIX
            if n_models > 1
            else "report them all, or score the winner on rows that played no part in choosing it"
        )
    )
    yield Fault(Finding("selection", message, line), {p: p.known for p in rivals})


_FIX = "score the winner on rows that played no part in the choice (a test set, or an outer loop)"


def _is_plain(case: Case, path: tuple, first: Effect, second: Effect, both: Effect) -> bool:
    """Whether a score depends on both sides, or on one side whatever the other does."""
    if path in first.changed and path in second.changed:
        return True
    return any(
        path in side.changed and equal(side.result.get(path), both.result.get(path))
        for side in (first, second)
    )


def _falls_to_runner_up(
    case: Case, path: tuple, first: Effect, second: Effect, both: Effect
) -> bool:
    values = [case.pieces[path], *(effect.result.get(path) for effect in (first, second, both))]
    if not all(isinstance(value, Real) for value in values):
        return False
    was, one, other, worst = values
    return max(abs(one - was), abs(other - was)) < 0.75 * abs(worst - was)


def chosen_on_scored_rows(case: Case) -> Iterator[Fault]:
    """A model is chosen by its scores on some rows, and then scored on them again."""
    steered = [p for p in steered_by(case, set(case.held_out), fed=True) if not p.tuning]
    if not steered:
        return
    final = [p for p in steered if p.site == steered[-1].site]
    target = final[0]
    earlier = case.held_out[: case.held_out.index(target)]
    choosers = {p for p in earlier if np.isin(p.known, target.known).any()}
    # A search that scored these rows in one fold chooses on all of its folds.
    passes = {(p.site, p.model.split) for p in choosers if p.tuning}
    choosers |= {
        p
        for p in earlier
        if p.tuning and (p.site, p.model.split) in passes and p.model.search != target.model.search
    }
    if target not in steered_by(case, choosers, fed=True) or not case.reaches(final):
        return
    if target not in steered_by(case, choosers) and not _has_rivals(choosers):
        return  # predictions used as features are no choice; changing the rows tests those
    chooser = next(p for p in reversed(earlier) if p in choosers)
    used = np.unique(np.concatenate([np.r_[p.known, p.model.seen] for p in choosers]))
    reused = target.known[np.isin(target.known, np.concatenate([p.known for p in choosers]))]
    line = chooser.line
    if np.isin(target.known, used).all() and (
        np.isin(target.model.seen, used).all() or len(reused) == len(chooser.known)
    ):
        message = (
            f"{at(line)} chooses the model by its scores on rows that {at(target.line)} scores "
            f"again, which flatters it: {_FIX}"
        )
        yield Fault(Finding("selection", message, line), {p: p.known for p in final})
    else:
        message = (
            f"{at(line)} chooses the model with {count(len(reused), 'row')} that {at(target.line)} "
            "scores later: choose on the training rows only, and remember that an inner split's "
            "indices count within those rows, not within all the data"
        )
        yield Fault(Finding("leak", message, line), {target: reused})


def _has_rivals(predictions: Collection[Prediction]) -> bool:
    entrants = {(p.known.tobytes(), p.model.name, _entrant(p)) for p in predictions}
    return len(entrants) > len({entrant[:2] for entrant in entrants})
