"""What the fork server does once, so that no kernel has to."""

import io
from importlib import import_module

# Third-party libraries only: a course's own module of the same name must not be shadowed.
MODULES = """
    numpy pandas scipy.stats matplotlib.pyplot matplotlib_inline.backend_inline
    sklearn.base sklearn.calibration sklearn.cluster sklearn.compose sklearn.datasets
    sklearn.decomposition sklearn.discriminant_analysis sklearn.dummy sklearn.ensemble
    sklearn.feature_selection sklearn.impute sklearn.linear_model sklearn.metrics
    sklearn.model_selection sklearn.naive_bayes sklearn.neighbors sklearn.pipeline
    sklearn.preprocessing sklearn.svm sklearn.tree
    ipykernel.debugger IPython.core.completerlib IPython.core.debugger IPython.core.magics
    IPython.core.pylabtools IPython.display IPython.extensions.storemagic
""".split()


def preload() -> None:
    for name in MODULES:
        import_module(name)
    _draw_once()


def _draw_once() -> None:
    """Load fonts and encoders. Open font files are dropped again: a fork would share them."""
    from matplotlib.figure import Figure

    figure = Figure()
    figure.subplots().plot([0, 1])
    figure.savefig(io.BytesIO(), format="png")
