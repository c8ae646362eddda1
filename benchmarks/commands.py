"""Everything else that users call, on a small and a large input."""

import resource
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
lazy import matplotlib.pyplot as plt
lazy from sklearn.model_selection import KFold, cross_val_score
lazy from sklearn.naive_bayes import GaussianNB

from benchmarks.classes import NAME, WEEKLY, make_course
from benchmarks.measure import HELDOUT, Command, heading, row, seconds
lazy import helpers
lazy from helpers import plots

CHECKOUT = Path(__file__).parents[1]
LIBRARIES = "import pandas, sklearn.model_selection, sklearn.pipeline"


def commands(folder: Path, students: int) -> None:
    heading("Commands", "Command", "Seconds")
    libraries = _quickest(folder, [sys.executable, "-c", LIBRARIES])
    with_helpers = _quickest(folder, [sys.executable, "-c", f"{LIBRARIES}, helpers"])
    row("`heldout --help`", f"{_quickest(folder, [*HELDOUT, '--help']):.2f}")
    row("`import helpers`, beyond its libraries", f"{with_helpers - libraries:.2f}")
    for place, *words in (
        (".", "demo"),
        (".", "init", "course"),
        ("course", "release", "ps5_lab"),
        ("course", "kit", "../kit"),
        ("course", "doctor"),
        ("course", "verify", "ps5_lab"),
    ):
        row(f"`heldout {' '.join(words)}`", f"{seconds(folder / place, [*HELDOUT, *words]):.1f}")
    for size in (students, 10 * students):
        elapsed = _collect(folder / str(size), size)
        row(f"`heldout collect`, a Moodle zip of {size:,} students", f"{elapsed:.1f}")


def _quickest(folder: Path, command: Command) -> float:
    return min(seconds(folder, command) for _ in range(7))


def _collect(course: Path, students: int) -> float:
    make_course(course, WEEKLY, students)
    (course / "download").mkdir()
    for number, work in enumerate(sorted(course.glob(f"submitted/*/{NAME}")), 1):
        shutil.move(work, course / "download" / f"Student {number}_{number}_assignsubmission_file")
    shutil.rmtree(course / "submitted")
    archive = shutil.make_archive(str(course / "download"), "zip", course / "download")
    roster = [f"Participant {n},Student {n},s{n}@example.org,,3" for n in range(1, students + 1)]
    header = "Identifier,Full name,Email address,Grade,Maximum Grade"
    (course / "roster.csv").write_text("\n".join([header, *roster]))
    elapsed = seconds(course, [*HELDOUT, "collect", NAME, archive, "--roster", "roster.csv"])
    if len(list(course.glob("submitted/*/*/*.ipynb"))) != students:
        raise SystemExit(f"Not every student in {course} was collected.")
    return elapsed


def library(folder: Path, students: int) -> None:
    plt.switch_backend("agg")
    sizes = (1_000, 100_000)
    heading("`helpers`, in seconds", "Call", *(f"{size:,} rows" for size in sizes))
    small, large = map(_calls, sizes)
    for name in small:
        times = []
        for call in (small[name], small[name], large[name]):  # The first one warms up.
            start = time.perf_counter()
            call()
            for number in plt.get_fignums():
                plt.figure(number).savefig(folder / "figure.png")
            times.append(time.perf_counter() - start)
            plt.close("all")
        row(f"`{name}`", *(f"{elapsed:.2f}" for elapsed in times[1:]))


def _calls(n_rows: int) -> dict[str, Callable]:
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(n_rows, 5))).add_prefix("x")
    y, groups = rng.integers(0, 3, n_rows), rng.integers(0, n_rows // 10, n_rows)
    folds = KFold(5, shuffle=True, random_state=0)
    models = {"plain": GaussianNB(), "smoothed": GaussianNB(var_smoothing=1)}
    return {
        "plot_splits": lambda: plots.plot_splits(folds, X, y, groups),
        "plot_nested": lambda: plots.plot_nested(X, inner=folds, outer=folds),
        "plot_against": lambda: plots.plot_against(X["x0"], X["x1"], xlabel="x", ylabel="y"),
        "plot_fold_scores": lambda: plots.plot_fold_scores(X[["x0", "x1"]]),
        "plot_histograms": lambda: plots.plot_histograms(X[["x0", "x1"]]),
        "StratifiedSplitter": lambda: list(helpers.StratifiedSplitter(5).split(X, y)),
        "GroupSplitter": lambda: list(helpers.GroupSplitter(5).split(X, y, groups)),
        "compare_models": lambda: helpers.compare_models(models, X, y, cv=folds),
        "audit": lambda: helpers.audit(lambda X, y: cross_val_score(GaussianNB(), X, y), X, y),
    }


def chapters(folder: Path, students: int) -> None:
    heading("Chapters, with the start of the kernel", "Chapter", "Seconds")
    for path in sorted(CHECKOUT.glob("notebooks/*.ipynb")):
        row(
            path.stem,
            f"{seconds(path.parent, [sys.executable, '-m', 'jupyter', 'execute', path]):.1f}",
        )


def assignments(folder: Path, students: int) -> None:
    heading("`heldout grade` on one solution, with start-up", "Assignment", "Seconds of CPU")
    seconds(folder, [*HELDOUT, "init", "course"])
    course = folder / "course"
    shutil.copytree(course / "source", course / "submitted" / "solution")
    for name in sorted(path.name for path in (course / "source").iterdir()):
        before = _cpu_of_children()
        seconds(course, [*HELDOUT, "grade", name])
        row(name, f"{_cpu_of_children() - before:.1f}")


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
