"""The audit from start to finish."""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from helpers.audit.case import Case, Fault, Unclear
from helpers.audit.fairness import compared_unfairly
from helpers.audit.filters import filtered_before_the_split
from helpers.audit.hooks import hooked
from helpers.audit.influence import lag_of_computed_targets, rows_with_influence
from helpers.audit.isolation import Surroundings
from helpers.audit.report import Report, Verdict
from helpers.audit.selection import best_cut_off, best_of_several, chosen_on_scored_rows, halves
from helpers.audit.splits import (
    drop_unscored_rows,
    groups_mixed_inside_a_model,
    groups_on_both_sides,
    scored_on_training_rows,
    trained_on_the_future,
)
from helpers.audit.strips import strips_of
from helpers.audit.tables import Ids, length
from helpers.audit.usercode import wrapper_of
from helpers.audit.wording import at

CHECKS = (
    scored_on_training_rows,
    groups_on_both_sides,
    groups_mixed_inside_a_model,
    trained_on_the_future,
    chosen_on_scored_rows,
)


def audit(procedure: Callable, X: Any, y: Any, groups: Any = None, time: Any = None) -> Report:
    """Run an evaluation, and judge by what it does whether its result can be trusted.

    Parameters
    ----------
    procedure : callable
        Called as ``procedure(X, y)``, or ``procedure(X, y, groups)`` when `groups` is given. It
        returns what it would report: a number, fold scores, or a dict or table of them. It is
        run several times, on copies of the data; only the first run prints or plots.
    X : array or DataFrame of shape (n_samples, n_features)
    y : array or Series of shape (n_samples,)
    groups : array-like of shape (n_samples,), optional
        The entity behind each row, such as a patient. None may be on both sides of a split.
    time : array-like of shape (n_samples,), optional
        When each row happened, as numbers or dates. No row may help to predict an earlier one.

    Returns
    -------
    report : Report
        Its `verdict` is "sound", "faulty" (see `findings`) or "unknown" (see `reason`).

    Examples
    --------
    >>> from sklearn.datasets import load_wine
    >>> from sklearn.model_selection import cross_val_score
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> def evaluate(X, y):
    ...     X = (X - X.mean(axis=0)) / X.std(axis=0)
    ...     return cross_val_score(KNeighborsClassifier(), X, y)
    >>> report = audit(evaluate, *load_wine(return_X_y=True))
    >>> report.verdict, report.findings[0].kind, report.findings[0].line
    ('faulty', 'leak', 2)
    """
    _check_arguments(procedure, X, y=y, groups=groups, time=time)
    group_ids = None if groups is None else _ranks(groups, "groups")
    times = None if time is None else _ranks(_as_time(time), "time")
    wrapper = wrapper_of(procedure, caller=sys._getframe(1))
    faults: list[Fault] = []
    reason = ""
    with Surroundings() as surroundings, hooked() as hooks:
        case = Case(procedure, X, y, groups, group_ids, times, wrapper, hooks, surroundings)
        try:
            _examine(case, faults)
        except Unclear as unclear:
            reason = "" if faults else str(unclear)
    verdict: Verdict = "faulty" if faults else "unknown" if reason else "sound"
    firsts = {(f.finding.kind, f.finding.line): f.finding for f in reversed(faults)}
    findings = sorted(firsts.values(), key=lambda finding: finding.line or 0)
    n_fits = len(case.first.fits)
    return Report(verdict, findings, case.result, reason, n_fits, *strips_of(case, faults))


def _examine(case: Case, faults: list[Fault]) -> None:
    if not case.first.fits:
        raise Unclear("no model was fitted: the audit watches objects with fit and predict methods")
    if not case.predictions:
        raise Unclear("no model was asked to predict or score any rows")
    if (lag := lag_of_computed_targets(case)) is not None:
        case.record_again(lag)
    case.check_repeatable()
    drop_unscored_rows(case)
    for check in CHECKS:
        faults.extend(check(case))
    settled = {p.series for fault in faults if fault.finding.kind != "groups" for p in fault.rows}
    faults.extend(compared_unfairly(case))
    faults.extend(best_of_several(case))
    faults.extend(best_cut_off(case))
    faults.extend(rows_with_influence(case, [p for p in case.held_out if p.series not in settled]))
    if not faults:
        faults.extend(filtered_before_the_split(case))
    if faults:
        return
    unplaced = [p for p in case.predictions if not case.can_place(p)]
    if case.reaches(unplaced):
        first = unplaced[0]
        if first.fit is None:
            raise Unclear(f"the model that {at(first.line)} scores was not fitted by the procedure")
        raise Unclear(
            f"the rows that {at(first.line)} scores could not be traced to held-out rows of X: "
            "the audit cannot follow totals of several rows, or data that is not in the arguments"
        )
    if not any(case.effect(side).changed for side in (*halves(case), case.held_out)):
        raise Unclear(
            "the result does not depend on any prediction for held-out rows: return the scores "
            "that you would report"
        )


def _check_arguments(procedure: Any, X: Any, **columns: Any) -> None:
    if not callable(procedure):
        raise TypeError(
            f"procedure must be a function, not {type(procedure).__name__}. "
            "Pass the function itself, as in audit(evaluate, X, y), without calling it."
        )
    if not length(X):
        raise ValueError(
            f"X has no rows (it is a {type(X).__name__}). Pass an array or a DataFrame."
        )
    for name, column in columns.items():
        size = len(column) if isinstance(column, range) else length(column)
        if (column is not None or name == "y") and size != length(X):
            raise ValueError(
                f"{name} has {size} values for the {length(X)} rows of X. "
                "Pass one value for each row."
            )


def _as_time(time: Any) -> pd.Series:
    values = pd.Series(time if np.ndim(time) == 1 else np.ravel(time))
    if pd.api.types.infer_dtype(values) != "string":
        return values
    try:
        return pd.to_datetime(values, format="ISO8601")
    except ValueError:
        raise ValueError(
            "time holds text that is not in year-month-day order, so its order is unclear. "
            "Convert it with pandas.to_datetime first."
        ) from None


def _ranks(column: Any, name: str) -> Ids:
    ranks = pd.factorize(
        pd.Series(column if np.ndim(column) == 1 else np.ravel(column)), sort=name == "time"
    )[0]
    if (ranks < 0).any():
        raise ValueError(f"{name} has missing values. Fill them in, or drop those rows.")
    return ranks
