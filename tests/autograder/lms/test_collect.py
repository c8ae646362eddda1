"""Each upload reaches its own student whole, and the rest is listed."""

import io
import stat
import unicodedata
import zipfile

import pytest
from courses import gradebook
from term import CANVAS, MOODLE, files_in, make_course, run, write_zip

from autograder.errors import UserError


@pytest.fixture
def root(tmp_path):
    root = make_course(tmp_path / "course")
    (root / "canvas.csv").write_text(CANVAS)
    (root / "moodle.csv").write_text(MOODLE)
    return root


@pytest.fixture
def collect(root):
    def collect(members, *options):
        return run(root, "collect", "ps1", write_zip(root / "in.zip", members), *options).output

    return collect


@pytest.mark.parametrize(
    ("member", "roster", "path"),
    [
        ("lundåse_11_901_lab.ipynb", "canvas", "alund/ps1/lab.ipynb"),
        ("parksam_LATE_13_901_lab-2.ipynb", "canvas", "spark2/ps1/lab.ipynb"),
        ("parksam_late_12_901_my_13_7_lab.ipynb", "canvas", "spark/ps1/my_13_7_lab.ipynb"),
        ("downloads/park_sam_12_901_lab.ipynb", "canvas", "spark/ps1/lab.ipynb"),
        ("parksam_12_901_lab.ipynb", None, "parksam_12/ps1/lab.ipynb"),
        ("LATE_anon_x7Qa2_901_lab.ipynb", None, "anon_x7qa2/ps1/lab.ipynb"),
        (
            "Sam Park_23_assignsubmission_file/a/b.ipynb",
            "moodle",
            "spark2@example.edu/ps1/a/b.ipynb",
        ),
        ("Sam Park_22_assignsubmission_file_/b.ipynb", "moodle", "spark@example.edu/ps1/b.ipynb"),
        ("Sam Park_22_assignsubmission_file_b.ipynb", "moodle", "spark@example.edu/ps1/b.ipynb"),
        (
            "x\\Sam Park_22_assignsubmission_file\\b.ipynb",
            "moodle",
            "spark@example.edu/ps1/b.ipynb",
        ),
        ("Participant_21_assignsubmission_file/b.ipynb", "moodle", "alund@example.edu/ps1/b.ipynb"),
        (
            unicodedata.normalize("NFD", "Åse Lund_21_assignsubmission_file/lab.ipynb"),
            None,
            "åse_lund_21/ps1/lab.ipynb",
        ),
        ("ada.ipynb", None, "ada/ps1/ada.ipynb"),
        ("ada_ps1.ipynb", None, "ada/ps1/ada_ps1.ipynb"),
        ("ada/lab.ipynb", None, "ada/ps1/lab.ipynb"),
        ("Åse Lund.ipynb", "canvas", "alund/ps1/Åse Lund.ipynb"),
        ("SPark2/lab.ipynb", "moodle", "spark2@example.edu/ps1/lab.ipynb"),
    ],
)
def test_a_file_reaches_its_student(root, collect, member, roster, path):
    collect({member: "work"}, *(["--roster", f"{roster}.csv"] if roster else []))
    assert files_in(root / "submitted") == {path: b"work"}


def test_the_roster_is_enrolled_with_names(root, collect):
    collect({"lundåse_11_901_lab.ipynb": "work"}, "--roster", "canvas.csv")
    with gradebook(root) as book:
        names = {s.id: (s.first_name, s.last_name) for s in book.students}
    assert names["alund"] == ("Åse", "Lund") and len(names) == 4


def test_what_cannot_be_placed_is_listed_and_the_rest_collected(root, collect):
    strays = [
        "whoever_99_902_lab.ipynb",
        "parksam_12_text.html",
        "notes.txt",
        "../parksam_12_903_lab.ipynb",
        "/tmp/parksam_13_904_lab.ipynb",
        f"parksam_13_905_{'x' * 300}.ipynb",
    ]
    members = dict.fromkeys([*strays, "lundåse_11_901_lab.ipynb", "__MACOSX/._x"], "work")
    said = collect(members, "--roster", "canvas.csv")
    assert list(files_in(root / "submitted")) == ["alund/ps1/lab.ipynb"]
    assert all(stray in said for stray in strays) and "MACOSX" not in said


def test_links_are_not_followed(root, tmp_path):
    link = zipfile.ZipInfo("bo/lab.ipynb")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    archive = write_zip(tmp_path / "in.zip", {"ada/lab.ipynb": "work", link: "../source"})
    folder = tmp_path / "in"
    folder.mkdir()
    (folder / "ada.ipynb").write_text("work")
    (folder / "bo").symlink_to(root / "source" / "ps1")
    for download in (archive, folder):
        assert "it is a link" in run(root, "collect", "ps1", download).output
    assert not (root / "submitted" / "bo").exists()


def test_an_attempt_over_the_limit_is_refused_whole(root, collect):
    said = collect({"ada/lab.ipynb": "", "bo/lab.ipynb": "", "bo/big": bytes(101 * 1024**2)})
    assert "over the limit of 2,000 files or 100 MB" in said
    assert list(files_in(root / "submitted")) == ["ada/ps1/lab.ipynb"]


def test_two_students_of_one_name_are_never_guessed_between(root, collect):
    members = dict.fromkeys(["Sam Park.ipynb", "alund.ipynb", "nreyes.ipynb", "14.ipynb"], "")
    said = collect(members, "--roster", "canvas.csv")
    assert "2 students are called that" in said and "each would be nreyes's" in said
    assert list(files_in(root / "submitted")) == ["alund/ps1/alund.ipynb"]


def test_a_moodle_group_goes_to_its_members_not_to_the_participant_of_its_number(root, collect):
    members = {"Team B_21_assignsubmission_file/lab.ipynb": "work"}
    with pytest.raises(UserError, match="no such student"):
        collect(members, "--roster", "moodle.csv")
    (root / "groups.csv").write_text(
        "Identifier,Full name,Email address,Group,Grade,Maximum Grade\n"
        "Participant 21,Åse Lund,a@x,Team A,,7\n"
        "Participant 22,Sam Park,b@x,Team B,,7\nParticipant 23,Sam Park,c@x,Team B,,7\n"
    )
    collect(members, "--roster", "groups.csv")
    assert sorted(files_in(root / "submitted")) == ["b@x/ps1/lab.ipynb", "c@x/ps1/lab.ipynb"]


def test_a_zipped_upload_is_unpacked_and_no_timestamp_survives(root, collect):
    inner = write_zip(io.BytesIO(), {"lab.ipynb": "work", "timestamp.txt": "2001", "../x": ""})
    collect({"a_1_5_all.zip": inner.getvalue(), "b_2_6_timestamp.txt": "", "b_2_7_u-1.py": ""})
    assert sorted(files_in(root / "submitted")) == ["a_1/ps1/lab.ipynb", "b_2/ps1/u.py"]


def test_a_resubmission_replaces_the_whole_attempt_and_the_old_one_is_kept(root, collect):
    first = {"a_1_5_lab.ipynb": "first", "a_1_6_extra.py": "old"}
    collect(first)
    assert "1 resubmitted" in collect({"a_1_8_lab-1.ipynb": "second"})
    assert files_in(root / "submitted") == {"a_1/ps1/lab.ipynb": b"second"}
    kept = files_in(root / "attempts/ps1/a_1/replaced-1")
    assert kept == {"lab.ipynb": b"first", "extra.py": b"old"}

    assert "a later one replaced" in collect(first)
    assert files_in(root / "submitted") == {"a_1/ps1/lab.ipynb": b"second"}
    collect(first, "--take", "a_1")
    assert files_in(root / "submitted/a_1/ps1") == kept


def test_collecting_again_keeps_the_instructors_repair(root, collect):
    collect({"a_1_5_lab.ipynb": "broken"})
    (root / "submitted/a_1/ps1/lab.ipynb").write_text("repaired")
    assert "1 unchanged" in collect({"a_1_5_lab.ipynb": "broken"})
    assert files_in(root / "submitted") == {"a_1/ps1/lab.ipynb": b"repaired"}


@pytest.mark.parametrize(
    ("roster", "student", "first", "second"),
    [
        ("canvas.csv", "alund", "lundåse_11_5_lab.ipynb", "lundåse_LATE_11_6_lab-1.ipynb"),
        ("moodle.csv", "alund@example.edu", *["Åse Lund_21_assignsubmission_file/lab.ipynb"] * 2),
    ],
)
def test_late_work_does_not_replace_on_time_work_unasked(
    root, collect, roster, student, first, second
):
    collect({first: "on time"}, "--roster", roster)
    (root / "moodle.csv").write_text(MOODLE.replace("for grading", "for grading - 2 hours late"))
    assert f"--take {student}" in collect({second: "late"}, "--roster", roster)
    assert list(files_in(root / "submitted").values()) == [b"on time"]
    assert list(files_in(root / "attempts/ps1").values()) == [b"late"]
    for take in (["--take", student], []):
        collect({second: "late"}, "--roster", roster, *take)
        assert list(files_in(root / "submitted").values()) == [b"late"]
    assert b"on time" in files_in(root / "attempts/ps1").values()


def test_the_wrong_download_changes_nothing(root, collect):
    with pytest.raises(UserError, match="is from Canvas, but moodle.csv is from Moodle"):
        collect({"lundåse_11_5_lab.ipynb": ""}, "--roster", "moodle.csv")
    with pytest.raises(UserError, match="not a whole zip"):
        run(root, "collect", "ps1", "canvas.csv")
    with pytest.raises(UserError, match="it is empty"):
        collect({})
    assert not (root / "submitted").exists()
