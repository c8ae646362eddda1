"""Every warm kernel is forked from one shell, and none can tell."""

from pathlib import Path

import psutil
import pytest

from autograder.run.engine import local_engine
from autograder.run.job import CodeCell, Job, Limits
from autograder.settings import RunSettings

SURROUNDINGS = """
import os, sys
shell = get_ipython()
print(shell.kernel.shell is shell, sys.modules["__main__"].__dict__ is globals())
print(shell.starting_dir == str(_dh[0]) == os.getcwd(), shell.home_dir == os.path.expanduser("~"))
print(len(In), len(Out), sorted(name for name in globals() if not name.startswith("_")))
"""
LEAVE_TRACES = """
answer = 42
%store answer
%mkdir inner
%cd -q inner
%cd -q -
%store -r answer
print(answer, sorted(get_ipython().db))
"""


def printed(engine, source):
    ending = engine.run(Job([[CodeCell("a", source)]], {}, Limits())).endings["a"]
    assert (ending.state, ending.error) == ("finished", None)
    return "".join(output["text"] for output in ending.outputs if output["name"] == "stdout")


@pytest.fixture(scope="module")
def ordinary():
    with local_engine(RunSettings(Limits(), confinement=None)) as engine:
        yield engine


def test_a_forked_shell_starts_as_an_ordinary_one_does(engine, ordinary):
    warm = printed(engine, SURROUNDINGS)
    assert warm == printed(ordinary, SURROUNDINGS)
    assert warm.startswith("True True\nTrue True\n2 0 ")


def test_what_one_student_stores_does_not_reach_the_next(engine):
    assert "42 ['autorestore/answer', 'dhist']" in printed(engine, LEAVE_TRACES)
    assert printed(engine, "print(list(get_ipython().db), 'answer' in globals())") == "[] False\n"


def test_the_shared_profile_is_closed(engine):
    source = """
import os
try:
    open(os.path.join(get_ipython().profile_dir.location, "note"), "w")
except PermissionError:
    print("refused")
"""
    assert printed(engine, source) == "refused\n"


def test_the_server_has_one_thread_and_lends_a_kernel_none_of_its_pipes(engine):
    server = psutil.Process(int(printed(engine, "import os; print(os.getppid())")))
    assert server.num_threads() == 1
    source = "import glob, os; print(*map(os.path.realpath, glob.glob('/proc/self/fd/*')))"
    held = {path.rpartition("/")[2] for path in printed(engine, source).split()}
    own = {str(fd.readlink()) for fd in Path(f"/proc/{server.pid}/fd").iterdir()}
    pipes = {name for name in own if name.startswith("pipe:")}
    assert len(pipes) == 2
    assert not pipes & held
