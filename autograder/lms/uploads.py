"""Sort a download's files into one upload for each sender, by the way that its LMS names them."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from autograder.assignment import Assignment
from autograder.lms.archive import Member
from autograder.term.ledger import Source

# Greedy and lazy parts matter: the first numbers are the LMS's, later ones the student's own.
CANVAS = re.compile(
    r"(?:[^/]*/)*(?P<reply>(?:(?P<name>[^/]*?)_)??(?P<late>LATE_|late_)?"
    r"(?P<key>\d+|anon_[^_/]+)_\d+_(?P<file>[^/]+))"
)
MOODLE = re.compile(
    r"(?:[^/]*/)*?(?P<reply>(?P<name>[^/]*?)(?:_(?P<key>\d+))?_assignsubmission_file(?:_?/|_))"
    r"(?P<file>.+)"
)
TYPED = re.compile(r"_assignsubmission_onlinetext|_\d+_(text|link)\.html$")
CANVAS_COPY = re.compile(r"-(\d+|[0-9a-f-]{36})(?=\.[^.]+$)")


@dataclass
class Upload:
    name: str
    key: str = ""
    """The LMS's number for the sender."""
    is_late: bool = False
    members: dict[str, Member] = field(default_factory=dict)
    """By their paths in the student's folder."""
    reply_to: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        return next(iter(self.members.values())).path


def sort_uploads(
    members: list[Member], assignment: Assignment
) -> tuple[Source, list[Upload], list[str]]:
    """Where the download is from, its uploads, and a line on each file that is in none."""
    left_out = [f"{member.path}: {member.refusal}" for member in members if member.refusal]
    usable = [member for member in members if not member.refusal]
    typed = [member for member in usable if TYPED.search(member.path)]
    left_out += [f"{member.path}: it is typed text or a link, not a file" for member in typed]
    usable = [member for member in usable if not TYPED.search(member.path)]

    source = _source_of([member.path for member in usable])
    if source == "folder":
        uploads, strays = _by_folder(usable, assignment)
        why = "it is neither STUDENT.ipynb nor in a folder named after a student"
    else:
        uploads, strays = _by_pattern(usable, MOODLE if source == "moodle" else CANVAS)
        why = f"it is not named as {source.title()} names a submission"
    if source == "canvas":
        for upload in uploads:
            _undo_renaming(upload, assignment)
    return source, uploads, left_out + [f"{member.path}: {why}" for member in strays]


def _source_of(paths: list[str]) -> Source:
    paths = [path for path in paths if path.endswith(".ipynb")] or paths
    if any(map(MOODLE.fullmatch, paths)):
        return "moodle"
    canvas = list(filter(CANVAS.fullmatch, paths))
    is_flat = len({path.rpartition("/")[0] for path in canvas}) == 1
    return "canvas" if is_flat and 2 * len(canvas) >= len(paths) else "folder"


def _by_pattern(members: list[Member], names: re.Pattern[str]) -> tuple[list[Upload], list[Member]]:
    uploads: dict[tuple[str, str], Upload] = {}
    strays = []
    for member in members:
        match = names.fullmatch(member.path)
        if not match or match["file"].partition("/")[0] in ("", ".", ".."):
            strays.append(member)
            continue
        name, key = match["name"] or "", match["key"] or ""
        # In Moodle a group and a participant can have the same number.
        upload = uploads.setdefault((key, name if names is MOODLE else ""), Upload(name, key))
        upload.is_late |= bool(match.groupdict().get("late"))
        upload.reply_to += [] if match["reply"] in upload.reply_to else [match["reply"]]
        path = PurePosixPath(match["file"])
        while str(path) in upload.members:
            path = path.with_stem(f"{path.stem}-again")
        upload.members[str(path)] = member
    return list(uploads.values()), strays


def _undo_renaming(upload: Upload, assignment: Assignment) -> None:
    """Canvas turns a second utils.py into utils-1.py, which cannot be imported."""
    expected = {*assignment.files, *(f"{master.name}.ipynb" for master in assignment.notebooks)}
    originals = {name: CANVAS_COPY.sub("", name) for name in upload.members}
    for name, original in originals.items():
        is_alone = list(originals.values()).count(original) == 1
        if is_alone and name not in expected and (original in expected or name.endswith(".py")):
            upload.members[original] = upload.members.pop(name)


def _by_folder(members: list[Member], assignment: Assignment) -> tuple[list[Upload], list[Member]]:
    ours = [assignment.name, *(master.name for master in assignment.notebooks)]
    title = "|".join(map(re.escape, sorted(ours, key=len, reverse=True)))
    decoration = re.compile(rf"^({title})([-_ ]+|$)|[-_ ]+({title})$", re.IGNORECASE)
    wrapper = _wrapper(members, ours)
    uploads: dict[str, Upload] = {}
    strays = []
    for member in members:
        top, _, rest = member.path.removeprefix(wrapper).partition("/")
        name = decoration.sub("", top if rest else PurePosixPath(top).stem)
        if name and (rest or top.casefold().endswith((".ipynb", ".zip"))):
            upload = uploads.setdefault(top, Upload(name))
            upload.members[rest or top] = member
        else:
            strays.append(member)
    return list(uploads.values()), strays


def _wrapper(members: list[Member], ours: list[str]) -> str:
    """The one folder around everything, as zipping a folder makes, unless it is a student's."""
    steps = [member.path.split("/") for member in members]
    if len({path[0] for path in steps}) != 1 or any(len(path) == 1 for path in steps):
        return ""
    inside = {PurePosixPath(path[1]).stem for path in steps if path[-1].endswith(".ipynb")}
    return f"{steps[0][0]}/" if len(inside) > 1 and not inside & set(ours) else ""
