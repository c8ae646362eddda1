"""A course in mid-term, as release 0.1.0 stored it, opens whole. Its students are simulated."""

import shutil
from pathlib import Path

import pytest
from courses import grade_in_process
from term import read_zip, run

GRADES = """\
student,score,max_score,status,double,total,why
alund,9.5,10,graded,3,4,2.5
nreyes,,10,missing,,,
spark,4,10,needs_marking,0,4,
spark2,,10,needs_attention,,,
"""


@pytest.fixture
def root(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("stored") / "0.1.0.zip", tmp_path)
    return tmp_path


def test_its_grades_and_feedback_go_out_without_a_regrade(root):
    assert run(root, "export", "ps1").stdout == GRADES
    run(root, "return", "ps1")
    feedback = read_zip(root / "reports/ps1-feedback.zip")
    assert list(feedback) == ["lundase_11_104_lab.ipynb"]
    assert b"Say why it is one." in feedback["lundase_11_104_lab.ipynb"]


def test_collecting_and_grading_again_keep_every_mark_and_date(root, engine):
    collected = run(root, "collect", "ps1", "download.zip", "--roster", "grades.csv")
    assert "0 new, 0 resubmitted, 1 unchanged" in collected.stdout
    graded, standings = grade_in_process(root, engine)
    assert graded == ["alund", "spark", "spark2"]
    assert run(root, "export", "ps1").stdout == GRADES
    assert [str(standings[student].due) for student in ("alund", "spark")] == [
        "2027-03-01 17:00:00",
        "2027-03-03 17:00:00",
    ]
