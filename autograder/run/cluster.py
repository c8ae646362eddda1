"""The run step on an existing Dask cluster. Each worker confines kernels as this machine would."""

import logging
import threading
from functools import cache

from distributed import Client, KilledWorker

from autograder.errors import UserError
from autograder.run.job import Confinement, Job, Run
from autograder.run.launch import Launcher, open_launcher
from autograder.run.runner import run

CONNECT_SECONDS = 10
_starting = threading.Lock()
# One fork server for a worker's lifetime. It cleans up and ends when the worker does.
_launcher = cache(open_launcher)


def connect(address: str) -> Client:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {address}. Check the address.") from error
    if not client.nthreads():
        client.close()
        raise UserError(f"The cluster at {address} has no workers. Start some with `dask worker`.")
    return client


def run_remotely(client: Client, confinement: Confinement | None, job: Job) -> Run:
    """Dask gives the job to another worker if its first one dies."""
    try:
        return client.submit(_run_on_worker, confinement, job, pure=False).result()
    except KilledWorker:
        return Run({}, "each worker that took it died")
    except Exception as error:
        cause = str(error) or type(error).__name__
        raise UserError(f"The cluster failed ({cause}). Run the command again.") from error


def _run_on_worker(confinement: Confinement | None, job: Job) -> Run:
    with _starting:
        launcher: Launcher = _launcher(confinement)
    return run(job, launcher)
