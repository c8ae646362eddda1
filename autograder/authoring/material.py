"""The course that comes with heldout, and a new course folder made from it."""

from pathlib import Path

from traitlets.config import Config

from autograder.course import Course, has_source, open_course
from autograder.errors import UserError
from autograder.files import read_tree, write_files
from autograder.settings import CONFIG_FILE, DOORS, config_lines, load_config

PACKAGE = Path(__file__).parents[1]
# A wheel carries the course inside this package, where confined code cannot read it.
MATERIAL = PACKAGE / "material" if (PACKAGE / "material").is_dir() else PACKAGE.parent
PARTS = ("notebooks", "source", "release", "answers")


def course_here_or_built_in() -> Course:
    config = load_config(Path.cwd())
    if not has_source(config):
        config = Config({"CourseDirectory": {"root": str(MATERIAL)}})
    return open_course(config)


def new_config() -> str:
    return (PACKAGE / "authoring" / "course_config.py.txt").read_text() + config_lines(DOORS)


def copy_course(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} already exists and is not empty. Name a new folder.")
    files = {CONFIG_FILE: new_config().encode()}
    for part in PARTS:
        files |= read_tree(MATERIAL / part, f"{part}/")
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)  # It holds the solutions, and later the marks.
    write_files(folder, files)
