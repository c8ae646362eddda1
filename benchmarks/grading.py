"""`heldout grade` beside stock `nbgrader autograde`, and at ten times the class size."""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import mean

from joblib import cpu_count
from nbgrader.api import Gradebook

from benchmarks.classes import LAB, NAME, WEEKLY, Exercise, hand_in, make_course
from benchmarks.measure import HELDOUT, NBGRADER, heading, peak_megabytes, row, seconds

GRADE = [*HELDOUT, "grade", NAME]
AUTOGRADE = [*NBGRADER, "autograde", NAME]


def weekly(folder: Path, students: int) -> None:
    _compare(folder, WEEKLY, students)


def lab(folder: Path, students: int) -> None:
    _compare(folder, LAB, students)


def _compare(folder: Path, exercise: Exercise, students: int) -> None:
    make_course(ours := folder / "ours", exercise, students)
    copies = [shutil.copytree(ours, folder / str(number)) for number in range(4)]
    before, serial, between, parallel = copies
    ids = sorted(path.name for path in (ours / "submitted").iterdir())
    shares = [ids[core :: cpu_count()] for core in range(min(students, cpu_count()))]
    skips = [",".join(student for student in ids if student not in share) for share in shares]
    one_per_core = [[*AUTOGRADE, f"--CourseDirectory.student_id_exclude={s}"] for s in skips]
    floor = subprocess.check_output([sys.executable, "-m", "benchmarks.floor"], cwd=ours)
    # A machine's speed drifts, so our short run is timed on each side of stock's long ones.
    runs = [seconds(before, GRADE)]
    stock = seconds(serial, AUTOGRADE)
    runs.append(seconds(between, GRADE))
    stock_on_all_cores = seconds(parallel, *one_per_core)
    runs.append(seconds(ours, GRADE))
    for course in (ours, *copies):
        _require_full_marks(course, students)
    times = {
        "`nbgrader autograde`": stock,
        "the same, one process per core": stock_on_all_cores,
        "`heldout grade`, with feedback": mean(runs),
        "the students' code alone": float(floor),
    }
    heading(f"{exercise.title}, {students} students", "Grader", "Seconds", "Times as fast")
    for name, elapsed in times.items():
        row(name, f"{elapsed:.1f}", f"{stock / elapsed:.1f}")
    print(f"\nheldout's three runs: {', '.join(f'{elapsed:.1f}' for elapsed in runs)} s.")

    hand_in(ours, exercise, 0, seed=students)
    again = seconds(ours, GRADE)
    alone = seconds(serial, [*AUTOGRADE, "--force", "--student", ids[0]])
    print(
        f"\nGrading again with one submission changed: {again:.1f} s. Stock takes {alone:.1f} s "
        f"for one student alone, and {stock / students:.1f} s for each in a class."
    )


def scale(folder: Path, students: int) -> None:
    columns = ("Students", "Seconds each", "Peak memory, MB", "`export`, s", "`report`, s")
    heading("The weekly exercise by class size", *columns)
    for size in (students, 10 * students):
        course = folder / str(size)
        make_course(course, WEEKLY, size)
        each = seconds(course, GRADE) / size
        _require_full_marks(course, size)
        peak = peak_megabytes(course, [*GRADE, "--force"])  # Apart, since measuring it takes time.
        outputs = [seconds(course, [*HELDOUT, command, NAME]) for command in ("export", "report")]
        row(f"{size:,}", f"{each:.3f}", f"{peak:.0f}", *(f"{elapsed:.1f}" for elapsed in outputs))


def _require_full_marks(course: Path, students: int) -> None:
    """A grader that failed quickly must not look fast."""
    with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
        graded = book.submission_dicts(NAME)
    if sum(each["score"] == each["max_score"] > 0 for each in graded) != students:
        raise SystemExit(f"Not every student in {course} got full marks.")
