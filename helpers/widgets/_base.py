"""What every widget shares: its script and style, and a still in place of the live view."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from matplotlib.figure import Figure

from helpers import colours

STATIC = Path(__file__).with_name("static")
PALETTE = f".heldout {{ --train: {colours.TRAIN}; --validation: {colours.VALIDATION}; }}\n"


def _with_shared(name: str, suffix: str) -> str:
    # anywidget sends one script and one style sheet, and they cannot import their neighbours.
    return "\n".join((STATIC / f"{n}.{suffix}").read_text("utf-8") for n in ("shared", name))


def script(name: str) -> str:
    return _with_shared(name, "js")


def style(name: str) -> str:
    return PALETTE + _with_shared(name, "css")


def picture(figure: Figure) -> dict[str, str]:
    png = BytesIO()
    figure.savefig(png, format="png", dpi=100)
    return {"image/png": b64encode(png.getvalue()).decode()}


class CourseWidget(AnyWidget):
    def _still(self) -> dict[str, str]:
        """What to show where no kernel runs, by MIME type."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        live, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        caption = f"{type(self).__name__}: run this cell in JupyterLab to use it."
        return live | self._still() | {"text/plain": caption}, metadata
