"""Time commands, and print the results as a Markdown table."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

Command = Sequence[str | Path]
HELDOUT = [sys.executable, "-m", "autograder"]
NBGRADER = [sys.executable, "-m", "nbgrader"]


def seconds(folder: Path, *commands: Command) -> float:
    """The wall time of commands that all start at once."""
    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        running = [subprocess.Popen(c, cwd=folder, stdout=log, stderr=log) for c in commands]
        statuses = [process.wait() for process in running]
        elapsed = time.perf_counter() - start
        if any(statuses):
            log.seek(0)
            raise SystemExit(f"{commands[0]} failed:\n{log.read().decode()[-2000:]}")
    return elapsed


def peak_megabytes(folder: Path, command: Command) -> float:
    """The most memory that a command and its descendants hold at once. Shared pages count once."""
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_full_info().pss for member in family))
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"{command} failed.")
    return peak / 1024**2


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)
