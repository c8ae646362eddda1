"""A hub's settings and folders. `heldout hub` writes them for JupyterHub and `doctor`."""

import json
import stat
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from autograder.files import write_file

FILE_NAME = "hub.json"


@dataclass(frozen=True)
class Site:
    folder: Path
    course: Path
    account: str
    """It owns the course. Every instructor's server runs as it, so they share one gradebook."""
    instructors: list[str]
    students: list[str]
    ip: str
    port: int

    @property
    def state(self) -> Path:
        """JupyterHub's configuration, database and secrets."""
        return self.folder / "jupyterhub"

    @property
    def student_environment(self) -> Path:
        return self.folder / "env"

    @property
    def exchange(self) -> Path:
        return self.folder / "exchange"

    @property
    def account_home(self) -> Path:
        return self.folder / "home"

    def jupyter_config(self, is_instructor: bool) -> Path:
        return self.folder / "config" / ("instructors" if is_instructor else "students")

    @property
    def start_command(self) -> list[str]:
        return [f"{sys.prefix}/bin/jupyterhub", "-f", str(self.state / "jupyterhub_config.py")]

    def save(self) -> None:
        write_file(
            self.folder / FILE_NAME, json.dumps(asdict(self), default=str, indent=1).encode()
        )


def read_site(folder: Path) -> Site | None:
    if not (folder / FILE_NAME).is_file():
        return None
    saved = json.loads((folder / FILE_NAME).read_bytes())
    return Site(**saved | {"folder": folder, "course": Path(saved["course"])})


def closed_above(path: Path) -> Path | None:
    """The first folder on the way to `path` that other accounts cannot enter."""
    path = path.absolute()
    for step in (*reversed(path.parents), path):
        # A link may lead out through a closed folder and back, as a pyenv Python's does.
        is_link = step.is_symlink() and step.exists()
        if is_link and (closed := closed_above(step.parent / step.readlink())):
            return closed
        if step != path and step.exists() and not step.stat().st_mode & stat.S_IXOTH:
            return step
    return None


def is_open(folder: Path) -> bool:
    """Whether any account on the machine can enter it."""
    return not closed_above(folder.resolve()) and bool(folder.stat().st_mode & stat.S_IXOTH)
