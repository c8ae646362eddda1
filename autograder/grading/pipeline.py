"""One submission, all the way from its files to its marks. Nothing is written here."""

from collections.abc import Callable
from dataclasses import dataclass
from mimetypes import guess_type

from autograder.assignment import Assignment, Master
from autograder.errors import Unusable
from autograder.files import Files
from autograder.grading.assemble import Piece, assemble, describe_repairs
from autograder.grading.explain import Transcript
from autograder.grading.hoist import hoist, provides, reused_names
from autograder.grading.intake import Found, find_notebook, working_files
from autograder.grading.match import match
from autograder.grading.notebook import graded_notebook
from autograder.grading.result import Result, Work
from autograder.grading.score import for_attention, score
from autograder.grading.submission import Submission
from autograder.run.job import CodeCell, Job, Limits, Run

Runner = Callable[[Job], Run]


@dataclass(frozen=True)
class Graded:
    result: Result
    files: Files
    """For autograded/: the executed notebooks, which hold the hidden tests, and their files."""


@dataclass(frozen=True)
class Prepared:
    found: Found
    pieces: list[Piece]
    repairs: list[str]


def grade(assignment: Assignment, submission: Submission, runner: Runner, limits: Limits) -> Graded:
    prepared: dict[Master, Prepared] = {}
    causes: dict[Master, str] = {}
    for master in assignment.notebooks:
        try:
            prepared[master] = _prepare(assignment, master, submission)
        except Unusable as cause:
            causes[master] = str(cause)

    found = {master: each.found for master, each in prepared.items()}
    files, repairs = working_files(assignment, submission, found)
    job = Job([_code_cells(each.pieces) for each in prepared.values()], files, limits)
    run = runner(job) if prepared else Run({})
    transcript = Transcript(
        pieces={piece.key: piece for each in prepared.values() for piece in each.pieces},
        endings=run.endings,
        limits=limits,
        own_files=frozenset(name for name in files if files[name] != assignment.files.get(name)),
    )

    marks = [for_attention(s, causes[m]) for m in causes for s in m.slots if s.is_graded]
    work: list[Work] = []
    for master, each in prepared.items():
        marks += score(master, each.pieces, transcript, run.abandoned)
        work += [_work(master, piece) for piece in each.pieces if piece.by_student]
        repairs += each.repairs
    kept = {
        name: content
        for name, content in files.items()
        if name not in transcript.own_files or _is_safe_to_serve(name)
    }
    for master in assignment.notebooks:
        pieces = prepared[master].pieces if master in prepared else assemble(master, [], {})
        kept[f"{master.name}.ipynb"] = graded_notebook(master, pieces, run.endings, marks)
    return Graded(Result(marks, work, repairs), kept)


def _prepare(assignment: Assignment, master: Master, submission: Submission) -> Prepared:
    if submission.refusal:
        raise Unusable(submission.refusal)
    found = find_notebook(assignment, master, submission)
    matches = match(master, found.cells)
    assembled = assemble(master, found.cells, matches)
    loose = {name for piece in assembled if not piece.slot for name in provides(piece)}
    for slot, wanted in master.wanted.items():
        if slot not in matches and wanted & loose & reused_names(master):
            raise Unusable(
                f"Nothing in {found.path} shows which cell answers {slot.grade_id}. "
                "Copy the answers into a fresh copy of the notebook."
            )
    pieces, hoisted = hoist(master, assembled)
    repairs = describe_repairs(master, found.cells, matches)
    if found.path != f"{master.name}.ipynb":
        repairs.insert(0, f"Graded {found.path} as {master.name}.ipynb.")
    untouched = [piece.slot for piece in assembled if piece.slot and not piece.by_student]
    elsewhere = {name for slot in untouched for name in master.wanted.get(slot, ())} & loose
    if taken := sorted({*hoisted, *elsewhere}):
        repairs.append(f"Took from another cell: {', '.join(taken[:6])}.")
    return Prepared(found, pieces, repairs)


def _code_cells(pieces: list[Piece]) -> list[CodeCell]:
    return [CodeCell(p.key, p.source, p.is_test) for p in pieces if p.kind == "code"]


def _work(master: Master, piece: Piece) -> Work:
    answer = piece.answer.grade_id if piece.answer else ""
    is_edit = piece.slot is not None and not piece.slot.is_answer
    return Work(master.name, answer, piece.key, piece.kind, piece.source, is_edit)


def _is_safe_to_serve(name: str) -> bool:
    """Formgrader serves the files beside a notebook, and nbgrader takes any notebook for ours."""
    kind = guess_type(name)[0] or ""
    return not kind.endswith(("html", "xml")) and not name.endswith(".ipynb")
