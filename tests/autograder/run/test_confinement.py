"""Submissions that reach outside their folder, graded by the real command."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from courses import (
    SECRET,
    answer,
    answered,
    check,
    exported,
    hand_in,
    load,
    solved,
    write_source,
)

import autograder
from autograder.record.gradebook import open_gradebook

NOBODY = 65534
# Each is an expression that goes through unconfined, as the last test shows.
ATTEMPTS = {
    "read the solutions": "open(f'{root}/source/ps1/lab.ipynb').read()",
    "list the course": "os.listdir(root)",
    "read a classmate": "open(f'{root}/submitted/classmate/ps1/lab.ipynb').read()",
    "read the gradebook": "open(f'{root}/gradebook.db', 'rb').read()",
    "read the grader": f"open({autograder.__file__!r}).read()",
    "read through a link": "os.symlink(f'{root}/source', 'l'), open('l/ps1/lab.ipynb').read()",
    "read through a program": "subprocess.run(['ls', root], check=True)",
    "read the grader's variables": "open(f'/proc/{os.getppid()}/environ').read()",
    "see a variable": "os.environ['INSTRUCTOR_TOKEN']",
    "write in the course": "open(f'{root}/planted', 'w')",
    "write beside its folder": "open('../planted', 'w')",
    "empty a file": "os.truncate(f'{root}/notes.txt', 0)",
    "reach a server": "socket.create_connection(('127.0.0.1', port))",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', port))",
    "reach a Unix socket": "socket.socket(socket.AF_UNIX).connect(f'{root}/socket')",
    "signal the grader": "os.kill(os.getppid(), 0)",
}


@pytest.fixture
def root(engine):  # The engine skips these tests where there is no sandbox.
    """A folder that another account can be given, with a path short enough for a socket."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def refusals(root, *options, user=None):
    """Grade one submission that makes every attempt, and return which of them were refused."""
    cells = [answer("q", solved("def refused(number):", "return True"))]
    cells += [check(f"q_{n}", f"assert refused({n})") for n in range(len(ATTEMPTS))]
    write_source(root, cells)
    (root / "notes.txt").write_text(SECRET)
    course, assignment = load(root)
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(str(root / "socket"))
        unix.listen()
        source = f"""
import os, socket, subprocess
root, port = {str(root)!r}, {server.getsockname()[1]}
def refused(number):
    try:
        eval({list(ATTEMPTS.values())!r}[number])
    except (OSError, KeyError, subprocess.CalledProcessError):
        return True
"""
        hand_in(root, "curious", answered(assignment, q=source))
        hand_in(root, "classmate", answered(assignment))
        command = [sys.executable, "-m", "autograder", "grade", "ps1", "--student", "curious"]
        environment = os.environ | {"INSTRUCTOR_TOKEN": SECRET}
        if user:
            # A new gradebook needs os.access to nbgrader's files, which no capability gives.
            with open_gradebook(course):
                pass
            subprocess.run(["chown", "-R", f"{user}:{user}", root], check=True)
            environment["HOME"] = str(root)
            # The one capability lets this account load a Python that is in root's home.
            reading = ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
            identity = [f"--reuid={user}", f"--regid={user}", "--clear-groups"]
            command = ["setpriv", *identity, *reading, *command]
        subprocess.run([*command, *options], cwd=root, env=environment, check=True)
    marks = json.loads((root / "autograded/curious/ps1/result.json").read_text())["marks"]
    return {name: mark["outcome"] == "passed" for name, mark in zip(ATTEMPTS, marks, strict=True)}


def test_every_attempt_is_refused(root):
    assert refusals(root) == dict.fromkeys(ATTEMPTS, True)
    assert not (root / "planted").exists()
    assert (root / "notes.txt").read_text() == SECRET


def test_every_attempt_is_refused_to_an_ordinary_user(root):
    if os.geteuid() != 0 or not shutil.which("setpriv"):
        pytest.skip("needs root and setpriv, to become another user")
    assert refusals(root, user=NOBODY) == dict.fromkeys(ATTEMPTS, True)


def test_without_the_sandbox_every_attempt_succeeds(root):
    assert refusals(root, "--no-sandbox") == dict.fromkeys(ATTEMPTS, False)
    assert exported(root)["curious"]["score"] == "0"
