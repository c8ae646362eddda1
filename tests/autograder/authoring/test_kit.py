import json

import pytest
from courses import SECRET, exercise, load, write_source

from autograder.authoring.kit import update_copy, write_kit
from autograder.authoring.release import write_release
from autograder.errors import UserError
from autograder.files import read_tree


def test_a_kit_holds_only_what_was_released_and_no_secret(tmp_path):
    root, kit = tmp_path / "course", tmp_path / "kit"
    write_source(root, exercise(essay=True))
    write_source(root, exercise(), "exam")
    course, assignment = load(root)
    write_release(course, assignment)
    (root / "release/ps1/lab.ipynb").write_text(json.dumps({"saved by mistake": SECRET}))
    write_kit(course, kit)
    files = read_tree(kit)
    assert [name for name in files if name.startswith("release/")] == [
        "release/ps1/lab.ipynb",
        "release/ps1/numbers.txt",
    ]
    assert SECRET.encode() not in b"".join(files.values())
    with pytest.raises(UserError, match="is a course"):
        write_kit(course, root)


def test_an_update_never_overwrites_or_removes_a_students_work(tmp_path):
    names = ["untouched.txt", "edited.txt", "dropped.txt", "dropped but edited.txt"]
    update_copy(tmp_path, dict.fromkeys(names, b"old"))
    for name in ("edited.txt", "dropped but edited.txt", "own.txt"):
        (tmp_path / name).write_bytes(b"mine")
    newer = dict.fromkeys(["untouched.txt", "edited.txt", "own.txt"], b"new")
    beside = update_copy(tmp_path, newer)
    assert len(beside) == 2
    expected = dict.fromkeys(["edited.txt", "dropped but edited.txt", "own.txt"], b"mine")
    expected |= dict.fromkeys(["untouched.txt", *beside], b"new")
    assert read_tree(tmp_path) == expected
    assert update_copy(tmp_path, newer) == []
    assert read_tree(tmp_path) == expected
