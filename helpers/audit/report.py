"""What an audit hands back."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

from helpers.audit.picture import Strip, draw
from helpers.audit.wording import count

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
    n_fits: int = 0
    strips: list[Strip] = field(default_factory=list, compare=False)
    caption: str = ""

    @property
    def summary(self) -> str:
        """The verdict in words, without the findings."""
        if self.verdict == "unknown":
            return self.reason
        if self.verdict == "faulty":
            return f"{count(len(self.findings), 'fault')} found"
        return f"no fault found in {count(self.n_fits, 'fit')}"

    def __repr__(self) -> str:
        return "\n".join([f"{self.verdict}: {self.summary}", *(f"- {f}" for f in self.findings)])

    def _repr_html_(self) -> str:
        items = "".join(f"<li><b>{f.kind}:</b> {escape(f.message)}</li>" for f in self.findings)
        return (
            f"<p><b>{self.verdict}:</b> {escape(self.summary)}</p>"
            + (f"<ul>{items}</ul>" if items else "")
            + (draw(self.strips, self.caption) if self.strips else "")
        )
