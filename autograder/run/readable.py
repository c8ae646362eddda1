"""Which paths a confined kernel may read: the Python environment, less what is hidden in it."""

import site
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from autograder.run.job import Confinement

# A prefix can hold more than an environment (conda's `pkgs`, pip's `src`), so name the parts.
PREFIX_PARTS = "bin include lib lib32 lib64 libexec sbin share ssl pyvenv.cfg etc/fonts".split()
SYSTEM = """
    /bin /lib /lib64 /sbin /dev/random /dev/urandom /dev/zero
    /etc/alternatives /etc/fonts /etc/group /etc/ld.so.cache /etc/localtime /etc/mime.types
    /etc/nsswitch.conf /etc/os-release /etc/passwd /etc/ssl/certs /etc/ssl/openssl.cnf
    /proc/cpuinfo /proc/meminfo /proc/stat /sys/devices/system/cpu /sys/fs/cgroup
""".split()


@dataclass(frozen=True)
class Readable:
    trees: list[Path]
    """Files, and folders with all that is in them."""
    listings: list[Path]
    """Folders on the import path that hold something hidden. Imports need their file names."""


def link_editable_installs(folder: Path) -> list[Path]:
    """Reach the packages of each editable install through links in `folder`, and return them.

    Such an install puts a whole checkout on the import path, solutions and all.
    """
    environment = _environment()
    folder.mkdir()
    for entry in list(sys.path):
        if any(Path(entry).resolve().is_relative_to(part) for part in environment):
            continue
        for marker in Path(entry).glob("*/__init__.py"):
            if not (folder / marker.parent.name).exists():
                (folder / marker.parent.name).symlink_to(marker.parent.absolute())
    sys.path.append(str(folder))
    return [folder, *folder.iterdir()]


def find_readable(confinement: Confinement, extra: Iterable[Path]) -> Readable:
    environment = _environment()
    # Every copy of this package carries the course, with its solutions.
    copies = [Path(__file__).parents[1]]
    for part in environment:
        copies += [*part.glob("python*/*-packages/autograder"), *part.glob("autograder")]
    hidden = {path.resolve() for path in [*copies, *map(Path, confinement.hidden)]}
    wanted = [*environment, *extra, *map(Path, [*SYSTEM, *confinement.readable])]
    roots = {path.resolve() for path in wanted if path.exists()}
    above_hidden = {parent for path in hidden for parent in path.parents}
    return Readable(
        trees=[tree for root in roots for tree in _without(root, hidden, above_hidden)],
        listings=[
            path
            for path in (Path(entry).resolve() for entry in sys.path)
            if path in above_hidden and any(path.is_relative_to(part) for part in environment)
        ],
    )


def _environment() -> list[Path]:
    prefixes = {sys.prefix, sys.base_prefix, "/usr", "/usr/local"}
    parts = [Path(prefix, part) for prefix in prefixes for part in PREFIX_PARTS]
    if site.ENABLE_USER_SITE:
        parts.append(Path(site.getusersitepackages()))
    return [part.resolve() for part in parts]


def _without(path: Path, hidden: set[Path], above_hidden: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds something hidden is allowed piecemeal."""
    if path in hidden:
        return
    if path not in above_hidden:
        yield path
    elif path.is_dir():
        for child in path.iterdir():
            # A rule on a link would open up its target.
            if not child.is_symlink():
                yield from _without(child, hidden, above_hidden)
