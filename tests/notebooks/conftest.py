from pathlib import Path

import nbformat
import pytest
from nbval.kernel import RunningKernel

CHAPTERS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))


@pytest.fixture(params=CHAPTERS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def cells(path):
    return nbformat.read(path, as_version=4).cells


def pytest_configure():
    """Have nbval keep a history, as Jupyter does. Without one, a final `;` hides no output."""

    def execute(kernel, source, allow_stdin=None):
        return kernel.kc.execute(source, allow_stdin=allow_stdin, stop_on_error=False)

    RunningKernel.execute_cell_input = execute
