"""Find the notebook among a submission's files, by what it holds and not by its name."""

from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import PurePosixPath

from autograder.assignment import Assignment, Master
from autograder.errors import Unusable
from autograder.files import Files
from autograder.grading.cells import Cell, plain_text, read_cells
from autograder.grading.submission import Submission
from autograder.names import names_in


@dataclass(frozen=True)
class Found:
    path: str
    cells: list[Cell]


def find_notebook(assignment: Assignment, master: Master, submission: Submission) -> Found:
    expected = f"{master.name}.ipynb"
    candidates: list[Found] = []
    rejects: list[str] = [f"{name} is a symbolic link" for name in submission.links]
    for path, content in submission.files.items():
        name = PurePosixPath(path).name.casefold()
        is_named_so = "ipynb" in name or name.startswith(master.name.casefold())
        if not is_named_so and not (name.endswith(".json") and b'"cells"' in content):
            continue
        try:
            cells = read_cells(content)
        except Unusable as cause:
            if name == expected.casefold():  # Any other copy may well be an older one.
                raise Unusable(f"{path} {cause}.") from None
            rejects.append(f"{path} {cause}")
            continue
        if _is_copy_of(master, cells, assignment):
            candidates.append(Found(path, cells))
        else:
            rejects.append(f"{path} {'is another notebook or assignment' if cells else 'is empty'}")
    if not candidates:
        seen = rejects or [f"it holds {name}" for name in submission.files] or ["it is empty"]
        raise Unusable(f"The submission has no notebook for {expected}: {'; '.join(seen[:3])}.")
    return _fullest(master, candidates)


def _fullest(master: Master, candidates: list[Found]) -> Found:
    """The one candidate that holds all the work in the others, such as a blank copy."""
    released = _released_texts(master)
    work = {found.path: {cell.text for cell in found.cells} - released for found in candidates}
    best = max(candidates, key=lambda f: (len(work[f.path]), f.path == f"{master.name}.ipynb"))
    if rivals := [path for path in work if not work[path] <= work[best.path]]:
        raise Unusable(
            f"{best.path} and {rivals[0]} are two different notebooks for {master.name}.ipynb. "
            "Keep the one that counts."
        )
    return best


def _released_texts(master: Master) -> frozenset[str]:
    return frozenset(plain_text(slot.released) for slot in master.slots) | {""}


def _is_copy_of(master: Master, cells: list[Cell], assignment: Assignment) -> bool:
    """Judge by text and names. Cell ids such as `q1` recur from one assignment to the next."""
    texts = {cell.text for cell in cells} - {""}
    ours = _released_texts(master)
    fixed = {plain_text(slot.released) for slot in master.slots if not slot.is_answer} - {""}
    if fixed and fixed <= texts:
        return True
    siblings = [_released_texts(other) for other in assignment.notebooks if other is not master]
    for theirs in [*siblings, *assignment.other_texts]:
        if len(texts & theirs) > len(texts & ours) and _share(fixed - theirs, texts) < 0.5:
            return False
    defined = {name for cell in cells for name in names_in(cell.source).defined}
    wanted = [names for names in master.wanted.values() if names]
    if wanted and sum(bool(names & defined) for names in wanted) >= len(wanted) / 2:
        return True
    tests = {c.text for c in cells if c.tags.get("grade") and not c.tags.get("solution")} - {""}
    if tests:
        return _share(tests, ours) >= 0.5
    ids = {slot.grade_id for slot in master.answers}
    return _share(fixed, texts) >= 0.5 or (
        not wanted and _share(ids, {str(cell.tags.get("grade_id")) for cell in cells}) == 1
    )


def _share(items: set[str], within: set[str] | frozenset[str]) -> float:
    return len(items & within) / len(items) if items else 0.0


def working_files(
    assignment: Assignment, submission: Submission, found: dict[Master, Found]
) -> tuple[Files, list[str]]:
    """The folder that the code runs in, and what was repaired to make it."""
    files = dict(submission.files)
    for master, notebook in found.items():
        folder = notebook.path[: notebook.path.rfind("/") + 1]
        files |= {
            name.removeprefix(folder): content
            for name, content in submission.files.items()
            if name.startswith(folder)
        }
        files[f"{master.name}.ipynb"] = submission.files[notebook.path]
    ours = {
        name: content
        for name, content in assignment.files.items()
        if name not in assignment.editable or name not in files
    }
    edited = [name for name in ours if files.get(name, ours[name]) != ours[name]]
    reserved = _reserved_modules(assignment, ours)
    shadowing = [name for name in files if name not in ours and _module_of(name) in reserved]
    repairs = [f"{name} was edited: the instructor's was used." for name in edited]
    repairs += [f"{name} would replace a module of the course: left out." for name in shadowing[:3]]
    repairs += [f"{name} is a symbolic link: left out." for name in submission.links[:3]]
    kept = {name: content for name, content in files.items() if name not in shadowing}
    return _without_clashes(kept | ours, ours), repairs


def _reserved_modules(assignment: Assignment, ours: Files) -> set[str]:
    """Modules that the instructor's code imports, and that are not the student's to write."""
    sources = [slot.source for slot in assignment.slots]
    sources += [ours[name].decode(errors="replace") for name in ours if name.endswith(".py")]
    imported = {module for source in sources for module in names_in(source).modules}
    shipped = {_module_of(name) for name in ours}
    handed_out = {_module_of(name) for name in assignment.editable}
    return {m for m in imported - handed_out if m in shipped or _is_installed(m)}


def _is_installed(module: str) -> bool:
    return module != "__main__" and find_spec(module) is not None


def _module_of(path: str) -> str:
    """The top-level module that this file would be imported as, if any."""
    top, _, rest = path.partition("/")
    if (rest or top).endswith((".py", ".so")) and (not rest or rest.startswith("__init__.")):
        return top.partition(".")[0]
    return ""


def _without_clashes(files: Files, ours: Files) -> Files:
    """Where one path would be both a file and a folder, the instructor's wins, then the folder."""
    parents = {name: {str(p) for p in PurePosixPath(name).parents} for name in files}
    files = {name: files[name] for name in files if name in ours or not parents[name] & ours.keys()}
    folders = {folder for name in files for folder in parents[name]}
    return {name: content for name, content in files.items() if name not in folders}
