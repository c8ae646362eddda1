"""The course that comes with heldout, and a new course folder made from it."""

from pathlib import Path

from traitlets.config import Config

from autograder.course import Course, open_course
from autograder.errors import UserError
from autograder.files import Files, write_files
from autograder.settings import CONFIG_FILE, load_config

PACKAGE = Path(__file__).parents[1]
# A wheel carries the course inside this package, where confined code cannot read it.
MATERIAL = PACKAGE / "material" if (PACKAGE / "material").is_dir() else PACKAGE.parent
PARTS = ("notebooks", "source", "release", "answers")


def read_tree(folder: Path, prefix: str = "") -> Files:
    """A folder's files, without caches and checkpoints."""
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        prefix + name.as_posix(): path.read_bytes()
        for name, path in paths.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def course_here_or_built_in() -> Course:
    config = load_config(Path.cwd())
    root = Path(config.CourseDirectory.root)
    if not (root / config.CourseDirectory.get("source_directory", "source")).is_dir():
        config = Config({"CourseDirectory": {"root": str(MATERIAL)}})
    return open_course(config)


def copy_course(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} already exists and is not empty. Name a new folder.")
    files = {CONFIG_FILE: (PACKAGE / "authoring" / "course_config.py.txt").read_bytes()}
    for part in PARTS:
        files |= read_tree(MATERIAL / part, f"{part}/")
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)  # It holds the solutions, and later the marks.
    write_files(folder, files)
