"""The parts of `heldout hub` and `heldout doctor` that need no hub. See browser/test_hub.py."""

import subprocess
import sys

import pytest
from term import CANVAS, make_course, open_folder, run

from autograder.doctor import examine
from autograder.errors import UserError
from autograder.hub.site import closed_above

read_roster = pytest.importorskip("autograder.hub.roster", reason="needs Unix accounts").read_roster


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ada\n\nBo \n", {"ada": "", "bo": ""}),
        ("\ufeffTerm 1\r\nName;Login\r\nAda Li;ada\r\n;\r\n", {"ada": "Ada Li"}),
        ("id,first_name,last_name\nada,Ada,Li\n", {"ada": "Ada Li"}),
        (CANVAS.partition('"Park')[0], {"alund": "Lund, Åse"}),
    ],
)
def test_a_roster_is_a_list_or_a_table(tmp_path, text, names):
    (tmp_path / "roster.csv").write_text(text)
    assert read_roster(tmp_path / "roster.csv") == names


@pytest.mark.parametrize("text", ["Ada Li\n", "ada,bo\n", "login\n../x\n", "login\n", "-rf\n"])
def test_a_roster_without_clear_logins_is_refused(tmp_path, text):
    (tmp_path / "roster.csv").write_text(text)
    with pytest.raises(UserError, match="one login on each line"):
        read_roster(tmp_path / "roster.csv")


def faults_in(root):
    return {name: " ".join(faults) for name, faults in examine(root) if faults}


def test_doctor_passes_a_sound_course_and_its_fixes_work(tmp_path, engine):
    exchange = tmp_path / "exchange"
    exchange.mkdir()
    root = make_course(tmp_path / "course", f"c.Exchange.root = '{exchange}'\n")
    run(root, "release", "ps1")
    (exchange / "heldout/inbound").chmod(0o777)
    faults = faults_in(root)
    assert list(faults) == ["exchange"]
    for fix in faults["exchange"].split("`")[1::2]:
        subprocess.run(fix.split(), check=True)
    assert "FIX" not in run(root, "doctor").output


def test_doctor_names_each_fault_of_a_course(tmp_path, engine):
    settings = """
c.Heldout.readable = ["source/ps1"]
c.Exchange.root = "nowhere"
c.ExchangeFactory.collect = "nbgrader.exchange.default.ExchangeCollect"
"""
    root = make_course(tmp_path, settings)
    (root / "gradebook.db").write_text("not a database")
    faults = faults_in(root)
    assert "Student code can read" in faults["kernels"]
    assert "c.ExchangeFactory.collect = 'autograder" in faults["configuration"]
    assert "gradebook cannot be used" in faults["assignments and gradebook"]
    assert "does not exist" in faults["exchange"]

    (root / "nbgrader_config.py").write_text("import not_installed")
    assert "ModuleNotFoundError" in faults_in(root)["configuration"]


def test_help_imports_nothing_heavy():
    code = "import sys, autograder.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"nbgrader", "nbformat", "numpy", "traitlets", "jupyterhub"} & set(loaded)


def test_a_path_is_closed_if_any_link_on_the_way_passes_through_a_closed_folder():
    with open_folder() as base:
        (base / "python").touch()
        (base / "home").mkdir(mode=0o700)
        (base / "home/python").symlink_to(base / "python")
        (base / "direct").symlink_to("python")
        (base / "roundabout").symlink_to("home/python")
        assert closed_above(base / "direct") is None
        assert closed_above(base / "roundabout") == base / "home"
