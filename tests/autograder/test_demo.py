"""`heldout demo`, run from a built wheel, away from the checkout."""

import html
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from courses import exported, heldout, load

from autograder.authoring.known import load_known, solution_of
from autograder.grading.cells import read_cells

ROOT = Path(__file__).parents[2]
LAB = "ps5_lab"
CLASS = tomllib.loads((ROOT / "answers" / LAB / "class.toml").read_text())


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "installed")
    done = heldout(folder, "demo", env=os.environ | {"PYTHONPATH": str(folder / "installed")})
    assert done.stdout.endswith(f"heldout-demo/reports/{LAB}.html\n")
    return folder / "heldout-demo"


def page(demo, student):
    markup = (demo / "feedback" / student / LAB / f"{LAB}.html").read_text()
    return html.unescape(re.sub(r"</?code>", "`", markup))


def test_each_simulated_student_gets_what_their_answers_declare(demo):
    course, lab = load(demo, LAB)
    known, rows = load_known(course, lab), exported(demo, LAB)
    assert rows.keys() == CLASS.keys()
    for student, choices in CLASS.items():
        for question in (q for q in lab.questions if q.answer.role == "answer"):
            choice = choices.get(question.id, choices.get("default", "solution"))
            points = {"solution": question.points, "blank": 0}
            for answer in known[question.answer]:
                points[answer.name] = answer.points
                if answer.name == choice:
                    assert all(text in page(demo, student) for text in answer.says)
            assert float(rows[student][question.id]) == points[choice], (student, question.id)
    assert (rows["blank"]["score"], rows["hard-coded"]["score"]) == ("0", "0")
    assert rows["by-the-book"]["status"] == "needs_marking"


def test_a_leak_is_shown_at_its_line(demo):
    (blamed,) = re.findall(r"<mark>(.*?)</mark>", page(demo, "scaled-first"))
    assert "fit_transform" in blamed


def test_no_feedback_holds_a_hidden_test_or_a_solution(demo):
    slots = load(demo, LAB)[1].notebooks[0].slots
    released = "\n".join(slot.released for slot in slots)
    secrets = [
        line.strip()
        for slot in slots
        for line in solution_of(slot).splitlines()
        if len(line.strip()) > 30 and line.strip() not in released
    ]
    assert len(secrets) > 20
    for student in CLASS:
        handed_in = (demo / "submitted" / student / LAB / f"{LAB}.ipynb").read_bytes()
        own = "\n".join(cell.source for cell in read_cells(handed_in))
        assert [line for line in secrets if line in page(demo, student) and line not in own] == []
