"""A folder's contents in memory. Neither an interruption nor a hostile folder does harm here."""

import hashlib
import io
import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path
lazy import zipfile

MB = 1024**2
Files = dict[str, bytes]
"""A folder's contents, by relative path with forward slashes."""


def digest(*parts: str | Files) -> str:
    summary = hashlib.sha256()
    for part in parts:
        entries = {"": part.encode(errors="replace")} if isinstance(part, str) else part
        for name, content in sorted(entries.items()):
            summary.update(os.fsencode(f"{name}\0{len(content)}\0"))
            summary.update(content)
    return summary.hexdigest()[:32]


def write_file(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a reader finds the old file or the new one."""
    if path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_file(folder / name, content)


def mirror(folder: Path, files: Mapping[str, bytes], keep: str = "") -> None:
    """Make `folder` hold `files` and no others, apart from the one to `keep`."""
    wanted_folders = {parent.as_posix() for name in files for parent in Path(name).parents}
    for path in sorted(folder.rglob("*"), reverse=True):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or (path.is_file() and name not in files and name != keep):
            path.unlink()
        elif path.is_dir() and name not in wanted_folders:
            path.rmdir()
    write_files(folder, files)


def remove_tree(folder: Path) -> None:
    """Remove a folder that a student's code has written in. Links are not followed."""
    try:
        shutil.rmtree(folder, ignore_errors=os.name == "nt")
    except OSError, RecursionError:  # Folders without permissions, or nested thousands deep.
        subprocess.run(["chmod", "-R", "u+rwx", folder], capture_output=True)
        subprocess.run(["rm", "-rf", folder], capture_output=True)


def read_tree(folder: Path, prefix: str = "") -> Files:
    """A folder's files, without caches and checkpoints."""
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        prefix + name.as_posix(): path.read_bytes()
        for name, path in paths.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def zipped(files: Files, executable: tuple[str, ...] = ()) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
