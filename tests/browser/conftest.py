"""One JupyterLab for the widgets' tests, and the means to run cells in it."""

import json
import secrets
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from servers import jupyter_lab

# Draw every cell at once, so that a test finds an output without scrolling to it.
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},
}


@dataclass
class Lab:
    root: Path
    url: str
    token: str

    def open(self, page, notebook):
        """Save a notebook in the server's folder and open it, with no way off this server."""
        name = f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, self.root / name)
        page.route(lambda url: not url.startswith(self.url), lambda route: route.abort())
        page.set_default_timeout(60_000)
        page.goto(f"{self.url}lab/workspaces/{Path(name).stem}/tree/{name}?token={self.token}")
        page.get_by_text("| Idle").wait_for()

    def run(self, page, *sources):
        """Open a new notebook of these code cells and run them all."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        self.open(page, notebook)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()
        page.locator(".jp-InputPrompt", has_text=f"[{len(sources)}]").wait_for()


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):  # Asking for `browser` skips early where there is none.
    home, root = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("notebooks")
    for plugin, settings in SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    with jupyter_lab(root, home) as (url, token):
        yield Lab(root, url, token)
