"""What an audit hands back."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Kind = Literal["leak", "groups", "future", "unfair", "selection"]
Verdict = Literal["sound", "faulty", "unknown"]


@dataclass(frozen=True)
class Finding:
    """One fault: its kind, what happened and how to fix it, and the line of the user's code."""

    kind: Kind
    message: str
    line: int | None

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"


@dataclass(frozen=True)
class Strip:
    """One line of the picture: the rows that one fit saw and scored, and the rows at fault."""

    label: str
    fitted: NDArray[np.bool_]
    scored: NDArray[np.bool_]
    at_fault: NDArray[np.bool_]


@dataclass(frozen=True, repr=False)
class Report:
    """The outcome of `audit`.

    Attributes
    ----------
    verdict : "sound", "faulty" or "unknown"
    findings : list of Finding
        Empty unless the verdict is "faulty".
    result : object
        What the first, plain run of the procedure returned.
    reason : str
        Why the verdict is "unknown"; otherwise empty.
    """

    verdict: Verdict
    findings: list[Finding] = field(default_factory=list)
    result: Any = field(default=None, compare=False)
    reason: str = ""
    strips: list[Strip] = field(default_factory=list, compare=False)
    n_fits: int = 0
    by_time: bool = False

    @property
    def summary(self) -> str:
        """The verdict in words, without the findings."""
        if self.verdict == "unknown":
            return self.reason
        if self.verdict == "faulty":
            return f"{len(self.findings)} fault{'s' * (len(self.findings) > 1)} found"
        return f"no fault found in {self.n_fits} fit{'s' * (self.n_fits != 1)}"

    def __repr__(self) -> str:
        return "\n".join([f"{self.verdict}: {self.summary}", *(f"- {f}" for f in self.findings)])
