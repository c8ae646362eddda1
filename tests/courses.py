"""Small plain nbgrader courses and submissions, built in a test's own folder."""

import copy
import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from nbgrader.api import Gradebook

from autograder.authoring.material import new_config
from autograder.batch import grade_class
from autograder.course import open_course
from autograder.output.feedback import write_feedback
from autograder.record.gradebook import open_gradebook
from autograder.record.standings import load_standings
from autograder.settings import load_config
from autograder.source import load_assignment

SECRET = "secret_marker_7391"
DOUBLE = "def double(x):\n    return 2 * x"
TOTAL = "def total():\n    return sum(numbers) + OFFSET"
ANSWERS = {"double": DOUBLE, "total": TOTAL}


def tagged(cell, grade_id, *, grade=False, solution=False, task=False, points=None):
    cell.metadata["nbgrader"] = {
        "schema_version": 3,
        "grade_id": grade_id,
        "grade": grade,
        "solution": solution,
        "task": task,
        "locked": not solution,
    } | ({} if points is None else {"points": points})
    return cell


def setup(grade_id, source):
    return tagged(new_code_cell(source), grade_id)


def answer(grade_id, source):
    return tagged(new_code_cell(source), grade_id, solution=True)


def check(grade_id, source, points=1):
    return tagged(new_code_cell(source), grade_id, grade=True, points=points)


def written(grade_id, source, points):
    return tagged(new_markdown_cell(source), grade_id, grade=True, solution=True, points=points)


def hidden(source):
    return f"### BEGIN HIDDEN TESTS\n{source}  # {SECRET}\n### END HIDDEN TESTS"


def solved(signature, body):
    return f"{signature}\n    ### BEGIN SOLUTION\n    {body}  # {SECRET}\n    ### END SOLUTION"


def exercise(*, essay=False):
    """Two questions, `double` for 3 points and `total` for 4. With `essay`, `why` for 3 more."""
    cells = [
        new_markdown_cell("# Arithmetic\n\nA short exercise with a list of numbers."),
        setup("load", "OFFSET = 100\nnumbers = [int(n) for n in open('numbers.txt')]"),
        new_markdown_cell("## Doubling\n\nReturn twice the argument."),
        answer("double", solved("def double(x):", "return x + x")),
        check("double_small", "# Doubles a small number\nassert double(2) == 4"),
        check("double_any", "# Doubles any number\n" + hidden("assert double(-21) == -42"), 2),
        new_markdown_cell("## Adding up\n\nAdd the offset to the sum of the list."),
        answer("total", solved("def total():", "return OFFSET + sum(numbers)")),
        check("total_right", "# Adds up the file\n" + hidden("assert total() == 106"), 4),
    ]
    if essay:
        cells.append(new_markdown_cell("## Reasons\n\nSay why doubling is easy."))
        cells.append(written("why", f"It is one addition. {SECRET}", 3))
    return cells


def write_source(root, cells, assignment="ps1", notebook="lab"):
    folder = Path(root, "source", assignment)
    folder.mkdir(parents=True, exist_ok=True)
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    source = new_notebook(cells=cells, metadata={"kernelspec": kernel})
    nbformat.write(source, folder / f"{notebook}.ipynb")
    (folder / "numbers.txt").write_text("1\n2\n3\n")


def configure(root, settings=""):
    """Give a course the nbgrader_config.py that `heldout init` writes, and then `settings`."""
    Path(root, "nbgrader_config.py").write_text(new_config() + settings)


def load(root, assignment="ps1"):
    """The course and one assignment, as the commands see them."""
    course = open_course(load_config(Path(root)))
    return course, load_assignment(course, assignment)


def cell_of(notebook, grade_id):
    tags = [cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in notebook["cells"]]
    return notebook["cells"][tags.index(grade_id)]


def answered(assignment, **answers):
    """The released notebook with right answers typed in. `None` leaves one blank."""
    notebook = copy.deepcopy(assignment.notebooks[0].release)
    known = {slot.grade_id for slot in assignment.notebooks[0].answers}
    for grade_id, source in ({k: v for k, v in ANSWERS.items() if k in known} | answers).items():
        if source is not None:
            cell_of(notebook, grade_id)["source"] = source
    return notebook


def as_bytes(notebook):
    return json.dumps(notebook, indent=1).encode()


def hand_in(root, student, notebook, assignment="ps1", name="lab.ipynb"):
    path = Path(root, "submitted", student, assignment, name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(notebook if isinstance(notebook, bytes) else as_bytes(notebook))
    return path


def heldout(root, *arguments, ok=True, **options):
    """Run the real command in `root`."""
    command = [sys.executable, "-m", "autograder", *map(str, arguments)]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, **options)
    assert (done.returncode == 0) == ok, done.stdout + done.stderr
    return done


def nbgrader(root, *arguments, **options):
    command = [sys.executable, "-m", "nbgrader", *arguments]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, **options)


def exported(root, assignment="ps1"):
    rows = csv.DictReader(io.StringIO(heldout(root, "export", assignment).stdout))
    return {row["student"]: row for row in rows}


def points(graded):
    """Each question's automatic points: None where a person has to decide."""
    totals = {}
    for mark in graded.result.marks:
        question = mark.grade_id.partition("_")[0]
        so_far = totals.get(question, 0)
        totals[question] = None if None in (so_far, mark.points) else so_far + mark.points
    return totals


def messages(graded):
    return " ".join(mark.message for mark in graded.result.marks)


def grade_in_process(root, engine, assignment="ps1", **options):
    """What `heldout grade` does, without its start-up. Returns who was graded, and standings."""
    course, loaded = load(root, assignment)
    with open_gradebook(course) as book:
        done = grade_class(course, book, loaded, engine, course.submitters(assignment), **options)
        standings = load_standings(course, book, loaded)
    write_feedback(course, loaded, standings)
    return sorted(done), {standing.student: standing for standing in standings}


def gradebook(root):
    return Gradebook(f"sqlite:///{root}/gradebook.db")


def mark_by_hand(root, student, grade_id, score, comment=None, notebook="lab", assignment="ps1"):
    """Do what Formgrader does when a person enters a mark."""
    with gradebook(root) as book:
        grade = book.find_grade(grade_id, notebook, assignment, student)
        grade.manual_score, grade.needs_manual_grade = score, False
        if comment:
            book.find_comment(grade_id, notebook, assignment, student).manual_comment = comment
        book.db.commit()
