"""Model-labelled procedures that the audit is measured on.

Every module in this folder is searched for labelled functions::

    from . import data, faulty, sound

    @sound(data.cancer)
    def plain_folds(X, y):
        return cross_val_score(GaussianNB(), X, y)

    @faulty("leak", data.cancer)
    def scaled_first(X, y):
        X = StandardScaler().fit_transform(X)  # at fault
        return cross_val_score(GaussianNB(), X, y)

The data is any function that returns the audit's other arguments as a dict: `X`, `y`, and perhaps
`groups` and `time`. "# at fault" is optional; a finding must name one of the lines that carry it.
`held_back.py` is for procedures written without sight of the audit's code, and is counted apart
by `python -m benchmarks.audit accuracy`. Nothing in the audit may be changed to suit it.
"""

import importlib
import inspect
import io
import pkgutil
import random
import warnings
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import dataclass

import numpy as np

from helpers import audit


@dataclass(frozen=True)
class Example:
    procedure: Callable
    data: Callable
    kind: str | None  # None for a sound procedure

    @property
    def file(self):
        return self.procedure.__module__.rpartition(".")[2]

    @property
    def name(self):
        return f"{self.file}.{self.procedure.__name__}"

    @property
    def is_held_back(self):
        return self.file == "held_back"

    def run(self, seed=0):
        """Audit it quietly. Many procedures are unseeded, so the global generators are seeded."""
        np.random.seed(seed)  # noqa: NPY002
        random.seed(seed)
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            return audit(self.procedure, **self.data())

    @property
    def lines_at_fault(self):
        lines, start = inspect.getsourcelines(self.procedure)
        return {number for number, line in enumerate(lines, start) if "# at fault" in line}

    def is_judged_rightly(self, report):
        if self.kind is None:
            return report.verdict == "sound"
        return self.kind in {finding.kind for finding in report.findings}

    def is_placed_rightly(self, report):
        lines = {finding.line for finding in report.findings if finding.kind == self.kind}
        return not self.lines_at_fault or bool(lines & self.lines_at_fault)


def sound(data):
    return lambda procedure: Example(procedure, data, None)


def faulty(kind, data):
    return lambda procedure: Example(procedure, data, kind)


def examples():
    names = [module.name for module in pkgutil.iter_modules(__path__)]
    modules = [importlib.import_module(f".{name}", __name__) for name in names]
    return [item for module in modules for item in vars(module).values() if type(item) is Example]
