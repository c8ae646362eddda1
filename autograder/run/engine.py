"""Somewhere to run jobs: this machine, or a Dask cluster."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from traitlets.config import Config
lazy from joblib import cpu_count  # It knows a container's quota.

from autograder.errors import UserError
from autograder.run.job import Job, Run
from autograder.run.launch import open_launcher, why_no_sandbox
from autograder.settings import RunSettings, run_settings
lazy from autograder.run.runner import run  # It loads while the fork server is warming up.


@dataclass(frozen=True)
class Engine:
    run: Callable[[Job], Run]
    """Any thread may call it."""
    slots: int
    """How many jobs to run at once."""
    settings: RunSettings


@contextmanager
def local_engine(settings: RunSettings, jobs: int | None = None) -> Iterator[Engine]:
    with closing(open_launcher(settings.confinement)) as launcher:
        yield Engine(partial(run, launcher=launcher), jobs or cpu_count(), settings)


def trusted_engine(config: Config, seconds: float | None = None) -> AbstractContextManager[Engine]:
    """For the course's own code, which may run even where it cannot be confined."""
    return local_engine(run_settings(config, seconds, no_sandbox=bool(why_no_sandbox())))


@contextmanager
def cluster_engine(settings: RunSettings, address: str, jobs: int | None) -> Iterator[Engine]:
    try:
        from autograder.run import cluster
    except ImportError as error:
        fix = 'Install heldout with its extra, as in `pip install ".[cluster]"`.'
        raise UserError(f"--scheduler needs Dask. {fix}") from error
    with cluster.connect(address) as client:
        remotely = partial(cluster.run_remotely, client, settings.confinement)
        yield Engine(remotely, jobs or max(1, sum(client.nthreads().values())), settings)
