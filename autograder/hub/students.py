"""What students get on a hub: an environment built from the kit, and the chapters."""

import multiprocessing
import os
import site
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path
lazy import pwd  # Windows has none.

from autograder.authoring.kit import update_copy
from autograder.errors import UserError
from autograder.files import Files, digest, write_file, write_files

STAMP = "heldout-kit.digest"
COPY_SECONDS = 30


def environment_recipe(kit: Files) -> Files:
    """Without release/, which students get only from the exchange. Versions are the grader's."""
    installed = distributions(path=site.getsitepackages())  # Not the copies that some vendor.
    pins = sorted({f"{each.name}=={each.version}\n" for each in installed})
    package = {n: c for n, c in kit.items() if not n.startswith(("release/", "notebooks/"))}
    return package | {"constraints.txt": "".join(pins).encode()}


def is_built(environment: Path, recipe: Files) -> bool:
    stamp = environment / STAMP
    return stamp.is_file() and stamp.read_text() == digest(recipe)


def build_environment(environment: Path, recipe: Files) -> None:
    with tempfile.TemporaryDirectory() as kit:
        write_files(Path(kit), recipe)
        wanted = [kit, "jupyterhub", "--constraints", f"{kit}/constraints.txt"]
        uv = [sys.executable, "-m", "uv"]
        run(*uv, "venv", "--allow-existing", "--python", sys.executable, environment)
        run(*uv, "pip", "install", "--python", environment, *wanted)
    compile_bytecode(environment)
    (environment / ".lock").unlink(missing_ok=True)  # uv leaves it for anyone to write, or hold.
    write_file(environment / STAMP, digest(recipe).encode())


def compile_bytecode(environment: Path) -> None:
    """Its users cannot write there, so each would compile every import anew."""
    libraries_own_tests = "/tests/"  # Over half of the work, and never imported.
    options = ["-m", "compileall", "-qqj0", "-x", libraries_own_tests, f"{environment}/lib"]
    # Some files are samples that do not compile.
    subprocess.run([environment / "bin/python", *options], capture_output=True)


def furnish_home(login: str, chapters: Files) -> bool:
    """Close a student's home and put the chapters in it. Return whether that worked.

    This runs with the student's rights, since a link of theirs could send root anywhere.
    """
    child = multiprocessing.get_context("fork").Process(target=_furnish, args=(login, chapters))
    child.start()
    child.join(COPY_SECONDS)
    child.kill()
    child.join()
    return child.exitcode == 0


def _furnish(login: str, chapters: Files) -> None:
    account = pwd.getpwnam(login)
    os.setgroups([])
    os.setgid(account.pw_gid)
    os.setuid(account.pw_uid)
    try:
        Path(account.pw_dir).chmod(0o700)
        if chapters:
            update_copy(Path(account.pw_dir, "notebooks"), chapters)
    except Exception:
        sys.exit(1)


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, cwd="/")
    if done.returncode:
        cause = " ".join(done.stderr.split())[-400:]
        raise UserError(f"A step failed ({cause}). Put that right, and run the command again.")
