"""Find a score that is reported because it was the best, on the rows that made it so."""

from collections.abc import Collection, Iterator

import numpy as np

from helpers.audit.calls import Prediction
from helpers.audit.case import Case, Effect, Fault
from helpers.audit.hooks import STAGES
from helpers.audit.outcome import Pieces, differing, equal
from helpers.audit.report import Finding
from helpers.audit.spoil import separated
from helpers.audit.wording import at, count

_FIX = "score the winner on rows that played no part in the choice (a test set, or an outer loop)"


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
    grows = fit.continues or prediction.method in STAGES
    outputs = prediction.inner[-1].digest if grows and prediction.inner else None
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
    if first.scores and first.scores == second.scores and not _has_rivals(one + other):
        return
    both = case.effect(one + other)
    if not (first.exact and second.exact and both.exact):
        return
    if any(_is_plain(case, path, first, second, both) for path in both.scores):
        return  # the best score is not the only one reported
    best = [path for path in both.scores if _falls_to_runner_up(case, path, first, second, both)]
    if not best:
        return
    # Models that cover for each other row by row are an ensemble, and nothing was chosen.
    halved = {p: np.arange(len(p.place.ids)) % 2 == (p in one) for p in one + other}
    crosswise = case.effect_on_rows(halved)
    if all(abs(case.shift(path, crosswise)) < abs(case.shift(path, both)) / 10 for path in best):
        return
    places: dict[tuple, list[Prediction]] = {}
    for p in one + other:
        places.setdefault(p.site, []).append(p)
    rivals = max(places.values(), key=len)
    line = rivals[0].line
    n_models = len({p.settings for p in rivals})
    if n_models > 1:
        what, fix = f"scores {n_models} models", _FIX
    else:
        what, fix = "scores several times", f"report every score, or {_FIX}"
    message = f"{at(line)} {what}, and only the best score is reported, which is partly luck: {fix}"
    yield Fault(Finding("selection", message, line), {p: p.known for p in rivals})


def _is_plain(case: Case, path: tuple, first: Effect, second: Effect, both: Effect) -> bool:
    """Whether a score depends on both sides, or on one side whatever the other does."""
    if path in first.changed and path in second.changed:
        # A mean of several winners' scores moves with either side, but only a little.
        one, other, worst = (abs(case.shift(path, effect)) for effect in (first, second, both))
        return not one + other < worst / 4
    return any(
        path in side.changed and equal(side.result.get(path), both.result.get(path))
        for side in (first, second)
    )


def _falls_to_runner_up(
    case: Case, path: tuple, first: Effect, second: Effect, both: Effect
) -> bool:
    one, other, worst = (abs(case.shift(path, effect)) for effect in (first, second, both))
    return one < 0.75 * worst and other < 0.75 * worst


def best_cut_off(case: Case) -> Iterator[Fault]:
    """Give the two classes chances with a gap between them. Only a score that is the best over
    several cut-offs is the same wherever the gap lies, yet falls when the gap is very narrow."""
    last = case.held_out[-1:]
    final = [p for p in case.held_out if p.series == last[0].series and p.method == "predict_proba"]
    if not final or any(np.shape(p.output) != (len(p.place.ids), 2) for p in final):
        return

    def result(low: float, high: float) -> Pieces:
        outputs = {p: separated(p, case.locator.truth, low, high) for p in final}
        return case.effect_of(outputs).result

    wide = result(0.01, 0.99)
    tuned = differing(wide, result(0.512341, 0.512342))
    # A result with many such scores shows every cut-off, and not only the best.
    if not 0 < len(tuned) <= len(final) + 4:
        return
    if tuned - differing(wide, result(0.01, 0.45)) - differing(wide, result(0.55, 0.99)):
        line = final[0].line
        message = (
            f"the cut-off for the probabilities of {at(line)} is chosen on the rows that are "
            "scored, which flatters it: choose it on validation rows, and then score other rows"
        )
        yield Fault(Finding("selection", message, line), {p: p.known for p in final})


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
