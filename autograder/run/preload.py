"""What the fork server does once, so that no kernel has to."""

import sys
from contextlib import suppress
from importlib import import_module

import zmq
from jupyter_client.session import Session
lazy import matplotlib.pyplot as plt
lazy import pandas as pd
lazy from sklearn.datasets import load_iris
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.model_selection import cross_validate
lazy from sklearn.pipeline import make_pipeline
lazy from sklearn.preprocessing import StandardScaler

from autograder.run.figures import USUAL_OPTIONS, print_figure
lazy from autograder.run.shortcuts import take_shortcuts

# Third-party libraries only: a course's own module of the same name must not be shadowed.
LIBRARIES = """
    numpy pandas scipy.stats matplotlib.pyplot
    sklearn.base sklearn.calibration sklearn.cluster sklearn.compose sklearn.datasets
    sklearn.decomposition sklearn.discriminant_analysis sklearn.dummy sklearn.ensemble
    sklearn.feature_selection sklearn.impute sklearn.linear_model sklearn.metrics
    sklearn.model_selection sklearn.naive_bayes sklearn.neighbors sklearn.pipeline
    sklearn.preprocessing sklearn.svm sklearn.tree
""".split()

# What a kernel imports as it starts. These move between versions, and then cost only time.
KERNEL_PARTS = """
    ipykernel.debugger matplotlib_inline.backend_inline tornado.platform.asyncio importlib.readers
    IPython.core.completerlib IPython.core.debugger IPython.core.logger IPython.core.magics
    IPython.core.magics.execution IPython.core.oinspect IPython.core.pylabtools IPython.display
    IPython.extensions.storemagic IPython.utils.module_paths
""".split()


def preload() -> None:
    sys.modules["debugpy"] = None  # type: ignore[assignment]  # Large, and nobody is debugging.
    for name in LIBRARIES + KERNEL_PARTS:
        with suppress(ImportError):
            import_module(name)
    take_shortcuts()
    _rehearse_cells()
    _rehearse_messages()


def _rehearse_cells() -> None:
    """Fit, tabulate and draw. First calls fill caches, search for plugins and load fonts."""
    model = make_pipeline(StandardScaler(), LogisticRegression())
    table = pd.DataFrame(cross_validate(model, *load_iris(return_X_y=True)))
    table.to_string()
    table.to_html()
    figure, axes = plt.subplots()
    axes.bar(table.index, table["test_score"])
    axes.set(title="Scores", xlabel="Fold", ylabel="Score")
    print_figure(figure, **USUAL_OPTIONS)
    plt.close(figure)


def _rehearse_messages() -> None:
    """A socket's first use changes `typing.Generic`, which resets its subclasses' caches.

    Closing the context ends its threads, so none is running at a fork.
    """
    session = Session()
    with zmq.Context() as context, context.socket(zmq.PUB) as socket:
        socket.linger = 0
        message = session.send(socket, "status", {"execution_state": "idle"})
        session.deserialize(session.serialize(message or {})[1:])
