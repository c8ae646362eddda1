"""Read an assignment from source/, through the course's own nbgrader preprocessors."""

import json
from contextlib import chdir
from copy import deepcopy
from pathlib import Path

import nbformat
from nbconvert.exporters.exporter import ResourcesDict
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader import utils
from nbgrader.converters import GenerateAssignment
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.nbgraderformat.common import SchemaMismatchError
from traitlets.utils.importstring import import_item

from autograder.assignment import Assignment, Master, Role, Slot
from autograder.course import Course
from autograder.errors import Unusable, UserError
from autograder.files import Files, digest
from autograder.grading.cells import read_cells
from autograder.terminal import short


def load_assignment(course: Course, name: str) -> Assignment:
    name = course.require(name)
    folder = course.source(name)
    paths = sorted(folder.glob("*.ipynb"))
    notebooks = [_load_master(course, name, path) for path in paths]
    files: Files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(map(Path, utils.find_all_files(str(folder), course.layout.ignore)))
        if path.suffix != ".ipynb"
    }
    editable = course.config.Autograde.get("exclude_overwriting", {}).get(name, [])
    cells = [
        (slot.notebook, slot.role, slot.grade_id, slot.points, slot.solution)
        for master in notebooks
        for slot in master.slots
        if slot.kind == "code" or slot.is_graded
    ]
    return Assignment(
        name,
        notebooks,
        files,
        editable=frozenset(editable),
        digest=digest(json.dumps([cells, sorted(editable)]), files),
        other_texts=[
            _texts(path)
            for other in course.assignments()
            if other != name
            for path in [
                *course.source(other).glob("*.ipynb"),
                *course.release(other).glob("*.ipynb"),
            ]
        ],
    )


def _texts(path: Path) -> frozenset[str]:
    try:
        return frozenset(cell.text for cell in read_cells(path.read_bytes()))
    except Unusable:  # A fault in another assignment must not stop this one.
        return frozenset()


def _load_master(course: Course, assignment: str, path: Path) -> Master:
    try:
        solution, graded, release = _generate(course, assignment, path)
    except SchemaMismatchError as error:
        fix = "Back the course up and run `nbgrader update .`"
        raise UserError(
            f"{short(path)} is in another version of nbgrader's format. {fix}"
        ) from error
    except UserError:
        raise
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise UserError(f"{short(path)} cannot be used ({cause}). Correct it.") from error
    released, solved = _sources(release), _sources(solution)
    slots = [
        Slot(path.stem, index, _role(cell), cell, released.get(key, ""), solved.get(key, ""))
        for index, (key, cell) in enumerate(_by_key(graded).items())
    ]
    return Master(path.stem, slots, release)


def _generate(course: Course, assignment: str, path: Path) -> list[NotebookNode]:
    """The notebook at three stages: with solutions, as it is graded, and as it is released."""
    notebook = nbformat.convert(nbformat.reader.reads(path.read_text("utf-8-sig")), 4)
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if language.lower() != "python":
        raise UserError(f"{short(path)} is in {language}. Only Python is graded: use nbgrader.")
    converter = GenerateAssignment(coursedir=course.layout, config=course.config)
    resources = ResourcesDict(
        metadata={"name": path.stem, "path": str(path.parent)},
        nbgrader={"assignment": assignment, "notebook": path.stem, "student": "."},
    )
    solution = graded = None
    with chdir(course.root):  # Headers and footers are named relative to it.
        for entry in converter.preprocessors:
            kind = import_item(entry) if isinstance(entry, str) else entry
            step = kind(parent=converter) if isinstance(kind, type) else kind
            if isinstance(step, steps.InstantiateTests | steps.ClearSolutions):
                solution = solution or deepcopy(notebook)
            if isinstance(step, steps.SaveCells | steps.ClearHiddenTests | steps.ClearMarkScheme):
                graded = graded or deepcopy(notebook)
            if isinstance(step, steps.CheckCellMetadata):
                MetadataValidator().validate_nb(notebook)  # The step itself hides the cause.
            elif not isinstance(step, steps.SaveCells):
                notebook, resources = step(notebook, resources)
    return [solution or notebook, graded or notebook, notebook]


def _by_key(notebook: NotebookNode) -> dict[str, NotebookNode]:
    """Cells under keys that hold from stage to stage."""
    return {
        cell.metadata.get("nbgrader", {}).get("grade_id") or f"#{index}": cell
        for index, cell in enumerate(notebook.cells)
    }


def _sources(notebook: NotebookNode) -> dict[str, str]:
    return {key: cell.source for key, cell in _by_key(notebook).items()}


def _role(cell: NotebookNode) -> Role:
    if utils.is_task(cell):
        return "task"
    if utils.is_solution(cell):
        return "written" if utils.is_grade(cell) else "answer"
    if utils.is_grade(cell):
        return "test" if cell.cell_type == "code" else "task"
    return "locked" if utils.is_locked(cell) or cell.metadata.get("editable") is False else "open"
