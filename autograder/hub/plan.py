"""The steps that set up a hub. Each says what it will change, and can be done again."""

import os
import pwd
import re
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from autograder.authoring.kit import kit_files
from autograder.authoring.material import MATERIAL
from autograder.course import Course
from autograder.errors import UserError
from autograder.exchange.folders import MODES
from autograder.files import Files, write_file, write_files
from autograder.hub.configs import hub_files, with_hub_settings
from autograder.hub.roster import refusals
from autograder.hub.site import Site, closed_above, read_site
from autograder.hub.students import (
    build_environment,
    environment_recipe,
    furnish_home,
    is_built,
    run,
)
from autograder.settings import CONFIG_FILE
from autograder.term.enrol import enrol
from autograder.terminal import say
from autograder.wording import counted

LONGEST_FOLDER = 38  # Kernels' sockets go below it, and their paths must fit in 107 bytes.


@dataclass(frozen=True)
class Step:
    change: str
    make: Callable[[], None]


@dataclass(frozen=True)
class Plan:
    site: Site
    steps: list[Step]
    refused: dict[str, str]
    """Logins that are left out, and why."""


def plan_hub(
    course: Course, names: dict[str, str], instructors: list[str], folder: Path, ip: str, port: int
) -> Plan:
    """Nothing is changed here. `names` is by student login."""
    course_id = course.layout.course_id or "course"
    account = f"grader-{re.sub(r'[^a-z0-9_-]', '-', course_id.lower())}"[:32]
    site = Site(folder, course.root, account, instructors, [], ip, port)
    _require_usable(site)
    refused = refusals(list(dict.fromkeys([*instructors, *names])))
    for login in instructors:
        if login in refused:
            raise UserError(f"{login} cannot be an instructor: {refused[login]}.")
    names = {s: name for s, name in names.items() if s not in refused and s not in instructors}
    site = replace(site, students=sorted(names))

    kit = kit_files(course)
    recipe, environment = environment_recipe(kit), site.student_environment
    chapters = {
        n.removeprefix("notebooks/"): c for n, c in kit.items() if n.startswith("notebooks/")
    }
    files = hub_files(site, course_id, course.zone)
    # pip reopens the package at each upgrade, so an environment of heldout's own is closed too.
    private = [MATERIAL, *([Path(sys.prefix)] if sys.prefix != sys.base_prefix else [])]
    steps = [
        Step(
            f"Write JupyterHub's settings in {folder}, to listen on {ip} port {port}.",
            partial(_write_settings, site, files),
        ),
        Step(_admissions(site), site.save),
        Step(
            f"Keep a system account, {account}, with no password. Instructors' servers run as it.",
            partial(_add_account, site),
        ),
        Step(
            f"Close {' and '.join(map(str, private))} to students: heldout carries its solutions.",
            partial(_close, private, account),
        ),
        Step(
            f"Add the students to the gradebook, and the hub's settings to {CONFIG_FILE}.",
            partial(_join_course, course, site, course_id, names),
        ),
        Step(f"Give {course.root} to {account}, and close it to others.", partial(_own, site)),
        Step(f"Keep the exchange in {site.exchange}.", partial(_make_exchange, site, course_id)),
        Step(
            "Close each student's home to others, and put the chapters in its notebooks/. "
            "A file that a student has changed is kept.",
            partial(_furnish_homes, site, chapters),
        ),
    ]
    if not is_built(environment, recipe):
        change = f"Install the students' environment in {environment}, from the package index."
        steps.append(Step(change, partial(build_environment, environment, recipe)))
    return Plan(site, steps, refused)


def _require_usable(site: Site) -> None:
    if not all(map(find_spec, ("jupyterhub", "configurable_http_proxy", "uv"))):
        raise UserError('The hub needs an extra. Install it, as in `pip install ".[hub]"`.')
    for path, fix in (
        (
            Path(sys.base_prefix, "bin"),
            "Install heldout with a Python that is not in a home folder",
        ),
        (Path(sys.prefix), "Install heldout in a place such as /opt/heldout"),
        (site.course, "Move the course to a place such as /srv/course"),
        (site.folder, "Choose a --dir such as /srv/heldout"),
    ):
        if closed := closed_above(path):
            raise UserError(f"Other accounts cannot reach {path}, as {closed} is closed. {fix}.")
    if len(bytes(site.folder)) > LONGEST_FOLDER:
        raise UserError(f"{site.folder} is over {LONGEST_FOLDER} characters. Give a shorter --dir.")
    if any(site.folder.is_relative_to(path) for path in (site.course, MATERIAL, sys.prefix)):
        raise UserError(f"{site.folder} would be closed to students. Choose another --dir.")
    before = read_site(site.folder)
    if before is None and site.folder.exists() and any(site.folder.iterdir()):
        raise UserError(f"{site.folder} holds something other than a hub. Choose another --dir.")
    if before and before.course != site.course and before.course.exists():
        raise UserError(f"{site.folder} is the hub of {before.course}. Choose another --dir.")
    if (home := _home_of(site.account)) and home != site.account_home:
        raise UserError(
            f"The account {site.account} belongs to something else, in {home}. "
            f"Give this course another c.CourseDirectory.course_id in {CONFIG_FILE}."
        )


def _home_of(login: str) -> Path | None:
    try:
        return Path(pwd.getpwnam(login).pw_dir)
    except KeyError:
        return None


def _admissions(site: Site) -> str:
    teaching = ", ".join(site.instructors)
    text = f"Admit {counted(len(site.students), 'student')}, and {teaching} to teach."
    if before := read_site(site.folder):
        old, new = ({*each.instructors, *each.students} for each in (before, site))
        for label, logins in (("New", new - old), ("No longer admitted", old - new)):
            text += f" {label}: {', '.join(sorted(logins))}." if logins else ""
    return text


def _write_settings(site: Site, files: Files) -> None:
    os.umask(0o022)  # Students must be able to read what this and the later steps write.
    site.state.mkdir(mode=0o700, parents=True, exist_ok=True)
    site.folder.chmod(0o755)
    write_files(site.folder, files)
    (site.state / "local_config.py").touch()


def _add_account(site: Site) -> None:
    if not _home_of(site.account):
        options = ["--system", "--user-group", "--shell", "/usr/sbin/nologin"]
        run("useradd", *options, "--home-dir", site.account_home, site.account)
    site.account_home.mkdir(mode=0o700, exist_ok=True)
    shutil.chown(site.account_home, site.account, site.account)


def _close(folders: list[Path], account: str) -> None:
    for folder in folders:
        shutil.chown(folder, group=account)
        folder.chmod(0o750)


def _join_course(course: Course, site: Site, course_id: str, names: dict[str, str]) -> None:
    path = course.root / CONFIG_FILE
    text = path.read_text("utf-8") if path.exists() else ""
    write_file(path, with_hub_settings(text, site, course_id).encode())
    with course.lock():
        enrol(course, names)


def _own(site: Site) -> None:
    _give(site.course, site.account)
    site.course.chmod(0o700)


def _give(folder: Path, account: str) -> None:
    run("chown", "--recursive", "--no-dereference", f"{account}:", folder)


def _make_exchange(site: Site, course_id: str) -> None:
    site.exchange.mkdir(exist_ok=True)
    for name, mode in MODES.items():
        folder = site.exchange / course_id / name
        if folder.is_symlink():
            raise UserError(f"{folder} is a link. Remove it, and run the command again.")
        folder.mkdir(exist_ok=True)
        shutil.chown(folder, site.account, site.account)
        folder.chmod(mode)
    site.exchange.chmod(0o1777)  # nbgrader insists that everyone can write here.
    # Not `inbound`: a change there would lose each attempt's owner and date.
    for name in ("outbound", "feedback"):
        _give(site.exchange / course_id / name, site.account)


def _furnish_homes(site: Site, chapters: Files) -> None:
    for student in site.students:
        if not furnish_home(student, chapters):
            say(f"{student} did not get the chapters. Check ~{student} and its quota.")
