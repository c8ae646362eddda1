"""A grading kernel draws a figure once, and shows all that Jupyter would."""

import io
import random
from base64 import b64decode

import numpy as np
import pytest
from IPython.core.pylabtools import print_figure as as_in_jupyter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from autograder.run.figures import USUAL_OPTIONS, print_figure
from autograder.run.job import CodeCell, Job, Limits

EXTRAS = {
    "nothing": lambda ax: None,
    "a legend at the edge": lambda ax: ax.legend(loc="upper left", bbox_to_anchor=(1.02, 1)),
    "a legend far outside": lambda ax: ax.legend(loc="upper left", bbox_to_anchor=(1.5, 1)),
    "a note below the canvas": lambda ax: ax.figure.text(0.5, -0.2, "Source: the wine data"),
    "long tick labels": lambda ax: ax.set_yticks([1, 2], ["a random forest of 300 trees"] * 2),
    "an animated patch": lambda ax: ax.axhspan(1, 2, animated=True),
    "equal axes": lambda ax: ax.set_aspect("equal"),
    "a colour bar": lambda ax: ax.figure.colorbar(ax.imshow([[0, 1], [2, 3]])),
}


def make_figure(extra, layout=None, size=(6.4, 4.8), dpi=100):
    figure = Figure(figsize=size, dpi=dpi, layout=layout)
    FigureCanvasAgg(figure)
    ax = figure.subplots()
    ax.plot([1, 3, 2], label="Accuracy")
    ax.set(title="Scores", xlabel="Fold")
    EXTRAS[extra](ax)
    return figure


def ink(png):
    """How dark each pixel is, without the blank margins."""
    dark = 255.0 - np.asarray(Image.open(io.BytesIO(b64decode(png))).convert("L"))
    rows, columns = np.nonzero(dark)
    return dark[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


@pytest.mark.parametrize("layout", [None, "constrained"])
@pytest.mark.parametrize("extra", EXTRAS)
def test_the_picture_holds_all_that_jupyters_does(extra, layout):
    draw = random.Random(f"{extra} {layout}")
    shape = {"size": (draw.uniform(6, 9), draw.uniform(3, 6)), "dpi": draw.choice([72, 100, 130])}
    ours, usual = (
        ink(show(make_figure(extra, layout, **shape), **USUAL_OPTIONS))
        for show in (print_figure, as_in_jupyter)
    )
    assert ours.shape == pytest.approx(usual.shape, rel=0.01, abs=2)
    assert ours.sum() == pytest.approx(usual.sum(), rel=0.03)


@pytest.mark.parametrize("layout", [None, "constrained"])
def test_a_figure_keeps_its_layout_engine(layout):
    figure = make_figure("a note below the canvas", layout)
    engine = figure.get_layout_engine()
    print_figure(figure, **USUAL_OPTIONS)
    assert figure.get_layout_engine() is engine


def test_other_formats_are_left_to_ipython():
    assert "<svg" in print_figure(make_figure("nothing"), fmt="svg")
    assert print_figure(Figure(), **USUAL_OPTIONS) is None


@pytest.mark.parametrize("magic", ["", "%matplotlib inline"])
def test_a_kernel_draws_and_shows_each_figure_once(engine, magic):
    sources = [
        f"{magic}\nimport matplotlib.pyplot as plt",
        "draws = []\nplt.plot([1, 2])\nplt.gcf().canvas.mpl_connect('draw_event', draws.append);",
        "print(len(draws), plt.get_fignums())",
    ]
    cells = [CodeCell(str(number), source) for number, source in enumerate(sources)]
    first, plot, count = engine.run(Job([cells], {}, Limits())).endings.values()
    assert first.outputs == []
    assert [ink(output["data"]["image/png"]).shape[1] > 500 for output in plot.outputs] == [True]
    assert "".join(output["text"] for output in count.outputs) == "1 []\n"


def test_a_kernel_reads_little_of_its_font(engine):
    """Through Python's usual buffer, each label reads more than the whole font."""
    source = """
import os, matplotlib.pyplot as plt
from matplotlib.font_manager import findfont
labels = [plt.figtext(0, 0, str(number)) for number in range(10)]
before = int(open("/proc/self/io").read().split()[1])
sizes = [label.get_window_extent() for label in labels]
read = int(open("/proc/self/io").read().split()[1]) - before
print(read / len(labels) / os.path.getsize(findfont("DejaVu Sans")))
"""
    ending = engine.run(Job([[CodeCell("a", source)]], {}, Limits())).endings["a"]
    assert float(ending.outputs[0]["text"]) < 1
