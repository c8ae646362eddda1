import subprocess
import sys
import tomllib
from pathlib import Path

from helpers import check_installation, installation


def test_the_versions_checked_are_those_that_the_project_pins():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    for package, minor in installation.PINNED.items():
        assert f"{package}~={minor}.0" in project["dependencies"]


def test_a_wrong_version_and_a_missing_package_get_one_command(monkeypatch, capsys):
    monkeypatch.setitem(installation.PINNED, "numpy", "1.2")
    monkeypatch.setattr(installation, "ANY_VERSION", ("absent-library",))
    check_installation()
    printed = capsys.readouterr().out
    assert printed.endswith('%pip install "numpy==1.2.*" absent-library\n')
    assert "Ready" not in printed


def test_importing_helpers_loads_no_plotting_widgets_or_grader():
    code = "import sys; from helpers import audit; assert callable(audit); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "anywidget", "IPython", "autograder"} & set(loaded)
