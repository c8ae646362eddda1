"""The course's figures. Each function draws on `ax`, or on a new figure, and returns the axes."""

from helpers.plots.agreement import plot_against, plot_coverage
from helpers.plots.curves import plot_curves, plot_forecasts, plot_validation_curve
from helpers.plots.designs import plot_designs
from helpers.plots.distributions import plot_histograms, plot_intervals
from helpers.plots.rows import plot_rows
from helpers.plots.scores import plot_comparison, plot_fold_bars, plot_fold_scores
from helpers.plots.splits import plot_nested, plot_roles, plot_splits

__all__ = [
    "plot_against",
    "plot_comparison",
    "plot_coverage",
    "plot_curves",
    "plot_designs",
    "plot_fold_bars",
    "plot_fold_scores",
    "plot_forecasts",
    "plot_histograms",
    "plot_intervals",
    "plot_nested",
    "plot_roles",
    "plot_rows",
    "plot_splits",
    "plot_validation_curve",
]
