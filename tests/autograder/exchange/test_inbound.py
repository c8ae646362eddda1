"""Collecting believes nothing that a student can set, and feedback goes back to its owner."""

import os
import shutil
from contextlib import chdir
from datetime import UTC, datetime, timedelta

import pytest
from courses import SECRET, grade_in_process, load
from nbgrader.apps import NbGraderAPI
from nbgrader.utils import parse_utc
from term import files_in


def formgrader(term):
    """What Formgrader's buttons call."""
    with chdir(term.root):
        return NbGraderAPI(config=load(term.root)[0].config)


@pytest.fixture(params=["command", "button"])
def collect(request, term):
    if request.param == "command":
        return lambda: term.heldout("collect", "ps1")
    return lambda: formgrader(term).collect("ps1")["log"]


def stamp(term):
    return parse_utc((term.submitted / "timestamp.txt").read_text())


def test_what_is_posted_has_no_solutions_and_can_be_posted_again(term):
    assert sorted(files_in(term.desk)) == ["lab.ipynb", "numbers.txt"]
    assert SECRET not in (term.desk / "lab.ipynb").read_text()
    assert term.inbound.parents[1].stat().st_mode & 0o1777 == 0o1777
    (term.root / "source/ps1/numbers.txt").write_text("4\n")
    term.heldout("release", "ps1")
    assert (term.inbound.parent / "outbound/ps1/numbers.txt").read_text() == "4\n"


def test_a_resubmission_is_collected_and_the_first_kept(term, collect):
    term.submit(b"first")
    collect()
    term.submit(b"second")
    assert "1 resubmitted" in collect()
    assert (term.submitted / "lab.ipynb").read_bytes() == b"second"
    assert b"first" in files_in(term.root / "attempts").values()


def test_work_cannot_be_backdated(term, collect):
    folder = term.submit()
    (folder / "timestamp.txt").write_text("2001-01-01 00:00:00 UTC")
    for path in (*folder.iterdir(), folder):
        os.utime(path, (0, 0))
    folder.rename(folder.with_name(f"{term.student}+ps1+2001-01-01 00:00:00 UTC+x"))
    collect()
    assert abs(stamp(term) - datetime.now(UTC).replace(tzinfo=None)) < timedelta(minutes=10)


def test_only_a_change_of_content_moves_a_collected_date(term):
    folder = term.submit()
    term.heldout("collect", "ps1")
    first = stamp(term)
    (folder / "lab.ipynb").chmod(0o444)  # As a restore from a backup would.
    term.heldout("collect", "ps1")
    assert stamp(term) == first
    (folder / "lab.ipynb").chmod(0o644)
    (folder / "lab.ipynb").write_text("improved in place")
    term.heldout("collect", "ps1")
    assert stamp(term) > first


def test_withdrawing_an_attempt_does_not_bring_back_an_older_one(term):
    term.submit(b"first")
    second = term.submit(b"second")
    term.heldout("collect", "ps1")
    shutil.rmtree(second)
    term.heldout("collect", "ps1")
    assert (term.submitted / "lab.ipynb").read_bytes() == b"second"


@pytest.mark.parametrize("trick", ["file link", "folder link", "pipe", "another name"])
def test_a_trick_is_refused_and_honest_work_still_collected(term, collect, trick):
    term.submit(b"honest")
    folder, source = term.submit(b"tricky"), term.root / "source/ps1"
    if trick == "file link":
        (folder / "answers.ipynb").symlink_to(source / "lab.ipynb")
    elif trick == "folder link":
        shutil.rmtree(folder)
        folder.symlink_to(source)
    elif trick == "pipe":
        os.mkfifo(folder / "wait")
    else:
        folder = folder.rename(folder.with_name("victim+ps1+now+x"))
    assert folder.name in collect().partition("Not collected:")[2]
    assert [path.name for path in (term.root / "submitted").iterdir()] == [term.student]
    assert (term.submitted / "lab.ipynb").read_bytes() == b"honest"


def test_a_file_of_another_account_is_refused(term):
    if os.geteuid() != 0:
        pytest.skip("needs root, to give a file away")
    os.chown(term.submit() / "lab.ipynb", 65534, -1)
    assert "lab.ipynb belongs to the account" in term.heldout("collect", "ps1")
    assert not term.submitted.exists()


def test_feedback_reaches_a_renamed_notebook_and_waits_while_out_of_date(term, engine):
    def fetched():
        term.as_student("ExchangeFetchFeedback")
        return {path.name: path.read_text() for path in term.desk.rglob("*.html")}

    term.submit(3)
    (term.desk / "lab.ipynb").rename(term.desk / "mine.ipynb")
    term.as_student("ExchangeSubmit")
    term.heldout("collect", "ps1")
    assert "Held back (needs_attention)" in formgrader(term).release_feedback("ps1")["log"]
    assert not list(term.inbound.parent.glob("feedback/*"))

    grade_in_process(term.root, engine)
    umask = os.umask(0o077)
    try:
        assert "Sent feedback to 1 student" in term.heldout("return", "ps1")
    finally:
        os.umask(umask)
    assert list(fetched()) == ["mine.html"] and SECRET not in fetched()["mine.html"]
    posted = term.inbound.parent / "feedback"
    assert {path.stat().st_mode & 0o777 for path in (posted, *posted.iterdir())} == {0o711, 0o644}
