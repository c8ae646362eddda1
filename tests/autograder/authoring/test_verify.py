"""`heldout verify` on an instructor's own assignment: it has to find each kind of flaw."""

import pytest
from courses import answer, check, exercise, hidden, load, solved, write_source

from autograder.authoring.release import write_release
from autograder.authoring.verify import verify
from autograder.errors import UserError

KNOWN = """
# %% shifted
# points: 3
def double(x):
    return x << 1

# %% squared
# points: 1
# says: A hidden test failed
def double(x):
    return x * x
"""


@pytest.fixture
def problems(tmp_path, engine):
    def problems(*extra_cells, known=KNOWN, release=True):
        write_source(tmp_path, [*exercise(essay=True), *extra_cells])
        (tmp_path / "answers/ps1").mkdir(parents=True, exist_ok=True)
        (tmp_path / "answers/ps1/double.py").write_text(known)
        course, assignment = load(tmp_path)
        if release:
            write_release(course, assignment)
        return " ".join(verify(course, assignment, engine).problems)

    return problems


def test_a_sound_assignment_passes_until_its_release_is_stale(problems):
    assert problems() == ""
    extra = check("total_big", "assert total() > 9")
    assert "release is out of date (lab.ipynb)" in problems(extra, release=False)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        (check("total_odd", hidden("assert total() == 7, 'seven'")), "fails total_odd: Assert"),
        (check("free", "assert True"), "A blank notebook earns 1 from free"),
        (check("total_typo", "### begin hidden tests\nassert total()"), "The release shows"),
    ],
)
def test_a_flawed_test_is_named(problems, cell, said):
    assert said in problems(cell)


def test_a_solution_in_a_released_file_is_found(problems, tmp_path):
    body = "return sorted(values)[len(values) // 2]"
    (tmp_path / "source/ps1").mkdir(parents=True)
    (tmp_path / "source/ps1/notes.py").write_text(solved("def middle(values):", body))
    assert "solution to middle, in notes.py" in problems(
        answer("middle", solved("def middle(values):", body))
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("points: 1", "points: 0", "'squared' to double earns 1, not 0"),
        ("says: A hidden", "says: A secret", "is not told 'A secret test failed'"),
        ("points: 3", "points: 3\n# status: needs_marking", "does not go to a person"),
    ],
)
def test_a_known_answer_has_to_get_what_it_declares(problems, old, new, said):
    assert said in problems(known=KNOWN.replace(old, new))


def test_a_known_answer_without_points_is_refused(problems):
    with pytest.raises(UserError, match="shifted does not declare its points"):
        problems(known=KNOWN.replace("# points: 3\n", ""))
