import matplotlib.pyplot as plt
import pytest

from helpers.plots import plot_against, plot_coverage, plot_designs


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def test_each_point_is_drawn_once_and_the_diagonal_spans_them():
    ax = plot_against([1, 2, 3], [0, 2, 5], xlabel="x", ylabel="y", highlight={"odd": [0, 0, 1]})
    assert {line.get_label(): line.get_xydata().tolist() for line in ax.lines} == {
        "odd": [[3, 5]],
        "one row": [[1, 0], [2, 2]],
        "equal": [[0, 0], [5, 5]],
    }


def test_intervals_that_miss_on_either_side_are_singled_out():
    ax = plot_coverage([5, 5, 5, 5], [1, 1, 1, 1], [3, 5, 6, 7])
    studies = {
        bars.get_label(): [bar[0, 0] for bar in bars.get_segments()] for bars in ax.collections
    }
    assert studies == {"interval covers": [2, 3], "interval misses": [1, 4]}


def test_arrays_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="one length"):
        plot_against([1, 2], [1], xlabel="x", ylabel="y")
    with pytest.raises(ValueError, match="one length"):
        plot_coverage([1, 2], [1, 1], [1])


def test_each_design_has_a_strip_for_every_fit():
    strips = {ax.get_title("left"): len(ax.images) for ax in plot_designs().axes}
    assert strips == {
        "Hold-out": 1,
        "K-fold": 3,
        "Stratified": 3 + 1,  # And the classes.
        "Repeated": 6,
        "Leave-one-out": 12,
        "Group": 3 + 1,  # And the groups.
        "Time": 3,
        "Nested": 3 * (2 + 1),
    }
