"""The students' copy of the course: it installs by itself and holds nothing secret."""

import json
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

import nbformat
from nbconvert.preprocessors import ClearOutputPreprocessor

from autograder.authoring.material import MATERIAL, PACKAGE
from autograder.authoring.release import release_files
from autograder.course import Course
from autograder.errors import UserError
from autograder.files import Files, digest, read_tree, write_file
from autograder.libraries import GRADING_LIBRARIES, requirements
from autograder.source import load_assignment

MANIFEST = ".kit.json"
LIBRARIES = (*GRADING_LIBRARIES, "matplotlib", "anywidget", "jupyterlab", "ipykernel", "nbgrader")


def kit_files(course: Course) -> Files:
    helpers = find_spec("helpers")
    assert helpers and helpers.origin
    files = read_tree(Path(helpers.origin).parent, "helpers/") | chapters(course)
    for name in course.assignments():
        if course.release(name).is_dir():
            # Made afresh, in case someone has saved their answers into release/.
            released = release_files(load_assignment(course, name))
            files |= {f"release/{name}/{path}": content for path, content in released.items()}
    needed = requirements()
    values = {
        "version": version("heldout"),
        "requirements": "\n".join(f'    "{needed[name]}",' for name in LIBRARIES),
    }
    for name, template in read_tree(PACKAGE / "authoring" / "kit_templates").items():
        files[name.removesuffix(".txt")] = template.decode().format(**values).encode()
    return files | {"LICENSE": (MATERIAL / "LICENSE").read_bytes()}


def chapters(course: Course) -> Files:
    """Without their outputs, so that a reader can predict before they run."""
    files = read_tree(course.root / "notebooks", "notebooks/")
    for name in files:
        if name.endswith(".ipynb"):
            notebook = nbformat.reads(files[name].decode(), as_version=4)
            notebook.metadata.pop("widgets", None)
            ClearOutputPreprocessor().preprocess(notebook, {})
            files[name] = f"{nbformat.writes(notebook)}\n".encode()
    return files


def write_kit(course: Course, folder: Path) -> list[str]:
    if (folder / course.layout.source_directory).is_dir() or folder.resolve() == course.root:
        raise UserError(f"{folder} is a course, with solutions in it. Name another folder.")
    return update_copy(folder, kit_files(course))


def update_copy(folder: Path, files: Files) -> list[str]:
    """Write `files`, but replace or remove only what an earlier call wrote and nobody changed.

    The new version of a changed file goes beside it. Return the names of those.
    """
    manifest = folder / MANIFEST
    written: dict[str, str] = json.loads(manifest.read_bytes()) if manifest.is_file() else {}

    def is_ours(name: str) -> bool:
        path = folder / name
        return not path.exists() or digest({"": path.read_bytes()}) == written.get(name)

    beside = []
    digests = {name: digest({"": content}) for name, content in files.items()}
    for name, content in files.items():
        if is_ours(name):
            write_file(folder / name, content)
        elif written.get(name) != digests[name] and (folder / name).read_bytes() != content:
            path = PurePosixPath(name)
            beside.append(str(path.with_stem(f"{path.stem}-updated-{digests[name][:6]}")))
            if not (folder / beside[-1]).exists():
                write_file(folder / beside[-1], content)
    for name in written.keys() - files.keys():
        if is_ours(name) and (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    write_file(manifest, json.dumps(digests, indent=1).encode())
    return beside
