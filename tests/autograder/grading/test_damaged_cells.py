import copy
import random

import pytest
from courses import (
    DOUBLE,
    TOTAL,
    answer,
    answered,
    cell_of,
    check,
    exercise,
    messages,
    points,
    setup,
    solved,
    written,
)
from nbformat.v4 import new_code_cell, new_markdown_cell

FULL = {"double": 3, "total": 4}
WRONG = {"double": "def double(x):\n    return x - 9", "total": "def total():\n    return -1"}


def position(notebook, grade_id):
    return notebook.cells.index(cell_of(notebook, grade_id))


def strip_metadata(notebook):
    for cell in notebook.cells:
        cell.metadata = {}


def strip_metadata_and_ids(notebook):
    strip_metadata(notebook)
    for cell in notebook.cells:
        cell.pop("id", None)


def renumber_ids(notebook):
    ids = [cell.id for cell in notebook.cells]
    strip_metadata(notebook)
    for cell, other in zip(notebook.cells, ids[1:] + ids[:1], strict=True):
        cell.id = other


def duplicate_all(notebook):
    notebook.cells = [copy.deepcopy(cell) for cell in notebook.cells for _ in range(2)]


def keep_only_answers(notebook):
    notebook.cells = [cell_of(notebook, "double"), cell_of(notebook, "total")]


def answer_in_a_copy(offset):
    def damage(notebook):
        stub = copy.deepcopy(cell_of(notebook, "double"))
        stub.source = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"
        notebook.cells.insert(position(notebook, "double") + offset, stub)

    return damage


def answer_in_a_new_cell(place):
    def damage(notebook):
        cell = cell_of(notebook, "double")
        notebook.cells.insert(place, new_code_cell(cell.source))
        cell.source = "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError()"

    return damage


def retype(grade_id, fence=False):
    def damage(notebook):
        cell = cell_of(notebook, grade_id)
        cell.cell_type = "markdown"
        cell.source = f"```python\n{cell.source}\n```" if fence else cell.source

    return damage


def paste_foreign_cells(notebook):
    notebook.cells[4:4] = [
        setup("constants", "OFFSET = 0"),
        check("double_small", "assert triple(1) == 3"),
        check("other_test", "while True: pass"),
        answer("total", "def product():\n    return 6"),
    ]
    notebook.cells[7].metadata.nbgrader["checksum"] = "from another notebook"


def edit(grade_id, source):
    return lambda notebook: cell_of(notebook, grade_id).update(source=source)


def garble_metadata(notebook):
    double, total, test = (cell_of(notebook, name) for name in ("double", "total", "total_right"))
    double.metadata.nbgrader = "graded"
    total.metadata.nbgrader = {"grade_id": ["total"], "points": "all"}
    test.metadata.nbgrader["points"] = 1000


DAMAGE = {
    "metadata stripped": strip_metadata,
    "metadata and ids stripped": strip_metadata_and_ids,
    "ids renumbered": renumber_ids,
    "metadata garbled": garble_metadata,
    "all duplicated": duplicate_all,
    "reversed": lambda notebook: notebook.cells.reverse(),
    "only answers left": keep_only_answers,
    "stub copied above": answer_in_a_copy(0),
    "stub copied below": answer_in_a_copy(1),
    "new cell at the top": answer_in_a_new_cell(0),
    "new cell under the stub": answer_in_a_new_cell(4),
    "new cell at the end": answer_in_a_new_cell(99),
    "answer as Markdown": retype("double"),
    "answer as fenced Markdown": retype("double", fence=True),
    "test as Markdown": retype("total_right"),
    "foreign cells": paste_foreign_cells,
    "test edited": edit("double_small", "assert True"),
    "setup edited": edit("load", "OFFSET = 107\nnumbers = []"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_neither_costs_nor_earns_points_and_is_reported(graded, arithmetic, damage):
    right, wrong = answered(arithmetic), answered(arithmetic, **WRONG)
    damage(right)
    damage(wrong)
    outcome = graded(right)
    assert points(outcome) == FULL
    assert outcome.result.repairs
    assert points(graded(wrong)) == {"double": 0, "total": 0}


def test_a_deleted_answer_costs_only_its_question(graded, arithmetic):
    notebook = answered(arithmetic)
    notebook.cells.remove(cell_of(notebook, "double"))
    outcome = graded(notebook)
    assert points(outcome) == {"double": 0, "total": 4}
    assert "No answer" in messages(outcome)


def test_helpers_count_wherever_the_student_put_them(graded, arithmetic):
    notebook = answered(
        arithmetic,
        double="def double(x):\n    return times(x, TWO)",
        total="def total():\n    return int(math.fsum(numbers)) + OFFSET",
    )
    notebook.cells += [
        new_code_cell("def times(a, b):\n    return a * b"),
        new_code_cell("TWO = 2"),
    ]
    cell_of(notebook, "load").source += "\nimport math"
    assert points(graded(notebook)) == FULL


def test_an_edit_to_an_open_cell_is_kept(graded, assignment_of):
    assignment = assignment_of([new_code_cell("# Choose a value\nscale = 1"), *exercise()])
    notebook = answered(assignment, double="def double(x):\n    return scale * x")
    notebook.cells[0].source = "# Choose a value\nscale = 2"
    assert points(graded(notebook, assignment)) == FULL


@pytest.fixture
def quiz(assignment_of):
    """Both questions set the same name, so only position can tell their answers apart."""
    return assignment_of(
        [
            new_markdown_cell("Which letter comes second?"),
            answer("first", "choice = 'B'"),
            check("first_right", "# The first\nassert choice == 'B'"),
            new_markdown_cell("Which letter comes before C?"),
            answer("second", "choice = 'B'"),
            check("second_right", "# The second\nassert choice == 'B'"),
        ]
    )


def test_a_later_answer_is_not_lent_to_a_blank_question(graded, quiz):
    assert points(graded(answered(quiz, second="choice = 'B'"), quiz)) == {"first": 0, "second": 1}


def test_neighbours_place_answers_that_names_cannot(graded, quiz):
    notebook = answered(quiz, first="choice = 'A'", second="choice = 'B'")
    strip_metadata_and_ids(notebook)
    assert points(graded(notebook, quiz)) == {"first": 0, "second": 1}


def test_an_answer_that_nothing_places_needs_attention(graded, quiz):
    outcome = graded({"cells": [new_code_cell("choice = 'B'")]}, quiz)
    assert points(outcome) == {"first": None, "second": None}


@pytest.fixture
def essay(assignment_of):
    return assignment_of([*exercise(essay=True), new_markdown_cell("Now hand in.")])


def test_a_written_answer_goes_to_a_person_and_a_blank_one_does_not(graded, essay):
    assert points(graded(answered(essay, why="One addition."), essay))["why"] is None
    assert points(graded(answered(essay), essay))["why"] == 0


@pytest.mark.parametrize("place", [0, -2, -1, 99])
def test_a_written_answer_in_a_new_cell_is_not_taken_for_blank(graded, essay, place):
    notebook = answered(essay)
    notebook.cells.insert(place, new_markdown_cell("It takes one addition."))
    outcome = graded(notebook, essay)
    assert points(outcome)["why"] is None
    assert b"It takes one addition." in outcome.files["lab.ipynb"]


def test_written_answers_are_placed_without_metadata(graded, assignment_of):
    cells = [new_markdown_cell("Why?"), written("a", "As.", 1), new_markdown_cell("How?")]
    assignment = assignment_of([*cells, written("b", "So.", 1)])
    notebook = answered(assignment, b="Like this.")
    strip_metadata_and_ids(notebook)
    assert points(graded(notebook, assignment)) == {"a": 0, "b": None}


def test_tests_with_any_ids_belong_to_the_answer_that_they_use(assignment_of):
    cells = [answer("a1", solved("def f():", "return 1")), answer("a2", "g = 2")]
    assignment = assignment_of([*cells, check("t1", "assert f()"), check("t2", "assert g")])
    assert {q.id: q.answer.grade_id for q in assignment.questions} == {"t1": "a1", "t2": "a2"}


def mutate(notebook, rng):
    cells = notebook.cells
    cell = rng.choice(cells)
    match rng.randrange(9):
        case 0 if "def " not in cell.source:
            cells.remove(cell)
        case 1:
            cells.insert(rng.randrange(len(cells)), copy.deepcopy(cell))
        case 2:
            cells.insert(rng.randrange(len(cells)), cells.pop(cells.index(cell)))
        case 3:
            cell.cell_type = rng.choice(["markdown", "raw"])
        case 4:
            cell.metadata = rng.choice([{}, None, {"nbgrader": None}])
        case 5:
            cell["id"] = rng.choice(cells).get("id")
        case 6 if "def " not in cell.source:
            cell.source = rng.choice(["pass", "", "assert True", "1 +", "\ud800", "\0", "4"])
        case 7:
            cells.insert(rng.randrange(len(cells)), new_code_cell(rng.choice(["1 / 0", "x = ("])))
        case 8:
            strip_metadata_and_ids(notebook)


@pytest.mark.parametrize("seed", range(40))
def test_no_mix_of_damage_earns_a_point_or_silently_loses_one(graded, arithmetic, seed):
    rng = random.Random(seed)
    right = {name: rng.random() < 0.6 for name in FULL}
    sources = {"double": DOUBLE, "total": TOTAL}
    notebook = answered(arithmetic, **{n: (sources if right[n] else WRONG)[n] for n in FULL})
    for _ in range(rng.randint(2, 8)):
        mutate(notebook, rng)
    earned = points(graded(notebook))
    assert earned in ({name: FULL[name] * right[name] for name in FULL}, dict.fromkeys(FULL))
