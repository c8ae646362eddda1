"""What goes into the run step, and what comes out of it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from autograder.files import MB, Files


@dataclass(frozen=True)
class Limits:
    cell_seconds: float = 30
    """CPU time for one cell, so that a busy machine changes no grade."""
    memory: int = 2048 * MB
    output: int = 16 * MB
    disk: int = 256 * MB
    files: int = 20_000
    processes: int = 64
    restarts: int = 24

    @property
    def waiting_seconds(self) -> float:
        """How long a cell may sleep or block."""
        return 2 * self.cell_seconds

    @property
    def total_seconds(self) -> float:
        """Time for a whole submission, restarts included."""
        return 60 * self.cell_seconds

    def describe(self, limit: str) -> str:
        return {
            "cpu": f"the time limit of {self.cell_seconds:g} s of CPU for one cell",
            "waiting": f"the time limit of {self.waiting_seconds:g} s of waiting for one cell",
            "memory": f"the memory limit of {self.memory // MB} MB",
            "output": f"the output limit of {self.output // MB} MB for one cell",
            "disk": f"the file size limit of {self.disk // MB} MB on disk",
            "files": f"the limit of {self.files:,} files",
            "processes": f"the limit of {self.processes} processes",
        }[limit]


@dataclass(frozen=True)
class Confinement:
    """Changes to what student code may read, which is otherwise the Python environment."""

    hidden: tuple[str, ...] = ()
    readable: tuple[str, ...] = ()


@dataclass(frozen=True)
class CodeCell:
    key: str
    source: str
    is_test: bool = False


@dataclass(frozen=True)
class Job:
    notebooks: list[list[CodeCell]]
    """Each gets a kernel of its own. They run in order, in one folder."""
    files: Files
    limits: Limits


@dataclass(frozen=True)
class Error:
    kind: str
    """The nearest built-in exception class."""
    detail: str
    frames: list[tuple[str, int]]
    """Outermost first: a cell's key or a file in the working folder, and a line."""
    feedback: str = ""
    needs_marking: bool = False


@dataclass(frozen=True)
class Ending:
    """How one cell ended. A test is `finished` only on proof that its last line ran."""

    state: Literal["finished", "error", "unproven", "crashed", "limit"]
    value: bool | float | None = None
    error: Error | None = None
    limit: str = ""
    outputs: list[dict[str, Any]] = field(default_factory=list)


@dataclass(frozen=True)
class Run:
    endings: dict[str, Ending]
    abandoned: str = ""
    """Why the run stopped short, if it did. Cells that it never reached have no ending."""


@dataclass(frozen=True)
class Scratch:
    """The folders of one kernel."""

    work: Path
    """Its working directory, with the assignment's and the student's files."""
    home: Path
    wire: Path
    """Its sockets and status files. The kernel cannot add links here, so they are safe to open."""

    @property
    def connection_file(self) -> Path:
        return self.wire / "connection.json"

    @property
    def progress_file(self) -> Path:
        """Holds the number of the top-level statement that is running."""
        return self.wire / "progress"

    @property
    def log_file(self) -> Path:
        return self.wire / "log"
