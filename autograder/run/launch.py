"""Starting and stopping kernel processes: warm and confined, or ordinary ones."""

import json
import os
import site
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

import psutil
lazy from jupyter_client.launcher import launch_kernel

from autograder.errors import UserError
from autograder.files import remove_tree
from autograder.run.job import Confinement, Limits, Scratch
from autograder.run.watch import family

# The grader keeps every core busy, and a fork must not inherit a thread pool.
KERNEL_VARIABLES = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
    "JOBLIB_MULTIPROCESSING": "0",
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "NBGRADER_EXECUTION": "autograde",
}
# The only variables of the instructor's that a confined kernel sees: Python needs them to run.
INHERITED_VARIABLES = ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "PYTHONPATH", "TZ")
MAX_TEMP_PATH = 50  # A socket's whole path must fit in about 100 bytes.


def why_no_sandbox() -> str:
    """Why this machine cannot confine a kernel. Empty if it can."""
    if sys.platform != "linux":
        return "it needs Linux"
    import landlockpy

    try:
        if not landlockpy.supported():
            return "this Linux kernel has no Landlock (5.13 or later has)"
        import pyseccomp  # noqa: F401
    except OSError:
        return "this container blocks Landlock"
    except RuntimeError:
        return "libseccomp is not installed"
    return ""


def _make_root() -> Path:
    fits = os.name == "nt" or len(tempfile.gettempdir().encode()) <= MAX_TEMP_PATH
    return Path(tempfile.mkdtemp(prefix="heldout-", dir=None if fits else "/tmp")).resolve()


class WarmLauncher:
    """The grader's end of the fork server. Any thread may use it."""

    def __init__(self, confinement: Confinement) -> None:
        if reason := why_no_sandbox():
            raise UserError(
                f"Student code cannot be confined here: {reason}. Grade in a Linux container, "
                "or accept ordinary kernels with --no-sandbox (c.Heldout.sandbox = False)."
            )
        self.root = _make_root()
        self._lock = threading.Lock()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._server = subprocess.Popen(
            [sys.executable, "-P", "-m", "autograder.run.forkserver"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            bufsize=0,
            cwd=self.root,
            env=self._variables(),
            start_new_session=True,  # It must outlive a Ctrl-C, to clean up.
        )
        self._send({"root": str(self.root), "confinement": asdict(confinement)})

    def _variables(self) -> dict[str, str]:
        return KERNEL_VARIABLES | {
            **{name: os.environ[name] for name in INHERITED_VARIABLES if name in os.environ},
            "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "HOME": str(self.root),
            "PYTHONUSERBASE": site.getuserbase(),
            # Matplotlib's list of fonts is kept there, and is slow to rebuild.
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
            "PIP_NO_INDEX": "1",  # So that a stray %pip fails at once.
        }

    def start(self, scratch: Scratch, limits: Limits) -> int:
        return self._ask({"start": [str(p) for p in astuple(scratch)], "limits": asdict(limits)})

    def stop(self, pid: int) -> None:
        self._ask({"stop": pid})

    def close(self) -> None:
        assert self._server.stdin and self._server.stdout
        self._server.stdin.close()
        self._server.wait()
        with self._lock:
            self._server.stdout.close()
            self._log.close()

    def _send(self, request: dict[str, Any]) -> None:
        assert self._server.stdin
        with suppress(BrokenPipeError):  # The missing reply reports it, with the cause.
            self._server.stdin.write(json.dumps(request).encode() + b"\n")

    def _ask(self, request: dict[str, Any]) -> int:
        assert self._server.stdout
        with self._lock:
            self._send(request)
            if reply := self._server.stdout.readline():
                return int(reply)
            self._log.seek(0)
            cause = last_line(self._log.read())
            raise UserError(f"The kernel server stopped ({cause}). Run the command again.")


class ColdLauncher:
    """Ordinary kernels, with the instructor's own rights."""

    def __init__(self) -> None:
        self.root = _make_root()
        self._lock = threading.Lock()
        self._kernels: dict[int, subprocess.Popen[bytes]] = {}
        self._closed = False

    def start(self, scratch: Scratch, limits: Limits) -> int:
        with self._lock, scratch.log_file.open("wb") as log:
            if self._closed:
                raise UserError("Grading was stopped.")
            process = launch_kernel(
                [sys.executable, "-P", "-m", "autograder.run.kernel", *map(str, astuple(scratch))],
                stdout=log.fileno(),
                stderr=log.fileno(),
                env=os.environ | KERNEL_VARIABLES,
            )
            self._kernels[process.pid] = process
        return process.pid

    def stop(self, pid: int) -> None:
        with self._lock:
            if kernel := self._kernels.pop(pid, None):
                for process in family(pid):
                    with suppress(psutil.Error):
                        process.kill()
                kernel.wait()

    def close(self) -> None:
        self._closed = True
        for pid in list(self._kernels):
            self.stop(pid)
        remove_tree(self.root)


Launcher = WarmLauncher | ColdLauncher


def open_launcher(confinement: Confinement | None) -> Launcher:
    return WarmLauncher(confinement) if confinement else ColdLauncher()


def last_line(log: bytes) -> str:
    return (log.decode(errors="replace").strip().splitlines() or ["it was killed"])[-1]
