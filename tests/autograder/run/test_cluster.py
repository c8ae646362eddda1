"""Grading on a real Dask scheduler with two worker processes, all on loopback."""

import subprocess
import sys
import time

import psutil
import pytest
from courses import DOUBLE, answered, exercise, exported, hand_in, heldout, load, write_source
from distributed import Client, LocalCluster


@pytest.fixture
def cluster(engine):  # The engine skips these tests where there is no sandbox.
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_cluster_gives_the_local_grades_even_if_a_worker_is_killed(tmp_path, cluster):
    write_source(tmp_path, exercise())
    assignment = load(tmp_path)[1]
    slow = f"import time; time.sleep(0.5)\n{DOUBLE}"
    peeking = f"open({str(tmp_path / 'source/ps1/lab.ipynb')!r})\n{DOUBLE}"
    for number, source in enumerate([slow, slow, slow, peeking, None, slow, slow, slow]):
        hand_in(tmp_path, f"s{number}", answered(assignment, double=source))

    workers = [psutil.Process(nanny.pid) for nanny in cluster.cluster.workers.values()]
    command = ["grade", "ps1", "--scheduler", cluster.scheduler.address]
    grader = subprocess.Popen([sys.executable, "-m", "autograder", *command], cwd=tmp_path)
    # A worker's child is its fork server, and that one's child is a kernel at work.
    while len(started := workers[0].children(recursive=True)) < 2:
        assert grader.poll() is None
        time.sleep(0.01)
    workers[0].kill()
    assert grader.wait() == 0
    _, alive = psutil.wait_procs(started, timeout=20)
    assert [p for p in alive if p.status() != psutil.STATUS_ZOMBIE] == []

    remote = exported(tmp_path)
    assert [row["score"] for row in remote.values()] == list("77744777")
    heldout(tmp_path, "grade", "ps1", "--force")
    assert exported(tmp_path) == remote
