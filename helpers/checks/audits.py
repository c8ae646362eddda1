"""Turn the audit's verdict on a student's procedure into the outcome of a test."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from helpers.audit import audit
from helpers.checks.outcomes import CheckFailed, NeedsMarking
from helpers.checks.running import require
from helpers.checks.values import close


def sound(
    procedure: Callable[..., Any],
    X: Any,
    y: Any,
    *,
    groups: Any = None,
    time: Any = None,
    sections: Mapping[str, str] | None = None,
) -> None:
    """Require `helpers.audit` to find no fault. If it cannot tell, a person decides.

    `procedure` returns plain numbers: pass the student's result through `number`, `numbers`
    or `table`. `sections` maps a kind of finding to the section that explains it, where that
    is not the test's own section.
    """
    report = audit(procedure, X, y, groups=groups, time=time)
    if report.verdict == "unknown":
        # The audit cannot see into typed-in numbers either, but those need no person to judge.
        rest = () if groups is None else (groups,)
        require(
            not close(report.result, procedure(*deepcopy((X, _scrambled(y), *rest))), tolerance=0),
            "Your function returns the same numbers whatever the data. It must work out its "
            "result from its arguments.",
        )
        raise NeedsMarking(
            "The audit could not follow your procedure far enough to tell whether it is sound, "
            "so a person will mark it."
        )
    if report.verdict == "faulty":
        finding = report.findings[0]
        section = (sections or {}).get(finding.kind)
        sentence = f"{finding.message[0].upper()}{finding.message[1:]}."
        raise CheckFailed(sentence + (f" Reread section {section}." if section else ""))


def _scrambled(y: Any) -> Any:
    values = np.random.default_rng(0).permutation(np.asarray(y))
    return pd.Series(values, index=y.index, name=y.name) if isinstance(y, pd.Series) else values
