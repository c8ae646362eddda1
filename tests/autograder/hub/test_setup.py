"""The parts of `heldout hub` that need no hub. See browser/test_hub.py."""

import pytest
from term import CANVAS, open_folder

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


def test_a_path_is_closed_if_any_link_on_the_way_passes_through_a_closed_folder():
    with open_folder() as base:
        (base / "python").touch()
        (base / "home").mkdir(mode=0o700)
        (base / "home/python").symlink_to(base / "python")
        (base / "direct").symlink_to("python")
        (base / "roundabout").symlink_to("home/python")
        assert closed_above(base / "direct") is None
        assert closed_above(base / "roundabout") == base / "home"
