"""Showing a figure with one draw, where Jupyter takes two or three."""

import io
import sys
from base64 import b64encode
from functools import partial
from typing import Any
from unittest.mock import patch

from IPython.core import pylabtools
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.pylabtools import print_figure as print_as_usual
lazy from matplotlib import font_manager, rcParams
lazy from matplotlib.backends.backend_agg import FigureCanvasAgg
lazy from matplotlib.figure import Figure
lazy from matplotlib.transforms import Bbox
lazy from PIL import Image

USUAL_OPTIONS = {"fmt": "png", "bbox_inches": "tight", "base64": True}


def draw_figures_once(shell: InteractiveShell) -> None:
    """Call this before pyplot is imported."""
    pylabtools.print_figure = print_figure  # type: ignore[assignment]
    shell.events.register("post_execute", _show_new_figures)


def _show_new_figures() -> None:
    """This closes them too, before pyplot's own hook can draw them for no one."""
    if inline := sys.modules.get("matplotlib_inline.backend_inline"):
        inline.flush_figures()


def print_figure(figure: Figure, *arguments: Any, **options: Any) -> Any:
    """Draw, and trim the margins. IPython draws to find them, then again to leave them out."""
    canvas = figure.canvas
    is_usual = not arguments and options == USUAL_OPTIONS and type(canvas) is FigureCanvasAgg
    if not is_usual or not figure.axes:
        return print_as_usual(figure, *arguments, **options)
    with patch.object(canvas, "is_saving", lambda: True):  # Or animated artists are left out.
        canvas.draw()
    drawn = figure.get_tightbbox()
    shown = drawn.padded(rcParams["savefig.pad_inches"])
    if all(figure.bbox_inches.contains(*corner) for corner in drawn.get_points()):
        return _cut_out(canvas, shown)
    # Something is off the canvas, such as a legend. Draw again, with nothing moved.
    layout = figure.get_layout_engine()
    figure.set_layout_engine("none")
    try:
        return print_as_usual(figure, **options | {"bbox_inches": shown})
    finally:
        figure.set_layout_engine(layout or "none")


def _cut_out(canvas: Any, inches: Bbox) -> str:
    whole = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    left, bottom, right, top = (inches.get_points() * canvas.figure.dpi).clip(0, whole.size).flat
    png = io.BytesIO()
    whole.crop((left, whole.height - top, right, whole.height - bottom)).save(png, "png")
    return b64encode(png.getvalue()).decode()


def open_default_font() -> None:
    """FreeType skips about in a font, and each skip would refill Python's buffer of 128 kB.

    Matplotlib keeps the font open until the next fork. Call this before any thread starts.
    """
    path = font_manager.findfont(font_manager.FontProperties())
    with patch("io.open", partial(open, buffering=0)):
        font_manager.get_font(path)
