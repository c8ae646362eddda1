"""Run chapters and save their outputs: `python tests/notebooks/refresh.py notebooks/*.ipynb`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    ).execute(cwd=path.parent)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A saved widget has no kernel behind it. Without it, readers get the widget's still.
            output.get("data", {}).pop(LIVE_WIDGET, None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(Path(name))
