"""Collect from an LMS's download, or from a plain folder of notebooks."""

import io
from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from autograder.assignment import Assignment
from autograder.course import Course
from autograder.errors import Unusable, UserError
from autograder.files import Files, digest
from autograder.grading.submission import RECEIPTS, require_collectable
from autograder.lms.archive import Member, open_archive, zip_members
from autograder.lms.gradefile import read_grade_file
from autograder.lms.people import Roster, as_id, numbered_id
from autograder.lms.uploads import Upload, sort_uploads
from autograder.term.attempts import Attempt, Desk, Tally, open_desk, require_offered
from autograder.term.enrol import enrol
from autograder.term.ledger import Source


def collect_archive(
    course: Course,
    assignment: Assignment,
    archive: Path,
    grade_file: Path | None = None,
    take: Collection[str] = (),
) -> Tally:
    roster = Roster(read_grade_file(grade_file)) if grade_file else None
    with open_archive(archive) as members, open_desk(course, assignment.name, take) as desk:
        source, uploads, left_out = sort_uploads(members, assignment)
        desk.tally.left_out += left_out
        if roster and source not in ("folder", roster.file.lms):
            raise UserError(
                f"{archive} is from {source.title()}, but {grade_file} is from "
                f"{roster.file.lms.title()}. Download both from the same assignment."
            )
        present = {*course.student_folders(), *course.submitters(assignment.name)}
        ids = roster.student_ids(desk.ledger.students, present) if roster else {}
        placed, keys = _place(desk, source, uploads, roster, ids)
        if not placed:
            first = next(iter(desk.tally.left_out), "it is empty")
            raise UserError(
                f"Nothing in {archive} could be collected ({first}). "
                "Check that the download and the grade file are for this assignment."
            )
        require_offered(take, placed)
        desk.ledger.students |= keys
        if roster:
            enrol(course, {ids[key]: person.name for key, person in roster.by_key.items()})
        now = datetime.now(UTC).replace(tzinfo=None)
        for student, upload in placed.items():
            try:
                files = _read(upload)
            except Unusable as cause:
                desk.tally.left_out.append(f"{upload.label}: {cause}")
                continue
            attempt = Attempt(digest(files), now, source, upload.reply_to, upload.is_late, files)
            desk.receive(student, [attempt])
    return desk.tally


def _place(
    desk: Desk, source: Source, uploads: list[Upload], roster: Roster | None, ids: dict[str, str]
) -> tuple[dict[str, Upload], dict[str, str]]:
    """Each student's one upload, and the students by their numbers in the LMS."""
    keys = {f"{roster.file.lms}:{key}": student for key, student in ids.items()} if roster else {}
    claims: dict[str, dict[str, list[Upload]]] = defaultdict(lambda: defaultdict(list))
    for upload in uploads:
        try:
            if roster:
                senders = roster.senders(source, upload)
                upload.is_late |= any(person.is_late for person in senders)
                students = [ids[person.key] for person in senders]
            elif source == "folder":
                students = [as_id(upload.name)]
            else:
                key = f"{source}:{upload.key}"
                keys[key] = desk.ledger.students.get(key) or numbered_id(upload.name, upload.key)
                students = [keys[key]]
            if not all(students):
                raise Unusable("its name does not say whose it is")
        except Unusable as cause:
            desk.tally.left_out.append(f"{upload.label}: {cause}")
            continue
        for student in students:
            # Many file systems take Kim and kim for one folder.
            claims[student.casefold()][student].append(upload)
    placed = {}
    for spellings in claims.values():
        rivals = [upload for uploads in spellings.values() for upload in uploads]
        student = next(iter(spellings))
        if len(rivals) == 1:
            placed[student] = rivals[0]
        else:
            labels = " and ".join(upload.label for upload in rivals)
            desk.tally.left_out.append(f"{labels}: each would be {student}'s. Rename or remove one")
    return placed, keys


def _read(upload: Upload) -> Files:
    files = _read_members(upload.members)
    zips = [name for name in files if name.casefold().endswith(".zip")]
    if len(zips) == 1 and not any(name.casefold().endswith(".ipynb") for name in files):
        try:
            inner = zip_members(io.BytesIO(files[zips[0]]))
        except Unusable:
            return files  # Grading tells the instructor that it holds no notebook.
        outer = {name: member for name, member in upload.members.items() if name != zips[0]}
        return _read_members(outer | {m.path: m for m in inner if m.path and not m.refusal})
    return files


def _read_members(members: dict[str, Member]) -> Files:
    require_collectable(len(members), sum(member.size for member in members.values()))
    folders = {str(parent) for name in members for parent in PurePosixPath(name).parents}
    if clashes := folders & members.keys():
        raise Unusable(f"{min(clashes)} is both a file and a folder")
    # A student's own timestamp.txt would otherwise be believed.
    return {name: member.read() for name, member in members.items() if name not in RECEIPTS}
