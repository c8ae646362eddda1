import json

import nbformat
import pytest
from courses import (
    DOUBLE,
    TOTAL,
    answer,
    answered,
    as_bytes,
    check,
    exercise,
    load,
    messages,
    points,
    solved,
    write_source,
)
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.authoring.known import filled_in, solution_of
from autograder.grading import cells, submission

FULL = {"double": 3, "total": 4}
UNDECIDED = {"double": None, "total": None}


@pytest.mark.parametrize(
    "name",
    ["lab (1).ipynb", "LAB.IPYNB", "lab.ipynb.json", "lab.json", "mine/week 1/Untitled.ipynb"],
)
def test_a_renamed_notebook_is_graded_and_the_instructor_is_told(graded, arithmetic, name):
    outcome = graded({name: answered(arithmetic)})
    assert points(outcome) == FULL
    assert outcome.result.repairs == [f"Graded {name} as lab.ipynb."]


def test_an_undamaged_notebook_needs_no_repair(graded, arithmetic):
    outcome = graded(answered(arithmetic))
    assert (points(outcome), outcome.result.repairs) == (FULL, [])


def with_windows_lines(notebook):
    for cell in notebook.cells:
        cell.source = cell.source.replace("\n", "\r\n")
    return as_bytes(notebook).replace(b"\n", b"\r\n")


def with_unknown_kernel(notebook):
    notebook.metadata.kernelspec = {"name": "conda-env-ml", "display_name": "ML", "language": "R"}
    return as_bytes(notebook)


SAVED_AS = {
    "bom": lambda notebook: b"\xef\xbb\xbf" + as_bytes(notebook),
    "utf-16": lambda notebook: json.dumps(notebook).encode("utf-16"),
    "crlf": with_windows_lines,
    "nbformat 3": lambda notebook: nbformat.writes(notebook, version=3).encode(),
    "unknown kernel": with_unknown_kernel,
    "no metadata": lambda notebook: as_bytes({"cells": notebook.cells}),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_how_the_notebook_was_saved_makes_no_difference(graded, arithmetic, saved):
    assert points(graded({"lab.ipynb": saved(answered(arithmetic))})) == FULL


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b'{"cells": [{"cell_type": "co', "truncated"),
        (b"<!DOCTYPE html><html></html>", "HTML"),
        (b"%PDF-1.7\xff\xfe", "not a notebook"),
        (b"[1, 2]", "not a notebook"),
        (b'{"cells": [3]}', "not a notebook"),
        (b'{"cells": []}', "is empty"),
        (b"[" * 100_000, "not a notebook"),
        (as_bytes({"cells": [{}] * (cells.MAX_CELLS + 1)}), "over the limit of 2,000"),
    ],
    ids=range(9),
)
def test_an_unreadable_notebook_needs_attention_with_its_cause(graded, content, cause):
    outcome = graded({"lab.ipynb": content})
    assert points(outcome) == UNDECIDED
    assert cause in messages(outcome)


def test_a_broken_notebook_is_not_replaced_by_an_older_copy(graded, arithmetic):
    outcome = graded({"lab.ipynb": b'{"cells', "lab-Copy1.ipynb": answered(arithmetic, total=None)})
    assert points(outcome) == UNDECIDED


def test_another_assignment_with_the_same_cell_ids_needs_attention(graded, tmp_path):
    cells = [
        new_markdown_cell("# Strings"),
        answer("double", solved("def shout(text):", "return text.upper()")),
        check("double_small", "assert shout('a') == 'A'"),
    ]
    write_source(tmp_path, cells)
    outcome = graded(answered(load(tmp_path)[1], double="def shout(text): return text.upper()"))
    assert points(outcome) == UNDECIDED
    assert "another notebook or assignment" in messages(outcome)


def test_a_sister_assignment_that_asks_for_the_same_names_needs_attention(graded, tmp_path):
    week_two = exercise()
    for cell in week_two[:3] + week_two[4:7] + week_two[8:]:
        cell.source = cell.source.replace("# ", "# Week two: ", 1) + "\n# Week two"
    write_source(tmp_path, exercise())
    write_source(tmp_path, week_two, "ps2")
    outcome = graded(answered(load(tmp_path, "ps2")[1]), load(tmp_path)[1])
    assert points(outcome) == UNDECIDED


def test_two_different_notebooks_need_attention(graded, arithmetic):
    other = answered(arithmetic, double="def double(x):\n    return x * 3")
    outcome = graded({"lab.ipynb": answered(arithmetic), "lab (1).ipynb": other})
    assert points(outcome) == UNDECIDED
    assert "two different notebooks" in messages(outcome)


def test_a_blank_copy_or_a_scratch_notebook_is_no_rival(graded, arithmetic):
    files = {
        "lab.ipynb": answered(arithmetic, double=None, total=None),
        "lab (1).ipynb": answered(arithmetic),
        "lab (2).ipynb": answered(arithmetic),
        "Untitled.ipynb": new_notebook(cells=[new_code_cell("1 + 1")]),
    }
    assert points(graded(files)) == FULL


def test_a_notebook_written_from_nothing_is_graded_by_its_names(graded):
    own = new_notebook(cells=[new_code_cell(f"{TOTAL}\n\n{DOUBLE}")])
    assert points(graded(own)) == FULL


def test_the_instructors_data_is_used(graded, arithmetic):
    for files in ({"numbers.txt": b"999\n"}, {"numbers.txt/inner": b""}):
        assert points(graded(files | {"lab.ipynb": answered(arithmetic)})) == FULL
    outcome = graded({"numbers.txt": b"9", "lab.ipynb": answered(arithmetic)})
    assert outcome.result.repairs == ["numbers.txt was edited: the instructor's was used."]


@pytest.mark.parametrize("folder", ["", "work/"])
def test_a_students_own_modules_work_even_beside_random_py(graded, arithmetic, folder):
    files = {
        "lab.ipynb": answered(arithmetic, double="import random\nfrom mine import double"),
        "mine.py": DOUBLE.encode(),
        "random.py": b"print('my lottery')",
    }
    assert points(graded({folder + name: content for name, content in files.items()})) == FULL


def test_a_module_that_the_tests_import_cannot_be_replaced(graded, assignment_of):
    assignment = assignment_of(
        [
            answer("slug", solved("def slug():", "return 'a'")),
            check("slug_ok", "from filelock import FileLock\nassert FileLock.__name__ == slug()"),
        ]
    )
    files = {
        "lab.ipynb": answered(assignment, slug="def slug(): return 'int'"),
        "filelock.py": b"FileLock = int",
    }
    assert points(graded(files, assignment)) == {"slug": 0}


def test_a_missing_second_notebook_costs_nothing_in_the_first(graded, tmp_path):
    write_source(tmp_path, exercise())
    write_source(tmp_path, [answer("x", "x = 1"), check("x_one", "assert x == 1")], notebook="more")
    assignment = load(tmp_path)[1]
    solutions = {s: solution_of(s) for master in assignment.notebooks for s in master.answers}
    files = filled_in(assignment, solutions)
    assert points(graded(files, assignment)) == FULL | {"x": 1}
    del files["more.ipynb"]
    assert points(graded(files, assignment)) == FULL | {"x": None}


@pytest.fixture
def folder(tmp_path):
    write_source(tmp_path, exercise())
    (path := tmp_path / "submitted/ada/ps1").mkdir(parents=True)
    return path


def read(folder):
    return submission.read_submission(load(folder.parents[2])[0], "ps1", "ada")


def test_links_in_a_submission_are_never_followed(folder, tmp_path):
    (folder / "lab.ipynb").symlink_to(tmp_path / "source/ps1/lab.ipynb")
    (folder / "data").symlink_to(tmp_path / "source")
    assert (read(folder).files, read(folder).links) == ({}, ["data", "lab.ipynb"])


def test_a_submission_that_is_itself_a_link_is_refused(folder, tmp_path):
    folder.rmdir()
    folder.symlink_to(tmp_path / "source/ps1")
    assert "symbolic link" in read(folder).refusal


def test_a_submission_past_a_limit_is_refused_unread(folder):
    with (folder / "big").open("wb") as big:
        big.truncate(submission.MAX_BYTES + 1)
    assert "size limit of 100 MB" in read(folder).refusal
    (folder / "big").unlink()
    (folder / ("d/" * 30)).mkdir(parents=True)
    assert "nest deeper" in read(folder).refusal
    for number in range(submission.MAX_FILES):
        (folder / str(number)).touch()
    assert "2,000 files" in read(folder).refusal
