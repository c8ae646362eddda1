"""A process that imports the scientific stack once, then forks a confined kernel on request.

Each kernel inherits its memory, so it is told folder names and limits only: never a solution,
a test or a submission. Requests and replies are lines of JSON. When its input closes, because
the grader has ended or was killed, it kills every kernel and removes the scratch folder.
"""

import gc
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from autograder.files import remove_tree
from autograder.run import kernel
from autograder.run.figures import open_default_font
from autograder.run.job import Confinement, Limits, Scratch
from autograder.run.preload import preload
from autograder.run.readable import find_readable, link_editable_installs
from autograder.run.sandbox import Sandbox


def serve(root: Path, confinement: Confinement) -> None:
    kernels: set[int] = set()
    replies = os.dup(1)
    os.dup2(2, 1)  # A library that prints must not garble the replies.
    try:
        sandbox = Sandbox(find_readable(confinement, link_editable_installs(root / "lib")))
        gc.disable()  # Imports leave little garbage, and looking for it holds up the first kernel.
        kernel.prepare(root)
        preload()
        gc.freeze()  # Or each child's collector would touch, and so copy, every preloaded page.
        gc.enable()
        for line in sys.stdin:
            match json.loads(line):
                case {"start": folders, "limits": limits}:
                    if (reply := os.fork()) == 0:
                        _become_kernel(Scratch(*map(Path, folders)), Limits(**limits), sandbox)
                    os.setpgid(reply, reply)
                    kernels.add(reply)
                case {"stop": pid}:
                    kernels.remove(pid)
                    reply = _kill(pid)
            os.write(replies, b"%d\n" % reply)
    finally:
        for pid in kernels:
            _kill(pid)
        remove_tree(root)


def _kill(pid: int) -> int:
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _become_kernel(scratch: Scratch, limits: Limits, sandbox: Sandbox) -> NoReturn:
    try:
        os.setpgid(0, 0)  # The parent does so too: neither can know which runs first.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        log = os.open(scratch.log_file, os.O_WRONLY | os.O_CREAT)
        os.dup2(log, 1)
        os.dup2(log, 2)
        # Some builds of Python close a range one number at a time, and the limit can be a billion.
        os.closerange(3, max(int(fd.name) for fd in Path("/proc/self/fd").iterdir()) + 1)
        os.environ.update(dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME"], str(scratch.home)))
        tempfile.tempdir = None
        multiprocessing.set_start_method("fork", force=True)
        sys.argv = ["ipykernel_launcher"]
        open_default_font()
        sandbox.enter(scratch, limits)
        kernel.serve(scratch)
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(1)


if __name__ == "__main__":
    settings = json.loads(sys.stdin.readline())
    serve(Path(settings["root"]), Confinement(**settings["confinement"]))
    os._exit(0)  # Unloading the libraries would only make the grader wait.
