"""Prove an assignment by grading answers whose marks are known."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest

from autograder.assignment import Assignment, Slot
from autograder.authoring.known import KnownAnswer, filled_in, load_known, solution_of
from autograder.authoring.release import release_files
from autograder.course import Course
from autograder.errors import Unusable
from autograder.grading.cells import read_cells
from autograder.grading.pipeline import grade
from autograder.grading.result import Mark
from autograder.grading.submission import Submission
from autograder.run.engine import Engine
from autograder.run.job import Job, Run
from autograder.wording import number

MARKERS = re.compile(
    r"(begin|end)[ _-]*(solution|hidden[ _-]*tests?|mark(ing)?[ _-]*scheme)\b", re.I
)


@dataclass(frozen=True)
class Verdict:
    problems: list[str]
    known_answers: int


@dataclass(frozen=True)
class Trial:
    marks: dict[Slot, Mark]
    errors: dict[str, str]
    """In full, under each cell's key: only the instructor reads these."""


def verify(course: Course, assignment: Assignment, engine: Engine) -> Verdict:
    known = load_known(course, assignment)
    solution = {slot: solution_of(slot) for slot in assignment.answers}
    # The n-th answers of all questions share a notebook. That is quicker, and it shows that one
    # wrong answer costs no other question.
    rounds = [
        {slot: answer for slot, answer in zip(known, answers, strict=True) if answer}
        for answers in zip_longest(*known.values())
    ]
    sheets = [solution | {slot: a.source for slot, a in each.items()} for each in rounds]
    with ThreadPoolExecutor(engine.slots) as pool:
        solved, blank, *others = pool.map(
            lambda sheet: _try(assignment, sheet, engine), [solution, {}, *sheets]
        )
    problems = [*_release_problems(course, assignment), *_leaks(assignment)]
    for slot in assignment.graded:
        mark = solved.marks[slot]
        if slot.role == "test" and mark.outcome != "passed":
            detail = solved.errors.get(slot.key) or mark.message
            problems.append(f"The solution fails {slot.grade_id}: {detail}")
        if points := blank.marks[slot].points:
            problems.append(f"A blank notebook earns {number(points)} from {slot.grade_id}.")
    setup = {slot.key: slot for slot in assignment.slots if not slot.is_graded}
    if any(mark.outcome in ("failed", "for_attention") for mark in solved.marks.values()):
        for key in setup.keys() & solved.errors.keys():
            name = setup[key].grade_id or f"number {setup[key].index + 1}"
            problems.append(f"The solution's cell {name} raises {solved.errors[key]}")
    for answers, trial in zip(rounds, others, strict=True):
        for slot, answer in answers.items():
            if problem := _mismatch(assignment, slot, answer, trial):
                problems.append(f"Known answer {answer.name!r} to {slot.grade_id} {problem}")
    return Verdict(problems, sum(map(len, known.values())))


def _try(assignment: Assignment, answers: dict[Slot, str], engine: Engine) -> Trial:
    errors = {}

    def run(job: Job) -> Run:
        finished = engine.run(job)
        for key, ending in finished.endings.items():
            if ending.error:
                errors[key] = f"{ending.error.kind}: {ending.error.detail}".removesuffix(": ")
        return finished

    submission = Submission(filled_in(assignment, answers))
    result = grade(assignment, submission, run, engine.settings.limits).result
    return Trial({slot: result.mark_at[slot.address] for slot in assignment.graded}, errors)


def _mismatch(assignment: Assignment, slot: Slot, answer: KnownAnswer, trial: Trial) -> str:
    if answer.points is None:
        return ""
    tests = [s for q in assignment.questions if q.answer is slot for s in q.graded]
    marks = [trial.marks[test] for test in tests if test.role == "test"]
    said = " ".join(dict.fromkeys(mark.message for mark in marks if mark.message))
    told = f"It was told: {said}" if said else "It was told nothing."
    earned = sum(mark.points or 0 for mark in marks)
    if any(mark.outcome == "for_attention" for mark in marks):
        return f"needs attention. {said}"
    if any(mark.points is None for mark in marks) != answer.needs_marking:
        return f"{'does not go' if answer.needs_marking else 'goes'} to a person. {told}"
    if abs(earned - answer.points) > 1e-6:
        return f"earns {number(earned)}, not {number(answer.points)}. {told}"
    if missing := [text for text in answer.says if text not in said]:
        return f"is not told {missing[0]!r}. {told}"
    return ""


def _release_problems(course: Course, assignment: Assignment) -> Iterator[str]:
    folder, expected = course.release(assignment.name), release_files(assignment)
    present = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not any(map(path.match, (".ipynb_checkpoints/*", "*.pyc")))
    }
    names = sorted(present.keys() | expected.keys())
    if stale := [n for n in names if _content(n, present.get(n)) != _content(n, expected.get(n))]:
        fix = f"Run `heldout release {assignment.name}`."
        yield f"The release is out of date ({', '.join(stale[:3])}). {fix}"


def _content(name: str, content: bytes | None) -> object:
    """What matters in a file. Jupyter and nbgrader give one notebook different ids and spacing."""
    if content is None or not name.endswith(".ipynb"):
        return content
    try:
        cells = [(cell.kind, cell.source, cell.tags) for cell in read_cells(content)]
    except Unusable:
        return content
    return cells, b'"output_type"' in content


def _leaks(assignment: Assignment) -> Iterator[str]:
    """Find what nbgrader would release although it was meant to stay hidden."""
    slots = assignment.slots
    texts = {f"cell {slot.grade_id or slot.index + 1}": slot.released for slot in slots}
    texts |= {name: content.decode(errors="replace") for name, content in assignment.files.items()}
    for place, text in texts.items():
        for line in text.splitlines():
            if len(line) < 60 and MARKERS.fullmatch(line.strip("#= \t")):
                yield f"The release shows {line.strip()!r} in {place}. Correct or move that region."
                break
    for slot in slots:
        released = set(slot.released.splitlines())
        whole = solution_of(slot) if slot.is_answer else slot.source
        secret = [line.strip() for line in whole.splitlines() if line not in released]
        secret = [line for line in secret if line and not MARKERS.search(line)]
        for place, text in texts.items():
            is_long_enough = len("".join(secret)) >= 40
            if is_long_enough and all(line in text for line in secret):
                what = "solution to" if slot.is_answer else "hidden part of"
                yield f"The release holds the {what} {slot.grade_id}, in {place}. Remove it there."
