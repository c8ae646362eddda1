"""Confine the calling process, for good. It needs neither root nor user namespaces."""

import ctypes
import os
import resource
import signal

import landlockpy
import psutil
from landlockpy import AccessFS, Ruleset, Scope

from autograder.run import syscalls
from autograder.run.job import Limits, Scratch
from autograder.run.readable import Readable

READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
READ_TREE = READ_FILE | AccessFS.READ_DIR
OWN_TREE = landlockpy.fs_for_abi(5) & ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK)
OWN_FILE = AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
CAP_DAC_READ_SEARCH = 2

libc = ctypes.CDLL(None, use_errno=True)


class Sandbox:
    """The rules that all kernels share, worked out once before any fork."""

    def __init__(self, readable: Readable) -> None:
        self.abi = landlockpy.abi_version()  # Its first call also runs a program, to find libc.
        self.calls = syscalls.allowed_calls()
        self.paths = [(path, READ_TREE if path.is_dir() else READ_FILE) for path in readable.trees]
        self.paths += [(path, AccessFS.READ_DIR) for path in readable.listings]

    def enter(self, scratch: Scratch, limits: Limits) -> None:
        """Call this before any thread starts: the rules bind one thread and its descendants."""
        _limit_resources(limits)
        _drop_capabilities()
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
            for path, access in self.paths:
                rules.allow_path(path, access)
            rules.allow_path("/proc/self", READ_TREE)
            rules.allow_path(os.devnull, OWN_FILE)
            rules.allow_path(scratch.work, OWN_TREE)
            rules.allow_path(scratch.home, OWN_TREE)
            rules.allow_path(scratch.wire, READ_TREE | AccessFS.MAKE_SOCK)
            rules.allow_path(scratch.progress_file, OWN_FILE)
            rules.restrict()
        _checked(libc.prctl(syscalls.PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        syscalls.refused_calls(self.abi).load()
        self.calls.load()


def _limit_resources(limits: Limits) -> None:
    """Hard stops for one process. The grader also watches the sums over all of them."""
    preloaded = psutil.Process().memory_info().data
    for kind, most in (
        (resource.RLIMIT_DATA, preloaded + limits.memory),
        (resource.RLIMIT_FSIZE, limits.disk),
        (resource.RLIMIT_CPU, 2 * int(limits.total_seconds) + 60),
        (resource.RLIMIT_CORE, 0),
    ):
        inherited = resource.getrlimit(kind)[1]
        most = most if inherited == resource.RLIM_INFINITY else min(most, inherited)
        resource.setrlimit(kind, (most, most))


def _drop_capabilities() -> None:
    """Root keeps only the power to read another user's Python, which Landlock still bounds."""
    header = (ctypes.c_uint32 * 2)(0x20080522, 0)  # Version 3 of the interface, this process.
    held = (ctypes.c_uint32 * 6)()
    _checked(libc.capget(header, held))
    kept = held[0] & (1 << CAP_DAC_READ_SEARCH)
    _checked(libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))


def _checked(status: int) -> None:
    if status != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
