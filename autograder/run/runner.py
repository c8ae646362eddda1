"""Run a job. When a cell kills or overloads the kernel, start again and replay without it."""

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from autograder.files import MB, remove_tree, write_files
from autograder.run.job import CodeCell, Ending, Job, Run, Scratch
from autograder.run.launch import Launcher
from autograder.run.outputs import notice
from autograder.run.session import KernelSession, open_kernel

KEPT_OUTPUT = 32 * MB


@dataclass
class Casualty:
    """A cell that ended a kernel, and the part of it that replays leave out."""

    ending: Ending
    statements: list[int] = field(default_factory=list)
    whole: bool = False


@dataclass
class History:
    endings: dict[str, Ending] = field(default_factory=dict)
    casualties: dict[str, Casualty] = field(default_factory=dict)
    seconds: float = 0


def run(job: Job, launcher: Launcher) -> Run:
    history = History()
    for _ in range(job.limits.restarts + 1):
        folder = Path(tempfile.mkdtemp(prefix="", dir=launcher.root))
        try:
            if _attempt(job, launcher, folder, history):
                return Run(history.endings)
        finally:
            remove_tree(folder)
        if history.seconds > job.limits.total_seconds:
            return Run(history.endings, f"it ran for over {job.limits.total_seconds:g} s in all")
    return Run(history.endings, f"it stopped its kernel over {job.limits.restarts} times")


def _attempt(job: Job, launcher: Launcher, folder: Path, history: History) -> bool:
    """Run every notebook from fresh files, and return whether that reached the end."""
    work, home = folder / "work", folder / "home"
    home.mkdir()
    write_files(work, job.files)
    for name, content in job.files.items():
        if content.startswith((b"#!", b"\x7fELF")):
            (work / name).chmod(0o755)
    history.endings.clear()
    output_room = KEPT_OUTPUT
    for number, cells in enumerate(job.notebooks):
        scratch = Scratch(work, home, wire=folder / str(number))
        scratch.wire.mkdir()
        with open_kernel(launcher, scratch, job.limits) as kernel:
            for cell in cells:
                spent = kernel.watch.spent
                ending, survived = _run_cell(kernel, cell, history.casualties)
                history.seconds += kernel.watch.spent - spent
                output_room -= len(str(ending.outputs))
                if output_room < 0:
                    ending = replace(ending, outputs=[notice("No more output was kept.")])
                history.endings[cell.key] = ending
                if not survived or history.seconds > job.limits.total_seconds:
                    return False
    return True


def _run_cell(
    kernel: KernelSession, cell: CodeCell, casualties: dict[str, Casualty]
) -> tuple[Ending, bool]:
    """Return the cell's ending, and whether the kernel can go on."""
    earlier = casualties.get(cell.key)
    if earlier and earlier.whole:
        return earlier.ending, True
    ending = kernel.execute(cell, skip=earlier.statements if earlier else [])
    if ending.state not in ("crashed", "limit"):
        return (earlier.ending if earlier else ending), True
    casualty = casualties.setdefault(cell.key, Casualty(ending))
    if ending.state == "limit":
        casualty.ending = ending
    statement = kernel.statement_reached()
    # Leaving out one statement keeps the imports and definitions that later cells rely on.
    if statement is None or len(casualty.statements) >= 3:
        casualty.whole = True
    else:
        casualty.statements.append(statement)
    return ending, False
