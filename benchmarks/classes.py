"""Plain nbgrader courses with a simulated class. Every student's code is different."""

from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from benchmarks.measure import NBGRADER, seconds

NAME = "work"


@dataclass(frozen=True)
class Exercise:
    title: str
    setup: str
    questions: list[tuple[str, str]]
    """An answer and its test. SEED stands for the student's number."""


WEEKLY = Exercise(
    "A weekly exercise",
    """
    import matplotlib.pyplot as plt
    import numpy as np
    import pandas as pd
    from sklearn.datasets import load_breast_cancer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_score
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, y = load_breast_cancer(return_X_y=True)
    """,
    [
        (
            "folds = StratifiedKFold(5, shuffle=True, random_state=SEED)",
            "assert len(list(folds.split(X, y))) == 5",
        ),
        (
            "model = make_pipeline(StandardScaler(), LogisticRegression(alpha=1 + SEED / 1000))\n"
            "scores = cross_val_score(model, X, y, cv=folds)",
            "assert len(scores) == 5 and np.mean(scores) > 0.9",
        ),
        (
            "figure, ax = plt.subplots()\n"
            "ax.bar(range(1, 6), scores)\n"
            "ax.set(xlabel='Fold', ylabel='Accuracy', title='Seed SEED')\n"
            "plt.show()",
            "assert len(ax.patches) == 5",
        ),
    ],
)

LAB = Exercise(
    "The lab's three-model comparison",
    """
    import pandas as pd
    from sklearn.datasets import load_breast_cancer
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_validate
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.tree import DecisionTreeClassifier

    X, y = load_breast_cancer(return_X_y=True)
    METRICS = ["accuracy", "precision", "recall", "f1", "roc_auc"]
    """,
    [
        (
            "folds = StratifiedKFold(5, shuffle=True, random_state=SEED)",
            "assert len(list(folds.split(X, y))) == 5",
        ),
        (
            "models = {\n"
            "    'logistic': make_pipeline(StandardScaler(), LogisticRegression(max_iter=2000)),\n"
            "    'tree': DecisionTreeClassifier(max_depth=4, random_state=SEED),\n"
            "    'forest': RandomForestClassifier(300, random_state=SEED),\n"
            "}",
            "assert len(models) == 3",
        ),
        (
            "results = {\n"
            "    name: cross_validate(model, X, y, cv=folds, scoring=METRICS, n_jobs=-1)\n"
            "    for name, model in models.items()\n"
            "}",
            "assert all(len(result['test_f1']) == 5 for result in results.values())",
        ),
        (
            "f1 = pd.DataFrame({name: result['test_f1'] for name, result in results.items()})\n"
            "summary = f1.describe().T.sort_values('mean', ascending=False)\n"
            "summary",
            "assert summary['mean'].is_monotonic_decreasing and summary['mean'].min() > 0.85",
        ),
    ],
)


def make_course(root: Path, exercise: Exercise, students: int) -> None:
    """Stock nbgrader generates the release, so the course owes nothing to heldout."""
    cells = [
        new_markdown_cell(f"# {exercise.title}"),
        new_code_cell(dedent(exercise.setup).strip()),
    ]
    for number, (answer, test) in enumerate(exercise.questions):
        hidden = f"### BEGIN HIDDEN TESTS\n{test}\n### END HIDDEN TESTS"
        cells.append(new_markdown_cell(f"## Question {number + 1}"))
        cells.append(_tagged(answer, f"q{number}", grade=False, solution=True, locked=False))
        cells.append(
            _tagged(hidden, f"q{number}_test", grade=True, solution=False, locked=True, points=1)
        )
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    _write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), root / "source")
    seconds(root, [*NBGRADER, "generate_assignment", NAME])
    for student in range(students):
        hand_in(root, exercise, student, seed=student)


def hand_in(root: Path, exercise: Exercise, student: int, seed: int) -> None:
    notebook = nbformat.read(root / "release" / NAME / f"{NAME}.ipynb", as_version=4)
    stubs = [cell for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("solution")]
    for cell, (answer, _) in zip(stubs, exercise.questions, strict=True):
        cell.source = answer.replace("SEED", str(seed))
    _write(notebook, root / "submitted" / f"s{student:04}")


def _tagged(source: str, grade_id: str, **tags: object) -> NotebookNode:
    tags |= {"grade_id": grade_id, "schema_version": 3, "task": False}
    return new_code_cell(source, metadata={"nbgrader": tags})


def _write(notebook: NotebookNode, folder: Path) -> None:
    (folder / NAME).mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / NAME / f"{NAME}.ipynb")
