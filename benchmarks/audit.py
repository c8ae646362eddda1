"""How often the audit is right on the corpus, and what it costs in plain runs.

Run `python -m benchmarks.audit`, or add `accuracy` or `cost` for one of the two.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    TimeSeriesSplit,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.measure import heading, row
from helpers import audit
from tests.helpers.audit.corpus import examples

SIZES = [(200, 5), (200, 20), (20_000, 5), (20_000, 20)]
PENALTIES = {"alpha": [0.1, 10, 1000]}


def accuracy() -> None:
    everything = examples()
    for title, held_back in (("Development corpus", False), ("Held-back corpus", True)):
        part = [example for example in everything if example.is_held_back == held_back]
        if part:
            _accuracy_table(title, {example: example.run() for example in part})


def _accuracy_table(title: str, reports: dict[Any, Any]) -> None:
    heading(title, "Label", "Procedures", "Right", "Unknown", "Wrong")
    for kind in (None, "leak", "groups", "future", "unfair", "selection"):
        some = {example: report for example, report in reports.items() if example.kind == kind}
        right = sum(example.is_judged_rightly(report) for example, report in some.items())
        unknown = sum(report.verdict == "unknown" for report in some.values())
        row(kind or "sound", *map(str, (len(some), right, unknown, len(some) - right - unknown)))
    faults = [e.is_judged_rightly(report) for e, report in reports.items() if e.kind]
    lines = [e.is_placed_rightly(report) for e, report in reports.items() if e.lines_at_fault]
    print(f"\nFaults found with the right kind: {sum(faults)} of {len(faults)}.")
    print(f"Marked lines named: {sum(lines)} of {len(lines)}.")
    for example, report in reports.items():
        if not example.is_judged_rightly(report):
            print(f"- {example.name} is {example.kind or 'sound'}, and was judged {report.verdict}")


def pipeline(X: Any, y: Any, k: int) -> Any:
    return cross_val_score(make_pipeline(StandardScaler(), LogisticRegression()), X, y, cv=k)


def scaled_first(X: Any, y: Any, k: int) -> Any:
    return cross_val_score(LogisticRegression(), StandardScaler().fit_transform(X), y, cv=k)


def loop_by_hand(X: Any, y: Any, k: int) -> Any:
    scores = []
    for train, test in KFold(k, shuffle=True).split(X):
        mean, sd = X.iloc[train].mean(), X.iloc[train].std()
        model = LogisticRegression().fit((X.iloc[train] - mean) / sd, y[train])
        scores.append(model.score((X.iloc[test] - mean) / sd, y[test]))
    return scores


def three_models(X: Any, y: Any, k: int) -> Any:
    models = (LogisticRegression(), RidgeClassifier(), GaussianNB())
    return [cross_val_score(model, X, y, cv=k).mean() for model in models]


def best_score(X: Any, y: Any, k: int) -> Any:
    return GridSearchCV(RidgeClassifier(), PENALTIES, cv=k).fit(X, y).best_score_


def nested_search(X: Any, y: Any, k: int) -> Any:
    return cross_val_score(GridSearchCV(RidgeClassifier(), PENALTIES, cv=2), X, y, cv=k)


def by_group(X: Any, y: Any, groups: Any, k: int) -> Any:
    return cross_val_score(LogisticRegression(), X, y, groups=groups, cv=GroupKFold(k))


def forward_in_time(X: Any, y: Any, k: int) -> Any:
    X = X.assign(recent=X["x0"].rolling(3, min_periods=1).mean())
    return cross_val_score(LogisticRegression(), X, y, cv=TimeSeriesSplit(k))


TIMED = (
    pipeline,
    scaled_first,
    loop_by_hand,
    three_models,
    best_score,
    nested_search,
    by_group,
    forward_in_time,
)


def cost() -> None:
    heading("Cost in plain runs", "Procedure", *(f"{n:,} rows, {k} folds" for n, k in SIZES))
    table = []
    for procedure in TIMED:
        table.append([_plain_runs(procedure, *size) for size in SIZES])
        row(procedure.__name__.replace("_", " "), *(f"{runs:.1f}" for runs in table[-1]))
    row("median", *(f"{median(column):.1f}" for column in zip(*table, strict=True)))


def _plain_runs(procedure: Callable, n_rows: int, n_folds: int) -> float:
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(n_rows, 10))).add_prefix("x")
    y = (X["x0"] + rng.normal(size=n_rows) > 0).to_numpy(int)
    groups = [np.arange(n_rows) % 40] if procedure is by_group else []
    order = np.arange(n_rows) if procedure is forward_in_time else None
    run = partial(procedure, k=n_folds)
    audited = _cpu_seconds(lambda: audit(run, X, y, *groups, time=order))
    return audited / _cpu_seconds(lambda: run(X, y, *groups))


def _cpu_seconds(job: Callable) -> float:
    """The best of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    with threadpool_limits(1):
        for name in sys.argv[1:] or ["accuracy", "cost"]:
            {"accuracy": accuracy, "cost": cost}[name]()
