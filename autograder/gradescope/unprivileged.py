"""The run step as the account `nobody`, for a container that has root but no Landlock."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import asdict
from typing import Any

from autograder.run.job import Ending, Error, Job, Run
from autograder.run.launch import open_launcher
from autograder.run.runner import run

NOBODY = 65534


def run_as_nobody(job: Job) -> Run:
    worker = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=pickle.dumps(job),
        stdout=subprocess.PIPE,
        user=NOBODY,
        group=NOBODY,
        extra_groups=[],
        cwd="/",
        env={"PATH": f"{sys.prefix}/bin:/usr/bin:/bin", "LANG": "C.UTF-8"},
        check=True,
    )
    # JSON on the way back, because student code has had the same rights as the worker.
    reply = json.loads(worker.stdout)
    endings = {key: _ending(ending) for key, ending in reply["endings"].items()}
    return Run(**reply | {"endings": endings})


def _ending(fields: dict[str, Any]) -> Ending:
    if error := fields["error"]:
        error = Error(**error | {"frames": list(map(tuple, error["frames"]))})
    return Ending(**fields | {"error": error})


def _work() -> None:
    with tempfile.TemporaryDirectory() as home, closing(open_launcher(None)) as launcher:
        os.environ["HOME"] = home
        json.dump(asdict(run(pickle.load(sys.stdin.buffer), launcher)), sys.stdout)


if __name__ == "__main__":
    _work()
