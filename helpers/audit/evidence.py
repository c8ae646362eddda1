"""Weigh the evidence that a table was computed from certain rows of the data."""

import numpy as np
from scipy.special import gammaln

from helpers.audit.tables import Floats, Ids

SAMPLE = 40
COLUMN_PAIRS = 600


def weigh(matrix: Floats, source: Floats, candidates: list[Ids]) -> list[float]:
    """For each candidate list of source rows, how unlikely its match with `matrix` is by chance.

    Scaling, logs, clipping and filling keep a column's order, and an encoding keeps its ties.
    Rows in the wrong order do neither. The weight is in nats, and 0 means no evidence.
    """
    # Rival candidates may differ in only a few places, so the sample takes those in.
    disputed = [np.flatnonzero(ids != candidates[0])[:2] for ids in candidates]
    sample = np.unique(np.concatenate([_spread(len(matrix), SAMPLE), *disputed]))
    matrix = matrix[sample][:, _spread(matrix.shape[1], max(4, COLUMN_PAIRS // source.shape[1]))]
    matrix = np.nan_to_num(matrix)
    ties = (matrix[:, None] == matrix[None]).sum(axis=0)
    in_order = gammaln(len(sample) + 1) - (gammaln(ties + 1) / ties).sum(axis=0)
    in_step = -np.log(ties.mean(axis=0) / len(sample))
    by_chance = np.log(matrix.shape[1] * source.shape[1] * len(candidates)) + 4

    weights = []
    for ids in candidates:
        is_placed, theirs = ids[sample, None] >= 0, source[ids[sample]]
        columns = np.where(is_placed, theirs, np.nan)
        order = np.argsort(columns, axis=0)
        gaps = np.diff(np.take_along_axis(columns, order, axis=0), axis=0)[:, :, None]
        steps = np.where(np.isnan(gaps), 0, np.diff(matrix[order], axis=0))
        keeps_ties = ~((gaps == 0) & (steps != 0)).any(axis=0)
        keeps_order = (steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)
        moving = (steps != 0).any(axis=0)
        present = (~np.isnan(gaps)).mean(axis=0) if len(sample) > 1 else 0
        nats = np.maximum(keeps_order * in_order * present**2, (gaps == 0).sum(axis=0) * in_step)
        best = (nats * keeps_ties * moving).max(axis=0)
        weights.append(float(best[best > by_chance].sum()))
    return weights


def follows(target: Floats, truth: Floats) -> bool:
    """Whether `target` is `truth`, perhaps recoded, rescaled or cut into classes."""
    known = ~np.isnan(truth) & ~np.isnan(target)
    target, truth = target[known], truth[known]
    if np.array_equal(target, truth):
        return bool(known.any())
    order = np.argsort(truth)
    tied, steps = np.diff(truth[order]) == 0, np.diff(target[order])
    if steps[tied].any() or not steps.any():
        return False
    return bool(tied.mean() > 0.5 or (steps >= 0).all() or (steps <= 0).all())


def _spread(size: int, most: int) -> Ids:
    return np.linspace(0, size - 1, min(size, most)).astype(np.intp)
