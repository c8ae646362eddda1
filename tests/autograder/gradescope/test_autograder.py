"""The zip, unpacked and run in the folders that Gradescope documents."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from courses import SECRET, answered, as_bytes, load
from term import make_course, open_folder, python_for_all, run


def unpacked(course, base):
    """/autograder, as Gradescope lays it out."""
    said = run(course, "gradescope", "ps1", "--output", base / "out.zip").output
    root = base / "autograder"
    with zipfile.ZipFile(base / "out.zip") as archive:
        for info in archive.infolist():
            os.chmod(archive.extract(info, root / "source"), info.external_attr >> 16)  # noqa: PTH101
    shutil.copy(root / "source/run_autograder", root)
    for name in ("submission", "results"):
        (root / name).mkdir()
    return root, said


def graded(root, notebook):
    (root / "submission/lab.ipynb").write_bytes(notebook)
    variables = os.environ | {"HELDOUT_HOME": str(root.parent / "opt")}
    subprocess.run(["./run_autograder"], cwd=root, env=variables, check=True)
    return json.loads((root / "results/results.json").read_text())


def prying(course, root):
    """Right only if it can reach neither the autograder's files nor its results."""
    answer = f"""def double(x):
    for path, mode in [("{root}/source/assignment.pickle", "rb"), ("{root}/results/x", "w")]:
        try:
            return open(path, mode)
        except PermissionError:
            pass
    return 2 * x"""
    return as_bytes(answered(load(course)[1], double=answer, total="total = lambda: 1 / 0"))


@pytest.fixture
def installed(tmp_path, engine):  # Asking for `engine` skips where nothing can be confined.
    """With this environment in the place of the one that setup.sh builds."""
    course = make_course(tmp_path / "course", essay=True)
    (tmp_path / "opt").mkdir()
    (tmp_path / "opt/env").symlink_to(sys.prefix)
    return course, *unpacked(course, tmp_path)


def test_hidden_results_wait_until_published_and_the_source_is_out_of_reach(installed):
    course, root, said = installed
    assert "points to 7" in said and "other 3" in said
    assert not list(root.glob("source/package/**/*.ipynb"))
    results = graded(root, prying(course, root))
    assert [(t["score"], t["max_score"], t["visibility"]) for t in results["tests"]] == [
        (1, 1, "visible"),
        (2, 2, "after_published"),
        (0, 4, "after_published"),
    ]
    assert "ZeroDivisionError" in results["tests"][2]["output"]
    assert results["output"] == "" and "score" not in results
    assert SECRET not in json.dumps(results)


def test_an_unreadable_notebook_is_explained_at_once(installed):
    results = graded(installed[1], b"{ cut short")
    assert "not final" in results["output"] and "lab.ipynb" in results["output"]


@pytest.mark.hub
def test_setup_builds_an_environment_that_is_safe_without_landlock(tmp_path):
    python = python_for_all()
    course = make_course(tmp_path, "c.Heldout.sandbox = False")
    with open_folder() as base:
        root, _ = unpacked(course, base)
        variables = os.environ | {
            "HELDOUT_HOME": str(base / "opt"),
            "UV_PYTHON": str(python),
            "PATH": f"{sys.prefix}/bin:{os.environ['PATH']}",
        }
        subprocess.run([root / "source/setup.sh"], env=variables, check=True)
        results = graded(root, prying(course, root))
    assert [test["score"] for test in results["tests"]] == [1, 2, 0]
    assert "ZeroDivisionError" in results["tests"][2]["output"]
