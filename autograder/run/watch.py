"""Measuring a running kernel, and all that it started, against the limits."""

import os
import time
from contextlib import suppress
from pathlib import Path

import psutil

from autograder.run.job import Limits, Scratch

BUSY = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)


def family(pid: int) -> list[psutil.Process]:
    """A kernel and its descendants. The process group also finds the orphans among them."""
    members: list[psutil.Process] = []
    if os.name == "nt":
        with suppress(psutil.Error):
            members = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
        return members
    for other in psutil.pids():
        try:
            if os.getpgid(other) == pid:
                members.append(psutil.Process(other))
        except OSError, psutil.Error:
            continue
    return members


class Watch:
    def __init__(self, pid: int, scratch: Scratch, limits: Limits) -> None:
        self.kernel = psutil.Process(pid)
        self.folders = [scratch.work, scratch.home]
        self.limits = limits
        self.spent = 0.0
        """Seconds of CPU and of waiting, over all cells."""
        self._memory_at_start = self.kernel.memory_info().rss
        self._disk_at_start = _disk_use(self.folders, limits.files)[0]
        self.begin_cell()

    def begin_cell(self) -> None:
        self._cpu = self._waiting = 0.0
        self._last: tuple[float, float] | None = None

    def time_limit_passed(self) -> str:
        """Sample the clocks. Time in the queue for a core counts against neither limit."""
        members = family(self.kernel.pid)
        now, cpu = time.monotonic(), sum(_cpu_seconds(process) for process in members)
        if self._last:
            used = max(0.0, cpu - self._last[1])
            waited = 0.0 if any(map(_is_busy, members)) else max(0.0, now - self._last[0] - used)
            # A long gap between samples means that the machine stalled, not the cell.
            waited = min(waited, 0.5)
            self._cpu += used
            self._waiting += waited
            self.spent += used + waited
        self._last = now, cpu
        if self._cpu > self.limits.cell_seconds:
            return "cpu"
        return "waiting" if self._waiting > self.limits.waiting_seconds else ""

    def space_limit_passed(self) -> str:
        members = family(self.kernel.pid)
        if len(members) > self.limits.processes:
            return "processes"
        most = self._memory_at_start + self.limits.memory
        # Resident size is quick to read, but counts twice what forked processes share.
        if _memory(members, "rss") > most and _memory(members, "pss") > most:
            return "memory"
        size, count = _disk_use(self.folders, self.limits.files)
        if count > self.limits.files:
            return "files"
        return "disk" if size - self._disk_at_start >= self.limits.disk else ""


def has_died(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def _cpu_seconds(process: psutil.Process) -> float:
    with suppress(psutil.Error):
        return sum(process.cpu_times()[:4])  # Its own, and that of children that have ended.
    return 0.0


def _is_busy(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        if psutil.LINUX:
            return any(psutil.Process(thread.id).status() in BUSY for thread in process.threads())
    return False


def _memory(members: list[psutil.Process], measure: str) -> int:
    total = 0
    for process in members:
        with suppress(psutil.Error):
            info = process.memory_info() if measure == "rss" else process.memory_full_info()
            total += getattr(info, measure, info.rss)
    return total


def _disk_use(folders: list[Path], most_files: int) -> tuple[int, int]:
    """Bytes and files under `folders`. A folder that cannot be read counts as too many files."""
    size = count = 0
    pending = [str(folder) for folder in folders]
    while pending and count <= most_files:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    count += 1
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
                    else:
                        size += entry.stat(follow_symlinks=False).st_size
        except FileNotFoundError, NotADirectoryError:  # The kernel is still running.
            continue
        except OSError:
            return size, most_files + 1
    return size, count
