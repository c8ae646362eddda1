"""The figures show the numbers that they were given."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from sklearn.model_selection import KFold, LeaveOneOut, TimeSeriesSplit

from helpers import colours, corrected_ttest, plots

pytestmark = pytest.mark.filterwarnings("error")

SCORES = {"tree": [0.7, 0.9, 0.8], "forest": [0.9, 0.9, 0.6]}
POINTS = pd.DataFrame({"a": [0, 1, 2, 3], "b": [4, 5, 6, 7]}, index=[9, 8, 7, 6])
ROLE_LETTERS = {colours.TRAIN: "t", colours.VALIDATION: "v", colours.TEST: "x", colours.UNUSED: "."}


@pytest.fixture
def ax():
    return FigureCanvasAgg(Figure()).figure.subplots()


def line(ax, label):
    return next(line for line in ax.lines if line.get_label() == label)


def strips(ax):
    return [
        "".join(ROLE_LETTERS[to_hex(pixel).upper()] for pixel in image.get_array()[0])
        for image in ax.images
    ]


def drawings(n):
    rng = np.random.default_rng(0)
    values, labels = rng.random(n), rng.integers(3, size=n)
    series = pd.Series(values, pd.date_range("2000", periods=n, freq="h"))
    difference = corrected_ttest(values, values[::-1], n_train=4, n_test=1)
    return {
        "plot_comparison": ([{"a": values[:1000]}], {}),  # A point is a fold here, not a row.
        "plot_curves": ([pd.DataFrame({"a": np.sort(values)})], {}),
        "plot_fold_bars": ([values], {}),
        "plot_fold_scores": ([values], {}),
        "plot_forecasts": ([series.cumsum(), [series.cumsum()[n // 2 :]]], {}),
        "plot_histograms": ([values], {}),
        "plot_intervals": ([{"a": difference}], {}),
        "plot_nested": ([values], {"inner": 2, "outer": 3}),
        "plot_roles": ([], {"train": n, "validation": n, "test": n}),
        "plot_rows": ([pd.DataFrame({"a": values, "b": labels}), labels], {}),
        "plot_splits": ([3, values, labels, np.arange(n) // 2], {}),
        "plot_validation_curve": ([[1, 10], [3, 2], [4, 5]], {"setting": "C"}),
    }


@pytest.mark.parametrize("name", drawings(12))
def test_each_figure_renders_100_000_rows_on_the_axes_given(name, ax):
    arguments, options = drawings(100_000)[name]
    assert getattr(plots, name)(*arguments, **options, title="The finding", ax=ax) is ax
    ax.figure.canvas.draw()
    assert ax.get_title("left") == "The finding"
    assert len(ax.get_children()) < 100  # An artist for each row would take minutes to draw.


def test_without_axes_a_figure_is_made():
    ax = plots.plot_fold_scores(SCORES)
    assert ax.figure is plt.gcf()
    plt.close(ax.figure)


def test_splits_are_drawn_row_for_row(ax):
    plots.plot_splits(TimeSeriesSplit(2, gap=1), range(9), ax=ax)
    assert strips(ax) == ["tt.vvv...", "ttttt.vvv"]


def test_inner_splits_leave_the_outer_test_rows_alone(ax):
    plots.plot_nested(range(4), inner=2, outer=2, ax=ax)
    assert strips(ax) == ["..vt", "..tv", "xxtt", "vt..", "tv..", "ttxx"]


def test_a_dot_for_each_fold_and_a_bar_for_each_mean(ax):
    plots.plot_fold_scores(SCORES, marks={"chance": 0.5}, ax=ax)
    scores, heights = line(ax, "one fold").get_data()
    assert list(scores) == SCORES["tree"] + SCORES["forest"]
    assert list(heights.round()) == [0, 0, 0, 1, 1, 1]
    assert line(ax, "mean").get_xdata() == pytest.approx([0.8, 0.8])
    assert line(ax, "chance").get_xdata()[0] == 0.5
    assert [label.get_text() for label in ax.get_yticklabels()] == list(SCORES)


def test_the_band_is_one_sd_each_side_of_the_mean(ax):
    plots.plot_fold_bars([0.6, 0.8], ax=ax)
    *bars, band = ax.patches
    assert [bar.get_height() for bar in bars] == [0.6, 0.8]
    assert (band.get_y(), band.get_height()) == pytest.approx((0.6, 0.2))


def test_histograms_share_their_bins_and_count_every_score(ax):
    plots.plot_histograms(SCORES, ax=ax)
    first, second = ax.containers
    assert [bar.get_x() for bar in first] == [bar.get_x() for bar in second]
    assert first.datavalues.sum() == second.datavalues.sum() == 3


def test_rows_are_picked_out_by_position_whatever_the_index(ax):
    plots.plot_rows(POINTS, [0, 1, 0, 1], held_out=[1, 2], missed=[2], classes=["no", "yes"], ax=ax)
    assert line(ax, "held out").get_xydata().tolist() == [[1, 5], [2, 6]]
    assert line(ax, "missed").get_xydata().tolist() == [[2, 6]]
    assert line(ax, "yes").get_xydata().tolist() == [[1, 5]]


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: plots.plot_splits(LeaveOneOut(), range(100_000)), "100000 splits"),
        (lambda: plots.plot_splits(KFold(2), range(4), [0, 1]), "one label for each row"),
        (lambda: plots.plot_fold_scores({"a": [0.9, np.nan]}), "Fold 2 of 'a' is nan"),
        (lambda: plots.plot_fold_bars([]), "one score for each fold"),
        (lambda: plots.plot_comparison({"a": [1, 2], "b": [1]}), "did not share their folds"),
        (lambda: plots.plot_forecasts([1, 2], []), "pandas Series"),
        (lambda: plots.plot_rows(POINTS[["a"]], [0, 1, 0, 1]), "two columns"),
        (lambda: plots.plot_rows(POINTS, [0, 1, 0, 1], classes=["one"]), "one name for each"),
    ],
)
def test_bad_input_is_refused_before_a_figure_is_opened(draw, cause):
    before = plt.get_fignums()
    with pytest.raises(ValueError, match=cause):
        draw()
    assert plt.get_fignums() == before
