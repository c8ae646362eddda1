"""Build the zip that Gradescope takes: this grader's code, and one assignment."""

import json
import pickle
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from autograder.assignment import Assignment
from autograder.authoring.material import MATERIAL, PACKAGE
from autograder.course import Course
from autograder.files import read_tree, zipped
from autograder.gradescope import ASSIGNMENT_FILE
from autograder.libraries import requirements
from autograder.settings import run_settings

SCRIPTS = ("setup.sh", "run_autograder")


def autograder_zip(course: Course, assignment: Assignment) -> bytes:
    """The assignment travels as loaded, so it needs nothing of the course's configuration."""
    templates = read_tree(Path(__file__).with_name("templates"))
    project = templates["pyproject.toml.txt"].decode()
    project = project.format(version=version("heldout"), dependencies=json.dumps(_pinned()))
    code = read_tree(PACKAGE, "package/autograder/")
    settings = run_settings(course.config)
    own = course.root / "requirements.txt"
    files = {
        **{name: templates[name].replace(b"\r\n", b"\n") for name in SCRIPTS},
        **{n: c for n, c in code.items() if not n.startswith("package/autograder/material/")},
        **read_tree(PACKAGE.with_name("helpers"), "package/helpers/"),
        "package/pyproject.toml": project.encode(),
        "package/LICENSE": (MATERIAL / "LICENSE").read_bytes(),
        "python-version": f"{sys.version_info.major}.{sys.version_info.minor}\n".encode(),
        "requirements.txt": own.read_bytes() if own.is_file() else b"",
        ASSIGNMENT_FILE: pickle.dumps((assignment, settings.limits, bool(settings.confinement))),
    }
    return zipped(files, executable=SCRIPTS)


def _pinned() -> list[str]:
    """Our dependencies at the versions installed here, so that both places give one grade."""
    pins = requirements()
    for name in pins:
        with suppress(PackageNotFoundError):  # It is for Linux, and this is not.
            pins[name] = f"{name}=={version(name)}"
    return list(pins.values())
