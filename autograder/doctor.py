"""Check an installation, and the course and hub around it. Each fault comes with its fix."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib.metadata import version
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager
from traitlets.config import Config

from autograder.authoring.material import MATERIAL
from autograder.course import Course, has_source, open_course
from autograder.errors import UserError
from autograder.exchange.folders import MODES, find_exchange
from autograder.hub.site import Site, is_open, read_site
from autograder.libraries import GRADING_LIBRARIES
from autograder.record.gradebook import open_gradebook
from autograder.run.engine import local_engine
from autograder.run.job import CodeCell, Job
from autograder.run.launch import why_no_sandbox
from autograder.settings import CONFIG_FILE, DOORS, load_config, run_settings
from autograder.source import load_assignment

Faults = Iterator[str]
AGAIN = "Run `heldout hub` again."
LIST_VERSIONS = (
    "from importlib.metadata import *\nfor d in distributions(): print(d.name, d.version)"
)


def examine(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Each check that applies in `folder`, with the faults that it found."""
    try:
        config = load_config(folder)
        run_settings(config)
        course = open_course(config) if has_source(config) else None
    except UserError as error:
        yield "configuration", [str(error)]
        return
    checks: dict[str, Callable[[], Faults]] = {
        "confinement": partial(_confinement, config),
        "kernels": partial(_kernels, config, course),
    }
    if course:
        checks["configuration"] = partial(_configuration, course)
        checks["assignments and gradebook"] = partial(_assignments, course)
        if os.name != "nt":
            checks["permissions"] = partial(_permissions, course)
        root = config.Exchange.get("root")
        if root or find_exchange(course):
            checks["exchange"] = partial(_exchange, course)
        if root and (site := read_site(Path(root).parent)):
            checks["hub"] = partial(_hub, site)
    for name, check in checks.items():
        faults: list[str] = []
        try:
            faults.extend(check())
        except UserError as error:
            faults.append(str(error))
        except OSError as error:
            faults.append(f"{error}. Put that right, or run this as the course's account.")
        yield name, faults


def _confinement(config: Config) -> Faults:
    if not run_settings(config).confinement:
        yield f"Student code runs with your rights. Set c.Heldout.sandbox = True in {CONFIG_FILE}."
    elif reason := why_no_sandbox():
        yield f"Student code cannot be confined: {reason}. Grade in a Linux container."


def _kernels(config: Config, course: Course | None) -> Faults:
    """Start a real kernel, as grading does, and see what it can import and read."""
    if "python3" not in KernelSpecManager().find_kernel_specs():
        yield "Jupyter has no python3 kernel. Run `python -m ipykernel install --sys-prefix`."
    settings = run_settings(config, no_sandbox=bool(why_no_sandbox()))
    source = course.source(course.assignments()[0]) if course else MATERIAL / "source"
    cells = [
        CodeCell("import", "import helpers, sklearn, pandas"),
        CodeCell("read", f"import os; os.listdir({str(source)!r})"),
    ]
    with local_engine(settings, 1) as engine:
        run = engine.run(Job([cells], {}, replace(settings.limits, restarts=1)))
    ending = run.endings["import"]
    if ending.state != "finished":
        cause = ending.error.detail if ending.error else ending.limit or ending.state
        yield f"A kernel cannot import libraries ({cause}). Reinstall, or raise a limit."
    elif settings.confinement and run.endings["read"].state == "finished":
        yield f"Student code can read {source}. Take it out of c.Heldout.readable."


def _configuration(course: Course) -> Faults:
    _ = course.zone  # It refuses a wrong name.
    absent = [
        f"c.{name} = {value!r}"
        for name, value in DOORS.items()
        for section, _, key in [name.partition(".")]
        if course.config[section].get(key) != value
        and (section != "ExchangeFactory" or "list" not in course.config.ExchangeFactory)
    ]
    if absent:
        lines = "".join(f"\n    {line}" for line in absent)
        yield f"Formgrader's buttons bypass heldout's protections. Add to {CONFIG_FILE}:{lines}"


def _assignments(course: Course) -> Faults:
    for name in course.assignments():
        try:
            load_assignment(course, name)
        except UserError as error:
            yield str(error)
    # Opening a gradebook would make one, and as root that would lock Formgrader out of it.
    url = course.layout.db_url
    if not url.startswith("sqlite:///") or Path(url.removeprefix("sqlite:///")).exists():
        with open_gradebook(course) as book:
            book.assignments  # noqa: B018


def _permissions(course: Course) -> Faults:
    if is_open(course.root):
        yield f"Any account can read the solutions and marks. Run `chmod o-rwx {course.root}`."
    owner = course.root.stat().st_uid
    strangers = (path for path in course.root.rglob("*") if path.lstat().st_uid != owner)
    if not course.layout.groupshared and (stranger := next(strangers, None)):
        fix = f"chown -Rh --reference={course.root} {course.root}"
        yield f"{stranger} is not the course owner's, who may be unable to change it. Run `{fix}`."


def _exchange(course: Course) -> Faults:
    if not (exchange := find_exchange(course)):
        return
    if (mode := exchange.parent.stat().st_mode) & 0o1007 != 0o1007:
        harm = "replace the course's folder in" if mode & 0o7 == 0o7 else "not use"
        yield f"Students can {harm} the exchange. Run `chmod 1777 {exchange.parent}`."
    for name, wanted in MODES.items():
        folder = exchange / name
        if folder.exists() and folder.stat().st_mode & 0o7 != wanted & 0o7:
            yield f"Students have the wrong rights to {folder}. Run `chmod {wanted:o} {folder}`."
    if exchange.exists() and exchange.stat().st_uid != course.root.stat().st_uid:
        yield f"{exchange} is not the course owner's. Move it away, and release again."
    if not course.config.ExchangeCollect.get("check_owner", True):
        yield "A student can submit as another. Remove c.ExchangeCollect.check_owner."


def _hub(site: Site) -> Faults:
    if is_open(MATERIAL):
        yield f"Students can read the solutions in {MATERIAL}. {AGAIN}"
    homes = (Path(os.path.expanduser(f"~{student}")) for student in site.students)  # noqa: PTH111
    for home in homes:
        if not home.is_dir():
            yield f"{home} does not exist. Make the account, or take it off the roster. {AGAIN}"
        elif home.stat().st_mode & 0o077:
            yield f"Classmates may be able to read {home}. {AGAIN}"
    python = site.student_environment / "bin" / "python"
    if not python.exists():
        yield f"The students' environment is missing. {AGAIN}"
        return
    listed = subprocess.run([python, "-I", "-c", LIST_VERSIONS], capture_output=True, text=True)
    theirs = dict(line.split() for line in listed.stdout.splitlines())
    if "heldout" in theirs:
        fix = f"{sys.executable} -m uv pip uninstall --python {python} heldout"
        yield f"The students' environment holds the solutions. Run `{fix}`."
    for name in (*GRADING_LIBRARIES, "jupyterhub"):
        if theirs.get(name) != version(name):
            yield f"Students have {name} {theirs.get(name)}, but yours is {version(name)}. {AGAIN}"
