"""List a zip or a folder without trusting it. Contents are read later, one student at a time."""

import lzma
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import translate
from functools import partial
from pathlib import Path
from typing import IO

from autograder.errors import Unusable, UserError
from autograder.grading.submission import CLUTTER, LONGEST_PATH, MAX_DEPTH

MAX_MEMBERS = 200_000
MAX_GB = 20
LONGEST_NAME = 255
UTF8_FLAG = 0x800
IS_CLUTTER = re.compile("|".join(map(translate, [*CLUTTER, "Thumbs.db", "desktop.ini"]))).match
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, RuntimeError)


@dataclass(frozen=True)
class Member:
    path: str
    size: int
    read: Callable[[], bytes]
    is_file: bool = True

    @property
    def refusal(self) -> str:
        parts = self.path.split("/")
        if ".." in parts or re.match(r"/|[A-Za-z]:/", self.path):
            return "its path leads out of the folder"
        if not self.is_file:
            return "it is a link, not a file"
        if len(parts) > MAX_DEPTH:
            return f"its folders nest deeper than the limit of {MAX_DEPTH}"
        sizes = [len(part.encode()) for part in parts]
        if max(sizes) > LONGEST_NAME or sum(sizes) > LONGEST_PATH:
            return "its name is too long"
        return ""


@contextmanager
def open_archive(path: Path) -> Iterator[list[Member]]:
    if path.is_dir():
        yield _within_limits(path, _folder_members(path))
        return
    with path.open("rb") as file:
        try:
            members = zip_members(file)
        except Unusable as cause:
            raise UserError(f"{path} {cause}. Download it again, or give a folder.") from None
        yield _within_limits(path, iter(members))


def zip_members(file: IO[bytes]) -> list[Member]:
    try:
        archive = zipfile.ZipFile(file)
    except (*DAMAGE, ValueError) as error:
        raise Unusable("is not a whole zip file") from error
    members = []
    for info in archive.infolist():
        name = info.filename
        if not info.flag_bits & UTF8_FLAG:  # Unix tools write UTF-8 without saying so.
            name = name.encode("cp437", "replace").decode(errors="replace")
        name = name.replace("\\", "/")
        if not name.endswith("/") and not any(map(IS_CLUTTER, name.split("/"))):
            is_file = not stat.S_ISLNK(info.external_attr >> 16)
            members.append(
                Member(_tidy(name), info.file_size, partial(_unzip, archive, info), is_file)
            )
    return members


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)  # The size that was checked, whatever it holds.
    except (*DAMAGE, ValueError) as error:
        raise Unusable("a file is damaged or has a password") from error


def _folder_members(root: Path) -> Iterator[Member]:
    pending = [root]
    while pending:
        for path in sorted(pending.pop().iterdir()):
            if IS_CLUTTER(path.name):
                continue
            status, name = path.lstat(), path.relative_to(root)
            if stat.S_ISDIR(status.st_mode):
                pending.append(path)
            else:
                text = os.fsencode(name.as_posix()).decode(errors="replace")
                yield Member(
                    _tidy(text), status.st_size, path.read_bytes, stat.S_ISREG(status.st_mode)
                )


def _tidy(path: str) -> str:
    """One spelling of each accent, and no empty or `.` step."""
    steps = [step for step in path.split("/") if step not in ("", ".")]
    return "/" * path.startswith("/") + unicodedata.normalize("NFC", "/".join(steps))


def _within_limits(path: Path, members: Iterator[Member]) -> list[Member]:
    listed, size = [], 0
    for member in members:
        listed.append(member)
        size += member.size
        if len(listed) > MAX_MEMBERS or size > MAX_GB * 1024**3:
            raise UserError(
                f"{path} is over the limit of {MAX_MEMBERS:,} files or {MAX_GB} GB unpacked. "
                "Collect it in parts."
            )
    return listed
